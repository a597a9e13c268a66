"""Fits the mask that takes a room's tail and its noise out of Parakeet's features.

python -m training.fit_enhancer CORPUS_FILE SPEECH_FOLDER --minutes 20
"""

import numpy as np
import torch

from training import network
from voicehost.audio.clock import samples
from voicehost.hearing.parakeet import enhancer
from voicehost.hearing.parakeet.encoder import mel_powers
from voicehost.hearing.parakeet.enhancer import DEPTH, PAIR, inputs, levelled

_WIDTH, _DILATIONS = 192, (1, 2, 4, 8, 1, 3, 9, 1)
_WINDOW, _WINDOWS = samples(2.4), 3  # in a scene
_COMPRESSION = 0.18  # of powers, so that faint consonants count
_INAUDIBLE = 2e-6
_SPEECH_LOST = 2.0  # costs this much more than noise left in


def examples(rooms):
    while True:
        scene = rooms.scene(_WINDOW * _WINDOWS)
        heard, dry = (np.split(mel_powers(each), _WINDOWS) for each in (scene.sound, scene.dry))
        for number, (mixed, wanted) in enumerate(zip(heard, dry, strict=True)):
            if wanted.sum() > 0.02 * mixed.sum() or number == 0:
                powers, wanted = levelled(mixed), wanted / mixed.sum(axis=1).max()
                yield inputs(powers), powers.reshape(-1, PAIR), wanted.reshape(-1, PAIR)


def main():
    options, rooms = network.rooms_from_arguments(__doc__, enhancer.WEIGHTS)
    model = network.Network(2 * PAIR, _WIDTH, PAIR, _DILATIONS)
    model["out"].bias.data.fill_(-1.5)

    def loss(rows, powers, wanted):
        left = powers * torch.exp(-DEPTH * model(rows).sigmoid())
        errors = (left + _INAUDIBLE) ** _COMPRESSION - (torch.minimum(wanted, powers) + _INAUDIBLE) ** _COMPRESSION
        return 1000 * (errors.square() * torch.where(errors < 0, _SPEECH_LOST, 1)).mean()

    network.train(model, network.reused(examples(rooms).__next__, rooms.rng, 24, 10), loss, options, rate=0.012)


if __name__ == "__main__":
    main()
