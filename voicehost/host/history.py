"""A game in progress, with undo. Every change of its state passes through here before it is announced."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.intents import Said
from voicehost.host.questions import carried, confirm
from voicehost.host.renaming import renamed
from voicehost.rules.interface import Rules
from voicehost.storage.plain import as_whole

State = TypeVar("State")

_MOST_STEPS = 200
_SAVED_STEPS = 3  # which outlast a restart. Each is a whole state, written again at every move


@dataclass(frozen=True)
class Step(Generic[State]):
    """How things stood before something that can be taken back."""

    what: str
    state: State
    by: str | None = None  # whose move it was
    queued: tuple[Any, ...] = ()
    said: Said | None = field(default=None, compare=False)  # not saved


class History(Generic[State]):
    queued_type: type[Any] = object

    def __init__(self, rules: Rules, state: State, talk: Conversation) -> None:
        self.rules, self.state, self.talk = rules, state, talk
        self.queued: tuple[Any, ...] = ()  # moves that were called, and wait for their moment
        self.steps: tuple[Step[State], ...] = ()
        self.correction: tuple[Step[State], tuple[Step[State], ...]] | None = None  # what an objection goes back to
        self._set(state)

    @property
    def has_secrets(self) -> bool:
        return False

    def revealed_since(self, then: State) -> bool:
        """Whether anybody has since seen something that going back would hide again."""
        return False

    def undo_line(self, what: str, by: str | None) -> str:
        return f"{by} takes back {what}." if by else f"I've taken back {what}."

    def play(self, move: Any) -> Sequence[Any]:
        """Returns its events. Raises IllegalMove."""
        state, events = self.rules.apply(self.state, move)
        self._set(state)
        return events

    def now(self, what: str, by: str | None = None, said: Said | None = None) -> Step[State]:
        return Step(what, self.state, by, self.queued, said)

    def mark(self, step: Step[State]) -> None:
        self.steps, self.correction = (*self.steps[-_MOST_STEPS:], step), None

    def mark_if_changed(self, before: Step[State]) -> None:
        if (before.state, before.queued) != (self.state, self.queued):
            self.mark(before)

    def needs_vote(self, by: str | None) -> bool:
        """Where there are secrets, a player may undo unasked only their own last move, if it revealed nothing."""
        step = self.steps[-1]
        own_last_move = by is not None and by == step.by and self.correction is None
        return self.has_secrets and (not own_last_move or self.revealed_since(step.state))

    def may_undo(self, by: str | None, question: str = "") -> Dialogue[bool]:
        """`question` is asked where no vote is needed."""
        if not self.steps:
            self.talk.say("There's nothing to undo.")
            return False
        if not self.needs_vote(by):
            return not question or (yield from confirm(self.talk, question, False))
        what = self.steps[-1].what
        question = f"{by or 'Somebody'} wants to take back: {what}{'.' * (what[-1] not in '.!?')} Agreed?"
        if not (agreed := (yield from carried(self.talk, question, by))):
            self.talk.say("It stands.")
        return agreed

    def undo(self, by: str | None) -> Dialogue[bool]:
        if allowed := (yield from self.may_undo(by)):
            self.take_back(self.undo_line(self.steps[-1].what, by))
        return allowed

    def take_back(self, line: str = "") -> None:
        self.allow_objection()
        self.talk.say(line)
        step, self.steps = self.steps[-1], self.steps[:-1]
        self.return_to(step)

    def allow_objection(self) -> None:
        """To the correction that is about to be made."""
        self.correction = self.now("the correction"), self.steps

    def object_to(self, question: str, by: str | None = None) -> Dialogue[bool]:
        """Puts the latest correction to the vote or, if play has moved on, the latest step. Returns whether it fell."""
        if falls := (yield from carried(self.talk, question, by, wanted=False)):
            if self.correction:
                before, self.steps = self.correction
                self.return_to(before)
            else:
                self.take_back(self.undo_line(self.steps[-1].what, None))
        self.correction = None
        return falls

    def return_to(self, step: Step[State]) -> None:
        self.queued = step.queued
        self._set(step.state)

    def rename(self, old: str, new: str) -> None:
        """In the steps too, so that an undo does not bring the old name back."""
        self.steps = renamed(tuple(replace(step, said=None) for step in self.steps), old, new)
        self.queued, self.correction = renamed(self.queued, old, new), None
        self._set(renamed(self.state, old, new))

    def saved(self) -> dict[str, Any]:
        undo = [{k: v for k, v in vars(step).items() if k != "said"} for step in self.steps[-_SAVED_STEPS:]]
        return {"undo": undo, "queued": self.queued}

    def load(self, undo: Any = (), queued: Any = ()) -> None:
        """Takes what `saved` gave, as plain data. Raises ValueError or TypeError if any of it would be lost."""

        def moves(plain: Any) -> tuple[Any, ...]:
            return tuple(as_whole(each, self.queued_type) for each in plain)

        steps, kind = [Step(**each) for each in undo], type(self.state)
        self.steps = tuple(replace(s, state=as_whole(s.state, kind), queued=moves(s.queued)) for s in steps)
        self.queued = moves(queued)

    def _set(self, state: State) -> None:
        self.state = state
        self.talk.on_change(state)
