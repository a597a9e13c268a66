"""The one interface behind which every game's rules stand."""

import random
from collections.abc import Sequence
from typing import Any, Protocol


class IllegalMove(Exception):
    """A player's mistake, not a bug. The message is fit to be read out."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise IllegalMove(reason)


class Rules(Protocol):
    """A game's `rules` module: pure functions. States, moves, events and views are frozen dataclasses of plain data.

    Players are known by name. `None` in a player's place is the table: it sees what everybody sees, and makes the
    moves that belong to nobody, such as a deal or the end of a wait.
    """

    @property
    def State(self) -> type: ...

    @property
    def SEATS(self) -> range:
        """How many can play."""

    def new(self, players: Sequence[str], seed: int, /) -> Any:
        """A game with the usual options. All later chance comes from the seed."""

    def apply(self, state: Any, move: Any, /) -> tuple[Any, Sequence[Any]]:
        """Raises IllegalMove. Events are public: they never name a hidden card."""

    def legal_moves(self, state: Any, player: str | None, /) -> Sequence[Any]:
        """Without joining, leaving and corrections. One example stands for a move that holds free text."""

    def view(self, state: Any, player: str | None, /) -> Any: ...

    def winners(self, state: Any, /) -> tuple[str, ...]:
        """Empty until the game is over."""

    def bot(self, view: Any, moves: Sequence[Any], rng: random.Random, /) -> Any:
        """Chooses from a seat's legal moves, or returns None to let the chance go by. The table's bot always moves."""

    def describe(self, move: Any, events: Sequence[Any], after: Any, /) -> Sequence[str]:
        """A transcript's lines."""
