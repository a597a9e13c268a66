"""What goes into the host, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from voicehost.audio.effects import Effect
from voicehost.hearing.live import Buzzed
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host.intents import Said


@dataclass(frozen=True)
class Tick:
    now: int
    host_busy: bool = False  # a line or a sound is still to be played
    table_busy: bool = False  # somebody is in the middle of saying something


@dataclass(frozen=True)
class Typed:
    text: str
    player: str | None = None  # whose phone it came from; None for the keyboard and the board


@dataclass(frozen=True)
class Tap:
    """A control on a page, by the id that the page was sent. It acts only if that control is still on offer."""

    control: int
    player: str | None = None  # None for the host's board
    text: str = ""  # of an answer box


@dataclass(frozen=True)
class Pressed:
    """What a tap on a button means."""

    said: Said


@dataclass(frozen=True)
class Phones:
    """The seats that have a phone."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Newcomer:
    """A phone asks for a new seat, which it gets at the next pause that the game allows."""

    name: str


@dataclass(frozen=True)
class Leaving:
    """A player goes, by their own phone or the host's board."""

    name: str


@dataclass(frozen=True)
class NotMe:
    """A phone gives up its seat. A name that it has only just typed goes with it."""

    name: str


@dataclass(frozen=True)
class SecretsSeen:
    """The phone that had this seat has taken another, so somebody else has seen the seat's secrets."""

    name: str


@dataclass(frozen=True)
class EndGame:
    """The host's board gives the game up, and goes back to the lobby."""


@dataclass(frozen=True)
class Setup:
    """The lobby's choices, accepted between games. What is left out stays as it is."""

    game: str | None = None
    players: tuple[str, ...] | None = None
    choices: tuple[tuple[str, str], ...] = ()
    subject: tuple[str, str] | None = None  # a title and a pasted list
    start: bool = False


@dataclass(frozen=True)
class Waited:
    """A script's blank line: let the present wait run out at once."""

    script_over: bool = False


@dataclass(frozen=True)
class Go:
    """The start sound began."""

    at: int


@dataclass(frozen=True)
class SecondOpinion:
    utterances: tuple[Utterance, ...]


@dataclass(frozen=True)
class Waveform:
    """The outline of the sound that was kept, from 0 to 1."""

    levels: tuple[float, ...]


@dataclass(frozen=True)
class KnownVoices:
    """Whose voices are known. A stage that can tell voices apart says so before anything else."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class SoundLost:
    """The microphone or the speaker has gone, until SoundBack."""

    line: str  # tells the table what is wrong, and what to do


@dataclass(frozen=True)
class SoundBack:
    pass


@dataclass(frozen=True)
class AudioGap:
    """Something said just now may have gone unheard, so whatever it could have decided must be played again."""

    paused: bool = False  # the game stood still meanwhile, and the host's last lines were cut off


Trouble = SoundLost | SoundBack | AudioGap
SeatChange = Phones | Newcomer | Leaving | NotMe | SecretsSeen
Input = Typed | Tap | Pressed | Waited | Setup | EndGame
Event = Tick | Input | Utterance | Go | Buzzed | SecondOpinion | Waveform | KnownVoices | SeatChange | Trouble


class Action:
    """What the host has its stage do."""


@dataclass(frozen=True)
class Say(Action):
    text: str


@dataclass(frozen=True)
class Show(Action):
    """A caption that is not spoken, for when the host must keep quiet."""

    text: str


@dataclass(frozen=True)
class SetPace(Action):
    """Of the host's speech, where 1 is usual."""

    pace: float


@dataclass(frozen=True)
class Ding(Action):
    """A sound for a good word: this one, or else a small one over the running timer."""

    effect: Effect | None = None


@dataclass(frozen=True)
class Beat(Action):
    """One second of a clock that the players may follow."""

    left: int  # seconds, with this one


@dataclass(frozen=True)
class PlayEffect(Action):
    effect: Effect


@dataclass(frozen=True)
class StopSound(Action):
    """Drops whatever is still to be played, the timer included."""


@dataclass(frozen=True)
class Listen(Action):
    expectation: Expectation


@dataclass(frozen=True)
class ListenAgain(Action):
    utterances: tuple[Utterance, ...]
    expectation: Expectation


@dataclass(frozen=True)
class RunTimer(Action):
    """Plays the start sound, and the buzzer this much later."""

    seconds: float


@dataclass(frozen=True)
class CutTimer(Action):
    """Buzzes at once, where the timer is not a sound."""


@dataclass(frozen=True)
class Record(Action):
    """A round is over, and `play --record` keeps it."""

    start: int
    verdict: Callable[[int], dict[str, Any]]  # with its times counted from the given one


@dataclass(frozen=True)
class KeepSound(Action):
    """Holds this stretch of the microphone in memory, in place of the last, for Replay."""

    start: int
    end: int


@dataclass(frozen=True)
class Replay(Action):
    pass


@dataclass(frozen=True)
class Seated(Action):
    """Who may be speaking."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Enrol(Action):
    name: str
    utterances: tuple[Utterance, ...]


@dataclass(frozen=True)
class Learn(Action):
    """The table's word on who said this. It replaces any earlier one, and None only takes that back."""

    utterance: Utterance
    name: str | None


@dataclass(frozen=True)
class Forget(Action):
    name: str


@dataclass(frozen=True)
class MovePrint(Action):
    """A voice goes by another name."""

    old: str
    new: str
