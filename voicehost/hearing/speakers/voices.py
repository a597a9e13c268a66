"""Players' voiceprints, and the choice between naming a speaker and asking."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from voicehost.audio.clock import Samples, samples
from voicehost.hearing.speakers.encoder import Encoder, Fit, unit
from voicehost.hearing.speakers.material import pieces_of, roughened
from voicehost.hearing.speakers.traits import clarity
from voicehost.words.spelling import person

ROUGH_SHARE = 0.4  # of an example that comes from its roughened copy, for when the room gets louder

_MOST_EXAMPLES = 40  # the oldest make way, so that a print follows its player to a new room
_FEWEST_EXAMPLES = 3  # for a voice to count as known
_SHORTEST, _LONGEST = samples(0.12), samples(1)
_LEAST_LEAD = 0.07  # over the next player: a word that two voices overlap in can match both well
_STRANGER_ODDS = 6  # how much more often a player without a print speaks than a guest does


@dataclass(frozen=True)
class _Example:
    vector: Samples
    lesson: Hashable = None


class Voices:
    """Names that differ only in case or accents are the same player."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._names: dict[str, str] = {}
        self._examples: dict[str, list[_Example]] = {}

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
        self._of(name).extend(map(_Example, self._vectors(pieces)))

    def learn(self, name: str, word: Samples, lesson: Hashable = None) -> None:
        """Adds one word, under a label by which `unlearn` can find it."""
        if _usable(word):
            self._of(name).append(_Example(self._vectors([word[-_LONGEST:]])[0], lesson))

    def unlearn(self, name: str, lesson: Hashable) -> None:
        self._of(name)[:] = [example for example in self._of(name) if example.lesson != lesson]

    def forget(self, name: str) -> None:
        self._names.pop(person(name), None)
        self._examples.pop(person(name), None)

    def print_of(self, name: str) -> Samples:
        examples = self._examples.get(person(name), [])[-_MOST_EXAMPLES:]
        return np.array([example.vector for example in examples], np.float32)

    def restore(self, name: str, rows: Samples) -> None:
        if rows.shape[1:] == (self._encoder.fit.width,):
            self._of(name).extend(map(_Example, rows))

    def identify(self, word: Samples, among: Sequence[str] | None = None) -> str | None:
        """Which of these players said it (by default, of all enrolled), or None where the host should ask."""
        players = self.names if among is None else among
        prints = {name: rows for name in players if len(rows := self.print_of(name))}
        if not prints or not _usable(word):
            return None
        word = word[-_LONGEST:]  # its end, as another player's word may lie over its start
        best, facts = evidence(self._encoder.vectors([word])[0], clarity(word), list(prints.values()))
        caution = math.log1p(_STRANGER_ODDS * (len(players) - len(prints)) / len(prints))
        return list(prints)[best] if convincing(facts, self._encoder.fit, caution) else None

    def _of(self, name: str) -> list[_Example]:
        self._names.setdefault(person(name), name)
        return self._examples.setdefault(person(name), [])

    def _vectors(self, words: list[Samples]) -> list[Samples]:
        if not words:
            return []
        as_heard, rough = np.split(self._encoder.vectors([*words, *map(roughened, words)]), 2)
        return list((1 - ROUGH_SHARE) * as_heard + ROUGH_SHARE * rough)


def evidence(vector: Samples, clearness: float, prints: Sequence[Samples]) -> tuple[int, Samples]:
    """The best match, and what bears on whether it is right."""
    centres = np.stack([rows.mean(axis=0) for rows in prints])
    scores = unit(centres) @ vector
    best = int(np.argmax(scores))
    rival = np.delete(scores, best).max(initial=0)
    # A player whose examples agree closely should be matched closely too.
    agreement = np.linalg.norm(centres[best])
    facts = [1, scores[best], rival, agreement, clearness, 1 / len(prints[best]), 1 / len(prints)]
    return best, np.array(facts, np.float32)


def convincing(facts: Samples, fit: Fit, caution: float = 0) -> bool:
    score, rival = facts[1:3]
    return bool(score - rival > _LEAST_LEAD and facts @ fit.weights > fit.threshold + caution)


def _usable(word: Samples) -> bool:
    return len(word) >= _SHORTEST and float(np.ptp(word)) > 0
