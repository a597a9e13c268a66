"""What a board or a phone is shown: plain data, holding only what that seat may see."""

from dataclasses import dataclass, field

from voicehost.host.intents import Said
from voicehost.host.moments import Moment
from voicehost.host.party import Seat


@dataclass(frozen=True)
class Hint:
    """Something that can be said now, and the key that says it."""

    text: str
    key: str = ""


@dataclass(frozen=True)
class Button:
    """A page is sent no `means`, and sends back only the `id`."""

    label: str
    says: str  # the sentence that would do the same
    means: Said = field(compare=False, metadata={"private": True})
    group: str = ""
    about: str | None = None  # a player
    id: int = 0


@dataclass(frozen=True)
class AnswerBox:
    prompt: str
    id: int = 0


@dataclass(frozen=True)
class Waiting:
    name: str
    when: str  # they will play, as in "from the next deal"


@dataclass(frozen=True)
class Poll:
    question: str
    voted: tuple[str, ...]
    waiting: tuple[str, ...]


@dataclass(frozen=True)
class Value:
    value: str
    label: str


@dataclass(frozen=True)
class Choice:
    """One of a game's settings in the lobby."""

    name: str
    label: str
    options: tuple[Value, ...]
    value: str
    many: bool = False  # the value is any number of options, joined by commas


@dataclass(frozen=True)
class Lobby:
    games: tuple[Value, ...]
    choices: tuple[Choice, ...]
    fewest: int
    most: int
    can_paste: bool
    problem: str
    teams: tuple[tuple[str, str], ...] = ()  # each player with the team that they would be in
    team_colours: tuple[tuple[str, str], ...] = ()  # of the teams that would play, with or without names


@dataclass(frozen=True)
class View:
    game: str
    title: str
    moment: Moment
    seats: tuple[Seat, ...]
    you: str | None = None
    hints: tuple[Hint, ...] = ()
    buttons: tuple[Button, ...] = ()
    typing: AnswerBox | None = None  # while this seat may type
    captions: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    headline: str = ""  # in place of who wins
    poll: Poll | None = None
    lobby: Lobby | None = None
    board: object = None  # the game's own dataclass, or None between games
    waiting: tuple[Waiting, ...] = ()
    is_class: bool = False
    new_names: tuple[str, ...] = ()  # typed on a phone, whose "Not me" withdraws them
    note: str = ""  # for this seat alone: why its word or tap was refused
