"""Last Hand Standing: make the Deadly Number, and keep your fingers."""

from collections.abc import Sequence

from voicehost.cardplay import series
from voicehost.games.last_hand_standing import rules, terminal
from voicehost.games.last_hand_standing.dialogue import LastHandHost
from voicehost.games.last_hand_standing.rules.play import new
from voicehost.games.last_hand_standing.rules.state import Options, State
from voicehost.host import Choices, Game
from voicehost.options import Option

_TOOLS = {"any": "Any number", "one": "One"}
_FINGERS = {"any": "On any finger", "deadly": "On the Deadly Number's"}
OPTIONS = (
    *series.OPTIONS,
    Option("tools", "how many tools a player may use in a turn", "any", values=_TOOLS, label="Tools a turn"),
    Option("fingers", "which fingers knives and bandages work on", "any", values=_FINGERS, label="Knives and bandages"),
)


class LastHandSeries(series.CardSeries):
    def new_state(self, players: Sequence[str], seed: int, choices: Choices) -> State:
        options = Options(choices["tools"] == "one", choices["fingers"] == "deadly", choices["cards"] == "real")
        return new(players, seed, options)


GAME = Game(
    "last-hand-standing",
    "Last Hand Standing",
    series.PEOPLE,
    rules,
    LastHandHost,
    LastHandSeries,
    OPTIONS,
    shared_pages=(series.PAGE,),
    draw=terminal.draw,
    rank=3,
)
