"""Cuts a window into utterances, where the boundaries that were heard and the expected phrases agree best."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicehost.audio.clock import samples
from voicehost.hearing.parakeet.graphs import NEVER, Graph, best_path
from voicehost.hearing.parakeet.window import Window

_FAINTEST = 0.02  # the chance of a boundary at which it is tried
_SAME_END = samples(0.16)  # how far apart the head and the edge network may place one
_EDGE = 0.4  # the chance that the edge network's end is one, where the head hears none
# In log chances, chosen on the "tune" part of benchmarks/rounds.py:
_A_PHRASE, _OTHER_SPEECH, _A_PHONEME = -4.0, -1.5, -1.0  # other speech pays for each phoneme too
_A_LISTED_PHONEME = 1.0  # or the echo that hides a long word's sounds would have it cut in two


@dataclass
class Cut:
    step: int
    time: int  # when the word before it ended
    end: float  # the chance that it ends an utterance
    space: float  # or that the same person goes straight on
    edge: bool = False  # the edge network found it too


@dataclass(frozen=True)
class Piece:
    after: Cut
    before: Cut


def pieces_of(window: Window, first: Cut, edges: Sequence[int], phrases: Graph, parting: float) -> list[Piece]:
    """From `first` on. The last piece is what is left after the last boundary, which may be half a word or nothing.

    `parting` is the chance that a new utterance begins where somebody goes straight on.
    """
    last = Cut(len(window.phonemes), window.end, 0, 0)
    cuts = [first, *(cut for cut in _cuts(window, edges) if cut.step > first.step + 2), last]
    taken = [*(np.log(min(1, cut.end + parting * cut.space) + 1e-4) for cut in cuts[:-1]), 0]
    passed = [np.log(max(0.02, 1 - cut.end - 0.3 * cut.space)) for cut in cuts]
    best, previous = [0.0] + [NEVER * 10] * (len(cuts) - 1), [0] * len(cuts)
    for at, cut in enumerate(cuts[:-1]):
        chances = window.phonemes[cut.step :]
        lengths = [later.step - cut.step for later in cuts[at + 1 :]]
        for to, (length, listed) in enumerate(
            zip(lengths, phrases.scores_after(chances, lengths, _A_LISTED_PHONEME), strict=True), at + 1
        ):
            phonemes, path = best_path(chances[:length])
            score = path + _A_PHONEME * len(phonemes) + _OTHER_SPEECH * (bool(phonemes) or cuts[to] is not last)
            if cuts[to] is not last:
                score = max(score, listed.max(initial=NEVER) + _A_PHRASE)
            if (score := score + best[at] + taken[to] + sum(passed[at + 1 : to])) > best[to]:
                best[to], previous[to] = score, at
    pieces, to = [], len(cuts) - 1
    while to:
        pieces.append(Piece(cuts[previous[to]], cuts[to]))
        to = previous[to]
    return pieces[::-1]


def _cuts(window: Window, edges: Sequence[int]) -> list[Cut]:
    cuts, boundaries = [], np.pad(window.ends + window.spaces, 2)
    for step in range(len(window.ends)):
        near = boundaries[step : step + 5]
        if near.argmax() == 2 and near.max() > _FAINTEST:
            around = slice(max(0, step - 2), step + 3)
            end, space = (float(each[around].sum()) for each in (window.ends, window.spaces))
            scale = max(1, end + space)
            cuts.append(Cut(step + 1, window.time_of(step), end / scale, space / scale))
    for edge in edges:
        near_it = [cut for cut in cuts if abs(cut.time - edge) < _SAME_END and not cut.edge]
        if cut := max(near_it, key=lambda each: each.end - abs(each.time - edge) / _SAME_END / 2, default=None):
            cut.time, cut.end, cut.edge = edge, cut.end + (1 - cut.end) * _EDGE, True
        else:
            cuts.append(Cut(window.step_at(edge + samples(0.04)), edge, _EDGE, 0, edge=True))
    return sorted(cuts, key=lambda cut: cut.step)
