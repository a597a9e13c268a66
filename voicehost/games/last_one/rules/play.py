"""The rules of Last One: `apply(state, move) -> (state, events)`."""

import random
from collections.abc import Sequence
from dataclasses import replace

from voicehost.cardplay.rules import Leave, Pass, Shuffle, check_players, next_after, seat_of, without
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.cards import (
    ACE,
    DECK,
    EIGHT,
    FACES,
    FOUR,
    JACK,
    JOKER,
    KING,
    SUITS,
    THREE,
    TWO,
    Card,
)
from voicehost.games.last_one.rules.changes import check_stock, correct, join, leave
from voicehost.games.last_one.rules.dealing import can_draw, deal, draw, end_round, reseated, score, shuffle
from voicehost.games.last_one.rules.state import Attack, Event, Move, Options, Phase, Seat, State
from voicehost.rules.interface import IllegalMove, require

TITLE = "Last One"
_NOT_NOW: dict[Phase, str] = {
    "deal": "The cards aren't dealt yet.",
    "turn_up": "The first card isn't turned up yet.",
    "play": "It's time to play a card, or draw.",
    "suit": "The eight needs a suit first.",
    "joker": "The joker needs a name first.",
    "cover": "Cover the three, or pass.",
    "attack": "There's an attack on.",
    "count": "This round is over.",
    "over": "The game is over.",
}


def new(players: Sequence[str], seed: int, options: Options = Options()) -> State:  # noqa: B008 (it is frozen)
    check_players(players, TITLE)
    require(options.hand_size in s.HAND_SIZES, "A hand is 4, 8 or 9 cards.")
    require(options.limit > 0, "The limit must be at least 1 point.")
    check_stock(len(players), options)
    dealer = random.Random(f"{seed}/dealer").choice(players)
    stock = (None,) * len(DECK) if options.real else DECK
    return State(seed, options, tuple(map(Seat, players)), dealer, dealer, stock)


def winners(state: State) -> tuple[str, ...]:
    return tuple(seat.name for seat in state.seats if not seat.out) if state.phase == "over" else ()


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    events: list[Event] = []
    return _after(state, move, events), events


def _after(state: State, move: Move, events: list[Event]) -> State:
    match move:
        case s.Play(name, card):
            return _play(state, name, card, events)
        case s.Draw(name):
            _expect(state, name, "play")
            require(can_draw(state) or not holds_a_play(state, name), "There's nothing to draw, so you must play.")
            return _pass_on(draw(_next_play(state, events), name, 1, "turn", events), name)
        case s.NameSuit(name, suit):
            _expect(state, name, "suit")
            require(suit in SUITS, "That isn't a suit.")
            return _pass_on(replace(state, suit=suit), name)
        case s.NameCard(name, card):
            _expect(state, name, "joker")
            require(card in FACES and state.fits(card), "A joker must name a card that could be played.")
            return _take_effect(state, name, card, events)
        case Pass(name):
            _expect(state, name, "cover")
            return _pass_on(replace(state, suit=state.standing_suit), name)
        case s.Announce(name):
            seat = seat_of(state.seats, name)
            require(seat.call not in ("", "made"), f"{name} has nothing to announce.")
            return reseated(state, replace(seat, call="made"))
        case s.Lapse(name):
            seat = seat_of(state.seats, name)
            require(seat.call in ("owed", "overtaken"), f"{name} owes no announcement.")
            return _miss(state, seat, "lapsed", events)
        case s.EndAttack():
            _expect(state, None, "attack")
            return _end_attack(state, events)
        case s.Deal():
            _expect(state, None, "deal")
            state = deal(state, events)
            return _turn_up(state, first, events) if (first := state.stock[0]) else state
        case s.TurnUp(card):
            _expect(state, None, "turn_up")
            return _turn_up(state, card, events)
        case s.Count(name, points):
            require(name in state.uncounted, f"There's nothing to count for {name}.")
            require(points >= 0, "A hand can't count less than nothing.")
            return score(state, name, points, events)
        case s.Misplay(name):
            return _misplay(state, name, events)
        case s.Join(name):
            return join(state, name)
        case Leave(name):
            return leave(state, name)
        case Shuffle():
            return shuffle(state, move)
        case _:
            return correct(state, move)


def holds_a_play(state: State, name: str) -> bool:
    return any(card and state.fits(card) for card in seat_of(state.seats, name).hand)


def _expect(state: State, name: str | None, *phases: Phase) -> None:
    require(state.phase in phases, _NOT_NOW[state.phase])
    require(name in (None, state.turn), f"It's {state.turn}'s turn.")


