"""Players' voiceprints, and the choice between naming a speaker and asking."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

from voicehost.audio.clock import Samples, samples, seconds
from voicehost.hearing.speakers.encoder import Encoder
from voicehost.hearing.speakers.material import pieces_of, roughened
from voicehost.hearing.speakers.naming import Sample, chances, evidence
from voicehost.hearing.speakers.seat import seat_of
from voicehost.hearing.speakers.traits import clarity
from voicehost.words.spelling import person

SURE = 0.9  # the chance at which a player is named

_ROUGH_SHARE = 0.4
_MOST_EXAMPLES = 40  # the oldest make way, so that a print follows its player to a new room
_FEWEST_EXAMPLES = 3  # for a voice to count as known
_SHORTEST, _LONGEST = samples(0.12), samples(1)


@dataclass(frozen=True)
class _Example:
    sample: Sample
    lesson: Hashable = None


class Voices:
    """Names that differ only in case or accents are the same player."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._names: dict[str, str] = {}
        self._examples: dict[str, list[_Example]] = {}
        # A word is learned soon after it is named, and need not be measured twice.
        self._sample_once = lru_cache(32)(lambda data: sampled(encoder, [np.frombuffer(data, np.float32)])[0])

    @property
    def model(self) -> str:
        return self._encoder.name

    @property
    def names(self) -> list[str]:
        return list(self._names.values())

    def knows(self, name: str) -> bool:
        return len(self._examples.get(person(name), ())) >= _FEWEST_EXAMPLES

    def enrol(self, name: str, clips: Iterable[Samples]) -> None:
        """Each clip holds any number of words, with or without pauses."""
        pieces = list(islice((piece for clip in clips for piece in pieces_of(clip)), _MOST_EXAMPLES))
        self._of(name).extend(map(_Example, sampled(self._encoder, pieces, for_a_print=True) if pieces else []))

    def learn(self, name: str, word: Samples, lesson: Hashable = None) -> None:
        """Adds one word, under a label by which `unlearn` can find it."""
        if _usable(word):
            self._of(name).append(_Example(self._sample(word), lesson))

    def unlearn(self, name: str, lesson: Hashable) -> None:
        self._of(name)[:] = [example for example in self._of(name) if example.lesson != lesson]

    def forget(self, name: str) -> None:
        self._names.pop(person(name), None)
        self._examples.pop(person(name), None)

    def rename(self, old: str, new: str) -> bool:
        """Returns False, and changes nothing, if the new name has a voice of its own."""
        if person(new) != person(old) and self.knows(new):
            return False
        examples = self._examples.get(person(old), [])
        self.forget(old)
        self._of(new).extend(examples)
        return True

    def print_of(self, name: str) -> Samples:
        return np.array([sample.voice for sample in self._samples_of(name)], np.float32)

    def restore(self, name: str, rows: Samples) -> None:
        if rows.shape[1:] == (self._encoder.fit.width,):
            self._of(name).extend(_Example(Sample(row)) for row in rows)

    def identify(self, word: Samples, among: Sequence[str] | None = None) -> str | None:
        """Which of these players said it (by default, of all enrolled), or None where the host should ask."""
        players = self.names if among is None else among
        prints = {name: found for name in players if (found := self._samples_of(name))}
        if not prints or not _usable(word):
            return None
        facts = evidence(self._sample(word), list(prints.values()), self._encoder.fit.aspects)
        odds = chances(self._encoder.kind, facts, len(players) - len(prints))
        return list(prints)[int(odds.argmax())] if odds.max() > SURE else None

    def _of(self, name: str) -> list[_Example]:
        self._names.setdefault(person(name), name)
        return self._examples.setdefault(person(name), [])

    def _samples_of(self, name: str) -> list[Sample]:
        return [example.sample for example in self._examples.get(person(name), [])[-_MOST_EXAMPLES:]]

    def _sample(self, word: Samples) -> Sample:
        """Of its end, as another player's word may lie over its start."""
        return self._sample_once(word[-_LONGEST:].astype(np.float32).tobytes())


def sampled(encoder: Encoder, words: list[Samples], for_a_print: bool = False) -> list[Sample]:
    """A warm-up is quieter than a game, so part of its print comes from a roughened copy."""
    words = [word[-_LONGEST:] for word in words]
    voices = encoder.vectors(words)
    if for_a_print:
        voices = (1 - _ROUGH_SHARE) * voices + _ROUGH_SHARE * encoder.vectors([*map(roughened, words)])
    return [Sample(v, seat_of(word), clarity(word), seconds(len(word))) for v, word in zip(voices, words, strict=True)]


def _usable(word: Samples) -> bool:
    return len(word) >= _SHORTEST and float(np.ptp(word)) > 0
