"""Last One: be the first to empty your hand, and the last to reach the limit."""

from functools import partial
from pathlib import Path

from voicehost import cardplay
from voicehost.cardplay.host import CardHost
from voicehost.cardplay.series import PEOPLE
from voicehost.games.last_one import rules, terminal
from voicehost.games.last_one.dialogue import LastOneDialogue
from voicehost.games.last_one.options import OPTIONS, LastOneSeries
from voicehost.host.game import Game

GAME = Game(
    "last-one",
    "Last One",
    PEOPLE,
    rules,
    partial(CardHost, LastOneDialogue),
    LastOneSeries,
    OPTIONS,
    pages=(cardplay.PAGE, Path(__file__).with_name("page")),
    draw=terminal.draw,
    rank=2,
)
