"""A real speaker: plays sounds on its own clock, and tells what it was playing at each of the microphone's blocks."""

from collections import deque
from itertools import islice
from time import perf_counter

import numpy as np

from voicehost.audio.clock import BLOCK, RATE, Samples, resample, seconds
from voicehost.audio.connection import Connection
from voicehost.audio.device import Frame, Sound, frames_of, mixed, rows_of
from voicehost.audio.pace import Pace
from voicehost.audio.stream import Stream

# A TV falls asleep in silence and swallows the start of the next sound, so there is always some hiss, in dBFS.
# The first is a few steps of 16-bit sound, which nobody hears. The second is for a TV that goes by loudness.
FAINT_HISS, WAKING_HISS = -86.0, -54.0

_HISS_FRAMES = 100
_IN_TRANSIT = 6  # frames that the speaker may take before an order reaches it
# How far the two clocks may part, in seconds, before a frame is skipped or held back: in a silence, and anywhere.
_ADRIFT, _FAR_ADRIFT = 0.03, 0.12


class Speaker:
    def __init__(self, connection: Connection, hiss: float = FAINT_HISS) -> None:
        self.connection = connection
        self._hiss = hiss
        self._unplayed: deque[tuple[int, Frame]] = deque()
        self._numbered = 0
        self._cleared = 0  # frames with lower numbers are not wanted, though the speaker may have taken some
        self._taken: tuple[float, Frame | None] | None = None
        self._stream: Stream | None = None
        self._follow_connection()

    def add(self, sound: Sound) -> None:
        frames = list(enumerate(frames_of(sound), self._numbered))
        self._numbered += len(frames)
        self._unplayed.extend(frames)
        self._send(frames)

    def mix(self, sound: Samples) -> None:
        # The speaker is ahead of us by as long as hearing has taken.
        ahead = max(0, round((perf_counter() - self._pace.time) / seconds(BLOCK))) + _IN_TRANSIT if self._stream else 0
        changed = mixed((frame for _, frame in islice(self._unplayed, ahead, None)), sound)
        numbered = [(self._unplayed[place][0], frame) for place, frame in enumerate(changed, ahead)]
        for place, each in enumerate(numbered, ahead):
            self._unplayed[place] = each
        self._send([each for each in numbered if each[1].sound.kind == "timer"], "replace")

    def clear(self) -> None:
        self._cleared = self._numbered
        if self._stream:
            self._stream.send(("clear", []))

    def played_at(self, time: float) -> Frame | None:
        """One frame for each of the microphone's blocks, which ended at `time`."""
        while taken := self._taken or self._take():
            ahead, frame = taken[0] - time, taken[1]
            limit = _FAR_ADRIFT if frame and frame.reference.any() else _ADRIFT
            if ahead > limit:
                self._taken = taken
                return None
            self._taken = None
            if ahead > -limit or (frame and (frame.first or frame.last)):
                return frame
        # Without a speaker, sounds pass at the same pace, so that captions and timers go on.
        self._forget_before(self._cleared)
        return self._unplayed.popleft()[1] if self._unplayed else None

    def _take(self) -> tuple[float, Frame | None] | None:
        report = self.connection.next()
        self._follow_connection()
        if report is None:
            return None
        self._pace.add(report.time)
        if report.content is None:
            return self._pace.time, None
        self._forget_before(report.content)
        return self._pace.time, self._unplayed.popleft()[1]

    def _forget_before(self, number: int) -> None:
        while self._unplayed and self._unplayed[0][0] < number:
            self._unplayed.popleft()

    def _follow_connection(self) -> None:
        if self.connection.stream is self._stream:
            return
        self._stream = self.connection.stream
        if self._stream:
            form = self._stream.format
            self._pace = Pace(seconds(BLOCK))
            hiss = np.random.default_rng(0).normal(0, 10 ** (self._hiss / 20), (_HISS_FRAMES, form.size))
            self._stream.send(("idle", [form.encode(row) for row in hiss.astype(np.float32)]))
            self._forget_before(self._cleared)
            self._send(list(self._unplayed))

    def _send(self, frames: list[tuple[int, Frame]], order: str = "play") -> None:
        if not (self._stream and frames):
            return
        form = self._stream.format
        sound = np.concatenate([frame.reference for _, frame in frames])
        rows = rows_of(resample(sound, RATE, form.size / seconds(BLOCK)), len(frames), form.size)
        encoded = [
            (number, form.encode(row) if frame.reference.any() else None)
            for (number, frame), row in zip(frames, rows, strict=True)
        ]
        self._stream.send((order, encoded))
