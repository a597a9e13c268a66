"""Takes a room's tail and its noise out of the features. training/fit_enhancer.py fits the mask."""

from pathlib import Path

import numpy as np

from voicehost.audio.clock import Samples
from voicehost.audio.spectrum import sound_of, spectra
from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.hearing.parakeet.encoder import BANDS, mel_powers

WEIGHTS = Path(__file__).parent / "fits" / "enhancer.npz"
PAIR = 2 * BANDS  # the network takes two frames at a time
DEPTH = 12.0  # the most that is taken off a power's natural logarithm

_FLOOR = 1e-7  # of the window's loudest moment
_MASK_SHARE = 0.25  # the whole mask distorts words more than Parakeet can bear
_FFT, _HOP, _DELAY = 512, 128, 6  # the tail begins 48 ms after its sound
_DECAY = 0.33  # of power in that time, for 0.6 s of reverberation


def levelled(powers: Rows) -> Rows:
    """Against the window's loudest moment, so that the microphone's gain does not matter."""
    return np.asarray(powers / (powers.sum(axis=1).max() + 1e-20) + _FLOOR, np.float32)


def inputs(powers: Rows) -> Rows:
    """Each pair of frames, beside the window's quiet and loud spectra."""
    levels = np.log(powers) / 3 + 3
    pairs, spectra = levels.reshape(-1, PAIR), np.percentile(levels, [10, 90], axis=0).ravel()
    return np.hstack([pairs - np.tile(spectra[:BANDS], 2), np.tile(spectra, (len(pairs), 1))]).astype(np.float32)


def enhanced(sound: Samples) -> tuple[Rows, Rows]:
    """Log mel powers: gently cleaned for Parakeet, and with the whole mask. It takes whole pairs of frames."""
    powers = levelled(mel_powers(sound))
    logits = network.run(network.weights_in(WEIGHTS), inputs(powers)).reshape(powers.shape)
    cuts = DEPTH * (0.5 + 0.5 * np.tanh(logits / 2))
    gentle = levelled(mel_powers(_without_tail(sound))) * np.exp(-_MASK_SHARE * cuts)
    return np.log(gentle + _FLOOR), np.asarray(np.log(powers) - cuts, np.float32)


def _without_tail(sound: Samples) -> Samples:
    """Spectral subtraction, with the power of a moment ago, decayed as in a living room, taken for the tail."""
    rows = spectra(sound, _FFT, _HOP)
    powers = np.abs(rows) ** 2
    tails = np.zeros_like(powers)
    for at in range(_DELAY, len(rows)):
        tails[at] = 0.7 * tails[at - 1] + 0.3 * _DECAY * powers[at - _DELAY]
    return sound_of(rows * np.maximum(0.2, 1 - 0.7 * np.sqrt(tails / (powers + 1e-20))), _FFT, _HOP, len(sound))
