"""What one seat may see of Last Hand Standing, and what it may do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from voicehost.cardplay.rules import Pass, seat_of
from voicehost.games.last_hand_standing.rules.cards import BANDAGE, COLOURS, DIE, KNIFE, NUMBERS, Card, sums
from voicehost.games.last_hand_standing.rules.play import tool_refusal
from voicehost.games.last_hand_standing.rules.state import Make, Move, Phase, Roll, Seat, State, Use


@dataclass(frozen=True)
class SeatView:
    name: str
    held: int
    hand: tuple[Card, ...] | None
    fingers: tuple[int, ...]
    stunned: bool
    out: bool


@dataclass(frozen=True)
class View:
    you: str | None
    phase: Phase
    active: str
    turn: str
    die: int | None
    deadly: int | None
    sum: str
    pile: int
    seats: tuple[SeatView, ...]


def view(state: State, player: str | None) -> View:
    def seen(seat: Seat) -> SeatView:
        hand = in_order(seat) if seat.name == player and not state.options.real else None
        return SeatView(seat.name, len(seat.hand), hand, seat.fingers, seat.stunned, seat.out)

    seats = tuple(seen(seat) for seat in state.seats if not seat.left)
    return View(
        player, state.phase, state.active, state.turn, state.die, state.deadly, state.sum, len(state.pile), seats
    )


def in_order(seat: Seat) -> tuple[Card, ...]:
    return tuple(sorted(filter(None, seat.hand), key=lambda card: (card.number, card.kind)))


def legal_moves(state: State, player: str | None) -> list[Move]:
    if player != state.turn or player is None:
        return []
    match state.phase:
        case "roll":
            return [Roll(player, die) for die in (None, *(DIE if state.options.real else ()))]
        case "number":
            return [*numbers(state), Pass(player)]
        case "tools":
            return [*tools(state, player), Pass(player)]
    return []


def numbers(state: State) -> Iterator[Make]:
    """Every way for the active player to make a Deadly Number."""
    seat = seat_of(state.seats, state.active)
    hand = tuple(Card("", number) for number in NUMBERS for _ in "ab") if state.options.real else in_order(seat)
    for size in (1, 2)[: len(seat.hand)]:
        for cards in dict.fromkeys(combinations(hand, size)):
            for number in sums(state.die or 0, tuple([card.number for card in cards])):
                yield Make(seat.name, number, cards)


def tools(state: State, player: str) -> Iterator[Use]:
    """The tools that the player could use, were it their moment."""
    seat = seat_of(state.seats, player)
    hand = [Card(kind, state.deadly or 0) for kind in COLOURS] if None in seat.hand else in_order(seat)
    for card in dict.fromkeys(card for card in hand if card.number == state.deadly):
        for target in state.seats:
            for finger in NUMBERS if card.kind in (KNIFE, BANDAGE) else (None,):
                if not tool_refusal(state, use := Use(player, card, target.name, finger)):
                    yield use
