"""Moving cards between the stock, the pile and the hands, and the two ends of a round."""

import random
from dataclasses import replace

from voicehost.cardplay.rules import Shuffle, next_after, seat_of, shuffled_away, with_seat
from voicehost.games.last_one.rules.cards import DECK, points
from voicehost.games.last_one.rules.state import (
    Cards,
    Dealt,
    Drew,
    Event,
    Reshuffled,
    Scored,
    Seat,
    State,
    WentOut,
    Why,
)


def reseated(state: State, changed: Seat) -> State:
    return replace(state, seats=with_seat(state.seats, changed))


def deal(state: State, events: list[Event]) -> State:
    """The deal passes to the left. The top card is still to be turned up."""
    dealer = next_after(state.seats, state.dealer) if state.round else state.dealer
    stock, size, seats = _shuffled(state, DECK), state.options.hand_size, []
    for seat in state.seats:
        hand, stock = ((), stock) if seat.out else (stock[:size], stock[size:])
        seats.append(replace(seat, hand=hand, call=""))
    events.append(Dealt(dealer, state.round + 1))
    fresh = State(state.seed, state.options, tuple(seats), dealer, dealer, stock, phase="turn_up")
    return replace(fresh, round=state.round + 1, shuffles=state.shuffles + 1)


def shuffle(state: State, move: Shuffle) -> State:
    state = replace(state, shuffles=max(state.shuffles, move.after))
    seats, stock = shuffled_away(state.seats, state.stock, Shuffle() if state.hands_shown else move, _rng(state))
    return replace(state, seats=seats, stock=stock, shuffles=state.shuffles + 1)


def can_draw(state: State) -> bool:
    return bool(state.stock) or len(state.pile) > 1


def draw(state: State, name: str, count: int, why: Why, events: list[Event]) -> State:
    """An empty stock is refilled from the pile under its top card. If both are empty, draw what there is."""
    if len(state.stock) < count and len(state.pile) > 1:
        stock = state.stock + _shuffled(state, state.pile[:-1])
        state = replace(state, stock=stock, pile=state.pile[-1:], shuffles=state.shuffles + 1)
        events.append(Reshuffled())
    seat, drawn = seat_of(state.seats, name), state.stock[:count]
    events.append(Drew(name, len(drawn), why))
    seat = replace(seat, hand=seat.hand + drawn, call="" if drawn else seat.call)
    return reseated(replace(state, stock=state.stock[count:]), seat)


def end_round(state: State, name: str, events: list[Event]) -> State:
    """An empty hand scores zero, and the others add up what they hold."""
    events.append(WentOut(name))
    holding = [seat for seat in state.seats if seat.hand]
    seats = tuple(replace(seat, call="") for seat in state.seats)
    state = replace(state, seats=seats, attack=None, phase="count", uncounted=tuple(seat.name for seat in holding))
    for seat in () if state.options.real else holding:
        state = score(state, seat.name, points(seat.hand), events)
    return state


def score(state: State, name: str, added: int, events: list[Event]) -> State:
    """Scores accumulate, and a player at or above the limit is out."""
    seat = seat_of(state.seats, name)
    seat = replace(seat, score=seat.score + added, out=seat.score + added >= state.options.limit)
    events.append(Scored(name, added, seat.score, seat.out))
    return settled(replace(reseated(state, seat), uncounted=tuple(each for each in state.uncounted if each != name)))


def settled(state: State) -> State:
    """The last one left wins."""
    if sum(not seat.out for seat in state.seats) < 2:
        return replace(state, phase="over", attack=None, uncounted=())
    return replace(state, phase="deal") if state.phase in ("count", "over") and not state.uncounted else state


def _shuffled(state: State, cards: Cards) -> Cards:
    if state.options.real:
        return (None,) * len(cards)
    return tuple(_rng(state).sample(cards, len(cards)))


def _rng(state: State) -> random.Random:
    return random.Random(f"{state.seed}/shuffle/{state.shuffles}")
