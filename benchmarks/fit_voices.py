"""Fits the projection on top of a voice model, on the "tune" speakers. Stored voiceprints suit only their own.

python -m benchmarks.fit_voices SPEECH_FOLDER MODEL_FOLDER
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.clips import clips_in, trimmed
from benchmarks.voice_cache import remembering
from benchmarks.voice_scenes import CONDITIONS, Scenery, level, seat, seeded, word_of
from voicehost.audio.clock import RATE, Samples, resample, samples
from voicehost.hearing.speakers.encoder import ASPECTS, FITS, Fit, Network, aspects_of, load_network
from voicehost.models.installed import model_in

# CAM++ was trained to ignore words and rooms, and needs far less help than Resemblyzer's inner layers.
SHRINKAGE = {"resemblyzer": (0.5, 0.1, 0.3), "campplus": (0.8, 0.1, 0.3)}  # for each of ASPECTS
SPEEDS = {"resemblyzer": (0.88, 1, 1.13), "campplus": (1,)}  # a voice at another speed is another speaker
DIMENSIONS = (320, 60, 24)


def lessons(folder: Path, network: Network, speeds: tuple[float, ...]) -> tuple[list[tuple[str, float]], list[Samples]]:
    """Features of words and of word-sized cuts of talk, each from a new seat, with whose voice they are."""
    rng, scenery = seeded("lessons"), Scenery(folder)
    words = [(clip.speaker, word_of(clip)) for clip in clips_in(folder, "speakers_commands", "tune")]
    for clip in clips_in(folder, "chatter"):
        sound = clip.sound()
        starts = range(0, len(sound) - samples(0.75), samples(0.5))
        cuts = [sound[at : at + samples(rng.uniform(0.3, 0.7))] for at in starts]
        words += [(clip.speaker, trimmed(cut, 25)) for cut in cuts if level(cut) > 0.7 * level(sound)][:14]
    voices, sounds = [], []
    for (speaker, word), speed, condition in product(words, speeds, CONDITIONS):
        voices.append((speaker, speed))
        place = coloured(seat(rng), rng)
        sounds.append(scenery.heard(resample(word, RATE * speed), condition, place, rng))
    return voices, aspects_of(sounds, network)


def coloured(response: Samples, rng: np.random.Generator) -> Samples:
    """Real rooms lift some bands and damp others."""
    padded = np.pad(response, (64, 0))
    octaves = np.log2(np.fft.rfftfreq(len(padded), 1 / RATE) / 125 + 1e-3)
    gains = 10 ** (np.interp(octaves, range(7), rng.normal(0, 3, 7)) / 20)
    return np.fft.irfft(np.fft.rfft(padded) * gains, len(padded)).astype(np.float32)


def projected(voices: list[tuple[str, float]], aspects: list[Samples], kind: str) -> Fit:
    projections = [projection(voices, *each) for each in zip(aspects, SHRINKAGE[kind], DIMENSIONS, strict=True)]
    return Fit([rows.mean(axis=0) for rows in aspects], projections)


def projection(voices: list[tuple[str, float]], features: Samples, shrinkage: float, dimensions: int) -> Samples:
    """Whitens the spread within each voice, then keeps the directions in which the most spread is left."""
    _, index = np.unique([str(voice) for voice in voices], return_inverse=True)
    features = features.astype(float)
    within = features - np.array([features[index == n].mean(axis=0) for n in range(index.max() + 1)])[index]
    scale = within.std(axis=0) + 0.2 * within.std()
    scatter = np.cov((within / scale).T)
    scatter = (1 - shrinkage) * scatter + shrinkage * np.eye(len(scatter)) * scatter.diagonal().mean()
    values, vectors = np.linalg.eigh(scatter)
    whitening = vectors / np.sqrt(values) / scale[:, None]
    kept = np.linalg.eigh(np.cov((features @ whitening).T))[1][:, ::-1][:, :dimensions]
    matrix = whitening @ kept
    return matrix / np.abs(matrix).max()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the network's outputs here between runs")
    options = parser.parse_args()
    model = model_in(options.model) or parser.error(f"{options.model} holds no model")
    cache = options.cache and options.cache / model.kind
    with threadpool_limits(1), remembering(load_network(model), cache) as network:
        fit = projected(*lessons(options.speech, network, SPEEDS[model.kind]), model.kind)
    arrays = {}
    for aspect, centre, matrix in zip(ASPECTS, fit.centres, fit.projections, strict=True):
        arrays |= {f"{aspect}_centre": centre, f"{aspect}_projection": matrix.astype(np.float16)}
    np.savez_compressed(FITS / f"{model.kind}.npz", **arrays)


if __name__ == "__main__":
    main()
