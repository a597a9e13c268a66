"""Recordings as a stream of mono samples on our clock."""

import wave
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
import soxr

from voicehost.audio.clock import RATE, Samples, silence
from voicehost.errors import UserError
from voicehost.libraries import require

_CHUNK_SECONDS = 4


class NoSoundError(UserError):
    pass


def stream(path: Path) -> Iterator[Samples]:
    """The recording in chunks of a few seconds, so that a long one takes no more memory than a short one."""
    require("av")
    from voicehost.audio.decoding import decode  # slow to import, and the microphone needs only `mono`

    count = 0
    for (rate, _), alike in groupby(decode(path), lambda piece: (piece[0], piece[1].shape[1])):
        resampler = soxr.ResampleStream(rate, RATE, 1)
        for frames in _joined((sound for _, sound in alike), rate * _CHUNK_SECONDS):
            count += len(frames)
            yield resampler.resample_chunk(mono(np.nan_to_num(frames, posinf=0, neginf=0)))
        yield resampler.resample_chunk(silence(0), last=True)
    if count == 0:
        raise NoSoundError(f"{path} holds no sound. Record it again.")


def read(path: Path) -> Samples:
    return np.concatenate(list(stream(path)))


def length(path: Path) -> int:
    """In samples. It reads to the end, so it finds any damage."""
    return sum(map(len, stream(path)))


def write(path: Path, sound: Samples) -> None:
    """A WAV file, for its owner alone, as it holds people's voices."""
    path.touch(0o600)
    with path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, len(sound), "NONE", ""))
        wav.writeframes(np.clip(np.round(sound * 32768), -32768, 32767).astype(np.int16).tobytes())


def mono(frames: Samples) -> Samples:
    """The channels' mean or, where they cancel each other or most are dead, the loudest one."""
    mean = frames.mean(axis=1)
    power = np.square(frames).sum(axis=0)
    loudest = frames[:, np.argmax(power)]
    return np.ascontiguousarray(loudest if np.square(mean).sum() < 0.1 * power.max() else mean, np.float32)


def _joined(pieces: Iterable[Samples], least: int) -> Iterator[Samples]:
    held, count = [], 0
    for piece in pieces:
        held.append(piece)
        if (count := count + len(piece)) >= least:
            yield np.concatenate(held)
            held, count = [], 0
    if count:
        yield np.concatenate(held)
