"""A linear model of the path from speaker to microphone, whose prediction is subtracted.

WebRTC's canceller mutes whatever it cannot subtract. That tells reliably whether somebody is talking over
the announcer, but leaves too little of their words to recognise, and its linear stage is not exposed. This
is a partitioned frequency-domain Kalman filter: it slows its learning by itself while somebody talks.
"""

import numpy as np
import numpy.typing as npt

from voicehost.audio.clock import BLOCK, Samples

_PARTITIONS = 40  # blocks of delay and reverberation
_CHANGE = 2e-3  # how much of the path may change in one block
_FIRST_DOUBT = 0.3
_SHAPE = (_PARTITIONS, BLOCK + 1)
_RADIANS = np.linspace(0, np.pi, _PARTITIONS * BLOCK // 2 + 1)
_FASTEST_SLIP = 200e-6 * BLOCK  # two clocks that differ by 200 parts in a million


class EchoPath:
    def __init__(self) -> None:
        self._previous = np.zeros(BLOCK, np.float32)
        self._played = np.zeros(_SHAPE, np.complex64)  # spectra, newest first
        self._response = np.zeros(len(_RADIANS), np.complex128)  # the spectrum of the whole path
        self._doubt = np.full(_SHAPE, _FIRST_DOUBT)
        self._unexplained = np.zeros(BLOCK + 1)
        self._slip = 0.0  # samples that the echo comes sooner with each block, as the two clocks drift
        self._slipped = 0.0

    def subtract(self, microphone: Samples, played: Samples, heard: bool = True, learn: bool = True) -> Samples:
        """Without `heard`, the microphone missed this block, and its silence says nothing of the path."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        self._slipped += self._slip
        if not (heard and self._played.any()):
            return microphone
        self._response *= np.exp(1j * self._slipped * _RADIANS)
        self._slipped = 0
        path = np.fft.rfft(np.fft.irfft(self._response).reshape(_PARTITIONS, BLOCK), 2 * BLOCK)
        rest = np.asarray(microphone - np.fft.irfft((path * self._played).sum(axis=0))[BLOCK:], np.float32)
        if not learn:
            return rest
        self._learn(rest)
        # A little doubt everywhere lets the echo be found again if its delay jumps.
        strength = np.abs(path) ** 2
        self._doubt += _CHANGE * (strength + strength.mean() + 1e-4 - self._doubt)
        return rest

    def forget(self) -> None:
        """The path has changed at a stroke, and learning it afresh is quicker than unlearning the old one."""
        self._response[:] = 0
        self._doubt[:] = _FIRST_DOUBT

    def _learn(self, rest: Samples) -> None:
        error = np.fft.rfft(np.pad(rest, (BLOCK, 0)))
        power = np.abs(self._played) ** 2
        self._unexplained += 0.5 * (np.abs(error) ** 2 - self._unexplained)
        gain = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._unexplained + 1e-6)
        self._doubt *= 1 - 0.5 * gain * power
        change = np.fft.rfft(np.fft.irfft(gain * np.conj(self._played) * error)[:, :BLOCK].ravel())
        self._response += change
        slope = _RADIANS * self._response
        turn = (np.conj(slope) * change).imag.sum() / ((np.abs(slope) ** 2).sum() + 1e-6)
        self._slip = float(np.clip(self._slip + 0.1 * turn, -_FASTEST_SLIP, _FASTEST_SLIP))


def likeness(heard: Samples, played: Samples) -> float:
    """From 0 to 1, how much of `heard` is a copy of some stretch of the longer `played`, with no path known.

    Both are flattened in pitch first. Otherwise any two voices match now and then, by their strongest harmonics.
    """
    size = 1 << len(played).bit_length()
    flat_heard, flat_played = (_flattened(each, size) for each in (heard, played))
    starts = len(played) - len(heard)
    match = np.fft.irfft(flat_played * np.conj(flat_heard))[:starts]
    energy = np.cumsum(np.fft.irfft(flat_played)[: len(played)] ** 2)
    in_window = energy[len(heard) :] - energy[:starts]
    scale = (in_window + 0.05 * in_window.max() + 1e-12) * (np.sum(np.fft.irfft(flat_heard) ** 2) + 1e-12)
    return float(np.max(np.abs(match) / np.sqrt(scale)))


def _flattened(sound: Samples, size: int) -> npt.NDArray[np.complex128]:
    spectrum = np.fft.rfft(sound.astype(float), size)
    width = size // 512  # about 30 Hz
    level = np.convolve(np.abs(spectrum), np.ones(width) / width, "same")
    return np.asarray(spectrum / (level + 0.03 * level.max() + 1e-12), np.complex128)
