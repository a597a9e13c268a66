"""Recordings as a stream of mono samples on our clock."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicehost.audio.clock import RATE, Samples
from voicehost.errors import UserError

_CHUNK_SECONDS = 4
_UNKNOWN_LENGTH = 0x7FFF0000  # recorders that write to a pipe declare about 2 or 4 GB


def stream(path: Path) -> Iterator[Samples]:
    """The recording in chunks of a few seconds, so that a long one takes no more memory than a short one."""
    cut_short = UserError(f"{path} is cut short or damaged. Copy or export the recording again.")
    with _open(path) as file:
        if _ends_too_soon(file.extra_info):
            raise cut_short
        resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
        count = 0
        try:
            while len(frames := file.read(file.samplerate * _CHUNK_SECONDS, dtype="float32", always_2d=True)):
                count += len(frames)
                yield resampler.resample_chunk(mono(np.nan_to_num(frames, posinf=0, neginf=0)))
        except soundfile.SoundFileError as error:
            raise cut_short from error
        if count == 0:
            raise UserError(f"{path} holds no sound. Record it again.")
        if count < 0.99 * file.frames < _UNKNOWN_LENGTH and (file.format == "FLAC" or _mp3_states_length(path)):
            raise cut_short
        yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def read(path: Path) -> Samples:
    return np.concatenate(list(stream(path)))


def length(path: Path) -> int:
    """In samples. It reads to the end, so it finds any damage."""
    return sum(map(len, stream(path)))


def write(path: Path, sound: Samples) -> None:
    """For its owner alone, as it holds people's voices."""
    path.touch(0o600)
    with path.open("wb") as file:
        soundfile.write(file, np.clip(sound, -1, 1), RATE, "PCM_16", format=path.suffix[1:])


def mono(frames: Samples) -> Samples:
    """The channels' mean or, where they cancel each other or most are dead, the loudest one."""
    mean = frames.mean(axis=1)
    power = np.square(frames).sum(axis=0)
    loudest = frames[:, np.argmax(power)]
    return np.ascontiguousarray(loudest if np.square(mean).sum() < 0.1 * power.max() else mean, np.float32)


def _open(path: Path) -> soundfile.SoundFile:
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise UserError(f"{path} is empty. Record it again.")
        return soundfile.SoundFile(path)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Give the path of a recording.") from error
    except (soundfile.SoundFileError, TypeError) as error:
        raise UserError(f"{path} is not audio that I can read, or is damaged. Use WAV, FLAC, OGG or MP3.") from error


def _ends_too_soon(log: str) -> bool:
    """libsndfile reads a truncated WAV or OGG file without complaint, and notes the fault only in its log."""
    sizes = re.search(r"^\s*(?:data|SSND) : (\d+) \(should be (\d+)\)", log, re.MULTILINE)
    return bool(sizes and int(sizes[2]) < int(sizes[1]) < _UNKNOWN_LENGTH) or "lacks an end-of-stream bit" in log


def _mp3_states_length(path: Path) -> bool:
    """Without this header an MP3's length is only an estimate."""
    with path.open("rb") as file:
        return bool(re.search(rb"\0(Xing|Info)\0\0\0", file.read(1 << 20)))
