"""Listens for a card game's calls, and for the answers to the questions that one can raise."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from voicehost.cardplay import sentences as say
from voicehost.cardplay.understanding import signed, understand
from voicehost.hearing.recognizer import Utterance
from voicehost.host import Command, Conversation, Dialogue, Ear, Intent, Language, Moment, Said, Typed, Vocabulary
from voicehost.host import sentences as commands
from voicehost.host.intents import Source
from voicehost.host.questions import ask, who, yes_or_no
from voicehost.words.spelling import key


class MoveListener:
    def __init__(self, talk: Conversation, vocabulary: Vocabulary) -> None:
        self._talk, self._vocabulary = talk, vocabulary
        self._language: tuple[dict[str, str], Language] | None = None

    @property
    def language(self) -> Language:
        party = self._talk.party
        if self._language is None or self._language[0] != party.spoken:
            self._language = dict(party.spoken), Language(self._vocabulary, party.spoken, party.names)
        return self._language[1]

    def ear(self, accepts: Callable[[Said], bool], examples: tuple[str, ...] = (), reminder: str = "") -> Ear:
        """What it does not accept is table talk, and does not even restart the wait."""
        language = self.language

        def hear(event: Utterance | Typed) -> Said | None:
            source: Source
            if isinstance(event, Utterance):
                heard, speaker, source = understand(language, event), event.speaker, "voice"
            else:
                heard = Said(calls, event.text) if (calls := language.parse(event.text)) else None
                speaker, source = event.player, "phone" if event.player else "keyboard"
            readings = [heard, self._by_a_player(heard)] if heard else []
            return next(filter(accepts, (signed(each, speaker, source) for each in readings)), None)

        def takes(tapped: Said) -> bool:
            return tapped.intent in self._vocabulary.intents and accepts(tapped)

        return Ear(language.phrases, hear, examples=examples, reminder=reminder, typical=language.typical, takes=takes)

    def _by_a_player(self, heard: Said) -> Said:
        """The other reading of "Jack, five of diamonds", where somebody is called Jack."""
        first, *rest = re.split(r"[\s,:]+", heard.text.strip(), maxsplit=1)
        name = next((name for name in self._talk.party.people if key(name) == key(first)), None)
        calls = self.language.parse("".join(rest))
        return replace(heard, commands=(Command(say.PLAYER, {"name": name}), *calls)) if name and calls else heard

    def confirm(
        self, question: str, default: str, instead: Callable[[Said], bool], doubted: Said | None = None
    ) -> Dialogue[bool | Said]:
        """Yes, no, or another call in place of an answer. Silence is no, which is announced as `default`.

        Hearing a `doubted` call for the second time, however faintly, is as good as a yes.
        """

        def repeats(heard: Said) -> bool:
            return doubted is not None and heard.commands == doubted.commands

        def accepted(heard: Said) -> bool:
            return repeats(heard) or (heard.sure and heard.commands[-1].intent is not say.NO and instead(heard))

        reply = yield from yes_or_no(self._talk, question, self.ear(accepted))
        self._talk.say("" if reply else default)
        if reply is None or reply.intent in (commands.YES, commands.NO):
            return reply is not None and reply.intent is commands.YES
        return repeats(reply) or reply

    def ask(self, question: str, wanted: Sequence[Intent]) -> Dialogue[Command | None]:
        """For the part of a call that was left out. Only the first of `wanted` is suggested."""
        ear = self.ear(lambda heard: heard.intent in (*wanted, say.PASS) and heard.sure, (wanted[0].example,))
        reply = yield from ask(self._talk, Moment.WORD, (question, question), (), ear)
        return reply.commands[0] if reply and reply.intent in wanted else None

    def who(self, question: str, likely: Sequence[str]) -> Dialogue[str | None]:
        if len(likely) == 1:
            return likely[0]
        name = yield from who(self._talk, (question, "Say the player's name, please."), self._talk.party.people)
        self._talk.say("" if name else "Then I'll leave it.")
        return name


@dataclass
class Window:
    """A moment in which anybody may speak up. It lasts until silence, or until everybody has passed."""

    opened: bool = False
    passed: set[str] = field(default_factory=set)
    unnamed: int = 0  # passes in voices that were not recognised

    def hear_pass(self, heard: Said, waiting: Sequence[str]) -> None:
        if heard.speaker and heard.commands[-1].intent is not say.NOBODY:
            self.passed.add(heard.speaker)
        elif heard.source == "voice" and heard.commands[-1].intent is not say.NOBODY:
            self.unnamed += 1
        elif heard.source != "phone":  # one keyboard types for the whole table
            self.close(waiting)
        if len(set(waiting) - self.passed) <= self.unnamed:
            self.close(waiting)

    def close(self, waiting: Sequence[str]) -> None:
        self.passed.update(waiting)
        self.unnamed = 0
