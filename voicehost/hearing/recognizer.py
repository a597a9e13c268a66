"""What a recogniser is told, and what it answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from voicehost.audio.clock import Samples
from voicehost.audio.tape import Tape
from voicehost.hearing.bursts import Burst
from voicehost.hearing.edges import WordFinder
from voicehost.hearing.finish_line import TOO_CLOSE
from voicehost.words.answer_matching import AnswerMatcher
from voicehost.words.matching import Matcher


@dataclass(frozen=True)
class Lead:
    """The ways to say the first part of a call in two parts, and what may follow them in the same breath."""

    forms: tuple[str, ...]
    endings: tuple[str, ...]


@dataclass(frozen=True)
class Expectation:
    """The phrases that are likely now. The recogniser may always answer that it heard something else."""

    phrases: tuple[str, ...]
    decoys: tuple[str, ...] = ()  # likely words that are not wanted, for a grammar to fall into
    shouted: bool = False  # phrases come on each other's heels, rather than one to a breath
    examples: tuple[str, ...] = ()  # where the phrases are many sentences of few words, a handful that show their style
    leads: tuple[Lead, ...] = ()  # an utterance's phrase may then be a form and an ending together
    callers: tuple[str, ...] = ()  # names that may come before any phrase and be reported with it, as in "Ben, pass"
    things: bool = False  # shouted phrases are no verbs, so "fishing" is not "fish"

    @cached_property
    def matcher(self) -> Matcher:
        return AnswerMatcher(self.phrases, self.things) if self.shouted else Matcher(self.phrases)


@dataclass(frozen=True)
class Utterance:
    start: int
    end: int
    heard: str  # the free transcript
    phrase: str | None = None  # the expected phrase that it is taken for
    sure: bool = True  # of the phrase or, where there is none, of the transcript
    close: bool = False  # it ended too near the buzzer to call
    speaker: str | None = None
    hunch: str | None = None  # a phrase that it is not taken for, but might have been
    rivals: tuple[str, ...] = ()  # where it is surely the phrase or one of these, though not surely which
    garbled: bool = False  # it may be no words at all, but a laugh or a yell
    chance: float = field(default=1, compare=False)  # that speech which is not sure is one of the phrases at all
    weight: float = field(default=0, compare=False)  # the log probability of the reading, where it is known
    evidence: object = field(default=None, compare=False, repr=False)  # the recogniser's notes, for a second look

    @property
    def settled(self) -> bool:
        """It is surely one of the expected phrases."""
        return bool(self.phrase and self.sure)


@dataclass(frozen=True)
class Speech:
    """A burst on the tape, and how things stood when it was found."""

    burst: Burst
    since: int  # sound before this has been reported
    now: int  # sound after this is not to be heard yet
    onset: int | None = None  # of a buzzer that is being settled
    more_to_come: bool = False

    def marked(self, utterances: list[Utterance]) -> list[Utterance]:
        """With `close` set on those that end too near the buzzer."""
        if self.onset is None:
            return utterances
        margin = max(TOO_CLOSE, self.burst.doubt)
        return [replace(each, close=abs(each.end - self.onset) < margin) for each in utterances]


class Listener(Protocol):
    """Hears a tape for as long as one expectation holds."""

    def follow(self, speech: Speech) -> None:
        """Speech is under way. What is done now need not be waited for when it ends."""

    def anticipate(self, speech: Speech, ahead: Samples) -> None:
        """The same, where a buzzer seems to begin after the sound `ahead`, which is not yet on the tape."""

    def hear(self, speech: Speech) -> list[Utterance]:
        """The speech is over."""

    def rest(self, now: int | None) -> list[Utterance]:
        """Nobody is speaking or, without a time, the stream has ended. Returns what was held back."""

    def review(self, buzz: int) -> list[Utterance]:
        """Last thoughts about a round that ends at `buzz`."""

    def hear_again(self, start: int, end: int, expectation: Expectation) -> list[Utterance]:
        """A stretch of the past, with other phrases in mind."""


@dataclass(frozen=True)
class Rescored:
    transcript: str
    phrases: list[str]  # the expected ones that it would have tried itself
    scores: dict[str, float]  # the log chance of every text here and of those that it was given, unless empty
    guided: str = ""  # a transcript in the phrases' own words, such as "Ben, pass", where there are examples


class Rescorer(Protocol):
    """Another model's opinion on a recogniser's best few texts."""

    def rescore(self, sound: Samples, texts: Sequence[str], expectation: Expectation) -> Rescored: ...


class Recognizer(Protocol):
    too_slow: bool  # for this machine, where a lighter one would do better

    def listener(self, tape: Tape, words: WordFinder, expectation: Expectation) -> Listener: ...

    def cannot_hear(self, phrases: Iterable[str]) -> list[str]:
        """The phrases that are outside the model's vocabulary."""
