"""The host of one game of Last Word."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from voicehost.games.last_word import sentences as call
from voicehost.games.last_word.board import Board, Hand, Pawn, Word
from voicehost.games.last_word.children import Children
from voicehost.games.last_word.commentary import leader_line
from voicehost.games.last_word.highlights import Highlights
from voicehost.games.last_word.lines import score_line, team_changes, teams_line
from voicehost.games.last_word.own_subjects import OwnSubjects
from voicehost.games.last_word.rounds import Rounds, shown_round
from voicehost.games.last_word.rules import moves
from voicehost.games.last_word.rules.play import can_swap
from voicehost.games.last_word.rules.state import FEWEST_PLAYERS, Round, State
from voicehost.games.last_word.rules.views import view
from voicehost.games.last_word.rulings import CORRECTIONS
from voicehost.games.last_word.shared_subject import SharedSubject
from voicehost.games.last_word.track import Track
from voicehost.host import AnswerBox, Button, Dialogue, Event, GameHost, Goodbye, Intent, Moment, Said, Seating, Step
from voicehost.host import sentences as say
from voicehost.host.party import listed
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.rules.answers import labels
from voicehost.wordplay.sentences import HINT, MISSED, NEW_SUBJECT
from voicehost.wordplay.subjects import Subjects

_CHALLENGE_SECONDS = 2.5
_SILENT_ROUNDS = 2
_ABOUT_LETTERS = (call.ANY_LETTER, call.ONE_LETTER)
_MISSED = 3  # answers, when they are asked for


class LastWordHost(GameHost[State]):
    def __init__(
        self, state: State, seating: Seating, subjects: Subjects, highlights: Highlights, children: Children
    ) -> None:
        self._track = Track(state, seating.talk)
        super().__init__(self._track, seating)
        self._subjects, self._highlights, self._children = subjects, highlights, children
        self._rounds = Rounds(self._track, subjects)
        mode = SharedSubject if state.mode == "shared" else OwnSubjects
        self._mode = mode(self._track, self._rounds, subjects, seating, self.late_commands)
        self._teams_told = ""

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.state.players)

    def teams(self) -> Mapping[str, str]:
        return {player.name: player.team for player in self.state.players if player.team}

    def vacancies(self) -> tuple[int, str]:
        state = self.state
        most = state.most_players if state.mode == "shared" else min(state.most_players, len(state.cards))
        return most - len(self.players), "from the next round"

    def rules(self) -> list[str]:
        return self._mode.rules()

    def score(self) -> str:
        return score_line(self.state)

    def leader_line(self) -> str:
        return leader_line(self.state)

    def play(self) -> Dialogue[None]:
        talk, silent_rounds = self.talk, 0
        yield from self._rounds.resume()
        while self.state.winner is None:
            if talk.script_over:
                raise Goodbye
            yield from self._sync_seats()
            self.seating.arrivals.admit()
            yield from self._sync_seats()
            if len(talk.party.people) < FEWEST_PLAYERS:
                yield from self.seating.gather(FEWEST_PLAYERS)
                continue
            yield from self._children.follow(self._track)
            rounds = self.state.rounds
            outcome = yield from self._mode.turn()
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
        solo = not self.state.is_team(side)
        unnamed = solo or self.talk.party.is_class
        line = f"{side} reaches the finish. {side} wins!" if solo else f"The {side} win!"
        moments = [f"{moment.title}: {moment.text}" for moment in self._highlights.best()]
        return [line, *([] if unnamed else [f"Well played, {listed(self.winners)}."]), *moments]

    def late_commands(self) -> Sequence[Intent]:
        if set(self.talk.party.people) != set(self.players):
            return say.JOIN, say.LEAVE  # the game was won, and the table has moved on
        last = self.state.last
        is_typed = last.best is not None and last.calls[last.best].typed_by
        corrections = (each for each in CORRECTIONS if not (is_typed and each is call.THAT_WAS_ME))
        about_the_round = (*corrections, *[call.REPLAY] * bool(self._rounds.finish), call.THE_WORDS, MISSED)
        while_playing = () if self.winners else (say.CHILDREN, *_ABOUT_LETTERS, *self.seating.phones.late_commands())
        about_seats = (say.JOIN, say.LEAVE, say.RENAME, *while_playing)
        return (*(about_the_round if self._rounds.rulings else ()), say.UNDO, *about_seats)

    def serve(self, said: Said) -> Dialogue[None]:
        if said.intent in CORRECTIONS and self._rounds.rulings:
            yield from self._rounds.rulings.correct(said)
        elif said.intent is call.REPLAY:
            yield from self._rounds.replay()
        elif said.intent is call.THE_WORDS:
            self._rounds.read_words()
        elif said.intent is MISSED:
            self._rounds.tell_missed(_MISSED)
        elif said.intent is say.CHILDREN:
            self.talk.children = True
        elif said.intent in _ABOUT_LETTERS:
            self._set_letters(said)
        elif said.intent is say.RENAME:
            yield from self.seating.rename(said, self._track)
        elif said.intent is HINT and isinstance(self._mode, SharedSubject):
            self._mode.hint()
        elif said.intent is say.UNDO:
            voted = bool(self._track.steps) and self._track.needs_vote(said.speaker)
            if (yield from self._track.undo(said.speaker)) and not voted:
                yield from self._track.await_objection("Should I undo it?")
        elif said.intent is say.OPEN_HAND:
            yield from self.seating.phones.open_hands(said)
        elif said.intent is say.JOIN:
            yield from self.seating.join(said, None if self.winners else self.state.most_players)
        elif said.intent is say.LEAVE:
            yield from self.seating.leave(said.actor)
        elif said.intent is NEW_SUBJECT and isinstance(self._mode, SharedSubject):
            yield from self._mode.new_subject(said.value)
        if self.state.winner is None:
            yield from self._sync_seats()

    def saved(self) -> dict[str, Any]:
        """With what the latest votes are filed under. Under other names, a resumed game would cast them again."""
        return super().saved() | {"game": self._subjects.game, "round": self._rounds.last_number}

    def load(self, **saved: Any) -> None:
        self._rounds.last_number = int(saved.pop("round", self.state.letters))
        self._subjects.begin_game(saved.pop("game", None))
        super().load(**saved)

    def notice(self, event: Event) -> None:
        self._rounds.notice(event)

    def state_changed(self) -> None:
        self._rounds.commentary.note(self.state)
        if rulings := self._rounds.rulings:
            last, finish, number = self.state.last, self._rounds.finish, self._rounds.last_number
            if self.state.phase != "running":
                self._highlights.note(number, last, finish.margin(last) if finish and not finish.forced else None)
            if last.subject:
                self._subjects.note_votes(rulings.referee.subject, number, last.calls)
            if self.talk.known_voices is not None:
                rulings.teach()

    def board(self, player: str | None) -> Board:
        state, seen = self.state, view(self.state, player)
        shown = shown_round(self._rounds, self._track) or Round(seen.subject, seen.letter)
        colours = {seat.name: seat.colour for seat in self.talk.party.seats}
        teams = {side: state.members(side) for side in state.positions}
        finish = self._rounds.finish if self._rounds.finish_shown else None
        words = zip(shown.calls, labels(shown.calls), strict=True)
        return Board(
            state.mode,
            state.track,
            tuple(
                Pawn(side, colours.get(teams[side][0], "white"), at, teams[side], state.is_team(side))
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
            shown.letter is None
            and (state.phase in ("opening", "running") or (shown is state.last and state.rounds > 0)),
        )

    def buttons(self, player: str | None) -> tuple[Button, ...]:
        mine = [each for each in self.state.players if each.name == player]
        may_trade = call.TRADE_IN in self.talk.offered and mine and can_swap(self.state, mine[0])
        return (Button("Trade in", call.TRADE_IN.example, Said.of(call.TRADE_IN)),) if may_trade else ()

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        return None if isinstance(control, Button) else (self.state.letters, self.state.playing)

    def typing(self, player: str | None) -> str | None:
        state = self.state
        if player not in self.players or player in state.sitting_out(state.playing.jumper):
            return None
        wanted = f"A word with {state.letter or 'any letter'}"
        if self.talk.moment is Moment.ROUND and not state.playing.jumper:
            return wanted
        return f"{wanted} for your subject" if self.talk.moment in (Moment.OPENING, Moment.ROUND) else None

    def _set_letters(self, said: Said) -> None:
        self._track.mark(Step("the change of letters", self.state, said.speaker))
        self._track.play(moves.SetLetters("any" if said.intent is call.ANY_LETTER else "one"))
        rule = "Any letter will do" if said.intent is call.ANY_LETTER else "One letter a round"
        self.talk.say(f"{rule}, {'after this round' if self.state.phase == 'opening' else 'from now on'}.")

    def _allow_challenges(self) -> Dialogue[None]:
        while True:
            own = [NEW_SUBJECT] if self.state.mode == "shared" and not self.state.winner else []
            said = yield from self.talk.offer(Moment.CHALLENGE, [], (*own, *self.late_commands()), _CHALLENGE_SECONDS)
            if said is None:
                return
            yield from self.serve(said)

    def _sync_seats(self) -> Dialogue[None]:
        """Brings the game into line with who is here, and with who has a phone."""
        seating = self.seating
        seating.arrivals.unseat_leavers()
        settled = self.state.mode != "hidden"
        while not settled:
            self._follow_the_party(joining=False)
            settled = yield from seating.phones.check(self.players, FEWEST_PLAYERS)
        self._follow_the_party()
        for name in seating.arrivals.exposed():
            if self.state.mode == "hidden" and name in self.players:
                self._track.play(moves.Expose(name))
                self.talk.say(f"Somebody else has seen {name}'s subject.")

    def _follow_open_hands(self) -> None:
        names = {seat.name for seat in self.talk.party.seats if seat.open_hand} & set(self.players)
        if names != {player.name for player in self.state.players if player.open_handed}:
            self._track.play(moves.OpenHands(tuple(sorted(names))))

    def _follow_the_party(self, joining: bool = True) -> None:
        playing, party = self.players, self.talk.party
        changes: list[tuple[moves.Join | moves.Leave, str]]
        changes = [(moves.Leave(name), "leaving") for name in playing if name not in party.people]
        changes += [(moves.Join(name), "joining") for name in party.people if joining and name not in playing]
        teams_before = self.teams()
        for move, what in changes:
            before = self.state
            try:
                self._track.play(move)
                self._track.mark(Step(f"{move.name} {what}", before, move.name))
            except IllegalMove as refusal:
                self.talk.say(str(refusal))
                party.send_to_wait(move.name)
        self._follow_open_hands()
        if party.is_class:
            self.talk.say(team_changes(teams_before, self.teams()))
        elif (teams := teams_line(self.state)) != self._teams_told:
            self._teams_told = teams
            self.talk.say(teams or "It's everybody for themselves now.")
