"""A synthetic living room."""

import numpy as np

from voicehost.audio.clock import RATE, samples


def from_across_a_room(sound, seat, echo=2.0):
    """With 0.6 s of reverberation, `echo` times as strong as the direct sound, and a little noise."""
    rng, time = np.random.default_rng(seat), np.arange(1, samples(0.6)) / RATE
    tail = rng.normal(size=len(time)) * 10 ** (-3 * time / 0.6) * (time > 0.005)
    response = np.array([1, *(echo * tail / np.linalg.norm(tail))]) / np.hypot(1, echo)
    size = 1 << (len(sound) + len(response)).bit_length()
    far = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)]
    return (far + np.random.default_rng(len(sound)).normal(0, 0.003, len(far))).astype(np.float32)
