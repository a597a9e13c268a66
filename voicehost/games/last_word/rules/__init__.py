"""Last Word's rules."""

from voicehost.games.last_word.rules.play import apply
from voicehost.games.last_word.rules.state import State
from voicehost.games.last_word.rules.views import SEATS, bot, describe, legal_moves, new, view, winners
