"""Cuts a stream into bursts of speech with pauses between them, such as commands."""

from collections import deque
from dataclasses import dataclass

from voicehost.audio.clock import BLOCK, Samples, samples
from voicehost.hearing.activity import Noise, NoiseMeter, Powers, band_powers

MARGIN = samples(0.16)  # sound kept on each side of a burst, for its faint consonants

_PAUSE = samples(0.4)  # it must outlast the silence between the words of a command
_BRISK_PAUSE = samples(0.28)
_LONGEST = samples(8)


@dataclass
class Burst:
    start: int
    end: int
    tail: int = MARGIN  # how much sound after its end is worth hearing with it
    doubt: int = 0  # how far out its end may be
    whole: bool = True  # if not, it was still going at `end`
    seam: tuple[int, int] | None = None  # if it is two words after all, where the first ends and the second starts


class BurstFinder:
    def __init__(self) -> None:
        self._meter = NoiseMeter()
        self._recent: deque[Powers] = deque(maxlen=4)
        self._peak = 0.0
        self.brisk = False  # pace matters more, and the listener can put a sentence together from its parts
        self.current: Burst | None = None

    @property
    def noise(self) -> Noise:
        return self._meter.noise

    @property
    def in_speech(self) -> bool:
        return self.current is not None

    def measure_noise(self, sound: Samples) -> None:
        for row in band_powers(sound)[1::2]:
            self._meter.add(row)

    def feed(self, block: Samples, now: int, room_only: bool) -> Burst | None:
        """Takes the block that ends at `now`, and returns the burst that it shows to be over."""
        row = band_powers(block)[1]
        self._recent.append(row)
        if room_only:
            self._meter.add(row)
        smoothed = (row + self._recent[max(-2, -len(self._recent))]) / 2
        if self._meter.ready and self.noise.is_sounding(smoothed, self._recent[0], self._peak):
            self.current = self.current or Burst(now - BLOCK, now)
            self.current.end, self._peak = now, max(self._peak, float(smoothed.sum()))
        pause = _BRISK_PAUSE if self.brisk else _PAUSE
        if self.current and (now - self.current.end >= pause or now - self.current.start >= _LONGEST):
            return self.close()
        return None

    def close(self) -> Burst | None:
        burst, self.current, self._peak = self.current, None, 0
        return burst
