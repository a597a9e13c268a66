"""Last Word's moves and events."""

from dataclasses import dataclass

from voicehost.wordplay.rules.answers import Answer
from voicehost.wordplay.rules.deck import Card, Counts, Letters


@dataclass(frozen=True)
class Join:
    name: str
    head_start: int = 0
    team: str | None = None  # without one, a latecomer to a team game joins the smallest


@dataclass(frozen=True)
class Leave:
    name: str


@dataclass(frozen=True)
class OpenHands:
    """Exactly these players do without a secret subject, for want of a phone."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Expose:
    """Somebody else has seen this player's hidden subject."""

    name: str


@dataclass(frozen=True)
class Ease:
    """For children: easy letters, a longer timer and, unless players hold subjects, this deck."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class SetLetters:
    """From the next letter on."""

    rule: Letters


@dataclass(frozen=True)
class HeadStart:
    name: str
    spaces: int


@dataclass(frozen=True)
class Deal:
    """The shared subject, or one for each player whose own is spent."""


@dataclass(frozen=True)
class Swap:
    """A player's one trade-in, or their one skip of a shared subject."""

    name: str


@dataclass(frozen=True)
class Introduce:
    """A shared subject of the players' own, to be played next. The card that it displaces comes after it."""

    subject: str


@dataclass(frozen=True)
class Turn:
    """Turns a letter or allows any, which starts the timer if the subject is shared."""

    answers: tuple[Counts, ...] = ()  # of each subject in play, given now so that no list is read before it is dealt


@dataclass(frozen=True)
class Open:
    name: str


@dataclass(frozen=True)
class JumpStart:
    name: str


@dataclass(frozen=True)
class Abandon:
    """Gives up a round that was interrupted. Its subject is played again with a new letter."""


@dataclass(frozen=True)
class Buzz:
    calls: tuple[Answer, ...]


@dataclass(frozen=True)
class Rule:
    """The table's vote on one call."""

    index: int
    stands: bool
    voted: bool = True


@dataclass(frozen=True)
class Credit:
    """Names who said a word, by default the scoring one, or that nobody claims it."""

    name: str | None
    index: int | None = None


@dataclass(frozen=True)
class Claim:
    """A call that the host missed. It replaces any that ended at the same moment."""

    call: Answer


SeatChange = Join | Leave | OpenHands | Expose
Correction = Rule | Credit | Claim  # still allowed after a win
HouseRule = Ease | SetLetters | HeadStart
Move = SeatChange | HouseRule | Deal | Swap | Introduce | Turn | Open | JumpStart | Abandon | Buzz | Correction


@dataclass(frozen=True)
class Moved:
    side: str
    position: int
    spaces: int  # negative after a correction
