"""The host of one game of Round Robin."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from voicehost.games.round_robin import corrections, lines
from voicehost.games.round_robin.bests import Best, Bests
from voicehost.games.round_robin.board import Board, board_of
from voicehost.games.round_robin.children import Children
from voicehost.games.round_robin.game import RingGame
from voicehost.games.round_robin.rings import tiles_for
from voicehost.games.round_robin.rules import moves
from voicehost.games.round_robin.rules.play import can_skip
from voicehost.games.round_robin.rules.state import SEATS, Player, State
from voicehost.games.round_robin.sentences import GIVE_UP, LETTERS, WORD
from voicehost.games.round_robin.turns import Turns
from voicehost.hearing.recognizer import Utterance
from voicehost.host import (
    ALWAYS,
    AnswerBox,
    Button,
    Deserted,
    Dialogue,
    Ear,
    GameHost,
    Goodbye,
    Hint,
    Intent,
    Moment,
    Said,
    Seating,
    Typed,
    listed,
)
from voicehost.host import sentences as say
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.sentences import CHALLENGE, HINT, I_SAID, MISSED
from voicehost.wordplay.subjects import Subjects
from voicehost.words.spelling import key

_SUBJECT_SECONDS, _CORRECTION_SECONDS, _BOT_SECONDS = 2.0, 2.0, 1.0
_ABOUT_SEATS = (say.JOIN, say.LEAVE, say.RENAME)
_SILENT_ROUNDS = 2


class RoundRobinHost(GameHost[State]):
    def __init__(self, state: State, seating: Seating, subjects: Subjects, bests: Bests, children: Children) -> None:
        self._game = RingGame(state, seating.talk, subjects)
        super().__init__(self._game, seating)
        self._turns, self._bests, self._children = Turns(self._game), bests, children
        self._teams_told = ""
        self._best_kept = False

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.state.players)

    def teams(self) -> Mapping[str, str]:
        return {player.name: player.team for player in self.state.players if player.team}

    def vacancies(self) -> tuple[int, str]:
        return 0 if self.state.alone else SEATS[-1] - len(self.players), "from the next round"

    def rules(self) -> list[str]:
        return lines.rules(self.state)

    def score(self) -> str:
        return lines.score(self.state)

    def leader_line(self) -> str:
        state = self.state
        if state.alone:
            return f"Your best is {state.ring.best}." * bool(state.ring.best)
        leaders = [side for side in state.sides if state.won.count(side) == max(map(state.won.count, state.sides))]
        return lines.does(state, leaders[0], "is winning.", "are winning.") if len(leaders) == 1 else ""

    def situation(self) -> str:
        return f"Subject: {self.state.ring.subject}. {lines.open_letters(self.state)}" if self.state.turn else ""

    def headline(self) -> str:
        return lines.headline(self.state)

    def cheer(self) -> list[str]:
        return lines.cheer(self.state)

    def play(self) -> Dialogue[None]:
        talk, silent_rounds = self.talk, 0
        while self._follow_the_party():
            if talk.script_over:
                raise Goodbye
            yield from self._children.follow(self._game)
            before = self.state
            if before.turn is None:
                yield from self._deal()
            elif before.is_bot(before.turn):
                yield from self._bots_turn()
            elif said := (yield from self._turns.play(self._in_a_turn)):
                yield from self.serve(said)
            if self._has_reached_a_pause(before):
                yield from self._pause(Moment.CHALLENGE, [], self.late_commands, _CORRECTION_SECONDS)
            if self.state.played > before.played and not self.winners:
                silent_rounds = 0 if self.state.ring.good or not talk.audible else silent_rounds + 1
                if silent_rounds == _SILENT_ROUNDS:  # or an empty room would play on to a winner
                    silent_rounds = 0
                    yield from talk.pause("It's gone quiet. Say resume when you want to go on.")

    def late_commands(self) -> Sequence[Intent]:
        if self.winners and set(self.talk.party.names) != set(self.players):
            return say.JOIN, say.LEAVE  # the game was won, and the table has moved on
        challenge, claim = [CHALLENGE] * bool(self.state.before_the_word), [I_SAID] * corrections.may_claim(self._game)
        return (*challenge, *claim, say.UNDO, MISSED, *_ABOUT_SEATS, *[say.CHILDREN] * (not self.winners))

    def serve(self, said: Said) -> Dialogue[None]:
        game, talk, intent = self._game, self.talk, said.intent
        if intent is CHALLENGE:
            yield from corrections.challenge(game, self._turns)
        elif intent is I_SAID:
            yield from corrections.claim(game, self._turns, said)
        elif intent is say.UNDO:
            yield from corrections.undo(game, self._turns, said)
        elif intent is say.SKIP:
            game.play_undoably(moves.Skip(), "the skip")
        elif intent is HINT:
            talk.say(self._hint())
        elif intent is LETTERS:
            talk.say(lines.open_letters(self.state))
        elif intent is MISSED:
            talk.say(self._missed())
        elif intent is say.REPEAT:
            talk.say("" if self.state.clues else self.situation())
        elif intent is say.JOIN:
            yield from self._join(said)
        elif intent is say.LEAVE:
            yield from self.seating.leave(said.actor)
        elif intent is say.RENAME:
            yield from self.seating.rename(said, game)
        elif intent in ALWAYS:
            yield from talk.serve(said, self._in_a_turn(), ["a word"])

    def saved(self) -> dict[str, Any]:
        """With what its votes are filed under. Under another name, a resumed game would cast them again."""
        return super().saved() | {"game": self._game.subjects.game}

    def load(self, **saved: Any) -> None:
        self._game.subjects.begin_game(saved.pop("game", None))
        super().load(**saved)

    def state_changed(self) -> None:
        self._game.note_votes()
        ring = self.state.ring
        is_best = self.state.alone and bool(self.winners) and len(ring.good) > ring.best
        if is_best or self._best_kept:  # an undo takes it back
            self._bests.keep(replace(self._best(ring.subject), score=len(ring.good) if is_best else ring.best))
        self._best_kept = is_best

    def board(self, player: str | None) -> Board:
        return board_of(self.state, self.talk.party, self._turns.turn, self._turns.refused)

    def hints(self) -> tuple[Hint, ...]:
        return (Hint("hint"),) if self.talk.moment is Moment.ROUND else ()

    def buttons(self, player: str | None) -> tuple[Button, ...]:
        if self.talk.moment is not Moment.ROUND or not (player is None or self.state.has_the_turn(player)):
            return ()
        return Button("Hint", "hint", Said.of(HINT)), Button("Give up", GIVE_UP.example, Said.of(GIVE_UP))

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        """A word may be typed ahead of one's turn, but not ahead of its clue."""
        state, ring = self.state, self.state.ring
        return (ring.number, ring.open, state.turn) if state.clues or isinstance(control, Button) else ring.number

    def typing(self, player: str | None) -> str | None:
        is_in = any(each.name == player and each.side in self.state.standing for each in self.state.players)
        return "Your word" if is_in and self.state.turn else None

    def _in_a_turn(self) -> Sequence[Intent]:
        skip = [say.SKIP] * can_skip(self.state)
        return (*skip, CHALLENGE, LETTERS, GIVE_UP, HINT, say.UNDO, *ALWAYS, I_SAID, *_ABOUT_SEATS)

    def _has_reached_a_pause(self, before: State) -> bool:
        """A person has gone out, or the ring is over, and the table may want to correct that."""
        state = self.state
        is_out = len(state.standing) < len(before.standing) and not before.is_bot(before.turn)
        is_closed = before.turn and not state.turn and bool(state.before_the_word or state.round_winner)
        return not self.winners and bool(is_out or is_closed)

    def _pause(
        self, moment: Moment, said_first: list[str], commands: Callable[[], Sequence[Intent]], seconds: float
    ) -> Dialogue[None]:
        """Until the table is silent, the game has moved, or the next word is typed."""
        talk, state = self.talk, self.state
        while self.state == state and (state.eased or not talk.children):
            offered = (*commands(), say.SEATS_CHANGED)
            said = yield from talk.offer(moment, said_first, offered, seconds, Ear((), self._typed_ahead))
            if said is None or said.intent is say.SEATS_CHANGED:
                return
            if said.intent is WORD:
                self._turns.typed_ahead = said.value
                return
            yield from self.serve(said)

    def _typed_ahead(self, event: Utterance | Typed) -> Said | None:
        if isinstance(event, Typed) and self.state.turn:
            match = self._game.subject.match(event.text)
            if match and match.exact and (event.player is None or self.state.has_the_turn(event.player)):
                return Said.of(WORD, word=event.text)
        if isinstance(event, Typed):
            self.talk.tell(event.player, "Wait for your turn.")
        return None

    def _deal(self) -> Dialogue[None]:
        game, state = self._game, self.state
        subject = game.subjects[state.next_card.subject]
        best = self._bests.score(self._best(subject.title)) if state.alone else 0
        # A resumed game's glossary may have gone.
        tiles = tiles_for(subject, state, game.subjects) or tuple(dict.fromkeys((*state.ring.tiles, *state.solved)))
        if not tiles:
            self.talk.say(f"I can't find the definitions for {subject.title}.")
            raise Deserted
        game.play(moves.Deal(tiles, best))
        game.subjects.keep(subject)
        self._turns.forget()
        if game.is_watched(self.state):
            heading = [f"Subject: {subject.title}.", f"Your best is {best}." * bool(best)]
            yield from self._pause(Moment.SUBJECT, heading, self._at_a_subject, _SUBJECT_SECONDS)

    def _at_a_subject(self) -> Sequence[Intent]:
        return say.SKIP, HINT, LETTERS, say.UNDO, *_ABOUT_SEATS, say.CHILDREN

    def _bots_turn(self) -> Dialogue[None]:
        game, state = self._game, self.state
        if is_watched := game.is_watched(state):
            yield from self._pause(Moment.TURN, lines.prompt(state), self.late_commands, _BOT_SECONDS)
        if self.state == state:
            move = game.bots_move()
            self.talk.say(f"{move.word}!" if is_watched and isinstance(move, moves.Say) else "")
            game.play(move)

    def _join(self, said: Said) -> Dialogue[None]:
        if name := (yield from self.seating.join(said, SEATS[-1])):
            self.talk.say(f"{name} plays from the next {'game' if self.state.alone or self.winners else 'round'}.")

    def _hint(self) -> str:
        state = self.state
        word = state.clue.word if state.clue else self._game.example(state)
        if not word:
            return "I have no word for any of those letters."
        start = ", ".join(key(word)[: max(1, min(3, len(key(word)) // 2))].upper())
        return f"{'It starts' if state.clue else 'I know one that starts'} with {start}."

    def _missed(self) -> str:
        state = self.state
        words = [tile.word for tile in state.missed[-3:]]
        if not state.clues and not state.turn:  # or it would give answers away
            words = [word for letter in state.open_letters for word in self._game.everyday(state, letter)[:1]][:3]
        return f"You could have said {listed(words, 'or')}." if words else "I have none to tell."

    def _best(self, subject: str) -> Best:
        return Best(self.players[0], subject, self.state.clues)

    def _follow_the_party(self) -> bool:
        """Brings the game into line with who is here. Returns whether it goes on."""
        game, party, arrivals = self._game, self.talk.party, self.seating.arrivals
        if self.winners:
            return False
        arrivals.unseat_leavers()
        arrivals.exposed()  # nothing is secret here
        if self.state.phase == "deal" and not self.state.alone:
            arrivals.admit()
            for name in [name for name in party.people if name not in self.players]:
                try:
                    game.play(moves.Join(Player(name)))
                    self.talk.say(
                        f"{name} joins the {team}." if party.is_class and (team := self.teams().get(name)) else ""
                    )
                except IllegalMove as refusal:
                    self.talk.say(str(refusal))
                    party.send_to_wait(name)
        if set(party.people).isdisjoint(self.players):
            raise Deserted
        for name in [name for name in self.players if name not in party.names]:
            if not self.winners:
                game.play(moves.Leave(name))
        if not party.is_class and (teams := lines.teams(self.state)) != self._teams_told:
            self._teams_told = teams
            self.talk.say(teams)
        return not self.winners
