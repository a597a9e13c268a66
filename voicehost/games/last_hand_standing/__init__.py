"""Last Hand Standing: make the Deadly Number, and keep your fingers."""

from voicehost.cardplay.series import PAGE, PEOPLE
from voicehost.games.last_hand_standing import rules, terminal
from voicehost.games.last_hand_standing.dialogue import LastHandHost
from voicehost.games.last_hand_standing.options import OPTIONS, LastHandSeries
from voicehost.host import Game

GAME = Game(
    "last-hand-standing",
    "Last Hand Standing",
    PEOPLE,
    rules,
    LastHandHost,
    LastHandSeries,
    OPTIONS,
    shared_pages=(PAGE,),
    draw=terminal.draw,
    rank=3,
)
