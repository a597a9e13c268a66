"""Last Word's subjects and letters."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Literal

Difficulty = Literal["easy", "normal", "hard"]
Counts = tuple[tuple[str, int], ...]  # how many listed answers each letter has

_PLAYABLE = 5
# The fewest answers that a letter should have, and the power of their number that its chance goes by.
_LETTER_ODDS: dict[Difficulty, tuple[int, float]] = {
    "easy": (10, 1),
    "normal": (_PLAYABLE, 0.5),
    "hard": (_PLAYABLE, -1),
}
_COMMON_LETTERS = "ABCDFGHLMPRSTW"


@dataclass(frozen=True)
class Card:
    subject: str
    recent: bool = False
    first: bool = False  # the players' own


def card_at(cards: tuple[Card, ...], seed: int, number: int) -> Card:
    """The card dealt after `number` others. None returns before all are used, and recent ones come last."""
    shuffle, place = divmod(number, len(cards))
    order = random.Random(f"{seed}/deck/{shuffle}").sample(cards, len(cards))
    return sorted(order, key=lambda card: (not card.first, card.recent))[place] if shuffle == 0 else order[place]


def suiting_most(subjects: Sequence[Counts]) -> Counts:
    """For each letter that most of the subjects can be played with, how many answers most of them have."""
    lists = [dict(counts) for counts in subjects if counts]
    if len(subjects) == 1:
        return subjects[0]
    letters = sorted({letter for counts in lists for letter in counts})
    most = ((letter, median_low(counts.get(letter, 0) for counts in lists)) for letter in letters)
    return tuple((letter, count) for letter, count in most if count >= _PLAYABLE)


def draw_letter(answers: Counts, previous: str | None, rng: random.Random, difficulty: Difficulty = "normal") -> str:
    """A letter that the subject has enough answers for or, with no list, any common one."""
    lively, power = _LETTER_ODDS[difficulty]
    for enough in (lively, _PLAYABLE, 3, 1):
        if letters := {letter: count for letter, count in answers if count >= enough}:
            if len(letters) > 1 and previous:
                letters.pop(previous, None)
            return rng.choices(list(letters), [count**power for count in letters.values()])[0]
    return rng.choice([letter for letter in _COMMON_LETTERS if letter != previous])
