"""Weighs a word's voice and seat against each player's, and against this table's. training/fit_naming.py fits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

from voicehost.audio.clock import Samples
from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.hearing.speakers.encoder import FITS, unit
from voicehost.hearing.speakers.seat import BANDS

# Against the guests of training, who said one word in eight: how often a real one speaks, and a player without a print.
_GUEST_ODDS, _STRANGER_ODDS = 0.45, 7.5
_SEAT_MEMORY = 12  # words, so that a print soon follows its player to another chair


@dataclass(frozen=True)
class Sample:
    """One word."""

    voice: Samples
    seat: Samples | None = None  # none from another evening
    clarity: float = 0
    seconds: float = 0


def weights_for(kind: str) -> Path:
    return FITS / f"{kind}-naming.npz"


def chances(kind: str, facts: Rows, strangers: int) -> npt.NDArray[np.float64]:
    """That each player spoke. `strangers` more are at the table without a print."""
    logits = [network.run(network.weights_in(weights_for(kind)), row[None])[0, 0] for row in facts]
    nobody = np.log(_GUEST_ODDS + _STRANGER_ODDS * strangers / len(facts))
    return network.softmax(np.array([*logits, nobody], np.float32))[:-1]


def evidence(word: Sample, prints: Sequence[Sequence[Sample]], aspects: Sequence[int]) -> Rows:
    """A row for each player. `aspects` are the places at which a voice's vector divides."""
    voices = [np.stack([each.voice for each in examples]) for examples in prints]
    centres = np.stack([each.mean(axis=0) for each in voices])
    # The microphone, the room and the mood are common to the table, and say nothing about who spoke.
    table = centres.mean(axis=0) * (len(prints) > 1)
    parts = zip(np.split(centres, aspects, axis=1), np.split(word.voice, aspects), strict=True)
    seats = [[each.seat for each in examples if each.seat is not None][-_SEAT_MEMORY:] for examples in prints]
    likenesses = np.column_stack(
        [
            *(unit(theirs) @ unit(ours) for theirs, ours in parts),
            unit(centres - table) @ unit(word.voice - table),
            np.array([np.sort(unit(each) @ word.voice)[-2:].mean() for each in voices]),
            2 * np.array([_seat_likeness(word.seat, each) for each in seats]),
        ]
    )
    # A player whose examples agree closely should be matched closely too.
    own = np.array(
        [[_agreement(unit(v)), 2 * _agreement(np.array(s)), 1 / len(v)] for v, s in zip(voices, seats, strict=True)]
    )
    seated = np.array([[bool(each), 1 / max(1, len(each))] for each in seats])
    pooled = 2 * _agreement(np.array([np.mean(each, axis=0) for each in seats if each]))
    shared = [word.clarity / 2, word.seconds, 1 / len(prints), pooled, seated[:, 0].mean(), own[:, 1].mean()]
    rivals = [np.delete(likenesses, n, axis=0) if len(prints) > 1 else 0 * likenesses for n in range(len(prints))]
    best, usual = (np.array([summary(each, axis=0) for each in rivals]) for summary in (np.max, np.mean))
    columns = [3 * likenesses - 1, 4 * (likenesses - best), 3 * (likenesses - usual), 2 * own - 1, seated]
    return np.hstack([*columns, np.tile(shared, (len(prints), 1))]).astype(np.float32)


def _seat_likeness(seat: Samples | None, others: list[Samples]) -> Samples:
    """In each band."""
    if seat is None or not others:
        return np.zeros(len(BANDS), np.float32)
    return np.asarray(np.sum(np.mean(others, axis=0) * seat, axis=1))


def _agreement(rows: Samples) -> float:
    """The mean likeness of two different rows."""
    if len(rows) < 2:
        return 0
    pairs = np.square(rows.sum(axis=0)).sum(axis=-1) - np.square(rows).sum(axis=(0, -1))
    return float(np.mean(pairs) / (len(rows) * (len(rows) - 1)))
