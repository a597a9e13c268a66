"""A player of Last Hand Standing that sees only its own view."""

import random
from collections.abc import Iterable, Sequence

from voicehost.cardplay.rules import seat_of
from voicehost.games.last_hand_standing.rules.cards import BANDAGE, KNIFE, NUMBERS, STUN_GUN, TRAP, WHITE, Card
from voicehost.games.last_hand_standing.rules.state import Make, Move, Use
from voicehost.games.last_hand_standing.rules.views import View

# In fingers. A tool in the hand is worth a part of that, since its number may never come up.
_WORTH = {KNIFE: 1.0, BANDAGE: 0.95, STUN_GUN: 0.9, TRAP: 0.3, WHITE: 0.0, "": 0.0}
_KEPT = 0.3
_ANY_CARD = 0.1


def bot(view: View, moves: Sequence[Move], rng: random.Random) -> Move | None:
    return max(moves, key=lambda move: merit(view, move) + rng.random() / 100)


def cost(cards: Iterable[Card]) -> float:
    """What it costs to spend the cards on a sum."""
    return sum([_ANY_CARD + _KEPT * _WORTH[card.kind] for card in cards])


def merit(view: View, move: Move) -> float:
    if isinstance(move, Make):
        return _number(view, move)
    return _tool(view, move) if isinstance(move, Use) else 0


def _number(view: View, move: Make) -> float:
    """The fingers that it takes, and the maker's own tools that it brings into play."""
    me = seat_of(view.seats, move.player)
    rivals = [seat for seat in view.seats if seat is not me and not seat.out]
    taken = sum([1 + (len(seat.fingers) == 1) for seat in rivals if move.number in seat.fingers]) / len(rivals)
    tools = [card for card in me.hand or () if card.number == move.number]
    for card in move.cards:
        if card in tools:
            tools.remove(card)
    unhurt = len(me.fingers) == len(NUMBERS)
    used = sum([_WORTH[card.kind] for card in tools if not (card.kind == BANDAGE and unhurt)])
    return taken + (1 - _KEPT) * used - cost(move.cards)


def _tool(view: View, move: Use) -> float:
    if (move.target == move.player) != (move.card.kind == BANDAGE):
        return -1
    target = seat_of(view.seats, move.target)
    finishes = move.card.kind == KNIFE and len(target.fingers) == 1
    return _WORTH[move.card.kind] + finishes + len(target.fingers) / 20  # finish somebody off, or go for the leader
