"""After the buzzer: votes on doubtful words, who said the last one, and the players' corrections."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voicehost.games.last_word.lines import has_won, not_listed, question_about
from voicehost.games.last_word.rules.moves import Claim, Credit, Rule
from voicehost.games.last_word.rules.state import Round
from voicehost.games.last_word.sentences import REPLAY, THAT_WAS_ME
from voicehost.games.last_word.track import Track
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host import Conversation, Dialogue, Intent, Moment, Said, Step, ask, majority, named_in, vote
from voicehost.host import sentences as say
from voicehost.host.messages import Learn, ListenAgain, SecondOpinion
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.rules.answers import Answer, verdicts
from voicehost.wordplay.sentences import ANY_WORD, CHALLENGE, I_SAID

CORRECTIONS = (CHALLENGE, say.THAT_WAS, THAT_WAS_ME, I_SAID)
WHOSE = (say.PLAYER, say.NOBODY, say.ME, CHALLENGE, I_SAID)

_WORDS_TO_REPLAY = 3


@dataclass
class Rulings:
    talk: Conversation
    track: Track
    referee: Referee
    replay: Callable[[], Dialogue[None]] | None = None  # which may be asked for before any answer

    def __post_init__(self) -> None:
        self._taught: dict[int, str | None] = {}
        subject = self.referee.subject
        self.talk.slots["word"] = {phrase: subject.written(phrase) for phrase in subject.phrases(self.referee.letter)}
        self.talk.slots["called"] = {call.word: call.word for call in self._calls}

    @property
    def _calls(self) -> tuple[Answer, ...]:
        return self._round.calls

    @property
    def _round(self) -> Round:
        return self.track.state.last

    def teach(self) -> None:
        """Keeps the voiceprints in step with every sure or confirmed word, through any correction or undo."""
        speakers = {call.end: call.speaker for call in self._calls if not call.late}  # the buzzer is in a late one
        for utterance in {each.end: each for each in self.referee.utterances}.values():
            name = speakers.get(utterance.end)
            name = name if utterance.settled or name != utterance.speaker else None
            if name != self._taught.get(utterance.end):
                self._taught[utterance.end] = name
                self.talk.do(Learn(utterance, name))

    def settle(self) -> Dialogue[None]:
        """Asks until the round has a scorer, or it is clear that it has none."""
        table_answers = True
        while True:
            played = self._round
            index = played.best if played.doubt is None else played.doubt
            if index is None:
                self.talk.say("" if played.jumper else "No word counts this round.")
                return
            # In a Jump Start, a word can be judged only once it is known whose subject it is for.
            if played.doubt is not None and (self._calls[index].speaker or not played.jumper):
                table_answers = yield from self._put_to_table(index, table_answers)
            elif self._calls[index].speaker or played.unclaimed:
                return
            else:
                yield from self._ask_who(index)

    def correct(self, said: Said) -> Dialogue[None]:
        """Serves one of CORRECTIONS."""
        before = self.track.state
        if said.intent is say.THAT_WAS:
            yield from self._reassign(said.value, said.speaker)
        elif said.intent is THAT_WAS_ME:
            yield from self._reassign(said.speaker, said.speaker)
        elif said.intent is CHALLENGE:
            yield from self._challenge(said.value)
        else:
            yield from self._claim(said)
        if self.track.state != before:
            what = "the challenge" if said.intent is CHALLENGE else "that correction"
            self.track.mark(Step(what, before, said.speaker))
            yield from self.settle()
            self.talk.say(self.talk.score_line)

    def _put_to_table(self, index: int, table_answers: bool) -> Dialogue[bool]:
        """Returns whether anybody answered. Once the table is silent, the list decides the rest unasked."""
        call = self._calls[index]
        question = question_about(self.track.state, index)
        if table_answers and question == not_listed(call.word) and not self.talk.lessons.once(not_listed("A word")):
            question = f"Does {call.word} count?"
        said = None
        if table_answers:
            said = yield from self._vote(question, f"Yes or no: does {call.word} count?", call.speaker, I_SAID)
        if said and said.intent is I_SAID:
            yield from self._claim(said)
            return True
        stands = said.intent is say.YES if said else verdicts(self._calls)[index] == "valid"
        if said is None:
            self.talk.say(f"No majority, so {call.word} {'stands' if stands else 'is out'}.")
        self.track.play(Rule(index, stands, voted=said is not None))
        return said is not None

    def _vote(self, question: str, again: str, barred: str | None, *also: Intent) -> Dialogue[Said | None]:
        commands = (*also, *self._may_replay)
        return (yield from self._with_replays(lambda: vote(self.talk, question, again, barred, commands)))

    @property
    def _may_replay(self) -> tuple[Intent, ...]:
        return (REPLAY,) if self.replay else ()

    def _with_replays(self, ask: Callable[[], Dialogue[Said | None]]) -> Dialogue[Said | None]:
        while (said := (yield from ask())) and said.intent is REPLAY and self.replay:
            yield from self.replay()
        return said

    def _ask_who(self, index: int) -> Dialogue[None]:
        word, jump = self._calls[index].word, self._round.jumper
        question = f"Who said {word}?" if jump else f"{word}! Whose?"
        again = f"Who said {word}? Give me a name or a colour."
        asks_me = "Give me your name or colour."
        if self.talk.party.teams:
            question, again, asks_me = f"{word}! Which team?", f"Which team said {word}?", "Which team are you?"
        said = yield from self._with_replays(
            lambda: ask(self.talk, Moment.WHO, (question, again), (*WHOSE, *self._may_replay))
        )
        while said and said.intent is say.ME and not said.speaker:
            said = yield from ask(self.talk, Moment.WHO, (asks_me, again), WHOSE)
        if said and said.intent is CHALLENGE:
            yield from self._challenge(said.value, index)
        elif said and said.intent is I_SAID:
            yield from self._claim(said)
        elif name := named_in(said):
            self._credit(name, index)
        else:
            self.talk.say(f"Nobody claims {word}" + ("." if jump else ", so nobody moves."))
            self.track.play(Credit(None, index))

    def _credit(self, name: str, index: int) -> None:
        if not self.track.state.side_of(name):
            self.talk.say(f"{name} wasn't in that round.")
            self.track.play(Credit(None, index))
            return
        if name in self.track.state.sitting_out(self._round.jumper):
            self.talk.say(f"{name} was sitting out.")
        self.track.play(Credit(name, index))

    def _challenge(self, word: str | None, index: int | None = None) -> Dialogue[None]:
        """Of the word that is named, or else the one in question, or else the one that scores."""
        if word:
            index = next((at for at, call in enumerate(self._calls) if call.word == word), None)
        elif index is None:
            index = self._round.best
        if index is None:
            self.talk.say("There's no word to challenge.")
            return
        call = self._calls[index]
        as_it_stands = verdicts(self._calls)[index] == "valid" if call.ruling is None else call.ruling
        question = f"{call.word} is challenged. Does it count?"
        said = yield from self._vote(question, f"Yes or no: does {call.word} count?", call.speaker)
        stands = as_it_stands if said is None else said.intent is say.YES
        self.talk.say(f"{call.word} {'stands' if stands else 'is out'}.")
        if stands != as_it_stands:
            self.track.play(Rule(index, stands))

    def _reassign(self, name: str | None, asker: str | None) -> Dialogue[None]:
        last = self._round.best
        if last is None:
            self.talk.say("No word counted, so there's nothing to claim.")
            return
        word, typed_by = self._calls[last].word, self._calls[last].typed_by
        if typed_by and typed_by not in (name, asker):
            self.talk.say(f"{word} was typed on {typed_by}'s phone.")
            return
        question = f"{'Which team' if self.talk.party.teams else 'Who'} said {word}?"
        name = name or (yield from self._ask_for(Moment.WHO, question, say.PLAYER))
        if name and name == self._round.scorer:
            self.talk.say(f"Yes, {word} was {name}.")
        elif name:
            self.track.allow_objection()
            self.talk.say(f"So {word} was {name}.")
            self._credit(name, last)
            yield from self.track.await_objection(f"Did {name} say {word}?")

    def _claim(self, said: Said) -> Dialogue[None]:
        word = said.value or (yield from self._ask_for(Moment.WORD, "Which word?", ANY_WORD))
        buzz = self.referee.buzz or 0
        claimed = self.referee.call(Utterance(buzz, buzz, word)) if word else None
        if claimed is None:
            return
        if not claimed.on_letter:
            self.talk.say(f"{claimed.word} doesn't start with {self.referee.letter}.")
            return
        if claimed.has_won:
            self.talk.say(has_won(claimed.word))
            return
        jump = self._round.jumper
        if said.source == "phone":
            claimed = replace(
                claimed, speaker=said.speaker, listed=said.speaker in claimed.fits if jump else claimed.listed
            )
        if claimed.speaker in self.track.state.sitting_out(jump):
            self.talk.say(f"{claimed.speaker} was sitting out.")
            return
        if self._index_of(claimed) is None and (found := (yield from self._listen_again(claimed.word))):
            self.talk.say(f"On a second listen, I do hear {claimed.word}.")
            timed = replace(claimed, end=found.end, length=found.end - found.start)
            self.track.play(Claim(replace(timed, late=found.end > buzz, close=found.close)))
            if self._index_of(claimed) in (self._round.best, self._round.doubt):
                return
        index, best = self._index_of(claimed), self._round.best
        if index is None:
            question = (
                f"I didn't hear {claimed.word}. Was it the {'first' if jump else 'last'} word, and does it count?"
            )
            end = min([buzz, *(call.end for call in self._calls)]) - 1 if jump else buzz
            if (yield from majority(self.talk, question, default=False, barred=said.speaker)):
                self.track.play(Claim(replace(claimed, end=end, ruling=True, voted=True)))
        elif best is not None and (index > best if jump else index < best):
            self.talk.say(
                f"I heard {claimed.word}, but {self._calls[best].word} came {'before' if jump else 'after'} it."
            )
        elif index == best and self._calls[index].speaker:
            yield from self._reassign(claimed.speaker if said.source == "phone" else None, said.speaker)
        elif index == best:
            self.track.play(Rule(index, True, voted=self._calls[index].voted))
        else:
            barred = self._calls[index].speaker or said.speaker
            self.track.play(
                Rule(index, (yield from majority(self.talk, question_about(self.track.state, index), False, barred)))
            )

    def _index_of(self, claimed: Answer) -> int | None:
        return next((index for index, call in enumerate(self._calls) if call.meanings & claimed.meanings), None)

    def _listen_again(self, word: str) -> Dialogue[Utterance | None]:
        ending = tuple(self.referee.utterances[-_WORDS_TO_REPLAY:])
        self.talk.do(ListenAgain(ending, Expectation((word,))))
        while not isinstance(event := (yield from self.talk.next_event()), SecondOpinion):
            pass
        return next((each for each in reversed(event.utterances) if each.settled), None)

    def _ask_for(self, moment: Moment, question: str, command: Intent) -> Dialogue[str | None]:
        said = yield from ask(self.talk, moment, (question, question), [command])
        return said.value if said else None
