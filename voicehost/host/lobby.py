"""Which game comes next, and with what settings."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.host.conversation import Conversation
from voicehost.host.game import Choices, Game, Series
from voicehost.host.messages import Setup
from voicehost.host.party import Party
from voicehost.host.view import Choice, Lobby, Value
from voicehost.rules.interface import IllegalMove, require
from voicehost.words.spelling import printable


class NextGame:
    def __init__(self, on_offer: Sequence[Series], first: str, talk: Conversation) -> None:
        self.on_offer = {each.game.name: each for each in on_offer}
        self.series = self.on_offer[first]
        self.problem = ""
        self._talk = talk
        self._chosen: dict[str, str] = {}  # games share the choices of one name
        talk.slots["game"] = {each.game.title: each.game.name for each in on_offer}

    @property
    def game(self) -> Game:
        return self.series.game

    @property
    def choices(self) -> Choices:
        return {each.name: self._chosen.get(each.name, each.value) for each in self.series.choices}

    @property
    def needs_phones(self) -> bool:
        return any(self.choices[each.name] == each.secret for each in self.game.options if each.secret)

    def view(self) -> Lobby:
        series, values, people = self.series, self.choices, self.game.people
        games = tuple(Value(name, each.game.title) for name, each in self.on_offer.items())
        choices = tuple(replace(choice, value=values[choice.name]) for choice in series.choices)
        try:
            teams = tuple(series.teams(self._talk.party.everybody, values).items())
        except IllegalMove:  # starting will say why
            teams = ()
        return Lobby(games, choices, people[0], people[-1], series.can_paste, self.problem, teams)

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
        require(count in people, f"{self.game.title} takes {people[0]} to {people[-1]} players.")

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
        afresh, earlier = Party(names), party.names
        try:
            party.follow(names)
        except IllegalMove:  # a newcomer is named after a colour that is in use
            party.seat_as(afresh.seats)
        self._talk.say(*(f"{seat.name}, you're {seat.colour}." for seat in party.seats if seat.name not in earlier))


def _allows(choice: Choice, value: str) -> bool:
    wanted = set(filter(None, value.split(","))) if choice.many else {value}
    return wanted <= {option.value for option in choice.options}
