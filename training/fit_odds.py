"""Fits the odds that a reading is right, on those that training/read_scenes.py kept.

python -m training.fit_odds READINGS_FOLDER --minutes 0.2
"""

import pickle

import numpy as np
import torch
from torch import nn

from training import network
from voicehost.hearing.parakeet import reading

_WIDTH, _BATCH, _BLUR = 16, 512, 0.15


def main():
    options = network.arguments(__doc__, reading.WEIGHTS, "readings")
    scenes = [scene for file in sorted(options.readings.glob("*.pickle")) for scene in pickle.loads(file.read_bytes())]
    learned, held_out = (
        [torch.from_numpy(np.array(each)) for each in zip(*(row for scene in some for row in scene), strict=True)]
        for some in ([scene for number, scene in enumerate(scenes) if number % 6], scenes[::6])
    )
    model = network.Network(learned[0].shape[1], _WIDTH, 4, (1,), dropout=0.1)

    def loss(facts, outcomes, weights):
        logits = model((facts + _BLUR * model.training * torch.randn_like(facts))[:, None])[:, 0]
        return (nn.functional.cross_entropy(logits, outcomes, reduction="none") * weights).sum() / weights.sum()

    network.train(model, network.drawn_from(learned, _BATCH), loss, options, rate=0.01, decay=0.5)
    print(f"Loss {loss(*learned):.3f}, and {loss(*held_out):.3f} on other scenes. There:")
    (facts, outcomes, weights), steps = held_out, (0, 0.1, 0.5, 0.8, 0.9, 0.97)
    chances = model(facts[:, None])[:, 0].softmax(1)[:, reading.RIGHT]
    for low, high in zip(steps, (*steps[1:], 1), strict=True):
        counted = weights * ((low < chances) & (chances <= high))
        right = counted[outcomes == reading.RIGHT].sum() / counted.sum()
        print(f"of {counted.sum():.0f} with a chance from {low} to {high}, {right:.1%} were right")


if __name__ == "__main__":
    main()
