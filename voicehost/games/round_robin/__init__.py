"""Round Robin: words in turn against a clock, for one player, a family or a class."""

from voicehost.games.round_robin import rules, terminal
from voicehost.games.round_robin.dialogue import RoundRobinHost
from voicehost.games.round_robin.options import OPTIONS
from voicehost.games.round_robin.series import RoundRobinSeries
from voicehost.host import Game

GAME = Game(
    "round-robin",
    "Round Robin",
    rules.SEATS,
    rules,
    RoundRobinHost,
    RoundRobinSeries,
    OPTIONS,
    draw=terminal.draw,
    news=terminal.news,
    rank=4,
    needs_voices=False,
)
