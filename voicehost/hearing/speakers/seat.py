"""Where a word came from. A room's echoes comb a voice's spectrum in a fine pattern that differs from seat to seat.

Below 1 kHz the pattern outlasts a lean of the head. It does not outlast the evening, so it is never stored.
"""

import numpy as np

from voicehost.audio.clock import RATE, Samples
from voicehost.hearing.speakers.encoder import unit

BANDS = ((100, 800), (800, 2400))  # Hz
_SMOOTHING = np.hanning(81) / 40  # over Hz: wider than the room's pattern, and narrower than a voice's harmonics
_DEEPEST = 2.5  # in the natural logarithm of power
_LOUDNESS = 0.12  # the power by which loud pitches count for more, as noise fills the others
_WIDTH = 400


def seat_of(word: Samples) -> Samples:
    """A unit vector for each band. The word must be at most a second long."""
    levels = np.log(np.abs(np.fft.rfft(word - word.mean(), RATE)) ** 2 + 1e-12)
    smooth = np.convolve(levels, _SMOOTHING, "same")
    pattern = np.clip(levels - smooth, -_DEEPEST, _DEEPEST) * np.exp(_LOUDNESS * (smooth - smooth.max()))
    bands = np.stack([np.interp(np.linspace(*band, _WIDTH), np.arange(len(pattern)), pattern) for band in BANDS])
    return unit(bands - bands.mean(axis=1, keepdims=True))
