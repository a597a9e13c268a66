"""What the two ways of playing have in common: one subject for all, or one for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicehost.games.last_word.lines import owner
from voicehost.games.last_word.rounds import Rounds
from voicehost.games.last_word.rules import moves
from voicehost.games.last_word.track import Track
from voicehost.host import Dialogue, Intent, Said, Seating, Step, who
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.subjects import Subjects


@dataclass
class SubjectMode(ABC):
    track: Track
    rounds: Rounds
    subjects: Subjects
    seating: Seating
    corrections: Callable[[], Sequence[Intent]]  # on offer in every pause

    def __post_init__(self) -> None:
        self.talk = self.track.talk

    @abstractmethod
    def rules(self) -> list[str]: ...

    @abstractmethod
    def turn(self) -> Dialogue[Said | bool | None]:
        """Goes a step towards a round, or plays one. Returns a correction to serve, or whether anybody played."""

    def whose(self, said: Said, question: str) -> Dialogue[str | None]:
        if said.actor:
            return said.actor
        again = "Which team?" if self.talk.party.teams else "Give me a name or a colour."
        return (yield from who(self.talk, (question, again)))

    def swap(self, said: Said, what: str) -> Dialogue[str | None]:
        """A skip or a trade-in. Returns whose it was, if it took place."""
        if not any(player.swaps for player in self.track.state.players):
            self.talk.say(f"Everybody has used their {what}.")
            return None
        if (name := (yield from self.whose(said, f"Whose {what} is that?"))) is None:
            self.talk.say(f"No {what}, then.")
            return None
        before = self.track.state
        try:
            self.track.play(moves.Swap(name))
        except IllegalMove as refusal:
            self.talk.say(str(refusal))
            return None
        whose = owner(before, name)
        self.track.mark(Step(f"{whose} {what}", before, name))
        self.talk.say(f"That's {whose} {what}.")
        return name
