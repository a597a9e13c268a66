"""What a sound card and a simulated room have in common."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Protocol

import numpy as np

from voicehost.audio.clock import BLOCK, Samples


@dataclass(frozen=True, eq=False)
class Sound:
    kind: Literal["speech", "effect", "start", "timer", "rest", "buzzer"]
    samples: Samples
    text: str = ""


@dataclass(frozen=True)
class Frame:
    """20 ms of a sound."""

    sound: Sound
    reference: Samples
    first: bool
    last: bool


@dataclass(frozen=True)
class Block:
    """20 ms from the microphone, and what was handed to the speaker meanwhile. The speaker sounds it later."""

    microphone: Samples
    played: Frame | None
    hole: bool = False  # some of the microphone's sound was lost here
    missing: tuple[str, ...] = ()  # "microphone" and "speaker", while they are gone


class Player(Protocol):
    def add(self, sound: Sound) -> None: ...

    def mix(self, sound: Samples) -> None:
        """Into the timer's sound, at once. What would outlast the timer is not played."""

    def clear(self) -> None: ...


class Playlist:
    """Sounds waiting to be played."""

    def __init__(self) -> None:
        self._frames: deque[Frame] = deque()

    def add(self, sound: Sound) -> None:
        self._frames.extend(frames_of(sound))

    def mix(self, sound: Samples) -> None:
        for place, frame in enumerate(mixed(self._frames, sound)):
            self._frames[place] = frame

    def clear(self) -> None:
        self._frames.clear()

    def next(self) -> Frame | None:
        return self._frames.popleft() if self._frames else None


class Device(Protocol):
    @property
    def playlist(self) -> Player: ...

    @property
    def latency(self) -> int:
        """A first guess at the time from playing a frame to hearing it."""

    @property
    def level(self) -> float:
        """The microphone's level right now, in dBFS."""

    def read(self) -> Block:
        """Waits for the next block. None is dropped, however late it is asked for."""


def frames_of(sound: Sound) -> list[Frame]:
    count = max(1, -(-len(sound.samples) // BLOCK))
    return [Frame(sound, row, n == 0, n == count - 1) for n, row in enumerate(rows_of(sound.samples, count, BLOCK))]


def mixed(frames: Iterable[Frame], sound: Samples) -> list[Frame]:
    """The first of the frames, with the sound added to those of a timer."""
    rows = rows_of(sound, -(-len(sound) // BLOCK), BLOCK)
    return [
        replace(frame, reference=frame.reference + row) if frame.sound.kind == "timer" else frame
        for row, frame in zip(rows, frames, strict=False)
    ]


def rows_of(sound: Samples, count: int, size: int) -> Samples:
    sound = sound[: count * size]
    return np.pad(sound, (0, count * size - len(sound))).reshape(count, size)