def _turn_up(state: State, card: Card, events: list[Event]) -> State:
    """The top card of the stock counts as played by the dealer, effect included."""
    require(card in DECK, "That isn't a card.")
    events.append(s.TurnUp(card))
    return _lay(replace(state, stock=state.stock[1:]), state.dealer, card, events)


def _play(state: State, name: str, card: Card, events: list[Event]) -> State:
    if state.attack:  # the target, or any other player, may answer
        require(name != state.attack.attacker, "You can't answer your own attack.")
    else:
        _expect(state, name, "play", "cover")
    if not state.fits(card):
        raise IllegalMove(misfit(state, card))
    without(seat_of(state.seats, name).hand, card)  # before a penalty could put that very card into the hand
    state = _next_play(state, events)
    seat = seat_of(state.seats, name)
    hand = without(seat.hand, card)
    return _lay(reseated(state, replace(seat, hand=hand, call="owed" if len(hand) == 1 else "")), name, card, events)


def misfit(state: State, card: Card) -> str:
    if state.attack:
        return f"Only the {state.attack.needed} answers."
    named = state.top and state.suit != state.top.suit
    return f"The {card} doesn't follow {state.suit}." if named else f"The {card} doesn't go on the {state.top}."


def _lay(state: State, name: str, card: Card, events: list[Event]) -> State:
    state = replace(state, pile=(*state.pile, card), turn=name)
    if state.attack:
        return _answer(state, name, state.attack, events)
    return replace(state, phase="joker") if card == JOKER else _take_effect(state, name, card, events)


def _take_effect(state: State, name: str, card: Card, events: list[Event]) -> State:
    state = replace(state, top=card, suit=card.suit)
    following = next_after(state.seats, name, state.clockwise)
    if card.rank == FOUR:
        return _attack(state, Attack(name, following, (card,)), events)
    if card.rank == TWO:  # even a final one
        state = draw(state, following, state.options.two_costs, "two", events)
    if not seat_of(state.seats, name).hand:
        return end_round(state, name, events)
    if card.rank == EIGHT:
        return replace(state, phase="suit")
    if card.rank == THREE:
        return replace(state, phase="cover", suit=None)
    if card.rank == ACE and sum(not seat.out for seat in state.seats) > 2:
        events.append(s.Reversed())
        return _pass_on(replace(state, clockwise=not state.clockwise), name)
    if card.rank == JACK:
        events.append(s.Skipped(following))
    return _pass_on(state, following if card.rank in (TWO, JACK) else name)


def _answer(state: State, name: str, attack: Attack, events: list[Event]) -> State:
    """The answerer becomes the attacker, and the attacker the target. A card in the chain has no other effect."""
    card = attack.needed
    answer = Attack(name, attack.attacker, (*attack.chain, card))
    return _attack(replace(state, top=card, suit=card.suit), answer, events)


def _attack(state: State, attack: Attack, events: list[Event]) -> State:
    """Neither a king nor a player's final card can be answered."""
    state = replace(state, attack=attack, phase="attack", turn=attack.target)
    events.append(attack)
    final = attack.chain[-1].rank == KING or not seat_of(state.seats, attack.attacker).hand
    return _end_attack(state, events) if final else state


def _end_attack(state: State, events: list[Event]) -> State:
    """The target draws, and play resumes after them."""
    attack = state.attack
    assert attack
    state = draw(replace(state, attack=None), attack.target, attack.cost, "attack", events)
    if not seat_of(state.seats, attack.attacker).hand:
        return end_round(state, attack.attacker, events)
    return _pass_on(state, attack.target)


def _misplay(state: State, name: str, events: list[Event]) -> State:
    """It costs one card. The misplayed card stays in the hand and, if this was the player's turn, it is over."""
    _expect(state, None, "play", "cover", "attack")
    require(not seat_of(state.seats, name).out, f"{name} is out.")
    state = draw(state, name, 1, "misplay", events)
    return _pass_on(state, name) if state.phase == "play" and state.turn == name else state


def _pass_on(state: State, name: str) -> State:
    return replace(state, phase="play", turn=next_after(state.seats, name, state.clockwise))


def _next_play(state: State, events: list[Event]) -> State:
    for seat in state.seats:
        if seat.call in ("owed", "lapsed"):
            state = _miss(state, seat, "overtaken", events)
    return state


def _miss(state: State, seat: Seat, deadline: s.Call, events: list[Event]) -> State:
    """One of the two deadlines for "last one" has passed. The later of them costs a card."""
    if seat.call == "owed":
        return reseated(state, replace(seat, call=deadline))
    return draw(reseated(state, replace(seat, call="")), seat.name, 1, "silence", events)
