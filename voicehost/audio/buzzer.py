"""Finds the buzzer in a recording, and takes it out again."""

from functools import cache
from itertools import pairwise

import numpy as np

from voicehost.audio import sounds
from voicehost.audio.clock import RATE, Samples, samples
from voicehost.audio.spectrum import sound_of, spectra

SIGNATURE = samples(0.22)  # how much of the buzzer is compared
GLIMPSE = samples(0.07)  # enough of it to suspect it
EARLY_REFLECTIONS = samples(0.04)  # this much more must have sounded before it can be found
BUZZER_RINGS = samples(1.1)  # the tone, and the room after it

# The likeness to demand, out of 1. Where the buzzer is known to be near, a weaker one will do.
NEARBY = 0.33
ANYWHERE = 0.45

_PARTS = (SIGNATURE * np.linspace(0, 1, 7) ** 1.3).astype(int)  # shorter where the pitch falls faster
_SMEAR = np.ones(samples(0.015)) / samples(0.015)
_WORTH_A_LOOK, _IN_PARTS = 0.22, 0.33  # the likeness of the whole, and the parts' geometric mean

_buzzer = cache(sounds.buzzer)


def find_buzzer(sound: Samples, likeness: float, length: int = SIGNATURE) -> int | None:
    """The sample at which the first buzzer in the sound begins."""
    if len(sound) < length + EARLY_REFLECTIONS:
        return None
    size, starts = 1 << len(sound).bit_length(), len(sound) - length
    pitches = np.fft.fftfreq(size, 1 / RATE)
    # Keeping positive frequencies alone gives envelopes, which a speaker's phase shift does not move.
    band = np.fft.fft(sound.astype(float), size) * (
        (pitches > sounds.BUZZER_BAND[0]) & (pitches < sounds.BUZZER_BAND[1])
    )
    energy = np.cumsum(np.abs(np.fft.ifft(band)) ** 2)

    def matched(first: int, last: int) -> tuple[np.ndarray, np.ndarray]:
        """For each onset, the strength of that part of the buzzer, and its likeness."""
        part = _buzzer()[first:last]
        strength = np.abs(np.fft.ifft(band * np.conj(np.fft.fft(part, size))))[first:][:starts]
        in_window = energy[last:][:starts] - energy[first:][:starts]
        return strength, strength / np.sqrt((in_window + 1e-7) * np.sum(part**2) / 2)

    match, score = matched(0, length)
    found = score > likeness
    if length == SIGNATURE and score.max() > _WORTH_A_LOOK:
        # An echoing room smears the whole below any safe likeness. But no voice follows every part of the sweep.
        parts = [np.convolve(matched(*part)[1] ** 2, _SMEAR, "same") for part in pairwise(_PARTS)]
        found |= (np.log(np.add(parts, 1e-9)).mean(axis=0) > 2 * np.log(_IN_PARTS)) & (score > _WORTH_A_LOOK)
    above = np.flatnonzero(found)
    if not len(above) or above[0] + EARLY_REFLECTIONS > starts:
        return None
    # A reflection may be louder than the direct sound, so take the first strong arrival.
    near = match[above[0] : above[0] + EARLY_REFLECTIONS]
    first = int(np.argmax(near > 0.5 * near.max()))
    return int(above[0]) + first + int(np.argmax(near[first : first + samples(0.004)]))


def without_tone(sound: Samples, ours: bool) -> Samples:
    """A sound that starts with a buzzer, less the frequencies that the buzzer fills."""
    size, hop = 512, 128
    rows = spectra(sound, size, hop)
    pitches = np.fft.rfftfreq(size, 1 / RATE)
    if ours:
        filled = (pitches > sounds.BUZZER_BAND[0]) & (pitches < sounds.BUZZER_BAND[1])
    else:
        # Somebody else's buzzer: remove whatever narrow peaks hold steady through its start.
        steady = np.abs(rows[samples(0.06) // hop : samples(0.2) // hop]).min(axis=0)
        around = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(steady, 12, "reflect"), 25), axis=1)
        filled = np.convolve(steady > 10 * around + 1e-3, np.ones(7), "same") > 0
    rows[:, filled] = 0
    return sound_of(rows, size, hop, len(sound))
