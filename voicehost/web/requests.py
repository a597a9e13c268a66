"""What pages ask of the main loop. Whoever sent it has been checked by then."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Tap:
    """On a seat's phone: a button, or an answer box with its text."""

    player: str
    control: int
    text: str = ""


@dataclass(frozen=True)
class SeatGivenUp:
    """A phone's owner has left the game, was not that player, or has since taken another seat."""

    player: str
    why: Literal["leaving", "not me", "took another"]


@dataclass(frozen=True)
class Newcomer:
    """A phone asks for a seat under a new name. The reply is the name as seated, or a UserError."""

    name: str
    reply: Future[Any] = field(default_factory=Future)


@dataclass(frozen=True)
class Order:
    """From a page that holds the host's token. The reply is plain data, or a UserError."""

    name: str
    details: dict[str, Any]
    reply: Future[Any] = field(default_factory=Future)


Request = Tap | SeatGivenUp | Newcomer | Order
