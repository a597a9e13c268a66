"""Last One: be the first to empty your hand, and the last to reach the limit."""

from collections.abc import Sequence

from voicehost.cardplay import series
from voicehost.games.last_one import rules, terminal
from voicehost.games.last_one.dialogue import LastOneHost
from voicehost.games.last_one.rules.play import new
from voicehost.games.last_one.rules.state import HAND_SIZES, Options, State
from voicehost.host import Choices, Game
from voicehost.options import Option

_LIMITS = {1: "One round"} | {each: f"{each} points" for each in (50, 100, 200)}
_SIZES = {size: f"{size} cards" for size in HAND_SIZES}
_COSTS = {1: "One card", 2: "Two cards"}
OPTIONS = (
    *series.OPTIONS,
    Option("limit", "the score that puts a player out", 100, int, "N", _LIMITS, "Out at", range(1, 1001)),
    Option("hand-size", "the cards dealt to each player", 8, int, values=_SIZES, label="Hands of"),
    Option("two-costs", "the cards that a 2 makes the next player draw", 1, int, values=_COSTS, label="A 2 costs"),
)


class LastOneSeries(series.CardSeries):
    def new_state(self, players: Sequence[str], seed: int, choices: Choices) -> State:
        limit, hand_size, two_costs = (int(choices[name]) for name in ("limit", "hand-size", "two-costs"))
        return new(players, seed, Options(limit, hand_size, two_costs, choices["cards"] == "real"))


GAME = Game(
    "last-one",
    "Last One",
    series.PEOPLE,
    rules,
    LastOneHost,
    LastOneSeries,
    OPTIONS,
    shared_pages=(series.PAGE,),
    draw=terminal.draw,
    rank=2,
)
