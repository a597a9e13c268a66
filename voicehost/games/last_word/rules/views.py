"""Last Word behind the interface that all games share: views, legal moves, and bots that shout made-up words."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicehost.games.last_word.rules.moves import Buzz, Deal, Join, JumpStart, Move, Moved, Open, Swap, Turn
from voicehost.games.last_word.rules.play import apply, can_swap
from voicehost.games.last_word.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, Mode, Round, State
from voicehost.wordplay.rules.answers import Answer
from voicehost.wordplay.rules.deck import Card

_SUBJECTS = "Animals Birds Cities Colours Countries Dances Drinks Fish Flowers Fruit Jobs Sports Tools Toys Trees"
_ODDS = {Open: 0.4, JumpStart: 0.06, Swap: 0.04}


@dataclass(frozen=True)
class Seat:
    name: str
    side: str
    position: int
    swaps: int
    subject: str | None  # None where the viewer may not see it


@dataclass(frozen=True)
class View:
    mode: Mode
    track: int
    phase: str
    seats: tuple[Seat, ...]
    subject: str | None  # the shared one
    letter: str | None
    round: Round  # the one being played, or else the last, without what its words say about secret subjects


def new(players: Sequence[str], seed: int) -> State:
    """The game in the box, in which every rule applies."""
    state = State(seed, tuple(map(Card, _SUBJECTS.split())), mode="hidden")
    for name in players:
        state, _ = apply(state, Join(name))
    return state


def view(state: State, player: str | None) -> View:
    positions = state.positions
    seats = tuple(Seat(p.name, p.side, positions[p.side], p.swaps, state.subject_of(p, player)) for p in state.players)
    shown = state.playing if state.phase == "running" else state.last
    letter = state.letter if state.phase in ("opening", "running") else None
    shown = replace(shown, calls=tuple(replace(call, fits=()) for call in shown.calls))
    return View(state.mode, state.track, state.phase, seats, state.card.subject if state.card else None, letter, shown)


def legal_moves(state: State, player: str | None) -> list[Move]:
    if state.winner:
        return []
    if player is None:
        return [Deal() if state.phase == "deal" else Buzz(()) if state.phase == "running" else Turn()]
    swap: list[Move] = [Swap(player)] if can_swap(state, state.player(player)) else []
    return [Open(player), JumpStart(player), *swap] if state.phase == "opening" else swap


def bot(seen: View, moves: Sequence[Move], rng: random.Random) -> Move | None:
    if moves[0] == Buzz(()):
        return Buzz(_shouts(seen, rng))
    return next((move for move in moves if rng.random() < _ODDS.get(type(move), 1)), None)


def _shouts(seen: View, rng: random.Random) -> tuple[Answer, ...]:
    names = [seat.name for seat in seen.seats]
    speakers = [*filter(None, [seen.round.opener]), *rng.choices(names, k=rng.randrange(3 if seen.round.jumper else 8))]
    words = [f"{seen.letter}-word {rng.randint(1, 20)}" for _ in speakers]
    return tuple(Answer(word, frozenset([word]), end, speaker=speakers[end]) for end, word in enumerate(words))


def describe(move: Move, events: Sequence[Moved], after: State) -> list[str]:
    lines = []
    match move:
        case Turn():
            lines = [f"The letter is {after.letter}."]
        case Swap(name):
            lines = [f"{name} trades in."]
        case Open(name):
            lines = [f"{name} opens with {after.playing.subject}."]
        case JumpStart(name):
            lines = [f"{name} calls Jump Start."]
        case Buzz():
            lines = [*(f"{call.speaker}: {call.word}!" for call in after.last.calls), "Buzzer."]
    return [*lines, *(f"{moved.side} moves to {moved.position}." for moved in events)]


def winners(state: State) -> tuple[str, ...]:
    return state.members(state.winner)


SEATS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
