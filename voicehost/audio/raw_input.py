"""Raw samples from a pipe: 16 kHz, mono, signed 16-bit little-endian."""

import os
from collections.abc import Iterator
from queue import Queue
from threading import Thread

import numpy as np

from voicehost.audio.clock import Samples

_BYTES, _MOST_READS = 1 << 14, 4096


def raw_sound(descriptor: int) -> Iterator[Samples]:
    """Starts reading at once, so that a recorder loses nothing while a model loads."""
    reads: Queue[bytes] = Queue(_MOST_READS)

    def read() -> None:
        try:
            while data := os.read(descriptor, _BYTES):
                reads.put(data)
        finally:
            reads.put(b"")

    def sounds() -> Iterator[Samples]:
        odd = b""
        for data in iter(reads.get, b""):
            whole = odd + data
            count = len(whole) // 2
            odd = whole[2 * count :]
            yield (np.frombuffer(whole, "<i2", count) / 32768).astype(np.float32)

    Thread(target=read, daemon=True).start()
    return sounds()
