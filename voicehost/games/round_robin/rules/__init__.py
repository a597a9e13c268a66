"""Round Robin's rules."""

from voicehost.games.round_robin.rules.bots import bot
from voicehost.games.round_robin.rules.play import apply
from voicehost.games.round_robin.rules.state import SEATS, State
from voicehost.games.round_robin.rules.views import describe, legal_moves, new, view, winners
