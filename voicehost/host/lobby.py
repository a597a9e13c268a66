"""Which game comes next, and with what settings."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.host import sentences as say
from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.game import Choices, Game, Series
from voicehost.host.intents import Said
from voicehost.host.messages import Setup
from voicehost.host.moments import Moment
from voicehost.host.party import MOST_PEOPLE, Party, name_problem
from voicehost.host.questions import ask, confirm
from voicehost.host.teams import SPOKEN_COUNTS, TEAM_COLOURS, TEAM_COUNTS, TEAM_NAMES, TEAMS, groups_in
from voicehost.host.view import Choice, Lobby, Value
from voicehost.rules.interface import IllegalMove, require
from voicehost.words.spelling import printable

_QUOTED = 40  # letters of a name that is refused


class NextGame:
    def __init__(self, on_offer: Sequence[Series], first: str, talk: Conversation) -> None:
        self.on_offer = {each.game.name: each for each in on_offer}
        self.series = self.on_offer[first]
        self.problem = ""
        self._talk = talk
        self._chosen: dict[str, str] = {}  # games share the choices of one name
        talk.slots["game"] = {each.game.title: each.game.name for each in on_offer}
        talk.slots["count"] = SPOKEN_COUNTS
        talk.game_needs_voices = lambda: self.game.needs_voices

    @property
    def game(self) -> Game:
        return self.series.game

    @property
    def choices(self) -> Choices:
        return {each.name: self._chosen.get(each.name, each.value) for each in self.series.choices}

    @property
    def needs_phones(self) -> bool:
        return any(self.choices[each.name] == each.secret for each in self.game.options if each.secret)

    @property
    def most(self) -> int:
        return self.series.most(self.choices)

    @property
    def has_teams(self) -> bool:
        return TEAMS in self.game.options

    @property
    def chosen_teams(self) -> tuple[str, ...]:
        """They can play without giving names."""
        return TEAM_NAMES[: len(groups_in(self.choices["teams"]))] if self.has_teams else ()

    @property
    def game_for_one(self) -> Game | None:
        return self.game.stand_in_for_one(each.game for each in self.on_offer.values())

    def offer_game_for_one(self) -> Dialogue[bool]:
        """Returns whether it was taken."""
        if game := self.game_for_one:
            self._talk.say(f"{self.game.title} needs at least {self.game.people[0]} players.")
            if (yield from confirm(self._talk, f"Shall we play {game.title}, which you can play alone?", False)):
                self.choose(game.name)
        return game is self.game

    def view(self) -> Lobby:
        series, values, people = self.series, self.choices, self.game.people
        games = tuple(Value(name, each.game.title) for name, each in self.on_offer.items())
        try:
            teams = series.teams(self._talk.party.everybody, values)
        except IllegalMove:  # starting will say why
            teams = {}
        playing = self.chosen_teams or TEAM_NAMES[: len(set(teams.values()))]
        choices = tuple(replace(choice, value=values[choice.name]) for choice in series.choices)
        if playing and not self.chosen_teams:
            choices = tuple(_with_teams_unasked(each, len(playing)) for each in choices)
        colours = tuple((team, TEAM_COLOURS[team]) for team in playing)
        return Lobby(games, choices, people[0], self.most, series.can_paste, self.problem, (*teams.items(),), colours)

    def choose_teams(self, said: Said) -> Dialogue[None]:
        """By voice or keyboard."""
        talk, question = self._talk, ("How many teams?", f"Say a number from {TEAM_COUNTS[0]} to {TEAM_COUNTS[-1]}.")
        reply = said if said.value else (yield from ask(talk, Moment.WORD, question, [say.TEAM_COUNT]))
        if reply:
            self._chosen["teams"] = reply.value
        talk.say(f"{len(self.chosen_teams) or 'No'} teams.")

    def seat_teams(self) -> None:
        """Before a game, if nobody has given a name, or nobody had in the last one."""
        party = self._talk.party
        if not party.people or any(seat.is_team for seat in party.seats):
            party.seat_teams(self.chosen_teams)

    def choose(self, name: str) -> None:
        require(name in self.on_offer, "I don't know that game.")
        if name != self.game.name:
            if self.needs_phones:
                self._chosen = {**self.on_offer[name].secret_choices, **self._chosen}
            self.series = self.on_offer[name]
            self._talk.say(f"{self.game.title} it is!")

    def resume(self, name: str, choices: Choices) -> None:
        """A saved game, whose settings then hold for a rematch too."""
        self.series = self.on_offer[name]
        self._chosen |= choices

    def apply(self, setup: Setup) -> bool:
        """Returns whether all of it was accepted."""
        self.problem = ""
        try:
            self.choose(setup.game or self.game.name)
            self._set_choices(setup.choices)
            if setup.players is not None:
                self._set_players(setup.players)
            if setup.subject is not None:
                self._talk.say(self.series.paste(*setup.subject))
        except IllegalMove as refusal:
            self.refuse(refusal)
        return not self.problem

    def refuse(self, refusal: IllegalMove) -> None:
        self.problem = str(refusal)
        self._talk.say(self.problem)

    def check_seats(self) -> None:
        people, count = self.game.people, len(self._talk.party.people)
        cure = " Add names, or choose teams to play without them." * (self.has_teams and not count)
        if count == 1 and self.game_for_one:
            cure = f" Add another, or choose {self.game_for_one.title}, which you can play alone."
        require(count in people, f"{self.game.title} takes {people[0]} to {people[-1]} players.{cure}")

    def _set_choices(self, values: Sequence[tuple[str, str]]) -> None:
        """A page may send every game's settings, so those that this game lacks are passed over."""
        choices = {choice.name: choice for choice in self.series.choices}
        for name, value in values:
            if choice := choices.get(name):
                require(
                    value == self.choices[name] or _allows(choice, value),
                    f"That is no choice for {choice.label.lower()}.",
                )
                self._chosen[name] = printable(value)

    def _set_players(self, names: Sequence[str]) -> None:
        party = self._talk.party
        names = [printable(name) for name in names]
        require(len(names) <= MOST_PEOPLE, f"That makes {len(names)} players, and {MOST_PEOPLE} can play.")
        newcomers = [name for name in names if name not in party.names]
        for name in newcomers if len(newcomers) > 1 else ():
            require(not (problem := name_problem(name)), f'"{name[:_QUOTED]}" will not do. {problem}')
        afresh, earlier = Party(names), party.names
        try:
            party.follow(names)
        except IllegalMove:  # a newcomer is named after a colour that is in use
            party.seat_as(afresh.seats)
        if not afresh.is_class:
            party.clear_the_game()
            self._talk.say(*(f"{s.name}, you're {s.colour}." for s in party.seats if s.name not in earlier))
        elif len(newcomers) > 1:
            self._talk.say(f"{len(names)} players.")


def _with_teams_unasked(choice: Choice, count: int) -> Choice:
    if choice.name != TEAMS.name:
        return choice
    return replace(choice, options=(replace(choice.options[0], label=f"Automatic: {count} teams"), *choice.options[1:]))


def _allows(choice: Choice, value: str) -> bool:
    wanted = set(filter(None, value.split(","))) if choice.many else {value}
    return wanted <= {option.value for option in choice.options}
