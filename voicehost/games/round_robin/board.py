"""Round Robin as a board or a phone shows it. It holds no clue's word until that is out."""

from dataclasses import dataclass
from typing import Literal

from voicehost.games.round_robin.judging import Attempt
from voicehost.games.round_robin.listening import Turn
from voicehost.games.round_robin.rules.state import State
from voicehost.host import Party

_WORDS_SHOWN = 4


@dataclass(frozen=True)
class Place:
    letter: str  # empty for a clue that is still to be answered
    state: Literal["open", "asked", "closed", "missed"]
    colour: str | None  # of the side that closed it


@dataclass(frozen=True)
class Side:
    name: str
    colour: str
    members: tuple[str, ...]
    wins: int
    out: bool


@dataclass(frozen=True)
class Word:
    text: str
    verdict: str
    side: str


@dataclass(frozen=True)
class Missed:
    word: str
    definition: str


@dataclass(frozen=True)
class Board:
    subject: str
    ring: tuple[Place, ...]
    sides: tuple[Side, ...]
    turn: str | None
    next: str | None
    seconds: int  # of the whole turn
    left: int
    running: bool
    words: tuple[Word, ...]  # the latest few
    clues: bool
    clue: str
    missed: tuple[Missed, ...]
    rounds: int
    round_winner: str | None
    alone: bool
    score: int
    best: int


def board_of(state: State, party: Party, turn: Turn | None, refused: Attempt | None) -> Board:
    ring, seats = state.ring, {seat.name: seat.colour for seat in party.seats}
    members = {side: tuple(player.name for player in state.members(side)) for side in state.sides}
    colours = {side: seats.get(names[0], "white") for side, names in members.items()}
    closers = {word.tile: word.side for word in ring.good}

    def place(at: int) -> Place:
        letter = ring.tiles[at].letter
        if at in closers:
            return Place(letter, "closed", colours.get(closers[at], "white"))
        if at in ring.missed:
            return Place(letter, "missed", None)
        return Place("" if state.clues else letter, "asked" if state.clue and at == ring.open[0] else "open", None)

    words = [Word(word.word, "good", word.side) for word in ring.good[-_WORDS_SHOWN:]]
    last_missed = ring.missed[-1:] if ring.missed and ring.missed[-1] >= max(closers, default=0) else ()
    words += [Word(ring.tiles[at].word, "missed", "") for at in last_missed]
    words += [Word(refused.word, refused.verdict, state.turn)] if refused and state.turn else []
    seconds, is_on = state.seconds_for(state.turn), bool(ring.tiles)
    return Board(
        ring.subject,
        tuple(map(place, range(len(ring.tiles)))),
        tuple(
            Side(side, colours[side], names, state.won.count(side), is_on and side not in state.standing)
            for side, names in members.items()
        ),
        state.turn,
        next(iter(state.standing[1:]), None) if state.turn else None,
        seconds,
        turn.seconds_left if turn else seconds,
        bool(turn and turn.running),
        tuple(words[-_WORDS_SHOWN:]),
        state.clues,
        state.clue.definition if state.clue else "",
        tuple(Missed(tile.word, tile.definition) for tile in dict.fromkeys(state.missed)),
        state.rounds,
        state.round_winner,
        state.alone,
        len(ring.good),
        ring.best,
    )
