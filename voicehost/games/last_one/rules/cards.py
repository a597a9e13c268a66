"""The 52 cards and 2 jokers, and what each is worth."""

from collections.abc import Iterable
from dataclasses import dataclass

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = "joker ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
ACE, TWO, THREE, FOUR, EIGHT, JACK, KING = 1, 2, 3, 4, 8, 11, 13
_POINTS = {0: 40, EIGHT: 25, ACE: 15}


@dataclass(frozen=True, order=True)
class Card:
    rank: int
    suit: str

    def __str__(self) -> str:
        return f"{RANKS[self.rank]} of {self.suit}" if self.suit else "joker"

    @property
    def number(self) -> int:
        """What it costs at the end of an attack."""
        return min(self.rank, 10)

    @property
    def points(self) -> int:
        return _POINTS.get(self.rank, self.number)


JOKER = Card(0, "")
FACES = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
DECK = (*FACES, JOKER, JOKER)


def points(cards: Iterable[Card | None]) -> int:
    return sum(card.points for card in cards if card)
