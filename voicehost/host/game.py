"""What the evening's host asks of each game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from voicehost.host.commands import Command, Said
from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.messages import Event
from voicehost.host.seating import Seating
from voicehost.host.view import AnswerBox, Button, Choice, Hint

Choices = Mapping[str, str]
Files = tuple[tuple[str, str], ...]


class GameHost(ABC):
    """The conversation of one game. Playing again makes a new one."""

    @property
    @abstractmethod
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over."""

    @abstractmethod
    def rules(self) -> list[str]:
        """Read once in an evening, unless the table says skip."""

    @abstractmethod
    def play(self) -> Dialogue[None]:
        """Goes on from any state until there are winners."""

    @abstractmethod
    def board(self, player: str | None) -> object:
        """A frozen dataclass of what that seat, or the whole table, may see."""

    @property
    def players(self) -> tuple[str, ...] | None:
        """Who is in the game, bots included. None if that is always whoever is seated."""
        return None

    def vacancies(self) -> tuple[int, str]:
        """How many more can join this game, and when, as in "from the next deal"."""
        return 0, ""

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        """What one of the game's own controls refers to. A tap that was made before this changed does nothing."""
        return None

    def buttons(self, player: str | None) -> tuple[Button, ...]:
        """Beside those of the commands on offer."""
        return ()

    def hints(self) -> tuple[Hint, ...]:
        """What can be said beside the commands on offer."""
        return ()

    def typing(self, player: str | None) -> str | None:
        return None

    def cheer(self) -> list[str]:
        *others, last = self.winners
        return [f"{', '.join(others)} and {last} win!" if others else f"{last} wins!"]

    def late_commands(self) -> Sequence[Command]:
        """The corrections that are still allowed after a win. `serve` gets them, and may take the win back."""
        return ()

    def serve(self, said: Said) -> Dialogue[None]:
        yield from ()

    def situation(self) -> str:
        """Where the game stands, beyond the score, for a table that comes back to it."""
        return ""

    def notes(self) -> object:
        """What is saved beside the state, such as the latest undo steps. Its fields' names are a stored format."""
        return None

    def recall(self, notes: Any) -> None:  # noqa: B027
        """Takes back what `notes` gave, as plain data, in a game that is resumed."""

    def notice(self, event: Event) -> None:  # noqa: B027
        """Sees every event, whatever the dialogue is waiting for."""

    def state_changed(self) -> None:  # noqa: B027 (most games have nothing to keep in step)
        """Called once the host has dealt with an event that changed the game's state."""


@dataclass(frozen=True)
class GameKind:
    name: str
    title: str
    fewest: int  # people; a game seats its own bots when it starts
    most: int
    # The last argument is a state to go on from, or None. IllegalMove sends the table back to the lobby.
    start: Callable[[Conversation, Seating, Choices, Any], GameHost]
    choices: tuple[Choice, ...] = ()
    needs_phones: Callable[[Choices], bool] = lambda choices: False
    secret_choices: tuple[tuple[str, str], ...] = ()  # its defaults after a game whose secrets were on phones
    # Adds a subject from its title and a pasted list, and returns what to say. Raises IllegalMove.
    paste: Callable[[str, str], str] | None = None
    teams: Callable[[Sequence[str], Choices], Mapping[str, str]] = lambda names, choices: {}  # each name's team
    close: Callable[[], None] = lambda: None  # when the evening ends, however that is
    state: type | None = None  # the dataclass of its state. Without one, its games are not saved
    # The user's files that its games depend on, each after its option's name, and a way to read an earlier evening's.
    files: Files = ()
    reopen: Callable[[Files], None] = lambda files: None
