"""A game's declaration, and the parts that it names. docs/add-a-game.md has an example."""

import random
from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic

from rich.console import RenderableType

from voicehost.errors import UserError
from voicehost.host.conversation import Dialogue
from voicehost.host.history import History, State
from voicehost.host.intents import Intent, Said
from voicehost.host.messages import Event
from voicehost.host.party import names_in, winning
from voicehost.host.seating import Seating
from voicehost.host.teams import TEAMS, check_teams, teams_for
from voicehost.host.view import AnswerBox, Button, Choice, Hint, Value, View
from voicehost.options import Option
from voicehost.rules.interface import IllegalMove, Rules

Choices = Mapping[str, str]  # the lobby's, by their options' names
Files = tuple[tuple[str, str], ...]


class GameHost(ABC, Generic[State]):
    """The conversation of one game. Playing again makes a new one."""

    def __init__(self, history: History[State], seating: Seating) -> None:
        self.history, self.seating, self.talk = history, seating, seating.talk

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def winners(self) -> tuple[str, ...]:
        return self.history.rules.winners(self.state)

    @property
    def players(self) -> tuple[str, ...]:
        """Who is in the game, bots included."""
        return self.talk.party.names

    def teams(self) -> Mapping[str, str]:
        """Each player's team. A class's teams can then be named wherever a player can, and lend it their colours."""
        return {}

    @abstractmethod
    def rules(self) -> list[str]:
        """Each line is read once to a household, unless the table says skip, and again when asked for."""

    @abstractmethod
    def play(self) -> Dialogue[None]:
        """Goes on from any state until there are winners."""

    @abstractmethod
    def score(self) -> str: ...

    def leader_line(self) -> str:
        """Who is winning, by name."""
        return ""

    def board(self, player: str | None) -> object:
        """A frozen dataclass of what that seat, or the whole table, may see."""
        return self.history.rules.view(self.state, player)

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
        """The prompt of that seat's answer box, while it has one."""
        return None

    def headline(self) -> str:
        """For the screens, where the end of a game is not simply that somebody wins."""
        return ""

    def cheer(self) -> list[str]:
        return [self.headline() or winning(self.winners, self.talk.party.seats)]

    def late_commands(self) -> Sequence[Intent]:
        """The corrections that are still allowed after a win. `serve` gets them, and may take the win back."""
        return ()

    def serve(self, said: Said) -> Dialogue[None]:
        yield from ()

    def situation(self) -> str:
        """Where the game stands, beyond the score, for a table that comes back to it."""
        return ""

    def saved(self) -> dict[str, Any]:
        """What is kept beside the state. Its names are a stored format, and `load` takes them as arguments."""
        return self.history.saved()

    def load(self, **saved: Any) -> None:
        self.history.load(**saved)

    def notice(self, event: Event) -> None:
        """Sees every event, whatever the dialogue is waiting for."""

    def state_changed(self) -> None:
        """Called once the host has dealt with an event that changed the game's state."""


class Series:
    """An evening's games of one kind. A game extends it to use its options, or to carry anything to the next game."""

    files: Files = ()  # the user's that its games depend on, each after its option's name
    can_paste = False

    def __init__(self, game: "Game", options: Namespace, warn: Callable[[str], None]) -> None:
        """Raises UserError for an option that cannot be used."""
        self.game, self.options = game, options
        self.seed = random.randrange(2**32) if options.seed is None else options.seed
        # Another game's players may change before this one is played, so they are checked only then.
        self.names = names_in(options.players) if options.game == game.name else None
        for each in game.options:
            if (within := each.within) and getattr(options, each.dest) not in within:
                raise UserError(f"--{each.name} must be a whole number from {within[0]} to {within[-1]}.")
        if TEAMS in game.options:
            check_teams(options.teams, self.names)
        self.choices = tuple(_choice(each, str(getattr(options, each.dest))) for each in game.options if each.label)
        self.secret_choices: Choices = {}  # its defaults after a game whose secrets were on phones
        self._played = count()

    def start(self, seating: Seating, choices: Choices, state: Any) -> GameHost[Any]:
        """Goes on from `state`, if there is one. IllegalMove sends the table back to the lobby."""
        state = state or self.game.rules.new(seating.party.people, self.next_seed())
        return self.game.host(History(self.game.rules, state, seating.talk), seating)

    def next_seed(self) -> int:
        return random.Random(f"{self.seed}/{self.game.name}/{next(self._played)}").getrandbits(48)

    def teams(self, names: Sequence[str], choices: Choices) -> Mapping[str, str]:
        """Each name's team in a new game. Raises IllegalMove."""
        return teams_for(names, choices["teams"], self.game.most_alone) if TEAMS in self.game.options else {}

    def most(self, choices: Choices) -> int:
        """How many people can play with these choices."""
        return self.game.people[-1]

    def paste(self, title: str, text: str) -> str:
        """Adds a subject from a pasted list, and returns what to say."""
        raise IllegalMove(f"{self.game.title} has no subjects.")

    def reopen(self, files: Files) -> None:
        """Those of a game that is resumed."""

    def close(self) -> None:
        """When the evening ends, however that is."""


@dataclass(frozen=True)
class Game:
    name: str  # as typed in a command
    title: str
    people: range  # how many can play, bots aside
    rules: Rules
    host: Callable[..., GameHost[Any]]  # which its series calls
    series: type[Series] = Series
    options: tuple[Option, ...] = ()
    # Each changes a saved state, as plain data, from one version to the next. The first version is 1.
    upgrades: tuple[Callable[[dict[str, Any]], None], ...] = ()
    shared_pages: tuple[Path, ...] = ()  # folders of scripts and styles that its own `page` folder builds on
    draw: Callable[[Any, View], RenderableType] | None = None  # its board, in a terminal
    news: Callable[[Any, object], list[str]] | None = None  # for a plain log: what a board shows since an earlier one
    rank: int = 100  # in lists of games. The first is the default
    most_alone: int | None = None  # with the TEAMS option: more people than this get teams unasked
    needs_voices: bool = True  # it needs to know who spoke. If not, there is no warm-up and no voiceprint

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def stand_in_for_one(self, games: Iterable["Game"]) -> "Game | None":
        """If it needs more people: the game most like it, going by their options, that one person can play."""
        able = [game for game in games if 1 in game.people and 1 not in self.people]
        return max(able, key=lambda game: len(set(game.options) & set(self.options)), default=None)

    def options_with(self, **values: Any) -> Namespace:
        """For a series without a command line."""
        usual = {each.dest: each.unset for each in self.options}
        general = {"game": None, "players": None, "no_names": False, "seed": None, "chosen": set(values)}
        return Namespace(**general | usual | values)


def _choice(option: Option, value: str) -> Choice:
    """A value that came from a flag is one more to choose from."""
    labels = {str(each): label for each, label in option.values.items()}
    labels.setdefault(value, value)
    return Choice(option.name, option.label, tuple(Value(*each) for each in labels.items()), value)
