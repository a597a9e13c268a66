"""The Vosk back end: a grammar of the expected phrases, checked against a free decode of the same sound.

A grammar alone bends any speech into one of its phrases, at full confidence. The free decode catches that,
spells unlisted words and names, and is the way in for phrases outside the model's vocabulary.
"""

import json
import re
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import vosk

from voicehost.audio.clock import RATE, Samples, samples, silence
from voicehost.hearing.pieces.listener import Decoder, PieceRecognizer
from voicehost.hearing.pieces.runs import answers_in_a_row
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.models.installed import Model
from voicehost.words.matching import likeness
from voicehost.words.spelling import key, sound, words_in
from voicehost.words.talk import TALK

_UNKNOWN = "[unk]"
# How alike the grammar's phrase and the free transcript must sound, out of 100.
_SURE = 75
_POSSIBLE = 50
_CONFIDENT = 0.9


@dataclass(frozen=True)
class _Word:
    text: str
    start: int
    end: int
    confidence: float


class _Stream:
    """One Kaldi recogniser, used for one stretch of speech after another."""

    def __init__(self, model: vosk.Model, grammar: list[str] | None = None) -> None:
        # An empty or malformed grammar, or one that is changed in mid-utterance, kills the process.
        arguments = [] if grammar is None else [json.dumps([*grammar, _UNKNOWN], ensure_ascii=False)]
        self._recognizer = vosk.KaldiRecognizer(model, RATE, *arguments)
        self._recognizer.SetWords(True)
        self._results: list[str] = []
        self._origin = self._fed = 0  # Vosk's times run on from one stretch to the next

    def feed(self, speech: Samples) -> None:
        self._fed += len(speech)
        if self._recognizer.AcceptWaveform((np.clip(speech, -1, 1) * 32767).astype("<i2").tobytes()):
            self._results.append(self._recognizer.Result())

    def finish(self) -> list[_Word]:
        if self._fed == self._origin:
            return []
        self.feed(silence(samples(0.2)))
        results, self._results = [*self._results, self._recognizer.FinalResult()], []
        origin, self._origin = self._origin, self._fed
        return [
            _Word(word["word"], samples(word["start"]) - origin, samples(word["end"]) - origin, word["conf"])
            for result in results
            for word in json.loads(result).get("result", [])
        ]


class Vosk(PieceRecognizer):
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        self._takes_a_grammar = Model("vosk", folder).takes_a_grammar
        with chdir(folder):  # on Windows, Kaldi cannot open a path with accents
            self._model = vosk.Model(".")
        self._free = _Stream(self._model)
        self._grammar = lru_cache(maxsize=2)(self._compile)

    def decoder(self, expectation: Expectation) -> Decoder:
        guided, phrases = self._grammar(expectation)
        for stream in filter(None, (guided, self._free)):
            stream.finish()  # drops speech that an abandoned decoder left behind
        return _Decoder(guided, self._free, phrases, expectation)

    def look_again(self, first: Utterance, expectation: Expectation) -> Utterance:
        return first

    def cannot_hear(self, phrases: Iterable[str]) -> list[str]:
        return [phrase for phrase in phrases if self._in_vocabulary(phrase) is None]

    def _compile(self, expectation: Expectation) -> tuple[_Stream | None, dict[str, str]]:
        if not self._takes_a_grammar:
            return None, {}
        phrases = {said: phrase for phrase in expectation.phrases if (said := self._in_vocabulary(phrase))}
        # A decoy that sounds just like a phrase would steal it.
        decoys = (each for each in (*expectation.decoys, *sorted(TALK)) if not expectation.matcher.match(each))
        known_decoys = [each.lower() for each in decoys if self._knows(each.lower())]
        return _Stream(self._model, [*phrases, *known_decoys]), phrases

    def _knows(self, word: str) -> bool:
        return bool(re.fullmatch(r"[\w']+", word)) and self._model.vosk_model_find_word(word) >= 0

    def _in_vocabulary(self, phrase: str) -> str | None:
        """The phrase in words that the model has. Vosk itself would drop the others with only a log line."""
        said: list[str] = []
        for written in re.findall(r"[\w'&]+", phrase.lower().replace("’", "'")):
            words = [written] if self._knows(written) else [self._respell(word) for word in words_in(written)]
            if None in words:
                return None
            said += filter(None, words)
        return " ".join(said) or None

    def _respell(self, word: str) -> str | None:
        """The word, its plural, a homophone, or two words that make it: "catfish" is "cat fish"."""
        shortest = 3 if word.isascii() else 1
        halves = (f"{word[:at]} {word[at:]}" for at in range(len(word) - shortest, shortest - 1, -1))
        options = (word, f"{word}s", sound(word), *halves)
        return next((option for option in options if all(map(self._knows, option.split()))), None)


@dataclass
class _Decoder:
    guided: _Stream | None
    free: _Stream
    phrases: dict[str, str]  # by the words that stand for them in the grammar
    expectation: Expectation

    def feed(self, sound: Samples) -> None:
        for stream in filter(None, (self.guided, self.free)):
            stream.feed(sound)

    def finish(self) -> list[Utterance]:
        guided = self.guided.finish() if self.guided else []
        free = [word for word in self.free.finish() if not word.text.startswith(("[", "<"))]  # noises
        whole = self._weigh(guided, free)
        if not self.expectation.shouted or (whole and whole.settled):
            return [whole] if whole else []
        # Either decode may show that these are several answers.
        for words in (free, guided):
            if row := answers_in_a_row([word.text for word in words], self.expectation):
                spans = [(words[span][0].start, words[span][-1].end) for span, _ in row]
                pieces = [self._weigh(_within(guided, *span), _within(free, *span)) for span in spans]
                if words is free or sum(bool(piece and piece.phrase) for piece in pieces) > 1:
                    return list(filter(None, pieces))
        return [whole] if whole else []

    def _weigh(self, guided: list[_Word], free: list[_Word]) -> Utterance | None:
        if not (words := free or [word for word in guided if word.text != _UNKNOWN]):
            return None
        heard = " ".join(word.text for word in words)
        clear = bool(free) and min(word.confidence for word in free) >= _CONFIDENT
        phrase, sure = self._choose(" ".join(word.text for word in guided), heard, clear)
        return Utterance(words[0].start, words[-1].end, heard, phrase, sure and bool(free))

    def _choose(self, said: str, heard: str, clear: bool) -> tuple[str | None, bool]:
        matcher = self.expectation.matcher
        if match := matcher.match(heard):
            return match.phrase, match.exact
        if phrase := self.phrases.get(said):
            alike = likeness(phrase, heard)
            if clear and key(phrase) in key(heard):  # "catfish" is not "cat"
                return None, True
            if alike >= _POSSIBLE or not clear:
                return phrase, alike >= _SURE and not clear
        for phrase, alike in matcher.nearest(heard, 1):
            if alike >= _SURE - 10 and phrase not in self.phrases.values():
                return phrase, False
        return None, clear


def _within(words: list[_Word], start: int, end: int) -> list[_Word]:
    return [word for word in words if start <= (word.start + word.end) // 2 < end]
