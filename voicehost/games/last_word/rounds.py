"""A round from the start of its timer to its verdict, and its replay."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.audio.clock import samples
from voicehost.games.last_word.commentary import Commentary
from voicehost.games.last_word.jump import JumpReferee
from voicehost.games.last_word.lines import has_won, letter_line, owner
from voicehost.games.last_word.photo_finish import Finish
from voicehost.games.last_word.recordings import record_of
from voicehost.games.last_word.rules import moves
from voicehost.games.last_word.rules.play import apply
from voicehost.games.last_word.rules.state import Round
from voicehost.games.last_word.rulings import Rulings
from voicehost.games.last_word.track import Track
from voicehost.hearing.live import Buzzed
from voicehost.hearing.recognizer import Utterance
from voicehost.host import Dialogue, Grammar, Intent, Moment, Said, Step, Typed, listed, messages
from voicehost.host import sentences as say
from voicehost.host.grammar import player_named
from voicehost.host.messages import AudioGap, Go, Pressed, Tick, Waited, Waveform
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.rules.answers import Answer, first_in_doubt, first_valid, labels
from voicehost.wordplay.subjects import Subjects
from voicehost.words.rude import is_rude
from voicehost.words.spelling import initial, key, printable
from voicehost.words.talk import request_in

_IN_A_ROUND = (say.PAUSE, say.QUIT)  # never by voice: anything shouted is an answer
_RUNNERS_UP = samples(3)  # a Jump Start that is won goes on this long, in case its first answer falls
_MOST_TYPED, _LONGEST_TYPED = 20, 100  # answers by one phone in a round, and letters in one
_REMARKS = {
    "unlisted": "not on my list",
    "repeat": "a repeat",
    "has_won": "an earlier winner",
    "wrong_letter": "the wrong letter",
    "late": "too late",
    "voted_in": "voted in",
    "voted_out": "voted out",
}

_REFUSALS = {
    "unlisted": "{word} isn't on my list. If it decides the round, the table votes.",
    "repeat": "{word} has been said already.",
    "has_won": has_won("{word}"),
    "wrong_letter": "{word} doesn't start with {letter}.",
}


class Rounds:
    def __init__(self, track: Track, subjects: Subjects) -> None:
        self._track, self._talk, self._subjects = track, track.talk, subjects
        self.calls: tuple[Answer, ...] = ()  # so far, while the timer runs
        self.rulings: Rulings | None = None
        self.last_number = track.state.letters  # of the round that the rulings are about
        self.finish: Finish | None = None
        self.finish_shown = self._finish_told = False
        self.commentary = Commentary(subjects.is_rare)
        track.photo_finish = self._untold_finish

    def play(self, referee: Referee) -> Dialogue[bool]:
        """Runs the timer of the round that the state has begun. Returns whether it was played to its end."""
        talk, state = self._talk, self._track.state
        talk.enter(Moment.ROUND, _IN_A_ROUND)
        referee.won = self._spent(referee, state.wins)
        self.finish, self.finish_shown, self._finish_told = None, False, False
        talk.do(messages.RunTimer(state.seconds))
        talk.do(messages.Listen(referee.expectation(self._subjects.decoys(referee.letter))))
        self._hear(referee)
        outcome = yield from self._collect_words(referee)
        if not isinstance(outcome, int):
            if outcome != AudioGap(paused=True):  # which has hushed already, and is saying that the sound is back
                talk.do(messages.StopSound())
            self._track.play(moves.Abandon())
            if isinstance(outcome, AudioGap):
                talk.say(f"I missed some of that round, so we'll play it {_again(referee.letter)}.")
            elif outcome is say.QUIT:
                yield from talk.confirm_quit()
            elif outcome is say.PAUSE:
                yield from talk.pause(f"Paused. Say resume, and we'll play {_again(referee.letter)}.")
            return False
        talk.do(record_of(referee, outcome))
        if self.finish:
            talk.do(messages.KeepSound(*self.finish.window))
        calls = tuple(call for _, call in referee.answers())
        talk.say(_lost_for_having_won(calls, referee.jump_start))
        self._track.play(moves.Buzz(calls))
        self.last_number = self._track.state.letters
        self.rulings = Rulings(talk, self._track, referee, self.replay if self.finish else None)
        self.finish_shown = bool(self.finish and self.finish.is_close(self._track.state.last))
        yield from self._settle(self.rulings)
        return True

    def resume(self) -> Dialogue[None]:
        """Goes on from a state that was saved, whose last round may still need settling."""
        state = self._track.state
        if state.phase == "running":
            self._track.play(moves.Abandon())
            self._talk.say(f"That round was cut short, so we'll play it {_again(state.letter)}.")
        if state.rounds and self.rulings is None:
            last, out = state.last, state.sitting_out(state.last.jumper)
            hands = {p.name: self._subjects[p.card.subject] for p in state.players if p.card and p.name not in out}
            referee = (
                Referee(self._subjects[last.subject], last.letter) if last.subject else JumpReferee(hands, last.letter)
            )
            referee.buzz = max((call.end + 1 for call in last.calls if not call.late), default=0)
            referee.won = self._spent(referee, state.won)
            self.rulings = Rulings(self._talk, self._track, referee)
            if state.phase == "deal" and last.calls and not (last.scorer or last.unclaimed):
                yield from self._settle(self.rulings)

    def notice(self, event: messages.Event) -> None:
        if isinstance(event, Waveform) and self.finish:
            self.finish.levels = event.levels

    def replay(self) -> Dialogue[None]:
        talk, finish, last = self._talk, self.finish, self._track.state.last
        if finish is None:
            talk.say("There's no finish to replay.")
            return
        self.finish_shown = True
        if finish.levels:
            talk.say("Listen again.")
            yield from self._until_quiet()
            talk.enter(Moment.REPLAY)
            talk.do(messages.Replay())
            yield from self._until_quiet()
        talk.say("" if finish.levels else finish.told(last), finish.line(last))

    def read_words(self) -> None:
        calls = self._track.state.last.calls
        told = [
            ", ".join(filter(None, [call.word, call.speaker and f"from {call.speaker}", _REMARKS.get(label)])) + "."
            for call, label in zip(calls, labels(calls), strict=True)
        ]
        self._talk.say(" ".join(told) or "I heard no words.")

    def tell_missed(self, most: int, unasked: bool = False) -> None:
        last = self._track.state.last
        said = [*(call.word for call in last.calls), *(self.rulings.referee.won if self.rulings else ())]
        missed = self._subjects.examples(self._subjects[last.subject], last.letter, said) if last.subject else []
        if missed:
            self._talk.say(f"You could have said {listed(missed[:most], 'or')}.")
        elif not unasked:
            self._talk.say("I know no others.")

    def _spent(self, referee: Referee, wins: Sequence[tuple[str, str]]) -> tuple[str, ...]:
        spent: list[str] = []
        for subject in referee.hands.values() if referee.jump_start else [referee.subject]:
            spent += self._subjects.spent(subject, referee.letter, (word for of, word in wins if of == subject.title))
        return tuple(spent)

    def _untold_finish(self) -> str | None:
        last = self._track.state.last
        if self._finish_told or not (self.finish and self.finish.is_close(last)):
            return None
        self.finish_shown = self._finish_told = True
        return self.finish.line(last)

    def _settle(self, rulings: Rulings) -> Dialogue[None]:
        yield from rulings.settle()
        state, last = self._track.state, self._track.state.last
        if line := self._untold_finish():
            self._talk.say(f"Photo finish! {line}")
        # Undoing a round's outcome also unlearns the votes that led to it.
        unlearned = replace(state, last=replace(last, calls=tuple(replace(call, voted=False) for call in last.calls)))
        if last.scorer:
            void = replace(unlearned, last=replace(unlearned.last, unclaimed=True))
            before = void if last.jumper else apply(unlearned, moves.Credit(None))[0]
            self._track.mark(Step(f"{owner(state, last.scorer)} point", before, last.scorer))
            buzz = self.finish.buzz if self.finish and not self.finish.forced else None
            lesson = "" if state.winner else self._talk.lessons.once(f"First to {state.track} wins.")
            self._talk.say(self.commentary.on_point(state, buzz), lesson)
        elif any(call.voted and call.ruling for call in last.calls):
            self._track.mark(Step("the vote", unlearned))
        elif last.best is None and last.subject:
            self.tell_missed(1, unasked=True)

    def _collect_words(self, referee: Referee) -> Dialogue[int | Intent | AudioGap]:
        """Returns when the timer began, or what stopped the round: a key, or lost sound."""
        # Where a player opened the round, words count from then, though the start sound is still to come.
        go, since = None, referee.began
        won_at, cut_short = None, False
        while True:
            match event := (yield from self._talk.next_event()):
                case Go(at):
                    go, since = at, at if since is None else since
                case Utterance() if since is not None and event.end > since:
                    self._hear(referee, event)
                case Buzzed(onset) if go is not None:
                    referee.buzz = onset
                    self.finish = Finish(onset, forced=cut_short)
                    return go
                case Tick(now, _, table_busy) if won_at is not None and go is not None:
                    if now > won_at + _RUNNERS_UP * (1 + table_busy):
                        self._talk.do(messages.StopSound())
                        referee.buzz = max(now, *(each.end for each in referee.utterances))
                        return go
                case AudioGap(paused) if paused or since is not None:
                    return event
                case Waited():
                    cut_short = True
                    self._talk.do(messages.CutTimer())
                case Pressed(said) if said.intent in _IN_A_ROUND:
                    return said.intent
                case Typed(text, None) if typed := _command_in(text, referee):
                    return typed.intent
                case Typed():  # what a phone types is always an answer
                    self._take_typed(event, referee)
            if self._track.state.playing.jumper and won_at is None and _is_won(self.calls):
                won_at = self._talk.now

    def _hear(self, referee: Referee, *utterances: Utterance) -> None:
        before = _good_words(self.calls) if utterances else None
        referee.utterances += utterances
        self.calls = tuple(call for _, call in referee.answers())
        if before is not None and _good_words(self.calls) > before:
            self._talk.do(messages.Ding())
        for request in filter(
            None, (request_in(each.heard) for each in utterances if not referee.is_listed(each.heard))
        ):
            self._talk.do(messages.Show(self._reply_to(request, referee)))

    def _reply_to(self, request: str, referee: Referee) -> str:
        """A Jump Start's subjects may be secret."""
        if referee.jump_start:
            return letter_line(referee.letter)
        said = [*(call.word for call in self.calls), *referee.won]
        examples = self._subjects.examples(referee.subject, referee.letter, said)
        if request == "hint" and examples:
            return f"Hint: {examples[0][: max(2, len(examples[0]) // 2)]}…"
        return f"{referee.subject.title}. {letter_line(referee.letter)}"

    def _take_typed(self, typed: Typed, referee: Referee) -> None:
        talk, phone = self._talk, typed.player
        speaker, word = signed_text(typed, talk.party.spoken, referee.letter)
        if referee.letter is None and not (speaker or referee.is_listed(word)):
            word = word.partition(": ")[2] or word  # after a mistyped name
        if phone and phone not in (player.name for player in self._track.state.players):
            return
        if phone and [*referee.typed_by.values()].count(phone) >= _MOST_TYPED:
            talk.tell(phone, f"One phone can send {_MOST_TYPED} words in a round.")
            return
        at = max([talk.now, *(each.end + 1 for each in referee.utterances)])
        if len(word) > 1 and key(word):
            referee.typed_by |= {at: phone} if phone else {}
            self._hear(referee, Utterance(at, at, word[:_LONGEST_TYPED], speaker=speaker))
        verdict = next((each for call, each in zip(self.calls, labels(self.calls), strict=True) if call.end == at), "")
        refusal = _REFUSALS.get(verdict, "") if verdict else "{word} isn't an answer."
        talk.tell(phone, refusal.format(word="That" if not verdict and is_rude(word) else word, letter=referee.letter))

    def _until_quiet(self) -> Dialogue[None]:
        """Deaf meanwhile, as a replay is full of words."""
        while not (isinstance(event := (yield from self._talk.next_event()), Tick) and not event.host_busy):
            pass


