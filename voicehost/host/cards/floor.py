"""Who has the floor: listening for calls, making sure of them, and the questions that a call can raise."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from voicehost.hearing.recognizer import Utterance
from voicehost.host import commands
from voicehost.host.cards import sayings as say
from voicehost.host.cards.language import Call, Language, Saying, Vocabulary
from voicehost.host.cards.understanding import Heard, signed, understand
from voicehost.host.commands import Command, Said, Source
from voicehost.host.conversation import ANSWER_SECONDS, Conversation, Dialogue, Ear
from voicehost.host.messages import Typed
from voicehost.words.spelling import key

CALL = Command("", ("",))  # stands for whatever the game's own ear understood
_REPLIES = (commands.YES, commands.NO)


class Floor:
    def __init__(self, talk: Conversation, vocabulary: Vocabulary) -> None:
        self._talk, self._vocabulary = talk, vocabulary
        self._language: tuple[dict[str, str], Language] | None = None

    @property
    def language(self) -> Language:
        party = self._talk.party
        if self._language is None or self._language[0] != party.spoken:
            self._language = dict(party.spoken), Language(self._vocabulary, party.spoken, party.names)
        return self._language[1]

    def listen(
        self,
        cue: str,
        seconds: float | None,
        offered: Sequence[Command],
        heeded: Callable[[Heard], bool],
        examples: tuple[str, ...] = (),
        reminder: str = "",
        moment: str = "turn",
    ) -> Dialogue[Heard | Said | None]:
        """Speech that is not `heeded` is table talk, and does not even restart the wait."""
        language = self.language

        def hear(event: Utterance | Typed) -> Said | None:
            source: Source
            if isinstance(event, Utterance):
                heard, speaker, source = understand(language, event), event.speaker, "voice"
            else:
                heard = Heard(calls, event.text) if (calls := language.parse(event.text)) else None
                speaker, source = event.player, "phone" if event.player else "keyboard"
            readings = [heard, self._by_a_player(heard)] if heard else []
            meant = next(filter(heeded, (signed(each, speaker, source) for each in readings)), None)
            return Said(CALL, meaning=meant) if meant else None

        def takes(tapped: Said) -> bool:
            return isinstance(tapped.meaning, Heard) and heeded(tapped.meaning)

        ear = Ear(language.phrases, hear, examples=examples, reminder=reminder, typical=language.typical, takes=takes)
        said = yield from self._talk.offer(moment, [cue], offered, seconds, ear, hush=moment != "turn")
        return said.meaning if said and isinstance(said.meaning, Heard) else said

    def _by_a_player(self, heard: Heard) -> Heard:
        """The other reading of "Jack, five of diamonds", where somebody is called Jack."""
        first, *rest = re.split(r"[\s,:]+", heard.text.strip(), maxsplit=1)
        name = next((name for name in self._talk.party.people if key(name) == key(first)), None)
        calls = self.language.parse("".join(rest))
        return replace(heard, calls=(Call(say.PLAYER, {"name": name}), *calls)) if name and calls else heard

    def confirm(
        self, question: str, default: str, instead: Callable[[Heard], bool], doubted: Heard | None = None
    ) -> Dialogue[bool | Heard]:
        """Yes, no, or another call in place of an answer. Silence is no, which is announced as `default`.

        Hearing a `doubted` call for the second time, however faintly, is as good as a yes.
        """

        def repeats(heard: Heard) -> bool:
            return doubted is not None and heard.calls == doubted.calls

        def heeded(heard: Heard) -> bool:
            return repeats(heard) or (heard.sure and heard.calls[-1].saying is not say.NO and instead(heard))

        for line in (question, f"Yes or no: {question}"):
            if reply := (yield from self.listen(line, ANSWER_SECONDS, _REPLIES, heeded, moment="vote")):
                return (repeats(reply) or reply) if isinstance(reply, Heard) else reply.command is commands.YES
        self._talk.say(default)
        return False

    def owns_up(self, question: str) -> Dialogue[bool]:
        """Whether a player admits that the answer is no. Silence gives them the benefit of the doubt."""
        for line in (question, f"Yes or no: {question}"):
            if reply := (yield from self._talk.offer("vote", [line], _REPLIES, ANSWER_SECONDS)):
                return reply.command is commands.NO
        self._talk.say("I'll take that as a yes.")
        return False

    def ask(self, question: str, wanted: Sequence[Saying]) -> Dialogue[Call | None]:
        """For the part of a call that was left out. Only the first of `wanted` is suggested."""

        def heeded(heard: Heard) -> bool:
            return heard.calls[0].saying in (*wanted, say.PASS) and heard.sure

        examples = (wanted[0].example,)
        for _ in range(2):
            reply = yield from self.listen(question, ANSWER_SECONDS, (), heeded, examples, moment="word")
            if isinstance(reply, Heard):
                return reply.calls[0] if reply.calls[0].saying in wanted else None
        return None

    def who(self, question: str, likely: Sequence[str]) -> Dialogue[str | None]:
        if len(likely) == 1:
            return likely[0]
        offered = (commands.PLAYER, commands.ME, commands.NOBODY)
        for line in (question, "Say the player's name, please."):
            said = yield from self._talk.offer("who", [line], offered, ANSWER_SECONDS)
            if said and said.command is commands.NOBODY:
                break
            if said and (name := said.value or said.speaker) in self._talk.party.people:
                return name
        self._talk.say("Then I'll leave it.")
        return None


@dataclass
class Window:
    """A moment in which anybody may speak up. It lasts until silence, or until everybody has passed."""

    opened: bool = False
    passed: set[str] = field(default_factory=set)
    unnamed: int = 0  # passes in voices that were not recognised

    def hear_pass(self, heard: Heard, waiting: Sequence[str]) -> None:
        if heard.player and heard.calls[-1].saying is not say.NOBODY:
            self.passed.add(heard.player)
        elif heard.source == "voice" and heard.calls[-1].saying is not say.NOBODY:
            self.unnamed += 1
        elif heard.source != "phone":  # one keyboard types for the whole table
            self.close(waiting)
        if len(set(waiting) - self.passed) <= self.unnamed:
            self.close(waiting)

    def close(self, waiting: Sequence[str]) -> None:
        self.passed.update(waiting)
        self.unnamed = 0
