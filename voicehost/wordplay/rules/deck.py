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
_EASY_OPENING, _SILLY_EVERY = 3, 5
_COMMON_LETTERS = "ABCDFGHLMPRSTW"


@dataclass(frozen=True)
class Card:
    subject: str
    recent: bool = False
    first: bool = False  # the players' own
    easy: bool = False  # anybody can play it
    silly: bool = False


def card_at(cards: tuple[Card, ...], seed: int, number: int) -> Card:
    """The card dealt after `number` others. None returns before all are used, and recent ones come last."""
    shuffle, place = divmod(number, len(cards))
    order = random.Random(f"{seed}/deck/{shuffle}").sample(cards, len(cards))
    return _arranged(order)[place] if shuffle == 0 else order[place]


def _arranged(cards: list[Card]) -> list[Card]:
    """The players' own come first, then a few easy ones. After that, about every fifth is silly."""
    own = sorted((card for card in cards if card.first), key=lambda card: card.recent)
    rest = sorted((card for card in cards if not card.first), key=lambda card: card.recent)
    silly = [card for card in rest if card.silly]
    if len(silly) * _SILLY_EVERY >= len(rest):  # there are enough without help
        silly = []
    rest = [card for card in rest if not (silly and card.silly)]
    opening = [card for card in rest if card.easy and not card.recent][:_EASY_OPENING]
    rest = [*opening, *(card for card in rest if card not in opening)]
    for number, card in enumerate(silly):
        rest.insert(_EASY_OPENING + number * _SILLY_EVERY, card)
    return [*own, *rest]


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
