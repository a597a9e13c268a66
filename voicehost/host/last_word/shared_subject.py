"""The host reads one subject and one letter to everybody."""

from voicehost.games.last_word import moves
from voicehost.host import commands as say
from voicehost.host.commands import Said
from voicehost.host.conversation import Dialogue
from voicehost.host.last_word.dealer import Dealer
from voicehost.host.last_word.referee import Referee
from voicehost.speaking.letters import read_letter

_SUBJECT_SECONDS = 2.0


class SharedSubject(Dealer):
    def rules(self) -> list[str]:
        return [
            "I read a subject and a letter. You shout words that fit both, until the buzzer.",
            f"The last good word to finish in time moves one space, and the first to {self.table.state.track} wins.",
            "Between rounds you can challenge a word, or ask for help.",
        ]

    def turn(self) -> Dialogue[Said | bool | None]:
        talk, table = self.talk, self.table
        if table.state.phase == "deal":
            table.play(moves.Deal())
        subject = self.subjects[table.state.card.subject if table.state.card else ""]
        commands = (say.SKIP, say.NEW_SUBJECT, *self.corrections(), say.SEATS_CHANGED)
        said = yield from talk.offer("subject", [f"The subject is: {subject.title}."], commands, _SUBJECT_SECONDS)
        if said and said.command is say.SKIP:
            yield from self.swap(said, "skip")
            return None
        if said:
            return said
        table.play(moves.Turn((self.subjects.letters(subject),)))
        self.subjects.keep(subject)
        talk.say(read_letter(table.state.letter or "", lambda word: subject.matcher.match(word) is not None))
        played = yield from self.rounds.play(Referee(subject, table.state.letter))
        return bool(table.state.last.calls) if played else None

    def new_subject(self, title: str | None) -> Dialogue[None]:
        if title is None:
            said = yield from self.talk.ask("word", "What's the new subject?", "Name a subject.", [say.ANY_TITLE])
            title = said.value if said else None
        if title is None:
            self.talk.say("We'll go on with mine.")
            return
        subject = self.subjects[self.subjects.title_for(title)]
        self.table.mark("the new subject")
        self.table.play(moves.Introduce(subject.title))
        self.talk.say("I know that one." if subject.answers else "I have no list for that, so you be the judges.")
