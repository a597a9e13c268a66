"""Last One's rules."""

from voicehost.cardplay.rules import SEATS
from voicehost.games.last_one.rules.bot import bot
from voicehost.games.last_one.rules.play import apply, new, winners
from voicehost.games.last_one.rules.state import State
from voicehost.games.last_one.rules.transcript import describe
from voicehost.games.last_one.rules.views import View, legal_moves, view
