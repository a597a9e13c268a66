"""Round Robin's moves, and the events that they lead to."""

from dataclasses import dataclass

from voicehost.games.round_robin.rules.state import Player, Tile
from voicehost.wordplay.rules.deck import Card


@dataclass(frozen=True)
class Deal:
    """The next card, with the ring that its list gives."""

    tiles: tuple[Tile, ...]
    best: int = 0


@dataclass(frozen=True)
class Skip:
    """A subject that nobody has played a word for."""


@dataclass(frozen=True)
class Say:
    side: str
    word: str
    letter: str
    counts: bool = True  # if not, the table has refused it and the turn goes on
    listed: bool = True
    voted: bool = False
    unclear: bool = False


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class Excuse:
    """The table heard a good word that the host could not make out. The turn passes, and no letter closes."""


@dataclass(frozen=True)
class Strike:
    """The last good word falls to a challenge, and play goes back to its speaker."""


@dataclass(frozen=True)
class Reopen:
    """The word that closed this letter was misheard. Its speaker loses nothing."""

    letter: str


@dataclass(frozen=True)
class Join:
    player: Player


@dataclass(frozen=True)
class Leave:
    name: str


@dataclass(frozen=True)
class Ease:
    """Easier subjects, and longer turns."""

    cards: tuple[Card, ...]
    seconds: int


@dataclass(frozen=True)
class GiveTime:
    name: str
    seconds: int


Move = Deal | Skip | Say | TimeUp | Excuse | Strike | Reopen | Join | Leave | Ease | GiveTime


@dataclass(frozen=True)
class Out:
    side: str


@dataclass(frozen=True)
class RoundWon:
    side: str


@dataclass(frozen=True)
class RingClosed:
    pass


Event = Out | RoundWon | RingClosed
