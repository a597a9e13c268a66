"""Everything that there is to show at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Scene:
    """Each value is a frozen dataclass or plain data, and is sent whole to the pages that may see it."""

    view: object = None  # for anyone in the room
    seats: Mapping[str, object] = field(default_factory=dict)  # for each player's eyes alone
    desk: object = None  # for the host alone
    level: int | None = None  # likewise
    shared: frozenset[str] = frozenset()  # seats that hold no secret, and that any number of phones may take
