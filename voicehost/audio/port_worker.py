"""Runs one PortAudio stream, as a program of its own that talks in pickles over its standard streams.

PortAudio can crash when a device is unplugged, block for ever on a frozen sound server, and never sees a
device that came after it started. A process can be killed and replaced, and its callback waits for nobody's
interpreter lock. It imports neither NumPy nor voicehost, so it is small and quick to start.

    it sends the devices       [(index, name, rate, channels, is default, on the default API, API's name), ...]
    it is sent what to try     [(index, rate, channels, frames in a block), ...]
    it sends what opened       (the attempt's place in that list, latency)
    then, for each block       (time, the microphone's bytes or the number of the frame played, whether sound was lost)

An error is sent as its text, and is the last message. A speaker is also sent ("idle", [bytes, ...]) to loop
when it has nothing to play, ("play", [(number, bytes or None for idle), ...]), ("replace", the same) for frames
that it has yet to play, and ("clear", []).
"""

import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any, BinaryIO

_LATENCY = 0.1  # with less, a busy machine makes the stream drop sound
_SLEEP = 1.0  # seconds between two blocks


class _Stream:
    def __init__(self, direction: str, orders: BinaryIO, host: BinaryIO) -> None:
        self._orders, self._host = orders, host
        self._direction = direction
        self._attempts: queue.SimpleQueue[list[tuple[int, int, int, int]]] = queue.SimpleQueue()
        self._reports: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._frames: deque[tuple[int, bytes | None]] = deque()
        self._replaced: dict[int | None, bytes | None] = {}
        self._idle: deque[bytes] = deque()
        self._captured: float | None = None

    def _obey(self) -> None:
        """Ends the process when the host has gone, without the clean-up in which PortAudio can hang."""
        try:
            self._attempts.put(pickle.load(self._orders))
            while True:
                order, frames = pickle.load(self._orders)
                if order == "clear":
                    self._frames.clear()
                    self._replaced.clear()
                elif order == "replace":
                    self._replaced.update(frames)
                else:
                    (self._idle if order == "idle" else self._frames).extend(frames)
        finally:
            os._exit(0)

    def run(self) -> None:
        try:
            import sounddevice

            threading.Thread(target=self._obey, daemon=True).start()
            self._send(self._devices(sounddevice))
            self._stream = self._open(sounddevice)
        except Exception as error:  # OSError without the library, its own PortAudioError for the rest
            self._send(str(error) or type(error).__name__)
            return
        while True:
            self._send(self._reports.get())

    def _send(self, message: object) -> None:
        pickle.dump(message, self._host)
        self._host.flush()

    def _devices(self, library: Any) -> list[tuple[object, ...]]:
        channels, default = f"max_{self._direction}_channels", library.default.device[self._direction]
        return [
            (
                *(each["index"], each["name"], round(each["default_samplerate"]), each[channels]),
                *(each["index"] == default, each["hostapi"] == library.default.hostapi),
                library.query_hostapis(each["hostapi"])["name"],
            )
            for each in library.query_devices()
            if each[channels] > 0
        ]

    def _open(self, library: Any) -> Any:
        is_input = self._direction == "input"
        kind, callback = (library.RawInputStream, self._capture) if is_input else (library.RawOutputStream, self._play)
        failures = []
        for number, (index, rate, channels, size) in enumerate(self._attempts.get()):
            stream = None
            try:
                stream = kind(rate, size, index, channels, "float32", _LATENCY, None, callback, self._finished)
                stream.start()
            except library.PortAudioError as error:
                failures.append(error)
                if stream:
                    stream.close()
                    self._reports = queue.SimpleQueue()
            else:
                self._send((number, stream.latency))
                return stream
        raise failures[0]

    def _capture(self, data: Any, _count: int, _times: object, status: Any) -> None:
        # Under a closed lid the stream and the steady clock may stop together, and only the wall clock shows it.
        earlier, self._captured = self._captured, time.time()
        slept = earlier is not None and self._captured - earlier > _SLEEP
        self._reports.put((time.perf_counter(), bytes(data), status.input_overflow or slept))

    def _play(self, data: Any, _count: int, _times: object, status: Any) -> None:
        number = frame = None
        with suppress(IndexError):
            number, frame = self._frames.popleft()
        frame = self._replaced.pop(number, frame)
        self._idle.rotate()
        data[:] = frame or (self._idle[0] if self._idle else bytes(len(data)))
        self._reports.put((time.perf_counter(), number, status.output_underflow))

    def _finished(self) -> None:
        self._reports.put("it stopped")


def main(direction: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stream = _Stream(direction, os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    # On Windows, a pending read of standard input holds up any driver that inspects it as it loads.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # sound libraries print
    try:
        stream.run()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
