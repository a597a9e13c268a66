"""The host's sound effects."""

import numpy as np

from voicehost.audio.clock import RATE, Samples, samples, silence

# The buzzer stays inside this band, so that a voice can be followed above and below it.
BUZZER_BAND = (1250.0, 2400.0)
# A round's own sounds are soft, brief and above that band, as words are being heard meanwhile.
_SOFT, _TICK = 0.06, 0.025


def buzzer() -> Samples:
    """A rasping downward sweep. A matched filter places a sweep far more exactly than a steady tone."""
    time = np.arange(samples(0.7)) / RATE
    pitch = 1450 + 750 * np.exp(-time / 0.18)
    rasp = 0.7 + 0.3 * np.cos(2 * np.pi * 38 * time)
    fade = np.minimum(1, np.minimum(time / 0.004, time[::-1] / 0.05))
    return np.asarray(0.5 * fade * rasp * np.sin(2 * np.pi * np.cumsum(pitch) / RATE), np.float32)


def start() -> Samples:
    return _notes((784, 1175), step=0.08, ring=0.2)


def tension(length: int) -> Samples:
    """Ticks that quicken and rise. They follow from the time gone by alone, so they tell nothing of what is left."""
    sound = silence(length + samples(_TICK))
    at, beat = samples(0.6), 0
    while at < length:
        urgency = 1 - np.exp(-at / samples(12))
        pitch = (2900 + 900 * urgency) * (1.12 if beat % 2 else 1)
        sound[at : at + samples(_TICK)] = _tick(pitch, 0.6 + 0.4 * urgency)
        at, beat = at + samples(0.8 - 0.55 * urgency), beat + 1
    return sound[:length]


def beat(left: int) -> Samples:
    """A second of a turn's clock. The last three tick twice, and higher."""
    sound = silence(samples(1))
    for at in (0, samples(0.5)) if left <= 3 else (0,):
        sound[at : at + samples(_TICK)] = _tick(3800 if left <= 3 else 2900, 1)
    return sound


def _tick(pitch: float, loudness: float) -> Samples:
    time = np.arange(samples(_TICK)) / RATE
    envelope = np.minimum(1, time / 0.001) * (1 - time / _TICK) ** 3
    return np.asarray(_SOFT * loudness * envelope * np.sin(2 * np.pi * pitch * time), np.float32)


def ding() -> Samples:
    return _notes((3136, 4186), step=0.04, ring=0.08) * np.float32(2 * _SOFT)


def point() -> Samples:
    return _notes((523, 659, 784), step=0.06, ring=0.2)


def fanfare() -> Samples:
    return _notes((523, 659, 784, 1047, 784, 1047), step=0.14, ring=0.6)


def _notes(pitches: tuple[int, ...], step: float, ring: float) -> Samples:
    time = np.arange(samples(ring)) / RATE
    envelope = np.minimum(1, time / 0.005) * (1 - time / ring) ** 2
    sound = silence(samples(step) * (len(pitches) - 1) + len(time))
    for number, pitch in enumerate(pitches):
        sound[number * samples(step) :][: len(time)] += 0.25 * envelope * np.sin(2 * np.pi * pitch * time)
    return sound
