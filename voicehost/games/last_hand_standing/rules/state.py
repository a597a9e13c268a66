"""A game of Last Hand Standing at one moment, the moves that change it, and the events that they cause."""

from dataclasses import dataclass
from typing import Literal

from voicehost.cardplay.rules import Leave, Pass, SetHand, SetTurn, Shuffle
from voicehost.games.last_hand_standing.rules.cards import NUMBERS, Card

Cards = tuple[Card | None, ...]  # None is a real card that the host has not seen
Phase = Literal["roll", "number", "tools", "over"]


@dataclass(frozen=True)
class Options:
    one_tool: bool = False  # a turn, for each player
    deadly_finger_only: bool = False  # for knives and bandages
    real: bool = False  # the players hold real cards


@dataclass(frozen=True)
class Seat:
    name: str
    hand: Cards = ()
    fingers: tuple[int, ...] = NUMBERS  # those that are up
    stunned: bool = False
    out: bool = False
    left: bool = False  # out by choice. The empty seat keeps the order of the turn that it left in


@dataclass(frozen=True)
class State:
    seed: int
    options: Options
    seats: tuple[Seat, ...]  # clockwise
    active: str
    turn: str  # who acts now: the active player, and then each player with their tools
    pile: Cards  # top first
    discards: Cards = ()
    phase: Phase = "roll"
    die: int | None = None
    deadly: int | None = None
    sum: str = ""
    chances: int = 0  # how often the seed has been drawn on
    winners: tuple[str, ...] = ()


@dataclass(frozen=True)
class Roll:
    player: str
    die: int | None = None  # what a real die showed


@dataclass(frozen=True)
class Make:
    player: str
    number: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Use:
    player: str
    card: Card
    target: str
    finger: int | None = None


@dataclass(frozen=True)
class SetFinger:
    player: str
    finger: int
    up: bool


@dataclass(frozen=True)
class SetPile:
    size: int


Correction = SetHand | SetTurn | SetFinger | SetPile
Move = Roll | Make | Use | Pass | Leave | Shuffle | Correction


@dataclass(frozen=True)
class Rolled:
    player: str
    die: int


@dataclass(frozen=True)
class Made:
    player: str
    number: int
    sum: str
    losers: tuple[str, ...]  # those whose finger was still up


@dataclass(frozen=True)
class Died:
    players: tuple[str, ...]


@dataclass(frozen=True)
class Drew:
    players: tuple[str, ...]
    left: int


@dataclass(frozen=True)
class Slept:
    """A stunned player's turn went by."""

    player: str


Event = Rolled | Made | Use | Died | Drew | Slept
