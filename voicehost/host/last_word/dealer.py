"""What the two ways of playing have in common: one subject for all, or one for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicehost.games.game import IllegalMove
from voicehost.games.last_word import moves
from voicehost.host import commands as say
from voicehost.host.commands import Command, Said
from voicehost.host.conversation import Dialogue
from voicehost.host.last_word.rounds import Rounds
from voicehost.host.last_word.subjects import Subjects
from voicehost.host.last_word.track import Track
from voicehost.host.seating import Seating


@dataclass
class Dealer(ABC):
    table: Track
    rounds: Rounds
    subjects: Subjects
    seating: Seating
    corrections: Callable[[], Sequence[Command]]  # on offer in every pause

    def __post_init__(self) -> None:
        self.talk = self.table.talk

    @abstractmethod
    def rules(self) -> list[str]: ...

    @abstractmethod
    def turn(self) -> Dialogue[Said | bool | None]:
        """Goes a step towards a round, or plays one. Returns a correction to serve, or whether anybody played."""

    def whose(self, said: Said, question: str) -> Dialogue[str | None]:
        if said.actor:
            return said.actor
        commands = (say.PLAYER, say.ME, say.NOBODY)
        answer = yield from self.talk.ask("who", question, "Give me a name or a colour.", commands)
        if answer is None:
            return None
        return answer.speaker if answer.command is say.ME else answer.value

    def swap(self, said: Said, what: str) -> Dialogue[str | None]:
        """A skip or a trade-in. Returns whose it was, if it took place."""
        if not any(player.swaps for player in self.table.state.players):
            self.talk.say(f"Everybody has used their {what}.")
            return None
        if (name := (yield from self.whose(said, f"Whose {what} is that?"))) is None:
            self.talk.say(f"No {what}, then.")
            return None
        before = self.table.state
        try:
            self.table.play(moves.Swap(name))
        except IllegalMove as refusal:
            self.talk.say(str(refusal))
            return None
        self.table.mark(f"{name}'s {what}", before, name)
        self.talk.say(f"That's {name}'s {what}.")
        return name
