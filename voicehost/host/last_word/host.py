"""The host of one game of Last Word."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from voicehost.games.game import IllegalMove
from voicehost.games.last_word import GAME, moves
from voicehost.games.last_word.calls import labels
from voicehost.games.last_word.rules import can_swap
from voicehost.games.last_word.state import FEWEST_PLAYERS, MOST_PLAYERS, Round, State
from voicehost.host import commands as say
from voicehost.host.commands import Command, Said
from voicehost.host.conversation import Conversation, Dialogue, Goodbye
from voicehost.host.game import GameHost
from voicehost.host.last_word import commands as call
from voicehost.host.last_word.highlights import Highlights
from voicehost.host.last_word.own_subjects import OwnSubjects
from voicehost.host.last_word.rounds import Rounds, shown_round
from voicehost.host.last_word.rulings import CORRECTIONS, allow_objection
from voicehost.host.last_word.shared_subject import SharedSubject
from voicehost.host.last_word.subjects import Subjects
from voicehost.host.last_word.track import Step, Track, teams_line
from voicehost.host.last_word.view import Board, Hand, Pawn, Word
from voicehost.host.messages import Event
from voicehost.host.seating import Seating
from voicehost.host.table import UNDO_SAVED
from voicehost.host.view import AnswerBox, Button
from voicehost.storage.plain import as_type

_CHALLENGE_SECONDS = 2.5
_SILENT_ROUNDS = 2


@dataclass(frozen=True)
class _Notes:
    undo: tuple[Step, ...]
    # What the latest votes are filed under. Under other names, a resumed game would cast them a second time.
    game: str
    round: int


class LastWordHost(GameHost):
    def __init__(
        self, state: State, talk: Conversation, seating: Seating, subjects: Subjects, highlights: Highlights
    ) -> None:
        self._talk, self._seating, self._subjects, self._highlights = talk, seating, subjects, highlights
        self._table = Track(state, talk)
        self._rounds = Rounds(self._table, subjects)
        dealer = SharedSubject if state.mode == "shared" else OwnSubjects
        self._dealer = dealer(self._table, self._rounds, subjects, seating, self.late_commands)
        self._teams_told = ""

    @property
    def state(self) -> State:
        return self._table.state

    @property
    def winners(self) -> tuple[str, ...]:
        return GAME.winners(self.state)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.state.players)

    def vacancies(self) -> tuple[int, str]:
        most = MOST_PLAYERS if self.state.mode == "shared" else min(MOST_PLAYERS, len(self.state.cards))
        return most - len(self.players), "from the next round"

    def rules(self) -> list[str]:
        return self._dealer.rules()

    def play(self) -> Dialogue[None]:
        talk, silent_rounds = self._talk, 0
        yield from self._rounds.take_up()
        while self.state.winner is None:
            if talk.script_over:
                raise Goodbye
            yield from self._see_to_seats()
            self._seating.arrivals.admit()
            yield from self._see_to_seats()
            if len(talk.party.people) < FEWEST_PLAYERS:
                yield from self._seating.gather(FEWEST_PLAYERS)
                continue
            rounds = self.state.rounds
            outcome = yield from self._dealer.turn()
            if isinstance(outcome, Said):
                yield from self.serve(outcome)
            elif outcome is not None:
                if self.state.rounds > rounds:
                    yield from self._allow_challenges()
                    outcome |= bool(self.state.last.calls)  # a word may have been claimed meanwhile
                silent_rounds = 0 if outcome else silent_rounds + 1
                if silent_rounds == _SILENT_ROUNDS:
                    silent_rounds = 0
                    yield from talk.pause("It's gone quiet. Say resume when you want to go on.")

    def cheer(self) -> list[str]:
        side = self.state.winner
        solo = self.winners == (side,)
        line = f"{side} reaches the finish. {side} wins!" if solo else f"The {side} reach the finish."
        moments = [f"{moment.title}: {moment.text}" for moment in self._highlights.best()]
        return [line, *([] if solo else super().cheer()), *moments]

    def late_commands(self) -> Sequence[Command]:
        if set(self._talk.party.people) != set(self.players):
            return say.JOIN, say.LEAVE  # the game was won, and the table has moved on
        last = self.state.last
        is_typed = last.best is not None and last.calls[last.best].typed_by
        corrections = (each for each in CORRECTIONS if not (is_typed and each is call.THAT_WAS_ME))
        about_the_round = (*corrections, *[call.REPLAY] * bool(self._rounds.finish), call.THE_WORDS)
        about_seats = (say.JOIN, say.LEAVE, *(() if self.winners else self._seating.phones.late_commands()))
        return (*(about_the_round if self._rounds.rulings else ()), say.UNDO, *about_seats)

    def serve(self, said: Said) -> Dialogue[None]:
        if said.command in CORRECTIONS and self._rounds.rulings:
            yield from self._rounds.rulings.correct(said)
        elif said.command is call.REPLAY:
            yield from self._rounds.replay()
        elif said.command is call.THE_WORDS:
            self._rounds.read_words()
        elif said.command is say.UNDO and (undone := (yield from self._table.undo(said.speaker))):
            yield from allow_objection(self._talk, self._table, "Should I undo it?", undone)
        elif said.command is say.OPEN_HAND:
            yield from self._seating.phones.open_hands(said)
        elif said.command is say.JOIN:
            yield from self._seating.join()
        elif said.command is say.LEAVE:
            yield from self._seating.leave(said.actor)
        elif said.command is say.NEW_SUBJECT and isinstance(self._dealer, SharedSubject):
            yield from self._dealer.new_subject(said.value)
        if self.state.winner is None:
            yield from self._see_to_seats()

    def notes(self) -> object:
        return _Notes(self._table.steps[-UNDO_SAVED:], self._subjects.game, self._rounds.last_number)

    def recall(self, notes: Any) -> None:
        kept = as_type(notes, _Notes)
        self._table.steps, self._rounds.last_number = kept.undo, kept.round
        self._subjects.begin_game(kept.game)

    def notice(self, event: Event) -> None:
        self._rounds.notice(event)

    def state_changed(self) -> None:
        if rulings := self._rounds.rulings:
            last, finish, number = self.state.last, self._rounds.finish, self._rounds.last_number
            if self.state.phase != "running":
                self._highlights.note(number, last, finish.margin(last) if finish and not finish.forced else None)
            if last.subject:
                self._subjects.note_votes(rulings.referee.subject, number, last.calls)
            if self._talk.known_voices is not None:
                rulings.teach()

    def board(self, player: str | None) -> Board:
        state, seen = self.state, GAME.view(self.state, player)
        shown = shown_round(self._rounds, self._table) or Round(seen.subject, seen.letter)
        colours = {seat.name: seat.colour for seat in self._talk.party.seats}
        teams = {side: state.members(side) for side in state.positions}
        finish = self._rounds.finish if self._rounds.finish_shown else None
        words = zip(shown.calls, labels(shown.calls), strict=True)
        return Board(
            state.mode,
            state.track,
            tuple(
                Pawn(side, colours.get(teams[side][0], "white"), at, teams[side])
                for side, at in state.positions.items()
            ),
            tuple(Hand(seat.name, seat.subject, seat.swaps) for seat in seen.seats),
            shown.subject,
            shown.letter,
            shown.opener,
            shown.jumper,
            tuple(Word(word.word, label, word.speaker, at == shown.best) for at, (word, label) in enumerate(words)),
            finish.picture(state.last) if finish else None,
            self._highlights.best() if state.winner else (),
        )

    def buttons(self, player: str | None) -> tuple[Button, ...]:
        mine = [each for each in self.state.players if each.name == player]
        may_trade = call.TRADE_IN in self._talk.offered and mine and can_swap(self.state, mine[0])
        return (Button("Trade in", call.TRADE_IN.example, Said(call.TRADE_IN)),) if may_trade else ()

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        return None if isinstance(control, Button) else (self.state.letters, self.state.playing)

    def typing(self, player: str | None) -> str | None:
        state = self.state
        if player not in self.players or player in state.sitting_out(state.playing.jumper):
            return None
        if self._talk.moment == "round":
            return f"A word with {state.letter}"
        return f"A word with {state.letter} for your subject" if self._talk.moment in ("opening", "jump") else None

    def _allow_challenges(self) -> Dialogue[None]:
        while True:
            own = [say.NEW_SUBJECT] if self.state.mode == "shared" and not self.state.winner else []
            said = yield from self._talk.offer("challenge", [], (*own, *self.late_commands()), _CHALLENGE_SECONDS)
            if said is None:
                return
            yield from self.serve(said)

    def _see_to_seats(self) -> Dialogue[None]:
        """Brings the game into line with who is here, and with who has a phone."""
        seating = self._seating
        seating.arrivals.see_off()
        settled = self.state.mode != "hidden"
        while not settled:
            self._follow_the_party(joining=False)
            settled = yield from seating.phones.check(self.players, FEWEST_PLAYERS)
        self._follow_the_party()
        for name in seating.arrivals.overlooked():
            if self.state.mode == "hidden" and name in self.players:
                self._table.play(moves.Expose(name))
                self._talk.say(f"Somebody else has seen {name}'s subject.")

    def _follow_open_hands(self) -> None:
        names = {seat.name for seat in self._talk.party.seats if seat.open_hand} & set(self.players)
        if names != {player.name for player in self.state.players if player.open_handed}:
            self._table.play(moves.OpenHands(tuple(sorted(names))))

    def _follow_the_party(self, joining: bool = True) -> None:
        playing, party = self.players, self._talk.party
        changes: list[tuple[moves.Join | moves.Leave, str]]
        changes = [(moves.Leave(name), "leaving") for name in playing if name not in party.people]
        changes += [(moves.Join(name), "joining") for name in party.people if joining and name not in playing]
        for move, what in changes:
            before = self.state
            try:
                self._table.play(move)
                self._table.mark(f"{move.name} {what}", before, move.name)
            except IllegalMove as refusal:
                self._talk.say(str(refusal))
                party.send_to_wait(move.name)
        self._follow_open_hands()
        if (teams := teams_line(self.state)) != self._teams_told:
            self._teams_told = teams
            self._talk.say(teams or "It's everybody for themselves now.")
