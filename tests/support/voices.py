"""Synthetic speech for tests: flite's English voices, and espeak-ng's, whose Korean one suits the Vosk model."""

import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from voicehost.audio import files, sounds
from voicehost.audio.clock import samples

VOICES = ("rms", "slt", "awb")


def need(program):
    if sys.platform == "win32" and not shutil.which(program):
        import pytest  # benchmarks use this module too

        pytest.skip(f"Windows has no {program}", allow_module_level=True)


def synthesized(command):
    """What the command writes to the file that "{}" stands for."""
    need(command[0])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run([path if each == "{}" else each for each in command], check=True)
        return files.read(path)


@cache
def spoken(text, voice="rms"):
    """The words alone, from their first sound to their last."""
    if voice == "ko" or voice.startswith("en-"):
        sound = synthesized(["espeak-ng", "-v", voice, "-s", "140", "-w", "{}", text])
    else:
        sound = synthesized(["flite", "-voice", voice, "-t", text, "-o", "{}"])
    power = np.convolve(sound**2, np.ones(160), "same")
    loud = np.flatnonzero(power > power.max() / 1000)
    return sound[loud[0] : loud[-1]] * (0.5 / np.abs(sound).max())


def shouts(words, gap=0.5, voices=VOICES):
    """The words after half a second of quiet, each from the next voice, ending with the last one's last sound."""
    parts = [
        np.pad(spoken(word, voices[n % len(voices)]), (samples(gap if n else 0.5), 0)) for n, word in enumerate(words)
    ]
    return np.concatenate(parts)


def with_buzzer(speech, margin, tone=None):
    """A recording in which the speech ends `margin` seconds before the buzzer, and the buzzer's onset."""
    onset = len(speech) + samples(margin)
    tone = sounds.buzzer() if tone is None else tone
    sound = np.pad(speech, (0, samples(abs(margin) + 1.5)))
    sound[onset : onset + len(tone)] += 0.6 * tone
    return sound + np.random.default_rng(0).normal(0, 3e-4, len(sound)).astype(np.float32), onset
