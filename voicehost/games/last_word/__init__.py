"""Last Word, with one shared subject or one for each player."""

from voicehost.games.last_word import rules, terminal
from voicehost.games.last_word.dialogue import LastWordHost
from voicehost.games.last_word.options import OPTIONS
from voicehost.games.last_word.rules.state import FEWEST_PLAYERS, MOST_IN_TEAMS, MOST_PLAYERS
from voicehost.games.last_word.series import LastWordSeries
from voicehost.host import Game

GAME = Game(
    "last-word",
    "Last Word",
    range(FEWEST_PLAYERS, MOST_IN_TEAMS + 1),
    rules,
    LastWordHost,
    LastWordSeries,
    OPTIONS,
    draw=terminal.draw,
    news=terminal.news,
    rank=1,
    most_alone=MOST_PLAYERS,
)
