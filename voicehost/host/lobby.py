"""Which game comes next, and with what settings."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.games.game import IllegalMove, require
from voicehost.host.conversation import Conversation
from voicehost.host.game import Choices, GameKind
from voicehost.host.messages import Setup
from voicehost.host.party import Party
from voicehost.host.view import Choice, Lobby, Option
from voicehost.words.spelling import printable


class Plans:
    def __init__(self, kinds: Sequence[GameKind], first: str, talk: Conversation) -> None:
        self.kinds = {kind.name: kind for kind in kinds}
        self.kind = self.kinds[first]
        self.problem = ""
        self._talk = talk
        self._chosen: dict[str, str] = {}  # games share the choices of one name
        talk.slots["GAME"] = {kind.title: kind.name for kind in kinds}

    @property
    def choices(self) -> Choices:
        return {each.name: self._chosen.get(each.name, each.value) for each in self.kind.choices}

    @property
    def needs_phones(self) -> bool:
        return self.kind.needs_phones(self.choices)

    def view(self) -> Lobby:
        kind, values, party = self.kind, self.choices, self._talk.party
        games = tuple(Option(each.name, each.title) for each in self.kinds.values())
        choices = tuple(replace(choice, value=values[choice.name]) for choice in kind.choices)
        try:
            teams = tuple(kind.teams(party.everybody, values).items())
        except IllegalMove:  # starting will say why
            teams = ()
        return Lobby(games, choices, kind.fewest, kind.most, kind.paste is not None, self.problem, teams)

    def choose(self, name: str) -> None:
        require(name in self.kinds, "I don't know that game.")
        if self.kinds[name] is not self.kind:
            if self.needs_phones:
                self._chosen = dict(self.kinds[name].secret_choices) | self._chosen
            self.kind = self.kinds[name]
            self._talk.say(f"{self.kind.title} it is!")

    def take_up(self, name: str, choices: Choices) -> None:
        """A saved game, whose settings then hold for a rematch too."""
        self.kind = self.kinds[name]
        self._chosen |= choices

    def apply(self, setup: Setup) -> bool:
        """Returns whether all of it was accepted."""
        self.problem = ""
        try:
            self.choose(setup.game or self.kind.name)
            self._set_choices(setup.choices)
            if setup.players is not None:
                self._set_players(setup.players)
            if setup.subject is not None:
                if self.kind.paste is None:
                    raise IllegalMove(f"{self.kind.title} has no subjects.")
                self._talk.say(self.kind.paste(*setup.subject))
        except IllegalMove as refusal:
            self.refuse(refusal)
        return not self.problem

    def refuse(self, refusal: IllegalMove) -> None:
        self.problem = str(refusal)
        self._talk.say(self.problem)

    def check_seats(self) -> None:
        kind, count = self.kind, len(self._talk.party.people)
        require(kind.fewest <= count <= kind.most, f"{kind.title} takes {kind.fewest} to {kind.most} players.")

    def _set_choices(self, values: Sequence[tuple[str, str]]) -> None:
        """A page may send every game's settings, so those that this game lacks are passed over."""
        choices = {choice.name: choice for choice in self.kind.choices}
        for name, value in values:
            if choice := choices.get(name):
                require(_allows(choice, value), f"That is no choice for {choice.label.lower()}.")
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
    return choice.free or wanted <= {option.value for option in choice.options}
