"""A game of Last One as plain lines for a person to read."""

from collections.abc import Sequence

from voicehost.cardplay.rules import Pass
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.state import Event, Move, State
from voicehost.games.last_one.rules.views import in_order

_WHY = {
    "turn": "",
    "two": " and is skipped",
    "attack": " from the attack",
    "misplay": " for a misplay",
    "silence": ' for not saying "last one"',
}


def describe(move: Move, events: Sequence[Event], after: State) -> list[str]:
    return [line for line in (_move(move), *(_event(event, after) for event in events)) if line]


def _move(move: Move) -> str:
    match move:
        case s.Play(name, card):
            return f"{name} plays the {card}."
        case s.NameSuit(name, suit):
            return f"{name} makes it {suit}."
        case s.NameCard(name, card):
            return f"{name} names it the {card}."
        case s.Announce(name):
            return f'{name}: "Last one!"'
        case Pass(name):
            return f"{name} leaves the three uncovered."
    return ""


def _event(event: Event, after: State) -> str:
    match event:
        case s.Dealt(dealer, number):
            hands = [f"  {seat.name}: {', '.join(map(str, in_order(seat.hand)))}" for seat in after.seats if seat.hand]
            return "\n".join([f"\nRound {number}. {dealer} deals. After the first card's effect they hold:", *hands])
        case s.TurnUp(card):
            return f"The {card} is turned up."
        case s.Reversed():
            return f"Play now goes {'clockwise' if after.clockwise else 'anticlockwise'}."
        case s.Skipped(name):
            return f"{name} is skipped."
        case s.Drew(name, count, why):
            return f"{name} draws {count}{_WHY[why]}."
        case s.Attack(attacker, target):
            return f"{attacker} attacks {target} for {event.cost}."
        case s.Reshuffled():
            return "The pile is shuffled into a new stock."
        case s.WentOut(name):
            return f"{name} has no cards left."
        case s.Scored(name, points, total, out):
            return f"  {name} adds {points}, making {total}{', and is out' * out}."
