"""A player of Last One that sees only its own view."""

import random
from collections.abc import Sequence

from voicehost.cardplay.rules import seat_of
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.cards import EIGHT, FOUR, JACK, JOKER, THREE, TWO, Card
from voicehost.games.last_one.rules.state import Move
from voicehost.games.last_one.rules.views import View

_NEARLY_OUT = 2  # cards in a rival's hand, at which it is time to be rid of the costly ones
_WHIM = 0.1  # with the stock gone, the best plays can pass the same few cards round for ever
_HARM = {FOUR: 14, TWO: 9, THREE: 12, JACK: 4}


def bot(view: View, moves: Sequence[Move], rng: random.Random) -> Move | None:
    if view.you is None or len(moves) == 1 or (view.stock < 2 and rng.random() < _WHIM):
        return rng.choice(moves)
    hand = seat_of(view.seats, view.you).hand or ()
    pressed = any(seat.held <= _NEARLY_OUT and not seat.out and seat.name != view.you for seat in view.seats)
    return max(moves, key=lambda move: _merit(move, hand, pressed) + rng.random())


def _merit(move: Move, hand: Sequence[Card], pressed: bool) -> float:
    match move:
        case s.Announce():
            return 1000
        case s.Play(_, card) if card == JOKER or card.rank == EIGHT:
            return card.points if pressed else -card.points  # they always fit, so keep them until they are needed
        case s.Play(_, card):
            return card.points / 2 + _use(card, hand)
        case s.NameCard(_, card):
            return _use(card, hand)
        case s.NameSuit(_, suit):
            return _length(suit, hand)
        case _:
            return -100


def _use(card: Card, hand: Sequence[Card]) -> float:
    return _HARM.get(card.rank, 0) + 2 * _length(card.suit, hand)


def _length(suit: str, hand: Sequence[Card]) -> int:
    return sum(card.suit == suit and card.rank != EIGHT for card in hand)
