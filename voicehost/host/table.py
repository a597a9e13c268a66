"""A game in progress. Every change of its state, undo included, passes through here before it is announced."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from voicehost.host.conversation import Conversation

State = TypeVar("State")
Move = TypeVar("Move")
Event = TypeVar("Event")

UNDO_SAVED = 3  # steps that outlast a restart. Each is a whole state, written again at every move


class Table(Generic[State, Move, Event]):
    def __init__(
        self, state: State, talk: Conversation, apply: Callable[[State, Move], tuple[State, Sequence[Event]]]
    ) -> None:
        self.talk = talk
        self._apply = apply
        self.state = state
        self._set(state)

    def play(self, move: Move) -> Sequence[Event]:
        """Raises IllegalMove."""
        state, events = self._apply(self.state, move)
        self._set(state)
        return events

    def restore(self, state: State) -> None:
        self._set(state)

    def changed(self, before: State) -> None:
        """For a game to keep what depends on its state in step. The first call passes the opening state."""

    def _set(self, state: State) -> None:
        before, self.state = self.state, state
        self.talk.on_change(state)
        self.changed(before)
