"""Pronounces any word: from the dictionary, or by the network that training/fit_pronouncer.py fits to it."""

from functools import lru_cache
from itertools import groupby, product
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.words.pronouncing import PHONEMES, pronunciations

WEIGHTS = Path(__file__).parent / "fits" / "pronouncer.npz"
LETTERS = f"{ascii_lowercase} "
PER_LETTER = 2  # outputs, as "x" is two sounds

_SHORTEST_PART = 3
_SECOND_GUESSES, _WORTH_A_GUESS = 2, 0.12


@lru_cache(maxsize=20_000)
def ways_to_say(word: str) -> tuple[str, ...]:
    """Nothing for a word without English letters."""
    return tuple(pronunciations(word) or dict.fromkeys(filter(None, [*guessed(word), *_as_a_compound(word)])))


def letter_rows(word: str) -> Rows:
    return np.eye(len(LETTERS), dtype=np.float32)[[LETTERS.index(each) for each in f"{word} " if each in LETTERS]]


def guessed(word: str) -> list[str]:
    """The likeliest way, and the same with each of its most doubtful sounds changed."""
    if len(rows := letter_rows(word)) < 2:
        return []
    chances = network.softmax(network.run(network.weights_in(WEIGHTS), rows).reshape(PER_LETTER * len(rows), -1))
    second, best = np.argsort(chances)[:, -2:].T
    doubts = chances[np.arange(len(best)), second]
    changes = [at for at in np.argsort(-doubts)[:_SECOND_GUESSES] if doubts[at] > _WORTH_A_GUESS]
    paths = [best, *(np.where(np.arange(len(best)) == at, second, best) for at in changes)]
    return ["".join(PHONEMES[each] for each, _ in groupby(path) if each < len(PHONEMES)) for path in paths]


def _as_a_compound(word: str) -> list[str]:
    cuts = sorted(range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1), key=lambda at: abs(2 * at - len(word)))
    ways = (product(pronunciations(word[:at])[:1], pronunciations(word[at:])[:1]) for at in cuts)
    return ["".join(parts) for each in ways for parts in each][:1]
