"""The rules of Last Hand Standing: `apply(state, move) -> (state, events)`."""

import random
from collections.abc import Sequence
from dataclasses import replace

from voicehost.cardplay.rules import (
    Leave,
    Pass,
    SetHand,
    SetTurn,
    Shuffle,
    check_players,
    next_after,
    resized,
    seat_of,
    shuffled_away,
    with_seat,
    without,
)
from voicehost.games.last_hand_standing.rules import state as s
from voicehost.games.last_hand_standing.rules.cards import (
    BANDAGE,
    DECK,
    DIE,
    FINGERS,
    KNIFE,
    NUMBERS,
    STUN_GUN,
    TRAP,
    sums,
)
from voicehost.games.last_hand_standing.rules.state import Cards, Event, Make, Move, Options, Phase, Seat, State, Use
from voicehost.rules.interface import IllegalMove, require

TITLE = "Last Hand Standing"
_FIRST_HAND = 2
_NOT_NOW: dict[Phase, str] = {
    "roll": "The die comes first.",
    "number": "The Deadly Number comes first.",
    "tools": "It's time for tools.",
    "over": "The game is over.",
}


def new(players: Sequence[str], seed: int, options: Options = Options()) -> State:  # noqa: B008 (it is frozen)
    check_players(players, TITLE)
    rng = random.Random(f"{seed}/deal")
    first = rng.choice(players)
    deck: Cards = (None,) * len(DECK) if options.real else tuple(rng.sample(DECK, len(DECK)))
    seats = tuple(Seat(name, deck[_FIRST_HAND * place :][:_FIRST_HAND]) for place, name in enumerate(players))
    return State(seed, options, seats, first, first, deck[_FIRST_HAND * len(seats) :])


def winners(state: State) -> tuple[str, ...]:
    return state.winners


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    require(state.phase != "over" or isinstance(move, Shuffle), _NOT_NOW["over"])
    events: list[Event] = []
    return _after(state, move, events), events


def _after(state: State, move: Move, events: list[Event]) -> State:
    match move:
        case s.Roll(name, die):
            _expect(state, name, "roll")
            require(die is None or state.options.real, "I roll the die.")
            require(die is None or die in DIE, "A die shows 1 to 6.")
            die = die or _chance(state).choice(DIE)
            events.append(s.Rolled(name, die))
            return replace(state, die=die, phase="number", chances=state.chances + 1)
        case Make():
            _expect(state, move.player, "number")
            return _make(state, move, events)
        case Use():
            _expect(state, move.player, "tools")
            state = _use(state, move)
            events.append(move)
            return _next_tools(state, events) if state.options.one_tool else state
        case Pass(name):
            _expect(state, name, "number", "tools")
            return _next_tools(state, events) if state.phase == "tools" else _draw_phase(state, events)
        case Leave(name):
            return _leave(state, name, events)
        case Shuffle():
            state = replace(state, chances=max(state.chances, move.after))
            seats, pile = shuffled_away(state.seats, state.pile, move, _chance(state))
            return replace(state, seats=seats, pile=pile, chances=state.chances + 1)
        case _:
            require(state.options.real, "I hold the cards, so there's nothing to correct. You can say undo.")
            return _correct(state, move)


def _expect(state: State, name: str, *phases: Phase) -> None:
    require(state.phase in phases, _NOT_NOW[state.phase])
    require(name == state.turn, f"It's {state.turn}'s turn.")


def _chance(state: State) -> random.Random:
    return random.Random(f"{state.seed}/chance/{state.chances}")


def _make(state: State, move: Make, events: list[Event]) -> State:
    """The cards are discarded, and every other player loses that finger."""
    require(len(move.cards) in (1, 2), "Use one or two cards with the die.")
    require(move.number in NUMBERS, "The Deadly Number is 1 to 5.")
    assert state.die
    numbers = tuple(card.number for card in move.cards)
    require(all(number in NUMBERS for number in numbers), "The cards go from 1 to 5.")
    if not (text := sums(state.die, numbers).get(move.number)):
        raise IllegalMove(
            f"I can't make {move.number} from the die's {state.die} and {' and '.join(map(str, numbers))}."
        )
    maker = seat_of(state.seats, move.player)
    for card in move.cards:
        maker = replace(maker, hand=without(maker.hand, card))
    losers = [seat for seat in state.seats if seat.name != maker.name and move.number in seat.fingers and not seat.out]
    seats = with_seat(state.seats, maker, *(_with_finger(seat, move.number, up=False) for seat in losers))
    made = s.Made(maker.name, move.number, f"{text} = {move.number}", tuple(seat.name for seat in losers))
    events.append(made)
    discards = state.discards + move.cards
    return replace(state, seats=seats, discards=discards, deadly=move.number, sum=made.sum, phase="tools")


def _use(state: State, move: Use) -> State:
    if reason := tool_refusal(state, move):
        raise IllegalMove(reason)
    user = seat_of(state.seats, move.player)
    seats = with_seat(state.seats, replace(user, hand=without(user.hand, move.card)))
    state = replace(state, discards=(*state.discards, move.card))
    target = seat_of(seats, move.target)
    if move.card.kind == STUN_GUN:
        target = replace(target, stunned=True)
    elif move.card.kind == TRAP:
        lost = _chance(state).randrange(len(target.hand))
        state = replace(state, discards=(*state.discards, target.hand[lost]), chances=state.chances + 1)
        target = replace(target, hand=target.hand[:lost] + target.hand[lost + 1 :])
    else:
        assert move.finger
        target = _with_finger(target, move.finger, up=move.card.kind == BANDAGE)
    return replace(state, seats=with_seat(seats, target))


