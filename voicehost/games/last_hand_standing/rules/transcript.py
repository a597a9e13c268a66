"""A game of Last Hand Standing as plain lines for a person to read."""

from collections.abc import Sequence

from voicehost.cardplay.rules import seat_of
from voicehost.games.last_hand_standing.rules import state as s
from voicehost.games.last_hand_standing.rules.cards import FINGERS
from voicehost.games.last_hand_standing.rules.state import Event, Move, State
from voicehost.games.last_hand_standing.rules.views import in_order


def describe(move: Move, events: Sequence[Event], after: State) -> list[str]:
    return [_event(move, event, after) for event in events]


def _event(move: Move, event: Event, after: State) -> str:
    match event:
        case s.Rolled(name, die):
            hand = ", ".join(map(str, in_order(seat_of(after.seats, name)))) or "nothing"
            return f"\n{name} rolls {die}, holding {hand}."
        case s.Made(name, number, text, losers):
            cards = " and ".join(map(str, move.cards if isinstance(move, s.Make) else ()))
            return f"{name} spends {cards}: {text}. The {FINGERS[number]} is lost by {', '.join(losers) or 'nobody'}."
        case s.Use(name, card, target, finger):
            return f"{name} uses {card} on {target}" + (f"'s {FINGERS[finger]}." if finger else ".")
        case s.Died(names):
            return f"Out of fingers, and out of the game: {', '.join(names)}."
        case s.Drew(_, left):
            fingers = ", ".join(f"{seat.name} {len(seat.fingers)}" for seat in after.seats if not seat.out)
            return f"The draw leaves {left} in the pile. Fingers: {fingers}."
        case s.Slept(name):
            return f"{name} is stunned, and misses a turn."
