"""The small convolutional networks that are trained here, in numpy. training/network.py has their twin."""

import os
from functools import cache
from pathlib import Path

import numpy as np
import numpy.typing as npt

Rows = npt.NDArray[np.float32]  # one for each frame


def threads() -> int:
    """How many a recogniser should use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(4, int(os.environ.get("OMP_NUM_THREADS") or cores or 1))


@cache
def weights_in(path: Path) -> dict[str, Rows]:
    with np.load(path) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays.files}


def run(weights: dict[str, Rows], rows: Rows) -> Rows:
    """Residual layers, each of which mixes a frame with one before it and one after it."""

    def linear(name: str, x: Rows) -> Rows:
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    x = linear("in", rows)
    for number, dilation in enumerate(weights["dilations"].astype(int)):
        padded = np.pad(_normalised(x), ((dilation, dilation), (0, 0)))
        taps = np.hstack([padded[tap * dilation :][: len(x)] for tap in range(3)])
        x = x + linear(f"back.{number}", np.maximum(linear(f"mix.{number}", taps), 0))
    return linear("out", _normalised(x))


def softmax(logits: Rows) -> npt.NDArray[np.float64]:
    odds = np.exp(logits.astype(float) - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _normalised(x: Rows) -> Rows:
    return np.asarray(x / np.sqrt(np.mean(x * x, axis=1, keepdims=True) + 1e-5))
