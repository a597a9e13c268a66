"""Last Hand Standing: make the Deadly Number, and keep your fingers."""

from functools import partial
from pathlib import Path

from voicehost import cardplay
from voicehost.cardplay.host import CardHost
from voicehost.cardplay.series import PEOPLE
from voicehost.games.last_hand_standing import rules, terminal
from voicehost.games.last_hand_standing.dialogue import LastHandDialogue
from voicehost.games.last_hand_standing.options import OPTIONS, LastHandSeries
from voicehost.host.game import Game

GAME = Game(
    "last-hand-standing",
    "Last Hand Standing",
    PEOPLE,
    rules,
    partial(CardHost, LastHandDialogue),
    LastHandSeries,
    OPTIONS,
    pages=(cardplay.PAGE, Path(__file__).with_name("page")),
    draw=terminal.draw,
    rank=3,
)
