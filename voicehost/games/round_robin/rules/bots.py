"""Bots think as people do: the fewer everyday answers are left, the likelier they are to find none in time."""

import math
import random
from collections.abc import Sequence

from voicehost.games.round_robin.rules.moves import Move, Say
from voicehost.games.round_robin.rules.state import SECONDS, Strength
from voicehost.games.round_robin.rules.views import View

_IDEAS: dict[Strength, float] = {"easy": 4, "normal": 10, "hard": 30}  # answers that come to mind in a usual turn
_KNOWS_A_CLUE: dict[Strength, float] = {"easy": 0.6, "normal": 0.8, "hard": 0.93}


def bot(seen: View, moves: Sequence[Move], rng: random.Random) -> Move | None:
    says, strength = [move for move in moves if isinstance(move, Say)], seen.strength or "normal"
    if not says:
        return moves[0]
    if seen.definition:
        return says[0] if rng.random() < _KNOWS_A_CLUE[strength] else None
    answers = [dict(seen.open)[move.letter] for move in says]
    usable_ideas = _IDEAS[strength] * min(seen.seconds / SECONDS, 1) * sum(answers) / (seen.answers or 1)
    return rng.choices(says, answers)[0] if rng.random() > math.exp(-usable_ideas) else None