def signed_text(typed: Typed, names: dict[str, str], letter: str | None) -> tuple[str | None, str]:
    """Who typed it, and what. At the keyboard, "Ana: Carl" saves the question of who said it.

    An answer may hold a colon too. Before it, what names nobody and lacks the `letter` is taken for a mistyped name.
    """
    text = printable(typed.text)
    if typed.player:
        return typed.player, text
    splits = [(text[:at], text[at + 1 :].strip()) for at, sign in enumerate(text) if sign == ":"]
    for name, rest in splits:
        if player := player_named(name, names):
            return player, rest
    return None, splits[0][1] if splits and letter not in (None, initial(text)) else text


def _again(letter: str | None) -> str:
    return "again with a new letter" if letter else "again"


def _command_in(text: str, referee: Referee) -> Said | None:
    return None if len(text.strip()) > 1 and referee.is_listed(text) else Grammar(_IN_A_ROUND, {}).shortcut(text)


def _lost_for_having_won(calls: tuple[Answer, ...], jump_start: bool) -> str:
    """Explains a word that the table would take for the winner."""
    rivals = [(call, label) for call, label in zip(calls, labels(calls), strict=True) if label in ("valid", "has_won")]
    call, label = rivals[0 if jump_start else -1] if rivals else (None, "")
    return has_won(call.word) if call and label == "has_won" and not call.unclear else ""


def _good_words(calls: tuple[Answer, ...]) -> int:
    return sum(label == "valid" and not call.unclear for call, label in zip(calls, labels(calls), strict=True))


def _is_won(calls: tuple[Answer, ...]) -> bool:
    return first_valid(calls) is not None and first_in_doubt(calls) is None


def shown_round(rounds: Rounds, track: Track) -> Round | None:
    """The round in play or, until there is a new subject or letter to look at, the last one."""
    state = track.state
    if state.phase == "running":
        return replace(state.playing, calls=rounds.calls)
    stays = state.phase == "deal" or (state.phase == "ready" and state.mode != "shared")
    return state.last if stays or state.winner or track.talk.moment is Moment.REPLAY else None
