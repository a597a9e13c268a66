"""Fits the network that finds where words begin and end.

python -m training.fit_edges CORPUS_FILE SPEECH_FOLDER --minutes 15
"""

import numpy as np
import torch
from torch import nn

from training import network
from voicehost.audio.clock import BLOCK, samples
from voicehost.hearing import edge_model
from voicehost.hearing.edge_model import BANDS, DILATIONS, LOOK_AHEAD, Features

_WIDTH, _BATCH, _FRESH = 128, 16, 6
_LENGTH = samples(7.68)


def example(rooms):
    rng = rooms.rng
    scene = rooms.scene(_LENGTH, buzzer=True)
    said, onset = scene.said, scene.onset
    sound = scene.sound * 10 ** rng.uniform(-2.3, -0.8)
    if rng.random() < 0.1:  # a microphone that was muted, or a file that starts with zeros
        sound[: rng.integers(1 + min([_LENGTH // 2, *(each.start for each in said)]))] = 0
    cut, maker = len(sound) if onset is None else max(BLOCK, (onset - BLOCK) // BLOCK * BLOCK), Features()
    features = np.concatenate([maker.of(part, bool(n)) for n, part in enumerate(np.split(sound, [cut])) if len(part)])
    now = np.arange(1, len(features) + 1) * BLOCK
    then, targets = now - LOOK_AHEAD * BLOCK, np.zeros((len(features), 4), np.float32)
    for word in said:
        edges = [np.exp(-0.5 * ((then - at) / (1.6 * BLOCK)) ** 2) for at in (word.start, word.end)]
        speaking = [(word.start < at) & (at < word.end) for at in (then, now - 2 * BLOCK)]
        targets = np.maximum(targets, np.column_stack([speaking[0], *edges, speaking[1]]))
    # What happens around the buzzer decides a round.
    stakes = 1 + 4 * (np.abs(then - onset) < samples(0.3)) if onset else np.ones(len(then))
    return features, targets.astype(np.float32), stakes.astype(np.float32)


def main():
    options, rooms = network.rooms_from_arguments(__doc__, edge_model.WEIGHTS)
    model = network.Network(BANDS + 2, _WIDTH, 4, DILATIONS, causal=True)
    model["out"].bias.data = torch.tensor([0, -3.0, -3.0, 0])

    def loss(features, targets, stakes):
        each = nn.functional.binary_cross_entropy_with_logits(model(features), targets, reduction="none")
        return (each @ torch.tensor([1, 2, 3, 0.3]) * stakes).mean()

    network.train(model, network.reused(lambda: example(rooms), rooms.rng, _BATCH, _FRESH), loss, options, rate=0.007)


if __name__ == "__main__":
    main()
