"""Last Word's subjects and letters."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Literal

Difficulty = Literal["easy", "normal", "hard"]
Letters = Literal["auto", "any", "one"]  # "auto" is one letter a round, or any for a short list
Counts = tuple[tuple[str, int], ...]  # how many everyday answers each letter has

SEVERAL_LETTERS = 4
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


def is_short(answers: Counts) -> bool:
    """Too few letters are playable, so the list is played with any letter. A subject with no list is not short."""
    return bool(answers) and sum(count >= _PLAYABLE for _, count in answers) < SEVERAL_LETTERS


def letters_to_deal(answers: Counts) -> dict[str, int]:
    """Those that the subject has enough answers for or, with no list, the common ones."""
    for enough in (_PLAYABLE, 3, 1):
        if letters := {letter: count for letter, count in answers if count >= enough}:
            return letters
    return dict.fromkeys(_COMMON_LETTERS, 1)


def draw_letter(
    answers: Counts,
    previous: str | None,
    rng: random.Random,
    difficulty: Difficulty = "normal",
    played: Sequence[str | None] = (),
) -> str:
    """`played` has a letter for each round with these subjects. None returns while another has been played less."""
    lively, power = _LETTER_ODDS[difficulty]
    letters = letters_to_deal(answers)
    fewest = min(map(played.count, letters))
    letters = {letter: count for letter, count in letters.items() if played.count(letter) == fewest}
    letters = {letter: count for letter, count in letters.items() if letter != previous} or letters
    letters = {letter: count for letter, count in letters.items() if count >= lively} or letters
    return rng.choices(list(letters), [count**power for count in letters.values()])[0]
