"""What one seat may see of Last One, and what it may do."""

from dataclasses import dataclass

from voicehost.cardplay.rules import Pass, seat_of
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.cards import FACES, JOKER, SUITS, Card
from voicehost.games.last_one.rules.dealing import can_draw
from voicehost.games.last_one.rules.play import holds_a_play
from voicehost.games.last_one.rules.state import Attack, Move, Phase, State

_PILE_SHOWN = 5


@dataclass(frozen=True)
class SeatView:
    name: str
    held: int
    hand: tuple[Card, ...] | None
    score: int
    out: bool
    announced: bool


@dataclass(frozen=True)
class View:
    you: str | None
    phase: Phase
    round: int
    limit: int
    dealer: str
    turn: str
    clockwise: bool
    stock: int
    pile: tuple[Card, ...]
    top: Card | None
    suit: str | None
    attack: Attack | None
    needed: Card | None
    cost: int
    seats: tuple[SeatView, ...]


def view(state: State, player: str | None) -> View:
    seats = tuple(
        SeatView(
            seat.name,
            len(seat.hand),
            in_order(seat.hand) if (seat.name == player or state.hands_shown) and not state.options.real else None,
            seat.score,
            seat.out,
            seat.call == "made",
        )
        for seat in state.seats
    )
    attack = state.attack
    return View(
        *(player, state.phase, state.round, state.options.limit, state.dealer, state.turn, state.clockwise),
        *(len(state.stock), state.pile[-_PILE_SHOWN:], state.top, state.suit),
        *(attack, attack.needed if attack else None, attack.cost if attack else 0, seats),
    )


def in_order(hand: s.Cards) -> tuple[Card, ...]:
    return tuple(sorted(filter(None, hand), key=lambda card: (card.suit, card.rank)))


def legal_moves(state: State, player: str | None) -> list[Move]:
    if player is None:
        return _tables_moves(state)
    seat = seat_of(state.seats, player)
    moves: list[Move] = [s.Announce(player)] if seat.call not in ("", "made") else []
    if player == state.attack.attacker if state.attack else player != state.turn:
        return moves
    if state.phase in ("play", "cover", "attack"):
        held = (*FACES, JOKER) if state.options.real and seat.hand else dict.fromkeys(seat.hand)
        moves += [s.Play(player, card) for card in held if card and state.fits(card)]
    match state.phase:
        case "play" if can_draw(state) or not holds_a_play(state, player):
            moves.append(s.Draw(player))
        case "cover":
            moves.append(Pass(player))
        case "suit":
            moves += [s.NameSuit(player, suit) for suit in SUITS]
        case "joker":
            moves += [s.NameCard(player, card) for card in FACES if state.fits(card)]
    return moves


def _tables_moves(state: State) -> list[Move]:
    moves: list[Move] = [s.Lapse(seat.name) for seat in state.seats if seat.call in ("owed", "overtaken")]
    match state.phase:
        case "deal":
            moves.append(s.Deal())
        case "turn_up":
            moves += map(s.TurnUp, (*FACES, JOKER))
        case "attack":
            moves.append(s.EndAttack())
        case "count":
            moves += [s.Count(name, 10) for name in state.uncounted]  # any number will do
    return moves
