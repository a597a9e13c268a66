"""Parakeet on ONNX Runtime, and the features that it takes."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from voicehost.audio.clock import Samples
from voicehost.audio.spectrum import mel_filters
from voicehost.hearing.network import Rows, threads
from voicehost.models.installed import PARAKEET_GRAPH, PARAKEET_TOKENS

HOP, BANDS = 160, 80
FRAME = 8 * HOP  # of the encoder's output

_FFT, _WINDOW, _EMPHASIS = 512, 400, 0.97


def mel_powers(sound: Samples) -> Rows:
    """One row for each HOP, as the model's maker computes them."""
    emphasised = np.append(sound[:1], sound[1:] - _EMPHASIS * sound[:-1])
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(emphasised, _FFT // 2), _FFT)[::HOP][: len(sound) // HOP]
    spectra = np.fft.rfft(frames * _window())
    return np.asarray((spectra.real**2 + spectra.imag**2) @ mel_filters(BANDS, _FFT).T, np.float32)


@cache
def _window() -> Samples:
    return np.pad(np.hanning(_WINDOW), (_FFT - _WINDOW) // 2).astype(np.float32)


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads(), 4
        options.enable_mem_pattern = False  # it would keep a plan for every length of window
        options.add_session_config_entry("session.force_spinning_stop", "1")  # or a quiet room would cost a core
        self._session = onnxruntime.InferenceSession(folder / PARAKEET_GRAPH, options, ["CPUExecutionProvider"])
        self.tokens: list[str] = json.loads((folder / PARAKEET_TOKENS).read_bytes())["tokens"]

    def encode(self, log_mels: Rows) -> tuple[Rows, Rows]:
        """For each FRAME of up to ten seconds: the logits of `tokens` and then the blank, and every layer's output."""
        features = (log_mels - log_mels.mean(axis=0)) / (log_mels.std(axis=0, ddof=1) + 1e-5)
        logits, layers = self._session.run(None, {"features": features.astype(np.float32)})
        return logits, layers
