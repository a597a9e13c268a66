"""The host reads one subject and one letter to everybody."""

from voicehost.games.last_word.lines import letter_line
from voicehost.games.last_word.mode import SubjectMode
from voicehost.games.last_word.rules import moves
from voicehost.host import Dialogue, Moment, Said, ask
from voicehost.host import sentences as say
from voicehost.speaking.letters import read_letter
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.sentences import ANY_TITLE, HINT, NEW_SUBJECT
from voicehost.words.spelling import initial
from voicehost.words.wordlist import Wordlist

_SUBJECT_SECONDS = 2.0


class SharedSubject(SubjectMode):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._hinted: list[str] = []

    def rules(self) -> list[str]:
        return ["Shout words that fit. The last one before the buzzer scores."]

    def turn(self) -> Dialogue[Said | bool | None]:
        talk, track = self.talk, self.track
        if track.state.phase == "deal":
            track.play(moves.Deal())
        subject = self.subjects[track.state.card.subject if track.state.card else ""]
        commands = (say.SKIP, HINT, NEW_SUBJECT, *self.corrections(), say.SEATS_CHANGED)
        said = yield from talk.offer(Moment.SUBJECT, [f"Subject: {subject.title}."], commands, _SUBJECT_SECONDS)
        if said and said.intent is say.SKIP:
            yield from self.swap(said, "skip")
            return None
        if said:
            return said
        track.play(moves.Turn((self.subjects.letters(subject),)))
        self.subjects.keep(subject)
        letter = track.state.letter
        talk.say(self._about_winners(subject, letter))
        talk.say(read_letter(letter, lambda word: bool(subject.matcher.match(word))) if letter else letter_line(None))
        played = yield from self.rounds.play(Referee(subject, letter))
        return bool(track.state.last.calls) if played else None

    def _about_winners(self, subject: Wordlist, letter: str | None) -> str:
        """Only where this subject and letter have been played before."""
        winners = self.track.state.winning_words(subject.title)
        if not any(letter in (None, initial(word)) for word in winners):
            return ""
        if self.subjects.spent(subject, letter, winners):
            return self.talk.lessons.once("A word that has won doesn't count again.")
        return "Every word has won, so they all count again."

    def hint(self) -> None:
        """An example of the subject, before its letter is known."""
        card = self.track.state.card
        given = [*self._hinted, *self.track.state.winning_words(card.subject)] if card else []
        examples = self.subjects.examples(self.subjects[card.subject], None, given) if card else []
        self._hinted += examples[:1]
        self.talk.say(f"For instance, {examples[0]}." if examples else "I have no hint for this one.")

    def new_subject(self, title: str | None) -> Dialogue[None]:
        if title is None:
            said = yield from ask(self.talk, Moment.WORD, ("What's the new subject?", "Name a subject."), [ANY_TITLE])
            title = said.value if said else None
        if title is None:
            self.talk.say("We'll go on with mine.")
            return
        subject = self.subjects[self.subjects.title_for(title)]
        if not subject.all_answers and subject.bars(title):
            self.talk.say("Let's keep it friendly.")
            return
        self.track.mark(self.track.now("the new subject"))
        self.track.play(moves.Introduce(subject.title))
        self.talk.say("I know that one." if subject.all_answers else "I have no list for that, so you be the judges.")
