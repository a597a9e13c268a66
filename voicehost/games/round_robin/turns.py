"""A person's turn: words, votes on them, and the questions that come before anybody is put out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicehost.audio.clock import samples
from voicehost.games.round_robin import lines
from voicehost.games.round_robin.game import RingGame
from voicehost.games.round_robin.judging import Attempt, judge, judge_text
from voicehost.games.round_robin.listening import Listener, Turn
from voicehost.games.round_robin.recordings import record_of
from voicehost.games.round_robin.rules import moves
from voicehost.games.round_robin.rules.state import State
from voicehost.games.round_robin.sentences import GIVE_UP, WORD
from voicehost.games.round_robin.sounds import GOOD, TIME_UP
from voicehost.hearing.recognizer import Utterance
from voicehost.host import Dialogue, Ear, Intent, Moment, PlayEffect, Said, Typed, ask, confirm, majority, vote
from voicehost.host import sentences as say
from voicehost.host.messages import Ding
from voicehost.wordplay.sentences import I_SAID
from voicehost.words.lexicon import is_word
from voicehost.words.talk import is_talk

_LEAST = samples(3)  # on the clock after a challenge or a mishearing
_TO_REPEAT = samples(5)
_REPLIES = (say.YES, say.NO, I_SAID)


class Turns:
    def __init__(self, game: RingGame) -> None:
        self._game, self._talk, self._listener = game, game.talk, Listener(game.talk)
        self.turn: Turn | None = None
        self.refused: Attempt | None = None  # the latest in this turn
        self.typed_ahead: str | None = None
        self._of: object = None
        self._last: Attempt | None = None  # the last good word
        self._left_at_the_word = 0
        self._confirmed: set[tuple[int, str]] = set()  # letters that were rightly closed, each after its ring's number
        self._repeated = Ear((), self._listed_word)

    def play(self, commands: Callable[[], Sequence[Intent]]) -> Dialogue[Said | None]:
        """Until the turn is over, or there is a command. Called again, it goes on with the time that was left."""
        game, talk = self._game, self._talk
        if self.turn is None or self._of != _position(game.state):
            self._begin(samples(game.state.seconds_for(game.state.turn)))
        assert self.turn
        talk.say(*lines.prompt(game.state))
        while True:
            early, self.typed_ahead = self.typed_ahead, None
            meant: Attempt | Said | None = self._written(early) if early else None
            meant = meant or (yield from self._listener.listen(self.turn, game.subject, game.state, commands()))
            if isinstance(meant, Said) and meant.intent is I_SAID:
                if self._corrects_the_last(meant.value or "") or (yield from self._takes_instead(meant)):
                    return None
                continue
            if isinstance(meant, Said):
                if meant.intent is not GIVE_UP or not (yield from self._gives_up(meant)):
                    return meant
                self._put_out()
            elif meant is None:
                yield from self._time_up(self.turn)
            elif not (yield from self._takes(meant)):
                continue
            return None

    def forget(self) -> None:
        self.turn = self.refused = None

    def resume_the_last(self) -> None:
        """The speaker of a word that has fallen goes on with the time that they had left."""
        self._begin(max(self._left_at_the_word, _LEAST))

    def _begin(self, left: int) -> None:
        self.turn, self.refused, self._of = Turn(left), None, _position(self._game.state)

    def _written(self, text: str) -> Attempt | None:
        return judge_text(text, self._game.subject, self._game.state)

    def _takes(self, attempt: Attempt) -> Dialogue[bool]:
        game, talk = self._game, self._talk
        if attempt.verdict == "good":
            self.accept(attempt)
            return True
        if attempt.verdict == "doubtful":
            return (yield from self._was_it(attempt))
        if attempt.verdict == "closed" and attempt.sure and (yield from self._was_closed_by_mistake(attempt.letter)):
            game.play_undoably(moves.Reopen(attempt.letter), f"opening {attempt.letter}")
            self._of = _position(game.state)
            return (yield from self._takes_instead(Said.of(WORD, word=attempt.word)))
        self.refused = attempt if attempt.word and (attempt.sure or attempt.verdict == "unlisted") else None
        if attempt.verdict != "unlisted":
            talk.say(lines.refusal(attempt))
            return False
        word = attempt.word
        why = talk.lessons.once("A word that is not on the list") and f"{word} isn't on my list. Does it count?"
        said = yield from vote(talk, why or f"Does {word} count?", f"Yes or no: does {word} count?", None, [I_SAID])
        if said and said.intent is I_SAID:
            return (yield from self._takes_instead(said))
        if said and said.intent is say.YES:
            self.accept(attempt)
            return True
        game.play(moves.Say(game.state.turn or "", word, attempt.letter, False, False, voted=said is not None))
        self.refused = replace(attempt, verdict="voted_out")
        talk.say("Try again." if said else f"No majority, so {word} is out. Try again.")
        return False

    def _was_it(self, attempt: Attempt) -> Dialogue[bool]:
        """If not, what it sounded like may be a word for the table to vote on."""
        game, turn, question = self._game, self.turn, f"Was that {attempt.word}?"
        said = yield from ask(self._talk, Moment.VOTE, (question, f"Yes or no: {question}"), _REPLIES, self._repeated)
        if said is None or said.intent is say.YES:
            self.accept(replace(attempt, verdict="good"))
            return True
        assert turn
        turn.denied.append(attempt.word)
        turn.left = max(turn.left, _LEAST)
        if said.value:
            return (yield from self._takes_instead(said))
        other = judge(turn.heard[-1], game.subject, game.state, turn.denied)
        if other and other.verdict == "unlisted" and is_word(other.word.lower()):
            return (yield from self._takes(other))
        self._talk.say("Say it again.")
        return False

    def _was_closed_by_mistake(self, letter: str) -> Dialogue[bool]:
        """A word that may have been misheard must not cost whoever needs its letter later."""
        ring = self._game.state.ring
        word = ring.closer(letter)
        if not (word and word.unclear) or (ring.number, letter) in self._confirmed:
            return False
        question = f"Earlier I closed {letter} for {word.word}. Did I hear that right?"
        if was_said := (yield from confirm(self._talk, question, True)):
            self._confirmed.add((ring.number, letter))
        return not was_said

    def _takes_instead(self, said: Said) -> Dialogue[bool]:
        attempt = self._written(said.value or "")
        return bool(attempt and (yield from self._takes(attempt)))

    def _corrects_the_last(self, word: str) -> bool:
        """Whether "I said Rum" is from the player before, whose word was taken for another. If so, it is put right."""
        game, last = self._game, self._last
        if not (last and self.turn and not self.refused and game.steps and game.steps[-1].what == last.word):
            return False
        before = game.steps[-1].state
        meant = judge_text(word, game.subject, before)
        is_latest = len(game.state.ring.words) == len(before.ring.words) + 1
        if last.sure or not (is_latest and meant and meant.verdict == "good"):
            return False
        self.forget()
        game.take_back(f"{meant.word}, then.")
        self.accept(meant)
        return True

    def accept(self, attempt: Attempt) -> None:
        game, listed = self._game, attempt.verdict == "good"
        self._talk.do(Ding(GOOD))
        self._last, self._left_at_the_word = attempt, self.turn.left if self.turn else 0
        self._end()
        side, unclear = game.state.turn or "", listed and not attempt.sure
        move = moves.Say(side, attempt.word, attempt.letter, listed=listed, voted=not listed, unclear=unclear)
        game.play_undoably(move, attempt.word)

    def _put_out(self) -> None:
        self._end()
        self._game.play_undoably(moves.TimeUp(), "the end of that turn")

    def _end(self) -> None:
        if self.turn and self.turn.heard:
            self._talk.do(record_of(self.turn.heard, self._game.subject, self._talk.now))
        self.forget()

    def _gives_up(self, said: Said) -> Dialogue[bool]:
        state = self._game.state
        if said.source == "phone" and not state.has_the_turn(said.speaker):
            return False
        # With sound, single keys act at once, so the G may be the start of a word.
        is_plain = said.source == "phone" or not (self._talk.audible or said.text or said.source == "voice")
        return is_plain or (yield from confirm(self._talk, "Do you give up?", default=False))

    def _time_up(self, turn: Turn) -> Dialogue[None]:
        """Whoever made any sound in the turn may have been misheard, so the host asks."""
        talk, state = self._talk, self._game.state
        talk.do(PlayEffect(TIME_UP))
        if not turn.may_hold_a_word:
            self._put_out()
            return
        side = lines.side(state, state.turn or "")
        if state.clue:
            attempt = Attempt(state.clue.word, state.clue.letter, "good")
            if (yield from confirm(talk, f"Time! Did {'you' if state.alone else side} say {attempt.word}?", False)):
                self.accept(attempt)
                return
        else:
            question = "Did I miss a word" + f" from {side}" * (not state.alone) + "?"
            asked = (f"Time! {question}", f"Yes or no: {question}")
            said = yield from ask(talk, Moment.VOTE, asked, _REPLIES, self._repeated)
            if said and said.intent is not say.NO and (yield from self._made_good(turn, said.value)):
                return
        self._put_out()

    def _listed_word(self, event: Utterance | Typed) -> Said | None:
        """The natural answer to "Did I miss a word?" is the word."""
        text = event.heard if isinstance(event, Utterance) else event.text
        match = self._game.subject.match(text)
        if isinstance(event, Typed) and event.player and not self._game.state.has_the_turn(event.player):
            return None
        is_reply = is_talk(text) or (isinstance(event, Utterance) and event.settled)
        return Said.of(WORD, word=match.phrase) if match and match.exact and not is_reply else None

    def _made_good(self, turn: Turn, word: str | None) -> Dialogue[bool]:
        game, talk = self._game, self._talk
        if word and (attempt := self._written(word)):
            if counts := (yield from self.was_said(attempt, game.state)):
                self.accept(attempt)
            return counts
        talk.say("Say it again.")
        turn.left, heard = _TO_REPEAT, len(turn.heard)
        meant = yield from self._listener.listen(turn, game.subject, game.state, ())
        if meant is None and len(turn.heard) == heard:
            return False
        is_possible = isinstance(meant, Attempt) and meant.verdict in ("good", "doubtful", "unlisted")
        if isinstance(meant, Attempt) and is_possible and (yield from self._takes(meant)):
            return True
        if counts := (yield from majority(talk, "I can't make it out. Was it a good word, for an open letter?", False)):
            self._end()
            talk.say("Then it counts, and its letter stays open.")
            game.play_undoably(moves.Excuse(), "that turn")
        return counts

    def was_said(self, attempt: Attempt, state: State) -> Dialogue[bool]:
        if attempt.verdict not in ("good", "unlisted"):
            self._talk.say(lines.refusal(attempt))
            return False
        also = ", and does it count" * (attempt.verdict == "unlisted")
        side = "you" if state.alone else lines.side(state, state.turn or "")
        return (yield from majority(self._talk, f"Did {side} say {attempt.word} in time{also}?", False))


def _position(state: State) -> object:
    """It changes when a turn is over."""
    return state.ring.number, state.ring.open, state.turn, state.seconds_for(state.turn)
