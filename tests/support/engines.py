"""Speech engines: one that repeats exactly, and some with faults that espeak-ng cannot be made to show."""

import os
import time

import numpy as np

from tests.support.voices import synthesized
from voicehost.audio.clock import samples

TONE = np.sin(np.arange(samples(0.1))).astype(np.float32)


class Espeak:
    """Linux's voice, in a new process for each line. In one process, a line's sound depends on those before it."""

    def render(self, text, variant, pace=1):
        return synthesized(["espeak-ng", "-v", "en-us", "-s", str(round(185 * pace)), "-w", "{}", "--", text])


class Sound:
    def render(self, text, variant, pace=1):
        return TONE


class Faulty:
    """Speaks `lines` lines in each process, and then shows its fault."""

    def __init__(self, fault, lines):
        self.fault, self.lines = fault, lines

    def render(self, text, variant, pace=1):
        if self.lines:
            self.lines -= 1
            return np.tile(TONE, 2)
        if self.fault == "hangs":
            time.sleep(3600)
        if self.fault == "crashes":
            os._exit(1)
        return np.zeros(100, np.float32)


class SlipsOnce(Faulty):
    """Only its first process fails, at its second line. Each process adds a line to the log."""

    def __init__(self, log):
        super().__init__("is mute", 99 if log.exists() else 1)
        with log.open("a") as file:
            print("started", file=file)
