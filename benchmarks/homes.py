"""Measured homes, each with the response from several seats to one microphone."""

import random
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.clips import clips_in
from voicehost.audio.clock import RATE, Samples, resample, samples

# By the start of a response's name. The rest are trained on. In these, the echo is louder than the direct sound.
_ROOMS = {
    "test": ("college_house_living_room", "old_home_hallway_far"),
    "tune": ("13th_century_venetian_home", "college_house_bedroom"),
}
_UNUSED = ("old_home",)  # the rest of a house that is tested in
_SEATS = 5
_SPEED_OF_SOUND = 343


@cache
def homes_in(folder: Path, part: str) -> list[list[Samples]]:
    """For each room, the responses that were measured in it."""
    responses = {clip.path.stem: clip.sound()[: samples(1.2)] for clip in clips_in(folder, "rooms_home")}
    if part == "train":
        others = (*_ROOMS["test"], *_ROOMS["tune"], *_UNUSED)
        return [[response] for name, response in responses.items() if not name.startswith(others)]
    rooms = ([response for name, response in responses.items() if name.startswith(room)] for room in _ROOMS[part])
    return list(filter(None, rooms))


def seats_in(room: list[Samples], rng: random.Random) -> list[Samples]:
    """Where fewer places were measured than there are seats, the others are those in a slightly larger room."""
    seats = [resample(room[n % len(room)], RATE, RATE * (1 + 0.03 * (n // len(room)))) for n in range(_SEATS)]
    return [seat / np.linalg.norm(seat) for seat in rng.sample(seats, _SEATS)]


def moved(seat: Samples, metres: float, rng: np.random.Generator) -> Samples:
    """The response once the speaker has leaned that far: in a diffuse field, a share sinc(kd) of the echo stays."""
    direct = np.argmax(np.abs(seat) > np.abs(seat).max() / 2) + samples(0.003)
    other = seat * np.where(np.arange(len(seat)) < direct, 0, rng.choice([-1, 1], len(seat)))
    echo = np.fft.rfft(seat * (np.arange(len(seat)) >= direct))
    other = np.fft.rfft(other)
    other *= np.sqrt(_smoothed(np.abs(echo) ** 2) / (_smoothed(np.abs(other) ** 2) + 1e-12))
    kept = np.sinc(2 * np.fft.rfftfreq(len(seat), 1 / RATE) * metres / _SPEED_OF_SOUND)
    return seat + np.fft.irfft((kept - 1) * echo + np.sqrt(1 - kept**2) * other, len(seat))


def _smoothed(powers: np.ndarray) -> np.ndarray:
    return np.convolve(powers, np.hanning(len(powers) // 40), "same")
