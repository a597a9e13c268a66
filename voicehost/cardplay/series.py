"""The options that card games share, and the bots that fill empty seats."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from voicehost.cardplay.game import CardGame
from voicehost.cardplay.rules import SEATS
from voicehost.errors import UserError
from voicehost.host import Choices, Game, GameHost, Seating, Series
from voicehost.host.bots import BOTS, bot_names, seat_bots
from voicehost.options import Option
from voicehost.rules.interface import IllegalMove, require

_HOLDERS = {"aloud": "Read aloud", "phones": "On phones", "real": "Real cards"}
_SECONDS = range(1, 31)
_TIMES = {each: f"{each} seconds" for each in (2, 4, 6, 10)}
_ABOUT_CARDS = "who holds the cards: the host, who reads them aloud; each player's phone; or the players themselves"
OPTIONS = (
    Option("cards", _ABOUT_CARDS, "aloud", values=_HOLDERS, label="Cards", saved="on request", secret="phones"),
    BOTS,
    Option("answer-time", "seconds in which to answer out of turn", 4, int, "N", _TIMES, "Time to answer", _SECONDS),
)
PAGE = Path(__file__).with_name("page")
PEOPLE = range(1, SEATS.stop)


class CardSeries(Series):
    def __init__(self, game: Game, options: Namespace, warn: Callable[[str], None]) -> None:
        super().__init__(game, options, warn)
        self.secret_choices = {} if "cards" in options.chosen else {"cards": "phones"}
        if self.names is not None and len(self.names) <= SEATS[-1]:  # or `play` says how many can play
            self._try_a_deal(len(self.names) or (2 if options.cards == "real" else 1))

    def new_state(self, players: Sequence[str], seed: int, choices: Choices) -> Any:
        return self.game.rules.new(players, seed)

    def start(self, seating: Seating, choices: Choices, state: Any) -> GameHost[Any]:
        rules, party = self.game.rules, seating.party
        if state is None:
            seed = self.next_seed()
            state = self.new_state(_players_for(party.people, choices), seed, choices)
        seat_bots(seating, [seat.name for seat in rules.view(state, None).seats])
        return self.game.host(
            CardGame(rules, state, seating.talk, choices["cards"], int(choices["answer-time"])), seating
        )

    def _try_a_deal(self, people: int) -> None:
        """So that what cannot be played is refused before a model is loaded."""
        if people + self.options.bots > SEATS[-1]:
            raise UserError(f"There are only {SEATS[-1]} seats. Play with fewer bots.")
        choices = {each.name: each.value for each in self.choices}
        try:
            self.new_state(_players_for([f"Player {number}" for number in range(people)], choices), 0, choices)
        except IllegalMove as refusal:
            raise UserError(str(refusal)) from refusal


def _players_for(people: Sequence[str], choices: Choices) -> tuple[str, ...]:
    """The people, and then the bots, who make way for them. One person alone always gets a bot."""
    bots = max(min(int(choices["bots"]), SEATS[-1] - len(people)), SEATS[0] - len(people))
    require(not bots or choices["cards"] != "real", "Bots can't hold real cards. Those need two people, and no bots.")
    return (*people, *bot_names(people, bots))
