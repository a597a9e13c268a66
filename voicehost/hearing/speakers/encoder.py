"""A voice model together with what was fitted on top of it by benchmarks/fit_voices.py."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Protocol

import numpy as np
from threadpoolctl import ThreadpoolController

from voicehost.audio.clock import Samples
from voicehost.errors import UserError
from voicehost.hearing.speakers.campplus import CamPlusPlus
from voicehost.hearing.speakers.resemblyzer import Resemblyzer
from voicehost.hearing.speakers.traits import pitch, timbre
from voicehost.models.checkpoint import read_weights
from voicehost.models.installed import VOICE_WEIGHTS, Model

FITS = Path(__file__).with_name("fits")
ASPECTS = {"network": 1.0, "timbre": 0.4, "pitch": 0.35}  # with their weights in a vector
_BATCH = 16


class Network(Protocol):
    def features(self, sounds: Sequence[Samples]) -> Samples:
        """One row for each sound."""

    def plain(self, sound: Samples) -> Samples:
        """The embedding as the model's maker computes it."""


@dataclass(frozen=True)
class Fit:
    """One centre and projection for each of ASPECTS."""

    centres: Sequence[Samples]
    projections: Sequence[Samples]  # shrink the directions in which words and rooms differ, and voices do not

    @property
    def width(self) -> int:
        return sum(projection.shape[1] for projection in self.projections)

    @property
    def aspects(self) -> list[int]:
        """Where in a vector each aspect but the first begins."""
        return list(accumulate(projection.shape[1] for projection in self.projections[:-1]))

    def vectors(self, aspects: Sequence[Samples]) -> Samples:
        parts = zip(ASPECTS.values(), aspects, self.centres, self.projections, strict=True)
        return unit(np.hstack([share * unit((rows - centre) @ matrix) for share, rows, centre, matrix in parts]))


def aspects_of(sounds: Sequence[Samples], network: Network) -> list[Samples]:
    """For each of ASPECTS, one row for each sound."""
    batches = [network.features(sounds[at : at + _BATCH]) for at in range(0, len(sounds), _BATCH)]
    return [np.concatenate(batches), *(np.stack([trait(sound) for sound in sounds]) for trait in (timbre, pitch))]


class Encoder:
    def __init__(self, kind: str, network: Network, fit: Fit) -> None:
        self.kind, self.network, self.fit = kind, network, fit
        # Prints from another projection cannot be compared with ours, so it is part of their model's name.
        self.name = f"{kind}-{zlib.crc32(fit.projections[0].tobytes()):08x}"
        self._threads = ThreadpoolController()

    def vectors(self, sounds: Sequence[Samples]) -> Samples:
        # More threads gain nothing on matrices this small, and spin on the recogniser's cores afterwards.
        with self._threads.limit(limits=1, user_api="blas"):
            return self.fit.vectors(aspects_of(sounds, self.network))


def load_network(model: Model) -> Network:
    try:
        weights = read_weights(model.folder / VOICE_WEIGHTS[model.kind])
        network = CamPlusPlus(weights) if model.kind == "campplus" else Resemblyzer(weights)
        network.plain(np.ones(800, np.float32))  # another model's weights fail now, rather than in a round
    except (KeyError, ValueError) as error:
        raise UserError(
            f"Could not load the voice model in {model.folder} ({error}). Delete that folder, and it is fetched again."
        ) from error
    return network


def load_encoder(model: Model) -> Encoder:
    with np.load(FITS / f"{model.kind}.npz") as stored:
        centres = [stored[f"{aspect}_centre"] for aspect in ASPECTS]
        projections = [stored[f"{aspect}_projection"].astype(np.float32) for aspect in ASPECTS]
        fit = Fit(centres, projections)
    return Encoder(model.kind, load_network(model), fit)


def unit(rows: Samples) -> Samples:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9), np.float32)
