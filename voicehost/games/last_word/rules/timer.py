"""Last Word's random timer."""

import random
import re
from dataclasses import dataclass

from voicehost.rules.interface import IllegalMove

_SHORTEST, _LONGEST = 2, 90


@dataclass(frozen=True)
class Timer:
    """A fixed time plus an exponential wait, so that holding an answer back gains little."""

    shortest: float
    mean_wait: float
    longest: float

    @classmethod
    def between(cls, shortest: float, longest: float) -> "Timer":
        return cls(shortest, (longest - shortest) * 9 / 26, longest)  # the medium timer's shape

    def draw(self, rng: random.Random) -> float:
        while self.mean_wait:
            seconds = self.shortest + rng.expovariate(1 / self.mean_wait)
            if seconds <= self.longest:
                return seconds
        return self.shortest


TIMERS = {"short": Timer(3, 4, 12), "medium": Timer(4, 9, 30), "long": Timer(10, 14, 50)}


def timer_from(setting: str) -> Timer:
    if setting in TIMERS:
        return TIMERS[setting]
    if match := re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)(?:-([0-9]+(?:\.[0-9]+)?))?", setting):
        shortest, longest = float(match[1]), float(match[2] or match[1])
        if _SHORTEST <= shortest <= longest <= _LONGEST:
            return Timer.between(shortest, longest)
    raise IllegalMove(f"Choose short, medium, long, or a range within {_SHORTEST}-{_LONGEST} seconds, such as 5-20.")
