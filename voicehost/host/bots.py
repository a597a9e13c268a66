"""The bots that fill seats, in any game that has them."""

from collections.abc import Sequence

from voicehost.host.party import listed
from voicehost.host.seating import Seating
from voicehost.options import Option
from voicehost.words.spelling import key

_NAMES = ("Robo", "Gizmo", "Pixel", "Sparky", "Widget", "Turbo")
_COUNTS = {bots: str(bots or "Only if needed") for bots in range(len(_NAMES))}
_ABOUT = "how many bots take empty seats; at cards, one person alone always gets one"
BOTS = Option("bots", _ABOUT, 0, int, values=_COUNTS, label="Bots", saved="on request", about_players=True)


def bot_names(people: Sequence[str], count: int) -> list[str]:
    return [name for name in _NAMES if key(name) not in map(key, people)][:count]


def seat_bots(seating: Seating, names: Sequence[str]) -> None:
    """Those of them that have no seat yet."""
    bots = [name for name in names if name not in seating.party.names]
    for name in bots:
        seating.party.seat(name, bot=True)
    seating.talk.say(f"I'll play as {listed(bots)}." if bots else "")
