"""What is kept of one game. These fields' names are the stored format: add to them, with a default, but keep them."""

from dataclasses import dataclass, field
from typing import Any, Literal

# A game is "playing" until it is won, or stopped on purpose. So one whose host has gone was interrupted.
Status = Literal["playing", "stopped", "finished"]


@dataclass(frozen=True)
class SavedSeat:
    name: str
    colour: str
    bot: bool = False
    open_hand: bool = False
    is_team: bool = False  # a whole team, whose members gave no names


@dataclass(frozen=True)
class Pages:
    """What lets the board and the phones back in."""

    port: int | None
    code: str = field(repr=False)
    host: str = field(repr=False)
    seats: tuple[tuple[str, str], ...] = field(repr=False)
    phones: bool  # they had been let in


@dataclass(frozen=True)
class SavedGame:
    id: str
    game: str  # as typed in a command
    title: str
    started: float  # seconds since 1970
    updated: float
    status: Status
    seats: tuple[SavedSeat, ...]
    winners: tuple[str, ...]
    score: str  # as the host would say it
    choices: dict[str, str]
    state: Any  # the rules' own dataclass, which is plain data once it has been read back
    notes: Any = None  # what the game's host keeps beside it, likewise
    files: tuple[tuple[str, str], ...] = ()  # each option that named a file of the game's, and that file
    pages: Pages | None = None
    waiting: tuple[str, ...] = ()  # for a seat
    left: tuple[str, ...] = ()  # played, and went before the end
    version: int = 1  # of the game's own state

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if not seat.bot)
