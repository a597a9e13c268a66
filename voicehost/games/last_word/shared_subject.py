"""The host reads one subject and one letter to everybody."""

from voicehost.games.last_word.mode import SubjectMode
from voicehost.games.last_word.rules import moves
from voicehost.host import Dialogue, Moment, Said, ask
from voicehost.host import sentences as say
from voicehost.speaking.letters import read_letter
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.sentences import ANY_TITLE, NEW_SUBJECT

_SUBJECT_SECONDS = 2.0


class SharedSubject(SubjectMode):
    def rules(self) -> list[str]:
        return [
            "I read a subject and a letter. You shout words that fit both, until the buzzer.",
            f"The last good word to finish in time moves one space, and the first to {self.track.state.track} wins.",
            "Between rounds you can challenge a word, or ask for help.",
        ]

    def turn(self) -> Dialogue[Said | bool | None]:
        talk, track = self.talk, self.track
        if track.state.phase == "deal":
            track.play(moves.Deal())
        subject = self.subjects[track.state.card.subject if track.state.card else ""]
        commands = (say.SKIP, NEW_SUBJECT, *self.corrections(), say.SEATS_CHANGED)
        said = yield from talk.offer(Moment.SUBJECT, [f"The subject is: {subject.title}."], commands, _SUBJECT_SECONDS)
        if said and said.intent is say.SKIP:
            yield from self.swap(said, "skip")
            return None
        if said:
            return said
        track.play(moves.Turn((self.subjects.letters(subject),)))
        self.subjects.keep(subject)
        talk.say(read_letter(track.state.letter or "", lambda word: subject.matcher.match(word) is not None))
        played = yield from self.rounds.play(Referee(subject, track.state.letter))
        return bool(track.state.last.calls) if played else None

    def new_subject(self, title: str | None) -> Dialogue[None]:
        if title is None:
            said = yield from ask(self.talk, Moment.WORD, ("What's the new subject?", "Name a subject."), [ANY_TITLE])
            title = said.value if said else None
        if title is None:
            self.talk.say("We'll go on with mine.")
            return
        subject = self.subjects[self.subjects.title_for(title)]
        self.track.mark(self.track.now("the new subject"))
        self.track.play(moves.Introduce(subject.title))
        self.talk.say("I know that one." if subject.answers else "I have no list for that, so you be the judges.")
