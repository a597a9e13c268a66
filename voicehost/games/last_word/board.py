"""Last Word as a board or a phone shows it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pawn:
    name: str  # the player's, or the team's
    colour: str
    position: int
    members: tuple[str, ...]
    is_team: bool = False


@dataclass(frozen=True)
class Hand:
    player: str
    subject: str | None  # None where the viewer may not see it
    swaps: int  # trade-ins or skips left


@dataclass(frozen=True)
class Word:
    text: str
    verdict: str
    speaker: str | None
    last: bool  # it scores, as things stand


@dataclass(frozen=True)
class Span:
    """A word in a photo finish, in seconds from its start."""

    text: str
    speaker: str | None
    verdict: str
    start: float
    end: float
    last: bool


@dataclass(frozen=True)
class PhotoFinish:
    line: str
    seconds: float
    buzzer: float
    levels: tuple[float, ...]  # from 0 to 1, evenly spaced; empty where there is no sound
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Highlight:
    title: str
    text: str


@dataclass(frozen=True)
class Board:
    mode: str
    track: int
    pawns: tuple[Pawn, ...]
    hands: tuple[Hand, ...]
    subject: str | None
    letter: str | None
    opener: str | None
    jumper: str | None
    words: tuple[Word, ...]
    finish: PhotoFinish | None
    moments: tuple[Highlight, ...]
    any_letter: bool
