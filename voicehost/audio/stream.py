"""The host's end of one PortAudio stream, which runs in a process of its own (see port_worker.py)."""

import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from voicehost.audio.choice import NOUN, Direction, NoDeviceError, Port, with_whole_names
from voicehost.audio.clock import BLOCK, RATE, Samples
from voicehost.errors import UserError
from voicehost.system import by_system

Chooser = Callable[[list[Port]], Sequence[Port]]

_OPENING_SECONDS = 12
_FLAG = {"input": "--mic", "output": "--speaker"}
_PORTAUDIO_CURE = by_system(
    linux="Install it: on Debian, `sudo apt install libportaudio2`.",
    macos="Restart the Mac, or install voicehost again.",
    windows="Restart Windows, or install voicehost again.",
)


class Format(NamedTuple):
    port: Port
    rate: int
    channels: int

    @property
    def size(self) -> int:
        """Frames in a block."""
        return round(self.rate * BLOCK / RATE)

    def encode(self, mono: Samples) -> bytes:
        return mono.repeat(self.channels).tobytes()


class Report(NamedTuple):
    time: float  # by time.perf_counter, which all processes share
    content: Any  # a microphone's bytes, or the number of the frame that a speaker took
    lost_sound: bool


class Stream:
    """Opens in the background, on the first port that will out of those that `choose` returns."""

    format: Format
    latency: float

    def __init__(self, direction: Direction, choose: Chooser) -> None:
        self.found: list[Port] | None = None
        self.latest: Report | None = None
        self._direction = direction
        self._failure: UserError | None = None
        self._deadline = time.monotonic() + _OPENING_SECONDS
        self._settled = threading.Event()
        self._reports: queue.SimpleQueue[Report | None] = queue.SimpleQueue()
        self._orders: queue.SimpleQueue[object] = queue.SimpleQueue()
        command = [sys.executable, "-P", str(Path(__file__).with_name("port_worker.py")), direction]
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        except OSError as error:
            raise NoDeviceError(f"Sound did not start ({error.strerror}). Close some programs.") from error
        threading.Thread(target=self._listen, args=(choose,), daemon=True).start()
        threading.Thread(target=self._talk, daemon=True).start()

    @property
    def opening(self) -> bool:
        return not self._settled.is_set() and time.monotonic() < self._deadline

    def wait_until_open(self) -> None:
        """Returns once sound flows. Otherwise it closes, and raises UserError."""
        self._settled.wait(max(0, self._deadline - time.monotonic()))
        if self.latest is None:
            failure = self._failure or NoDeviceError(
                f"The {NOUN[self._direction]} does not answer. Plug it in again, restart the computer's sound, "
                f"or choose another with {_FLAG[self._direction]}."
            )
            self.close()
            raise failure

    def next(self, patience: float) -> Report | None:
        """None means that the stream has ended or stalled."""
        try:
            return self._reports.get(timeout=patience)
        except queue.Empty:
            return None

    def send(self, order: object) -> None:
        self._orders.put(order)

    def close(self) -> None:
        self._process.kill()
        self._orders.put(None)

    def _listen(self, choose: Chooser) -> None:
        try:
            self._open(choose)
            while not isinstance(message := self._receive(), str):
                self.latest = Report(*message)
                self._reports.put(self.latest)
                self._settled.set()
        except UserError as error:
            self._failure = error
        finally:
            self._reports.put(None)
            self._settled.set()
            self.close()
            self._process.wait()
            assert self._process.stdout
            self._process.stdout.close()

    def _open(self, choose: Chooser) -> None:
        if isinstance(found := self._receive(), str):
            raise NoDeviceError(
                f"There is no microphone or speaker, because PortAudio did not start ({found}). "
                f"{_PORTAUDIO_CURE} `voicehost demo` and `voicehost play --text` work without it."
            )
        self.found = with_whole_names([Port(*each) for each in found])
        # Sound servers claim dozens of channels; some hardware takes only its own number, or only one rate.
        formats = [
            Format(port, rate, channels)
            for port in choose(self.found)
            for channels in dict.fromkeys((min(2, port.channels), port.channels, 1, 2))
            for rate in dict.fromkeys((port.rate, 48_000, 44_100, RATE))
        ]
        if not formats:
            raise NoDeviceError(f"The {NOUN[self._direction]} is not there.")
        self.send([(each.port.index, each.rate, each.channels, each.size) for each in formats])
        if isinstance(opened := self._receive(), str):
            raise NoDeviceError(
                f'"{formats[0].port.name}" did not open ({opened}). Close other programs that use it, '
                f"or choose another with {_FLAG[self._direction]}."
            )
        self.format, self.latency = formats[opened[0]], opened[1]

    def _receive(self) -> Any:
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            return "it crashed"

    def _talk(self) -> None:
        """On a thread, because writing to a frozen process blocks."""
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while (order := self._orders.get()) is not None:
                pickle.dump(order, pipe)
                pipe.flush()


def ports(direction: Direction) -> list[Port]:
    """The devices that are there now."""
    with closing(Stream(direction, lambda _: ())) as stream:
        try:
            stream.wait_until_open()
        except NoDeviceError:
            if stream.found is None:
                raise
        return stream.found or []
