"""What the two card games share: the order round the table, and hands that the host may not be able to see."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from voicehost.rules.interface import IllegalMove, require

SEATS = range(2, 7)

Card = TypeVar("Card")


class Seated(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def out(self) -> bool: ...


Seat = TypeVar("Seat", bound=Seated)


@dataclass(frozen=True)
class Pass:
    player: str


@dataclass(frozen=True)
class Leave:
    player: str


@dataclass(frozen=True)
class Shuffle:
    """Shuffles the stock, with the cards of each hand that others have seen. Their holders get as many from it."""

    seen: tuple[tuple[str, tuple[Any, ...]], ...] = ()
    after: int = 0  # draws on the seed that were made and undone, and must not come again


@dataclass(frozen=True)
class SetHand:
    """A correction, where the cards are real. The stock makes up the difference."""

    player: str
    held: int


@dataclass(frozen=True)
class SetTurn:
    """A correction, where the cards are real."""

    player: str


def check_players(players: Sequence[str], title: str) -> None:
    require(len(players) in SEATS, f"{title} is for {SEATS[0]} to {SEATS[-1]} players, not {len(players)}.")
    require(len(set(players)) == len(players), "Two players have the same name.")


def seat_of(seats: Sequence[Seat], name: str) -> Seat:
    for seat in seats:
        if seat.name == name:
            return seat
    raise IllegalMove(f"{name} isn't playing.")


def with_seat(seats: Sequence[Seat], *changed: Seat) -> tuple[Seat, ...]:
    by_name = {seat.name: seat for seat in changed}
    return tuple([by_name.get(seat.name, seat) for seat in seats])


def next_after(seats: Sequence[Seated], name: str, clockwise: bool = True) -> str:
    """The next player who is still in. `name` may be out already."""
    place, step = [seat.name for seat in seats].index(name), 1 if clockwise else -1
    for distance in range(1, len(seats)):
        if not (seat := seats[(place + step * distance) % len(seats)]).out:
            return seat.name
    return name


def without(hand: tuple[Card | None, ...], card: Card) -> tuple[Card | None, ...]:
    """The hand after giving up a card. None is a real card that the host has not seen, so it may be any."""
    wanted = card if card in hand else None
    require(wanted in hand, f"You don't have the {card}." if hand else "You have no cards.")
    place = hand.index(wanted)
    return hand[:place] + hand[place + 1 :]


def shuffled_away(
    seats: Sequence[Any], stock: tuple[Card, ...], move: Shuffle, rng: random.Random
) -> tuple[tuple[Any, ...], tuple[Card, ...]]:
    """The seats and the stock afterwards. A card that its player does not hold is passed over."""
    pool, kept, seen = list(stock), [], dict(move.seen)
    for seat in seats:
        hand = list(seat.hand)
        for card in seen.get(seat.name, ()):
            if card in hand:
                pool.append(hand.pop(hand.index(card)))
        kept.append(hand)
    random.Random(f"{rng.random()}/{len(pool)}").shuffle(pool)  # one seed leaves two similar stocks in a similar order
    for seat, hand in zip(seats, kept, strict=True):
        hand += [pool.pop() for _ in seat.hand[len(hand) :]]
    return tuple(replace(seat, hand=tuple(hand)) for seat, hand in zip(seats, kept, strict=True)), tuple(pool)


def resized(unseen: int, held: int) -> tuple[tuple[None, ...], tuple[None, ...]]:
    """Splits unseen cards into a hand of that size and the rest."""
    require(0 <= held <= unseen, "There aren't that many cards.")
    return (None,) * held, (None,) * (unseen - held)
