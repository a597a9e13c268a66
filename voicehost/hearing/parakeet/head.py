"""A head on Parakeet's layers that hears the sounds of single words in a room. training/fit_head.py fits it."""

from pathlib import Path

import numpy as np
import numpy.typing as npt

from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.hearing.parakeet.encoder import FRAME, HOP
from voicehost.words.pronouncing import PHONEMES

WEIGHTS = Path(__file__).parent / "fits" / "head.npz"
LAYERS = [9, 14, 19, 23]
STEPS = 3  # to each of Parakeet's frames, which are too long for a quick word's sounds
SPACE, END = " ", "."  # between one person's words, and after their last
SYMBOLS = f"{PHONEMES}{SPACE}{END}"  # the blank follows them

_BANDS, _FAINTEST = 16, 1e-5
_TEMPERATURE = 1.5  # it is too sure of voices that it has not heard


def inputs(layers: Rows, log_mels: Rows) -> Rows:
    """A coarse spectrum is there for its timing, and to tell the table's voices from those further off."""
    chosen = layers[LAYERS] - layers[LAYERS].mean(axis=2, keepdims=True)
    chosen /= chosen.std(axis=2, keepdims=True) + 1e-5
    levels = np.log(np.exp(log_mels).reshape(len(log_mels), _BANDS, -1).sum(axis=2) + _FAINTEST) / 2 + 4
    levels = np.pad(levels, ((0, layers.shape[1] * FRAME // HOP - len(levels)), (0, 0)), "edge")
    return np.hstack([*chosen, levels.reshape(layers.shape[1], -1)])


def chances(rows: Rows) -> npt.NDArray[np.float64]:
    """Of SYMBOLS and the blank, at each step."""
    logits = network.run(network.weights_in(WEIGHTS), rows).reshape(STEPS * len(rows), -1)
    return network.softmax(logits / _TEMPERATURE)
