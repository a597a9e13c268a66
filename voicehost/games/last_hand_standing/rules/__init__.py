"""Last Hand Standing's rules."""

from voicehost.cardplay.rules import SEATS
from voicehost.games.last_hand_standing.rules.bot import bot
from voicehost.games.last_hand_standing.rules.play import apply, new, winners
from voicehost.games.last_hand_standing.rules.state import State
from voicehost.games.last_hand_standing.rules.transcript import describe
from voicehost.games.last_hand_standing.rules.views import View, legal_moves, view
