"""Looks for our buzzer in the newest sound, which the ears are not given until it is found or ruled out."""

from dataclasses import dataclass

from voicehost.audio.buzzer import EARLY_REFLECTIONS, GLIMPSE, SIGNATURE, find_buzzer
from voicehost.audio.clock import BLOCK
from voicehost.audio.tape import Tape
from voicehost.hearing.ears import Ears
from voicehost.hearing.finish_line import GUARD

SEARCHED = SIGNATURE + EARLY_REFLECTIONS + 3 * BLOCK  # no onset is found further back than this

_GLIMPSED = 0.48  # the likeness at which it is suspected


@dataclass
class BuzzerWatch:
    tape: Tape
    ears: Ears
    likeness: float
    _suspected: int = -SEARCHED

    def onset(self, earliest: int = 0) -> int | None:
        """To be asked after each block. At a glimpse of the buzzer, the ears start on the words before it."""
        now = self.tape.end
        if now > self._suspected + SEARCHED:
            if now % (2 * BLOCK):
                return None
            start = max(earliest, now - SEARCHED + SIGNATURE - GLIMPSE)
            if (glimpse := find_buzzer(self.tape.cut(start, now), _GLIMPSED, GLIMPSE)) is not None:
                self._suspected = start + glimpse
                self.ears.anticipate(self.tape.cut(self.ears.now, self._suspected - GUARD))
        start = max(earliest, now - SEARCHED)
        found = find_buzzer(self.tape.cut(start, now), self.likeness)
        return None if found is None else start + found
