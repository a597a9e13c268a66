"""CTC's forward pass over many spellings at once, in phonemes or in Parakeet's own tokens."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

Chances = npt.NDArray[np.float64]  # a row for each step and a column for each symbol, with the blank last
Logs = npt.NDArray[np.float64]

NEVER = -200.0  # the log chance of a text that cannot be spelled, or fitted into the time


@dataclass(frozen=True)
class Graph:
    """Arcs between nodes, each with a symbol. Every text leads from node 0 to one or more ends."""

    arcs: npt.NDArray[np.intp]  # sources, targets and symbols
    ends: npt.NDArray[np.intp]  # nodes, and the text that ends at each
    texts: int

    @classmethod
    def of(cls, arcs: list[tuple[int, int, int]], ends: list[tuple[int, int]], texts: int) -> "Graph":
        return cls(np.array(arcs, np.intp).reshape(-1, 3).T.copy(), np.array(ends, np.intp).reshape(-1, 2).T, texts)

    def scores(self, chances: Chances, bonus: float = 0) -> Logs:
        """The log chance of each text, over all the steps, with a bonus for each of its symbols."""
        return self.scores_after(chances, [len(chances)], bonus)[0]

    def scores_after(self, chances: Chances, steps: Sequence[int], bonus: float = 0) -> list[Logs]:
        """The same for each of these numbers of steps. A doubled symbol needs no blank between."""
        (sources, targets, symbols), (ends, texts) = self.arcs, self.ends
        reached = np.zeros(max(targets.max(initial=0), ends.max(initial=0)) + 1)
        reached[0], along, found = 1, np.zeros(len(sources)), {}
        for step in range(max(steps) + 1):
            if step:
                row = chances[step - 1]
                along = (along + reached[sources] * np.exp(bonus)) * row[symbols]
                reached = reached * row[-1] + np.bincount(targets, along, len(reached))
            if step in steps:
                found[step] = np.log(np.bincount(texts, reached[ends], self.texts) + np.exp(NEVER))
        return [found[step] for step in steps]


def tree(spellings: Sequence[Iterable[str]], alphabet: str) -> Graph:
    """Of each text's spellings, which share the nodes of their common beginnings."""
    nodes: dict[tuple[int, str], int] = {}
    ends = []
    for text, ways in enumerate(spellings):
        for way in ways:
            node = 0
            for symbol in way:
                node = nodes.setdefault((node, symbol), len(nodes) + 1)
            ends += [(node, text)] * bool(way)
    arcs = [(source, target, alphabet.index(symbol)) for (source, symbol), target in nodes.items()]
    return Graph.of(arcs, ends, len(spellings))


def lattice(texts: Sequence[str], pieces: Mapping[str, int], longest: int) -> Graph:
    """Every way to put each text together from the pieces."""
    arcs, ends, first = [], [], 0
    for number, text in enumerate(texts):
        for start in range(len(text)):
            for stop in range(start + 1, min(len(text), start + longest) + 1):
                if (piece := pieces.get(text[start:stop])) is not None:
                    arcs.append((start and first + start, first + stop, piece))
        ends += [(first + len(text), number)] * bool(text)
        first += len(text)
    return Graph.of(arcs, ends, len(texts))


def best_path(chances: Chances) -> tuple[list[int], float]:
    """The likeliest symbol at each step, without blanks and repeats, and that path's log chance."""
    path = chances.argmax(axis=1)
    kept = (path != chances.shape[1] - 1) & (np.diff(path, prepend=-1) != 0)
    return path[kept].tolist(), float(np.log(chances.max(axis=1)).sum())
