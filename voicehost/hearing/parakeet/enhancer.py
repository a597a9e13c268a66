"""Takes a room's tail and its noise out of the features, with a learned mask. training/fit_enhancer.py fits it."""

from pathlib import Path

import numpy as np

from voicehost.audio.clock import Samples
from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.hearing.parakeet.encoder import BANDS, mel_powers

WEIGHTS = Path(__file__).parent / "fits" / "enhancer.npz"
PAIR = 2 * BANDS  # the network takes two frames at a time
DEPTH = 12.0  # the most that is taken off a power's natural logarithm

_FLOOR = 1e-7  # of the window's loudest moment


def levelled(powers: Rows) -> Rows:
    """Against the window's loudest moment, so that the microphone's gain does not matter."""
    return np.asarray(powers / (powers.sum(axis=1).max() + 1e-20) + _FLOOR, np.float32)


def inputs(powers: Rows) -> Rows:
    """Each pair of frames, beside the window's quiet and loud spectra."""
    levels = np.log(powers) / 3 + 3
    pairs, spectra = levels.reshape(-1, PAIR), np.percentile(levels, [10, 90], axis=0).ravel()
    return np.hstack([pairs - np.tile(spectra[:BANDS], 2), np.tile(spectra, (len(pairs), 1))]).astype(np.float32)


def enhanced(sound: Samples, strength: float = 1, floor: float = 1e-6) -> Rows:
    """Log mel powers. The sound must be a whole number of pairs of frames."""
    powers = levelled(mel_powers(sound))
    cuts = network.run(network.weights_in(WEIGHTS), inputs(powers)).reshape(powers.shape)
    return np.asarray(np.log(powers * np.exp(-strength * DEPTH * (0.5 + 0.5 * np.tanh(cuts / 2))) + floor))
