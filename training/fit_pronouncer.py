"""Fits the network that pronounces words which the dictionary lacks.

python -m training.fit_pronouncer --minutes 5
"""

import random
from collections import defaultdict

import numpy as np
import torch
from torch import nn

from benchmarks.clips import part_of
from training import network
from voicehost.hearing.parakeet import pronouncer
from voicehost.hearing.parakeet.pronouncer import LETTERS, PER_LETTER, letter_rows
from voicehost.words.pronouncing import PHONEMES, dictionary

_WIDTH, _DILATIONS, _BATCH = 128, (1, 1, 2, 1, 3, 1), 128


def batches(ways, rng):
    """Of words that are equally long."""
    by_length = defaultdict(list)
    for word in ways:
        by_length[len(word)].append(word)
    groups = list(by_length.values())
    while True:
        words = rng.choices(rng.choices(groups, map(len, groups))[0], k=_BATCH)
        said = [rng.choice(ways[word]) for word in words]
        targets = torch.tensor([PHONEMES.index(each) for each in "".join(said)])
        yield torch.from_numpy(np.stack([*map(letter_rows, words)])), targets, [*map(len, said)]


def main():
    options, ways = network.arguments(__doc__, pronouncer.WEIGHTS), dict(dictionary())
    model = network.Network(len(LETTERS), _WIDTH, PER_LETTER * (len(PHONEMES) + 1), _DILATIONS)
    held_out = {word: ways.pop(word) for word in [word for word in ways if part_of(word) == "test"][::20]}

    def loss(rows, targets, lengths):
        chances = model(rows).reshape(_BATCH, -1, len(PHONEMES) + 1).log_softmax(2).transpose(0, 1)
        frames = [len(chances)] * _BATCH
        return nn.functional.ctc_loss(chances, targets, frames, lengths, blank=len(PHONEMES), zero_infinity=True)

    network.train(model, batches(ways, random.Random(options.seed)), loss, options, rate=0.025)
    right = [not set(pronouncer.guessed(word)).isdisjoint(said) for word, said in held_out.items()]
    print(f"A guess is exactly right for {100 * np.mean(right):.0f}% of {len(right)} words that it has not seen.")


if __name__ == "__main__":
    main()
