"""The host of an evening: it greets, seats the players, and runs one game after another until goodbye."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from voicehost.host import messages
from voicehost.host import sentences as say
from voicehost.host.arrivals import Vacancies
from voicehost.host.between_games import BetweenGames
from voicehost.host.conversation import Conversation, Deserted, Dialogue, Goodbye
from voicehost.host.game import GameHost, Series
from voicehost.host.lessons import Lessons
from voicehost.host.lobby import NextGame
from voicehost.host.messages import Action, EndGame, Event, KnownVoices, SeatChange, Setup, StopSound, Tap, Tick, Typed
from voicehost.host.moments import TAKING_NAMES, Moment
from voicehost.host.party import TABLE, Party, listed
from voicehost.host.resuming import Resumable
from voicehost.host.saves import Saves
from voicehost.host.seating import Seating
from voicehost.host.view import View
from voicehost.host.views import Views
from voicehost.rules.interface import IllegalMove
from voicehost.words.spelling import person

_MANY = 4  # players


class Host:
    def __init__(
        self,
        on_offer: Sequence[Series],
        first: str,
        party: Party,
        lobby: bool = False,
        one_game: bool = False,
        saves: Saves | None = None,
        resumable: Resumable | None = None,
        lessons: Lessons | None = None,
    ) -> None:
        """With `lobby` there is a screen, so nobody is hurried between games."""
        self.finished = False
        self.party = party
        self.game: GameHost[Any] | None = None
        self.on_resume: Callable[[bool], None] = lambda resumed: None  # once the offer has been taken or left
        self._saves, self._resumable, self._newcomers = saves, resumable, party.seats
        self._talk = Conversation(party, self._state_changed)
        self._talk.lessons = lessons or Lessons()
        self._talk.leader_line = lambda: self.game.leader_line() if self.game else ""
        self._next = NextGame(on_offer, first, self._talk)
        self._seating = Seating(self._talk, self._vacancies)
        self._arrivals = self._seating.arrivals
        self._dialogue: Dialogue[None] | None = None
        self._between = BetweenGames(self._talk, self._next, self._arrivals, lobby, one_game)
        self._in_lobby = False
        self._begun = False  # the game is past its rules, so its players are settled
        self._seated: tuple[str, ...] = ()
        self._changed = False
        self._views = Views(self._talk, self._frame)

    @property
    def needs_phones(self) -> bool:
        return self._next.needs_phones

    @property
    def capacity(self) -> int:
        """How many people can be seated or waiting."""
        return max(self._next.most, TABLE)

    @property
    def _between_games(self) -> bool:
        return self._in_lobby or self._between.undecided

    def step(self, event: Event) -> list[Action]:
        talk, moment = self._talk, self._talk.moment
        if isinstance(event, Tap | Typed):
            talk.notes.pop(event.player or "", None)
        old_notes = dict(talk.notes)
        if isinstance(event, KnownVoices):
            talk.voiceprints = event.names
        elif not self.finished and (meant := self._views.meaning_of(event) if isinstance(event, Tap) else event):
            self._serve(meant)
            self._arrivals.acknowledge()
            self._seating.forget_a_class()
        if self._changed or talk.moment != moment:
            talk.notes = dict(talk.notes.items() - old_notes.items())
        if talk.actions or self._changed or talk.moment != moment or not isinstance(event, Tick):
            self._views.refresh()
            self._report_speakers()
            self._save()  # before any action leaves here, so before it is announced
        actions, talk.actions = talk.actions, []
        return actions

    def caption(self, text: str) -> None:
        """A line has begun to be spoken."""
        self._views.caption(text)

    def view(self, player: str | None = None) -> View:
        return self._views[player]

    def close(self) -> None:
        if self._saves and self.finished and self.game:
            self._saves.stop()
        for series in self._next.on_offer.values():
            series.close()

    def _save(self) -> None:
        if self._changed and self.game:
            self.game.state_changed()
        if self._saves and self.game:
            self._saves.keep(self._next.series, self._next.choices, self.game)
        self._changed = False

    def _frame(self) -> tuple[View, GameHost[Any] | None]:
        game = self.game
        shown = self._next.on_offer[self._resumable.saved.game].game if self._resumable else self._next.game
        view = View(
            shown.name,
            shown.title,
            self._talk.moment,
            self.party.seats,
            winners=game.winners if game else (),
            headline=game.headline() if game and game.winners else "",
            poll=self._talk.poll,
            lobby=self._next.view() if self._between_games else None,
            waiting=self._arrivals.waiting(),
            is_class=self.party.is_class,
            new_names=tuple(self._arrivals.new_names),
        )
        return view, game

    def _vacancies(self) -> Vacancies:
        game, people, most = self.game, self.party.people, self._next.most
        if self._resumable:
            return Vacancies(people, self.capacity, "as soon as the game allows", most, False)
        if game is None or not self._begun:
            most = self.capacity if self._in_lobby else most
            return Vacancies(people, most - len(people), "when the game starts", most, self.needs_phones)
        free, when = (0, "") if game.winners else game.vacancies()
        return Vacancies(game.players, free, when, most, self.needs_phones)

    def _serve(self, event: Event) -> None:
        # Begun only now, as the welcome depends on whose voices are known.
        dialogue = self._dialogue or self._begin(self._offer(self._resumable) if self._resumable else self._welcome())
        if self._resumable and self._resumable.is_passed_over_by(event):
            self._pass_over()
            dialogue = self._begin(self._welcome())
        if self.game:
            self.game.notice(event)
        if isinstance(event, SeatChange):
            self._arrivals.notice(event)
        if isinstance(event, messages.Newcomer) and self._in_lobby:
            event = Setup()
        if isinstance(event, EndGame):
            self._end_the_game()
        elif isinstance(event, Setup):
            self._set_up(event)
        else:
            try:
                dialogue.send(event)
            except StopIteration:
                self.finished = True

    def _set_up(self, setup: Setup) -> None:
        if self._between_games:
            self._talk.do(StopSound())
            self._clear_for_lobby()
            self._views.withdraw_caption(self._next.problem)
            ready = self._next.apply(setup) and setup.start
            self._begin(self._games(in_lobby=not ready, quietly=True))

    def _end_the_game(self) -> None:
        if not (self._between_games or self._resumable):
            self._talk.do(StopSound())
            self._talk.say("That game is over. Change what you like, then start.")
            self._stop_saving()
            self._between.patient = True
            self._begin(self._games(in_lobby=True, quietly=True))

    def _stop_saving(self) -> None:
        if self._saves:
            self._saves.stop()

    def _begin(self, dialogue: Dialogue[None]) -> Dialogue[None]:
        if self._dialogue:
            self._dialogue.close()
        self._dialogue = self._until_goodbye(dialogue)
        next(self._dialogue)
        return self._dialogue

    def _state_changed(self, state: object) -> None:
        self._changed = True
        if self.game:
            self.party.set_teams(self.game.teams())
            self._talk.score_line = self.game.score()

    def _report_speakers(self) -> None:
        """Tells it who may be speaking."""
        known = self._talk.known_voices
        names = () if known is None else self.party.people
        if known and self._talk.moment in TAKING_NAMES:  # anybody known may be about to join
            names += tuple(name for name in known if person(name) not in map(person, names))
        if names != self._seated:
            self._seated = names
            self._talk.do(messages.Seated(names))

    def _until_goodbye(self, dialogue: Dialogue[None]) -> Dialogue[None]:
        talk = self._talk
        with suppress(Goodbye):
            yield from dialogue
        talk.enter(Moment.OVER)
        self._in_lobby = False
        talk.say(talk.score_line if self.game and not self.game.winners else "", "Thanks for playing!")
        while not (isinstance(event := (yield), Tick) and not event.host_busy):
            pass

    def _offer(self, resumable: Resumable) -> Dialogue[None]:
        resumable.seat(self.party)  # so that their phones find their seats, and can answer
        answer = yield from resumable.ask(self._talk)
        if not answer:
            if answer is False:
                self._stop_saving()
            self._pass_over()
            yield from self._welcome()
            return
        self._resumable = None
        self.on_resume(True)
        self._next.resume(resumable.saved.game, resumable.saved.choices)
        yield from self._seating.greet()
        self.game = resumable.resume(self._next, self._talk, self._seating)
        self.party.set_teams(self.game.teams())
        self._seating.begin_game()
        self._talk.score_line, self._begun = self.game.score(), True
        yield from self._games(in_lobby=(yield from self._play(self.game)))

    def _pass_over(self) -> None:
        self._resumable = None
        self._arrivals.unseat_leavers()
        self.party.is_class = False
        self.party.seat_as(self._newcomers)
        self.party.waiting = ()
        self.party.set_phones(())
        if self._saves:
            self._saves.release()
        self.on_resume(False)

    def _welcome(self) -> Dialogue[None]:
        self._talk.say(f"Welcome to {self._next.game.title}!")
        if (seats := self.party.seats) and not self.party.is_class:
            colours = [f"{seat.name} {'is ' * (seat is seats[0] or len(seats) < _MANY)}{seat.colour}" for seat in seats]
            self._talk.say(listed(colours) + ".")
        yield from self._games(in_lobby=not seats)

    def _games(self, in_lobby: bool, quietly: bool = False) -> Dialogue[None]:
        while True:
            if in_lobby:
                yield from self._lobby(quietly)
            self._in_lobby = quietly = False
            try:
                self._clear_game(self._next.most)
                if self._saves:
                    self._saves.release()
                game = yield from self._start()
                if not (yield from self._between.explain(game)):
                    self._stop_saving()
                    in_lobby = False
                    continue
                game = yield from self._settle_the_players(game)
                yield from self._between.show_teams()
            except IllegalMove as refusal:
                self._stop_saving()
                self._next.refuse(refusal)
                in_lobby = quietly = True
                continue
            in_lobby = yield from self._play(game)

    def _settle_the_players(self, game: GameHost[Any]) -> Dialogue[GameHost[Any]]:
        """If people came, went or sat out while the rules were read, the game is dealt again."""
        arrivals, people = self._arrivals, self.party.people
        arrivals.unseat_leavers()
        arrivals.admit()
        if self.needs_phones:
            yield from self._seating.phones.check((), self._next.game.people[0])
        if arrivals.exposed() or self.party.people != people:
            self.game, self.party.left = None, ()
            self.party.follow(self.party.people)
            game = yield from self._start()
        self._begun = True
        self._seating.begin_game()
        return game

    def _play(self, game: GameHost[Any]) -> Dialogue[bool]:
        """Returns whether the table wants the lobby next."""
        command, self._talk.rules = None, game.rules()
        while command is None:
            try:
                yield from game.play()
            except Deserted:
                if not (self._between.patient or self.party.waiting):
                    raise
                self._save()
                self._stop_saving()
                return True
            command = yield from self._between.celebrate(game)
        if command is say.QUIT:
            raise Goodbye
        return command is say.TO_LOBBY

    def _lobby(self, quietly: bool) -> Dialogue[None]:
        self._clear_for_lobby()
        self._in_lobby = True
        # After a refusal, starting unasked would only be refused again.
        patient = self._between.patient or bool(self._next.problem)
        coming = self._next
        while True:
            also = (*self._between.other_games, say.LEAVE, *[say.IN_TEAMS] * coming.has_teams)
            fewest, or_teams = coming.game.people[0], bool(coming.chosen_teams)
            or_alone = coming.game_for_one is not None
            said = yield from self._seating.gather(fewest, Moment.LOBBY, patient, quietly, also, or_teams, or_alone)
            if said is None:
                return
            if said.intent is say.START:
                if (yield from coming.offer_game_for_one()):
                    return
            elif said.intent is say.LEAVE:
                yield from self._seating.leave(said.actor)
            elif said.intent is say.IN_TEAMS:
                yield from coming.choose_teams(said)
            else:
                coming.choose(said.value or coming.game.name)
            quietly = False

    def _clear_for_lobby(self) -> None:
        self._clear_game(self.capacity)
        self.party.seat_teams(())

    def _clear_game(self, most: int) -> None:
        """Those who were waiting sit down, up to `most` people."""
        self.game, self._begun, self._talk.score_line = None, False, "We haven't started yet."
        self._arrivals.unseat_leavers()
        self._arrivals.exposed()
        self.party.clear_the_game()
        self._arrivals.admit(most)

    def _start(self) -> Dialogue[GameHost[Any]]:
        self._next.seat_teams()
        self._next.check_seats()
        yield from self._seating.greet()
        self.game = self._next.series.start(self._seating, self._next.choices, None)
        self.party.set_teams(self.game.teams())
        self._talk.score_line, self._next.problem = self.game.score(), ""
        return self.game
