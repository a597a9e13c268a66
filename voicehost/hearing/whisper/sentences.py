"""Finds a spoken sentence among very many that are built from few words, such as a card game's moves.

In a room the free transcript of "ace of spades" may be "hey such a faze", which is no guide to a list of a thousand.
So Whisper is shown a few examples, and searches among the list's own words. What it finds only picks the phrases to
be scored. They are scored without that help, so that table talk still beats them.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from operator import ne

from voicehost.audio.clock import Samples
from voicehost.hearing.recognizer import Expectation
from voicehost.hearing.whisper.model import Encoding, TokenSet, WhisperModel
from voicehost.hearing.whisper.scores import Scores, most_tokens_in, without_loops
from voicehost.words.matching import likeness
from voicehost.words.spelling import capitalised

_BEAM = 4
_NEAREST = 2  # phrases to each sentence found
_MOST_FOUND, _MOST_NEIGHBOURS = 7, 18
# Log probabilities, chosen on the "tune" part of benchmarks/moves.py:
_PLAIN = -1.0  # a transcript this likely, that is on the list, needs no search
_GUIDED_ALLOWANCE = 1.5  # a sentence of the list's words that is nearly as likely as the transcript replaces it
_A_WORD = 1.5  # what each word costs even when it was said. Without it back, "trap" would beat "trap Ana"
_TAKEN_LEAD = 9.0  # of the transcript over a phrase
# To be sure: the most lead, the least gap to the next phrase, and the fewest words. Talk seldom fits a long phrase.
_SURE = ((5.0, 2.0, 1), (8.5, 4.0, 3))


def score_sentence(
    model: WhisperModel, encoding: Encoding, sound: Samples, expectation: Expectation, finalists: Sequence[str] = ()
) -> Scores:
    """A second look is given the `finalists` of the first, and does not search again."""
    most_tokens, matcher = most_tokens_in(sound), expectation.matcher
    free = " ".join(without_loops(model.transcribe(encoding, most_tokens).text.split())).rstrip(".!?")
    if not _words(free):
        return Scores(sound, [], 0, {})
    known: dict[str, float] = {}
    values: dict[str, float] = {}

    def weigh(phrases: Sequence[str], *texts: str) -> None:
        if new := [text for text in dict.fromkeys((*texts, *map(capitalised, phrases))) if text not in known]:
            known.update(zip(new, model.score(encoding, new), strict=True))
        for phrase in phrases:
            values.setdefault(phrase, known[capitalised(phrase)] + _A_WORD * phrase.count(" "))

    weigh(finalists, free)
    heard, match = free, matcher.match(free)
    if match and match.exact:  # however unlikely Whisper finds the list's spelling
        values[match.phrase] = max(values.get(match.phrase, -inf), known[free] + _A_WORD * match.phrase.count(" "))
    if not finalists and not (values and known[free] > _PLAIN):
        found = search(model, encoding, most_tokens, expectation) or [free]
        weigh(phrases_near([*found, free], expectation), found[0])
        is_whole = len(found[0].split()) >= len(free.split()) - 1
        heard = found[0] if is_whole and known[found[0]] > known[free] - _GUIDED_ALLOWANCE else free
        if values[best := max(values, key=values.__getitem__)] > known[free] - _TAKEN_LEAD:
            weigh(_neighbours(best, expectation, " ".join((free, found[0]))))
    return Scores(sound, _words(heard), max(known[free], known[heard]), values)


def search(model: WhisperModel, encoding: Encoding, most_tokens: int, expectation: Expectation) -> list[str]:
    """The likeliest sentences of the list's own words."""
    texts = model.search(encoding, *_guide(model, expectation), _BEAM, most_tokens)
    return [first for text in texts if (first := text.split(". ")[0].strip(" ."))]


def phrases_near(texts: Sequence[str], expectation: Expectation) -> list[str]:
    near = (phrase for text in texts for phrase, _ in expectation.matcher.nearest(text, _NEAREST))
    return [*dict.fromkeys(near)][:_MOST_FOUND]


def as_a_sentence(scores: Scores) -> tuple[bool, bool, bool]:
    """Whether to take the best phrase, be sure of it, or keep it as a hunch."""
    best, *others = scores.finalists
    lead = scores.transcript - scores.phrases[best]
    gap = min((scores.phrases[best] - scores.phrases[other] for other in others), default=inf)
    sure = any(lead < most and gap >= least and len(best.split()) >= words for most, least, words in _SURE)
    return lead < _TAKEN_LEAD, sure, True


def _neighbours(best: str, expectation: Expectation, heard: str) -> list[str]:
    """The phrases that differ in one word or go on further, since "five of hearts" is sure only if "nine" was tried."""
    words = best.split()

    def is_neighbour(other: list[str]) -> bool:
        if len(other) == len(words) > 1:
            return sum(map(ne, words, other)) == 1
        return [word.rstrip(",") for word in other[: len(words)]] == words

    found = [phrase for phrase in expectation.phrases if phrase != best and is_neighbour(phrase.split())]
    return sorted(found, key=lambda phrase: -likeness(phrase, best) - likeness(phrase, heard))[:_MOST_NEIGHBOURS]


@lru_cache(maxsize=8)
def _guide(model: WhisperModel, expectation: Expectation) -> tuple[str, TokenSet]:
    """The prompt, and the tokens that none of the phrases' words has."""
    words = {word for text in (*expectation.phrases, *expectation.examples) for word in text.split()}
    spellings = (f"{form}{mark}" for word in words for form in (word, capitalised(word)) for mark in ".,")
    return " ".join(f"{capitalised(example)}." for example in expectation.examples), model.tokens_outside(spellings)


def _words(text: str) -> list[str]:
    return re.findall(r"\w[\w'’&-]*|[+=]", text)
