"""Last One: be the first to empty your hand, and the last to reach the limit."""

from voicehost.cardplay.series import PAGE, PEOPLE
from voicehost.games.last_one import rules, terminal
from voicehost.games.last_one.dialogue import LastOneHost
from voicehost.games.last_one.options import OPTIONS, LastOneSeries
from voicehost.host import Game

GAME = Game(
    "last-one",
    "Last One",
    PEOPLE,
    rules,
    LastOneHost,
    LastOneSeries,
    OPTIONS,
    shared_pages=(PAGE,),
    draw=terminal.draw,
    rank=2,
)
