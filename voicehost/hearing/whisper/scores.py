"""Scores a list of phrases against a sound, beside whatever Whisper hears of its own accord."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import numpy.typing as npt

from voicehost.audio.clock import Samples, seconds
from voicehost.hearing.recognizer import Expectation
from voicehost.hearing.whisper.model import Encoding, Transcript, WhisperModel
from voicehost.words.matching import likeness
from voicehost.words.spelling import capitalised, key
from voicehost.words.talk import without_fillers

_LEAST_SHARE = 0.62  # of a transcript of more words, that a phrase must be as long as
_BATCH = 4
_FINALISTS = 4
_OUT_OF_REACH = 6.0
_NEARLY_AS_LIKELY = 2.5
_WORTH_SCORING = -10.0  # a first token less likely than this cannot start a winner
_STRONG_SHARE = 0.65
_PLAINLY_NOTHING = -0.5


@dataclass(frozen=True)
class Scores:
    """Log probabilities, given one sound."""

    sound: Samples
    words: list[str]  # the free transcript
    transcript: float
    phrases: dict[str, float]
    first_token: npt.NDArray[np.float32] | None = None

    @property
    def heard(self) -> str:
        return " ".join(self.words)

    @property
    def finalists(self) -> list[str]:
        ranked = sorted(self.phrases, key=self.phrases.__getitem__, reverse=True)[:_FINALISTS]
        return [phrase for phrase in ranked if self.phrases[phrase] > self.phrases[ranked[0]] - _OUT_OF_REACH]


def score(
    model: WhisperModel,
    encoding: Encoding,
    sound: Samples,
    expectation: Expectation,
    most: int,
    also: Iterable[str] = (),
) -> Scores:
    """Scores the `most` promising phrases, so the cost hardly grows with the list."""
    transcript = model.transcribe(encoding, most_tokens_in(sound))
    words = words_of(transcript)
    heard = " ".join(words)
    if not words and transcript.first_token.max() > _PLAINLY_NOTHING:
        return Scores(sound, [], 0, {})

    opening, written = partial(_opening, model, transcript), partial(spelled, model, transcript)
    # Whisper's own commas and capitals are the likeliest way to write a sentence.
    own = transcript.text.strip().rstrip(".!?") if len(words) == len(transcript.text.split()) > 0 else heard or ".."
    match, batch = expectation.matcher.match(heard), list(also)
    promising = shortlist(model, transcript, heard, len(sound), expectation, most)
    waiting = [phrase for phrase in promising if phrase not in batch]
    if match and match.exact:  # its nearest rivals are enough
        waiting = [phrase for phrase in waiting if phrase != match.phrase][: _BATCH - 1]
        batch = [phrase for phrase in batch if phrase != match.phrase]
    batch, waiting = batch + waiting[:_BATCH], waiting[_BATCH:]
    rival, *values = model.score(encoding, [own, *map(written, batch)])
    phrases = dict(zip(batch, values, strict=True))
    # A homophone or a plural is the phrase itself, however unlikely Whisper finds the list's spelling.
    if match and match.exact:
        phrases[match.phrase] = rival
    while True:
        # A phrase is no likelier than its first token.
        needed = max(max(phrases.values(), default=-np.inf) - _NEARLY_AS_LIKELY, _WORTH_SCORING)
        waiting = [phrase for phrase in waiting if opening(written(phrase)) > needed]
        batch, waiting = waiting[:_BATCH], waiting[_BATCH:]
        if not batch:
            return Scores(sound, words, rival, phrases, transcript.first_token)
        phrases.update(zip(batch, model.score(encoding, list(map(written, batch))), strict=True))


def averaged(quick: Scores, strong: Scores) -> Scores:
    """Two models' opinions as one, with the stronger one's transcript."""
    if not strong.phrases:
        return strong

    def blend(first: float, second: float) -> float:
        return (1 - _STRONG_SHARE) * first + _STRONG_SHARE * second

    unscored = max(quick.phrases.values(), default=_WORTH_SCORING) - _OUT_OF_REACH / 2
    phrases = {phrase: blend(quick.phrases.get(phrase, unscored), value) for phrase, value in strong.phrases.items()}
    return Scores(strong.sound, strong.words, blend(quick.transcript, strong.transcript), phrases)


def words_of(transcript: Transcript) -> list[str]:
    return without_loops(re.findall(r"\w[\w'’&-]*", transcript.text))


def spelled(model: WhisperModel, transcript: Transcript, phrase: str) -> str:
    """As Whisper is likelier to write it here."""
    return max(_spellings(phrase), key=lambda text: _opening(model, transcript, text) - len(model.tokens(text)))


def _opening(model: WhisperModel, transcript: Transcript, text: str) -> float:
    return float(transcript.first_token[model.tokens(text)[0]])


def shortlist(
    model: WhisperModel, transcript: Transcript, heard: str, length: int, expectation: Expectation, most: int
) -> list[str]:
    """First the phrases that have a likely first token and resemble the transcript."""
    if not expectation.phrases:
        return []
    first_tokens, lengths = _tokenised(model, expectation)
    alike, said = dict(expectation.matcher.nearest(heard, 60)), without_fillers(heard)
    promise = (transcript.first_token[first_tokens] - 0.7 * np.minimum(lengths, 4)).max(axis=1)
    # The first token says less about a long phrase, and the transcript more.
    promise += (0.04 if len(said) < 3 else 0.2) * np.array([alike.get(each, 0) for each in expectation.phrases])
    ranked = (expectation.phrases[number] for number in np.argsort(-promise, kind="stable")[: 4 * most])
    return [phrase for phrase in ranked if not _leaves_words_over(phrase, said, length)][:most]


@lru_cache(maxsize=16)
def _tokenised(model: WhisperModel, expectation: Expectation) -> tuple[npt.NDArray[np.intp], npt.NDArray[np.intp]]:
    """The first token and the length of each spelling of each phrase."""
    tokens = [[model.tokens(text) for text in _spellings(phrase)] for phrase in expectation.phrases]
    return np.array([[each[0] for each in row] for row in tokens]), np.array([list(map(len, row)) for row in tokens])


def _leaves_words_over(phrase: str, said: list[str], length: int) -> bool:
    """Whisper readily puts a full stop after the first of several words, so a phrase must account for them all.

    But it also breaks a word that it does not know into short ones: "or again on" for "oregano".
    """
    count = phrase.count(" ") + 1
    if len(said) <= count or len(phrase) >= _LEAST_SHARE * len(" ".join(said)):
        return False
    return seconds(length) > 0.7 + 0.09 * len(phrase) or likeness(phrase, " ".join(said[:count])) > 70


def most_tokens_in(sound: Samples) -> int:
    return round(3 + 6 * seconds(len(sound)))


def _spellings(phrase: str) -> tuple[str, str]:
    """Whisper writes a lone word with or without a capital."""
    return capitalised(phrase), phrase.lower()


def without_loops(words: list[str]) -> list[str]:
    """In a short window Whisper may repeat itself until it is stopped: "cabin cabin cab"."""
    keys = [key(word) for word in words]
    for period in range(1, len(words)):
        repeats = keys[period:-1] == keys[: -period - 1] and keys[-1 - period].startswith(keys[-1])
        if repeats and (len(words) >= 2 * period or len(words) - period > 1):
            return words[:period]
    return words
