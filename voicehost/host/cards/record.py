"""A card game's state with the calls that led to it, so that any of them can be taken back or disputed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from voicehost.games.seats import Shuffle
from voicehost.host.cards.understanding import Heard
from voicehost.host.conversation import Conversation
from voicehost.host.table import UNDO_SAVED, Event, Move, State, Table
from voicehost.storage.plain import as_type

_MOST_UNDONE = 200


@dataclass(frozen=True)
class Entry(Generic[State, Move]):
    """How things stood before something that can be taken back."""

    what: str
    state: State
    queued: tuple[Move, ...]
    heard: Heard | None
    by: str | None = None  # whose move it was


@dataclass(frozen=True)
class _Step:
    what: str
    state: Any
    queued: tuple[Any, ...]
    by: str | None = None


@dataclass(frozen=True)
class _Notes:
    undo: tuple[_Step, ...]
    queued: tuple[Any, ...]


class Record(Table[State, Move, Event]):
    def __init__(
        self,
        state: State,
        talk: Conversation,
        apply: Callable[[State, Move], tuple[State, Sequence[Event]]],
        restored: Callable[[], None],
    ) -> None:
        self._restored = restored
        self.queued: tuple[Move, ...] = ()  # called, and waiting for their moment
        self.entries: list[Entry[State, Move]] = []
        self.correction: tuple[Entry[State, Move], list[Entry[State, Move]]] | None = None  # open to an objection
        self.mover: str | None = None  # of the latest move
        super().__init__(state, talk, apply)

    def play(self, move: Move) -> Sequence[Event]:
        events = super().play(move)
        self.mover = getattr(move, "player", self.mover)
        return events

    def now(self, what: str, heard: Heard | None = None) -> Entry[State, Move]:
        return Entry(what, self.state, self.queued, heard)

    def keep(self, before: Entry[State, Move]) -> None:
        if (before.state, before.queued) != (self.state, self.queued):
            self._add(before)

    def note(self, what: str) -> None:
        """For a silence that is about to count, since the host may have missed a call in it."""
        self._add(self.now(what))

    def _add(self, entry: Entry[State, Move]) -> None:
        self.entries, self.correction = [*self.entries[-_MOST_UNDONE:], entry], None

    def take_back(self, shuffle: Shuffle | None) -> None:
        """The latest call, with all that the bots have done since."""
        self.correction = self.now("the correction"), list(self.entries)
        self.return_to(self.entries.pop(), shuffle)

    def return_to(self, entry: Entry[State, Move], shuffle: Shuffle | None) -> None:
        self.queued = entry.queued
        self.restore(entry.state)
        if shuffle:
            self.shuffle(shuffle)
        self._restored()

    def shuffle(self, move: Any) -> None:
        """The earlier states too, or a later undo would bring back the order that was seen."""
        self.entries = [replace(entry, state=self._apply(entry.state, move)[0]) for entry in self.entries]
        self.restore(self._apply(self.state, move)[0])

    def notes(self) -> object:
        undo = (_Step(each.what, each.state, each.queued, each.by) for each in self.entries[-UNDO_SAVED:])
        return _Notes(tuple(undo), self.queued)

    def recall(self, notes: Any, queued_type: type[Move]) -> None:
        def moves(plain: tuple[Any, ...]) -> tuple[Move, ...]:
            return tuple(as_type(each, queued_type) for each in plain)

        kept, state_type = as_type(notes, _Notes), type(self.state)
        self.queued = moves(kept.queued)
        self.entries = [Entry(s.what, as_type(s.state, state_type), moves(s.queued), None, s.by) for s in kept.undo]
