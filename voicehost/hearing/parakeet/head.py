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


def inputs(layers: Rows, log_mels: Rows) -> Rows:
    """The loudness is there to tell the table's voices from those further off."""
    chosen = layers[LAYERS] - layers[LAYERS].mean(axis=2, keepdims=True)
    chosen /= chosen.std(axis=2, keepdims=True) + 1e-5
    loudness = np.log(np.exp(log_mels).sum(axis=1)) / 2 + 2
    loudness = np.pad(loudness, (0, layers.shape[1] * FRAME // HOP - len(loudness)), "edge")
    return np.hstack([*chosen, 3 * loudness.reshape(layers.shape[1], -1)])


def chances(rows: Rows) -> npt.NDArray[np.float64]:
    """Of SYMBOLS and the blank, at each step."""
    return network.softmax(network.run(network.weights_in(WEIGHTS), rows).reshape(STEPS * len(rows), -1))