def tool_refusal(state: State, move: Use) -> str | None:
    """Why the tool would not work, going by what everybody can see."""
    kind, target, finger = move.card.kind, seat_of(state.seats, move.target), move.finger
    if kind not in (KNIFE, BANDAGE, STUN_GUN, TRAP):
        return "A white card is no use as a tool."
    if move.card.number != state.deadly:
        return f"Only a tool numbered {state.deadly} works now."
    if target.out:
        return f"{target.name} is out."
    if kind in (KNIFE, TRAP) and move.target == move.player:
        return f"A {kind} is for another player."
    if kind in (STUN_GUN, TRAP) and finger:
        return f"A {kind} takes no finger."
    if kind == STUN_GUN:
        return f"{target.name} is stunned already, and stuns don't stack." if target.stunned else None
    if kind == TRAP:
        return None if target.hand else f"{target.name} has no card to lose."
    if finger not in FINGERS:
        return "Name a finger."
    if state.options.deadly_finger_only and finger != state.deadly:
        return f"A {kind} works only on the Deadly Number's finger."
    if (finger in target.fingers) == (kind == BANDAGE):
        return f"{target.name}'s {FINGERS[finger]} {'is not hurt' if kind == BANDAGE else 'is down already'}."
    return None


def _with_finger(seat: Seat, finger: int, up: bool) -> Seat:
    return replace(seat, fingers=tuple(each for each in NUMBERS if (up if each == finger else each in seat.fingers)))


def _next_tools(state: State, events: list[Event]) -> State:
    """From the active player, clockwise, once round the table."""
    waiting = after_turn(state)
    return replace(state, turn=waiting[0]) if waiting else _draw_phase(state, events)


def from_active(state: State) -> list[str]:
    names = [seat.name for seat in state.seats if not seat.out or seat.name == state.active]
    place = names.index(state.active)
    return names[place:] + names[:place]


def after_turn(state: State) -> list[str]:
    order = from_active(state)
    return order[order.index(state.turn) + 1 :]


def _draw_phase(state: State, events: list[Event]) -> State:
    """A player with no fingers is out. Each survivor draws one card, starting with the active player."""
    dead = [seat for seat in state.seats if not seat.fingers and not seat.out]
    if dead:
        events.append(s.Died(tuple(seat.name for seat in dead)))
        seats = with_seat(state.seats, *(replace(seat, hand=(), out=True, stunned=False) for seat in dead))
        state = replace(state, seats=seats, discards=state.discards + tuple(c for seat in dead for c in seat.hand))
    alive = [seat for name in from_active(state) if not (seat := seat_of(state.seats, name)).out]
    if len(alive) < 2:
        return _won(state, alive or dead)
    drawn = [replace(seat, hand=(*seat.hand, card)) for seat, card in zip(alive, state.pile, strict=False)]
    state = replace(state, seats=with_seat(state.seats, *drawn), pile=state.pile[len(drawn) :])
    events.append(s.Drew(tuple(seat.name for seat in drawn), len(state.pile)))
    if not state.pile:
        most = max(len(seat.fingers) for seat in alive)
        return _won(state, [seat for seat in state.seats if len(seat.fingers) == most and not seat.out])
    return _next_turn(state, events)


def _won(state: State, seats: Sequence[Seat]) -> State:
    return replace(state, phase="over", winners=tuple(seat.name for seat in seats))


def _next_turn(state: State, events: list[Event]) -> State:
    """A stunned player's turn is skipped whole."""
    seat = seat_of(state.seats, next_after(state.seats, state.active))
    if seat.stunned:
        events.append(s.Slept(seat.name))
        seats = with_seat(state.seats, replace(seat, stunned=False))
        return _next_turn(replace(state, seats=seats, active=seat.name), events)
    return _begin_turn(state, seat.name)


def _begin_turn(state: State, name: str) -> State:
    return replace(state, active=name, turn=name, phase="roll", die=None, deadly=None, sum="")


def _leave(state: State, name: str, events: list[Event]) -> State:
    """Their cards go under the draw pile. The others still get their tools for a number that the leaver made."""
    leaver = seat_of(state.seats, name)
    require(not leaver.left, f"{name} has left already.")
    gone = replace(leaver, hand=(), out=True, left=True)
    following = after_turn(state) if state.phase == "tools" else []
    state = replace(state, pile=state.pile + leaver.hand, seats=with_seat(state.seats, gone))
    alive = [seat for seat in state.seats if not seat.out]
    if len(alive) < 2:
        state = _won(state, alive)
    elif state.turn == name and following:
        state = replace(state, turn=following[0])
    elif state.turn == name:
        state = _draw_phase(state, events) if state.phase == "tools" else _next_turn(state, events)
    return state


def _correct(state: State, move: s.Correction) -> State:
    if isinstance(move, s.SetPile):
        require(move.size > 0, "An empty pile would have ended the game.")
        pile, discards = resized(len(state.pile) + len(state.discards), move.size)
        return replace(state, pile=pile, discards=discards)
    seat = seat_of(state.seats, move.player)
    require(not seat.out, f"{seat.name} is out. You can say undo.")
    match move:
        case SetHand(_, held):
            hand, rest = resized(len(seat.hand) + len(state.discards) + len(state.pile) - 1, held)
            pile, discards = resized(len(rest) + 1, min(len(state.pile), len(rest) + 1))
            return replace(state, seats=with_seat(state.seats, replace(seat, hand=hand)), pile=pile, discards=discards)
        case SetTurn(name):
            return _begin_turn(replace(state, seats=with_seat(state.seats, replace(seat, stunned=False))), name)
        case s.SetFinger(_, finger, up):
            require(finger in FINGERS, "Name a finger.")
            return replace(state, seats=with_seat(state.seats, _with_finger(seat, finger, up)))
