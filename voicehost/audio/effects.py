"""Sound effects, and the parts that games make theirs from. Each is short, since the game waits for it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicehost.audio import sounds
from voicehost.audio.clock import RATE, Samples, samples

Wave = NDArray[np.float64]


@dataclass(frozen=True)
class Effect:
    name: str
    render: Callable[[], Samples]


POINT, FANFARE = Effect("point", sounds.point), Effect("fanfare", sounds.fanfare)


def _fading(wave: Wave, power: float = 2) -> Wave:
    time = np.arange(len(wave)) / RATE
    return np.asarray(wave * np.minimum(1, time / 0.003) * (1 - time / time[-1]) ** power)


def glide(first: float, last: float, seconds: float, bright: float = 0) -> Wave:
    phase = 2 * np.pi * np.cumsum(np.geomspace(first, last, samples(seconds))) / RATE
    return _fading(np.sin(phase) + bright * (np.sin(2 * phase) / 2 + np.sin(3 * phase) / 3))


def rustle(seconds: float, dull: int, seed: int = 0) -> Wave:
    noise = np.random.default_rng(seed).normal(0, 0.5, samples(seconds))
    return _fading(np.convolve(noise, np.ones(dull) / np.sqrt(dull), "same"), 4)


def clicks(gaps: list[float], dull: int) -> Wave:
    return np.concatenate([rustle(gap, dull, seed) for seed, gap in enumerate(gaps)])


def synthesized(name: str, wave: Callable[[], Wave]) -> Effect:
    def render() -> Samples:
        sound = wave()
        return np.asarray(0.3 * sound / np.abs(sound).max(), np.float32)

    return Effect(name, render)
