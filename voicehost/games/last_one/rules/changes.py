"""Changes that are not play: joining, leaving, and putting the host back in step with real cards."""

from dataclasses import replace

from voicehost.cardplay.rules import SEATS, SetHand, SetTurn, next_after, resized, seat_of
from voicehost.games.last_one.rules.cards import DECK, FACES, SUITS
from voicehost.games.last_one.rules.dealing import reseated, settled
from voicehost.games.last_one.rules.state import (
    Correction,
    Options,
    Seat,
    SetDirection,
    SetScore,
    SetSuit,
    SetTop,
    State,
)
from voicehost.rules.interface import require

_IN_PLAY = ("play", "suit", "joker", "cover", "attack")


def check_stock(players: int, options: Options) -> None:
    require(
        players * options.hand_size < len(DECK),
        f"{players} hands of {options.hand_size} use all {len(DECK)} cards and leave no stock. Play with hands of 8.",
    )


def join(state: State, name: str) -> State:
    """Someone may join between rounds, level with last place."""
    require(state.phase == "deal", "You can join when this round is over.")
    require(all(seat.name != name for seat in state.seats), f"{name} is playing already.")
    require(len(state.seats) < SEATS[-1], f"The table is full: {SEATS[-1]} can play.")
    scores = [seat.score for seat in state.seats if not seat.out]
    check_stock(len(scores) + 1, state.options)
    return replace(state, seats=(*state.seats, Seat(name, score=max(scores))))


def leave(state: State, name: str) -> State:
    """Someone may leave at any time, and their cards go under the stock. An attack by or on them is called off."""
    leaver = seat_of(state.seats, name)
    require(state.phase != "over", "The game is over.")
    if state.attack and name in (state.attack.attacker, state.attack.target):
        state = replace(state, attack=None, phase="play")
    if state.turn == name and state.phase in _IN_PLAY:
        suit = None if state.phase == "joker" else state.standing_suit
        state = replace(state, turn=next_after(state.seats, name, state.clockwise), phase="play", suit=suit)
    if state.dealer == name:
        state = replace(state, dealer=next_after(state.seats, name, clockwise=False))
    seats = tuple(seat for seat in state.seats if seat.name != name)
    uncounted = tuple(each for each in state.uncounted if each != name)
    turn = state.dealer if state.turn == name else state.turn
    return settled(replace(state, seats=seats, stock=state.stock + leaver.hand, uncounted=uncounted, turn=turn))


def correct(state: State, move: Correction) -> State:
    require(state.options.real, "I hold the cards, so there's nothing to correct. You can say undo.")
    if isinstance(move, SetScore):
        return _set_score(state, move)
    require(state.phase in _IN_PLAY or (isinstance(move, SetHand) and state.uncounted), "No round is in play.")
    match move:
        case SetHand(name, held):
            seat = _still_in(state, name)
            require(held > 0, "An empty hand ends the round: call the cards that were played.")
            missing = max(0, min(held - len(seat.hand) - len(state.stock), len(state.pile) - 1))
            hand, stock = resized(len(seat.hand) + len(state.stock) + missing, held)
            seat = replace(seat, hand=hand, call="made" if held == 1 else "")
            return reseated(replace(state, stock=stock, pile=state.pile[missing:]), seat)
        case SetTurn(name):
            return _resumed(replace(state, turn=_still_in(state, name).name))
        case SetTop(card):
            require(card in FACES, "Tell me the card that the joker stands for.")
            return _resumed(replace(state, pile=(*state.pile[:-1], card), top=card, suit=card.suit))
        case SetSuit(suit):
            require(suit in SUITS, "That isn't a suit.")
            return replace(state, suit=suit)
        case SetDirection(clockwise):
            return replace(state, clockwise=clockwise)


def _set_score(state: State, move: SetScore) -> State:
    seat, out = seat_of(state.seats, move.player), move.score >= state.options.limit
    require(move.score >= 0, "A score can't be less than nothing.")
    require(out == seat.out or state.phase in ("deal", "over"), "Tell me that when this round is over.")
    state = reseated(state, replace(seat, score=move.score, out=out))
    require(not all(each.out for each in state.seats), "That would leave nobody in the game.")
    return settled(state)


def _still_in(state: State, name: str) -> Seat:
    seat = seat_of(state.seats, name)
    require(not seat.out, f"{name} is out.")
    return seat


def _resumed(state: State) -> State:
    return replace(state, phase="play", attack=None, suit=state.standing_suit)
