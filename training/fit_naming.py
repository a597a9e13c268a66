"""Fits the odds of who spoke, on the tables that training/sample_voices.py made.

python -m training.fit_naming TABLES_FILE MODEL_FOLDER --minutes 1
"""

import pickle
import random
from dataclasses import replace

import numpy as np
import torch
from torch import nn

from training import network
from voicehost.hearing.speakers.encoder import load_encoder
from voicehost.hearing.speakers.naming import evidence, weights_for
from voicehost.hearing.speakers.voices import SURE
from voicehost.models.installed import model_in

_WIDTH, _MOST, _BATCH, _TRIALS = 24, 5, 512, 40_000
_GUESTS = 0.12  # of the words
_CHAIRS_SWAPPED, _RETURNING = 0.015, 0.2  # of the tables


def trial(table, aspects, rng):
    """The evidence about one word, a mask of the players, and who spoke, where _MOST means a guest."""
    people = rng.sample(table, len(table))
    guest = rng.random() < _GUESTS
    count = rng.choice([1, 2, 2, 3, 3, 4, 4, 4, 4 + (not guest)])
    speaker = count if guest else rng.randrange(count)
    word = rng.choice(people[speaker][1])
    returning, learned, prints = rng.random() < _RETURNING, rng.choice([0, 0, 0, 2, 6]), []
    for enrolled, played in people[:count]:
        examples = rng.sample(enrolled, rng.choice([3, 4, 6, 6, 6]))
        if returning and rng.random() < 0.8:
            examples = [replace(each, seat=None) for each in examples]
        later = rng.sample([each for each in played if each is not word], rng.randint(0, learned))
        prints.append(later if later and rng.random() < 0.1 else examples + later)
    if rng.random() < _CHAIRS_SWAPPED:
        word = replace(word, seat=rng.choice(people[speaker - 1][1]).seat)
    facts = np.pad(evidence(word, prints, aspects), ((0, _MOST - count), (0, 0)))
    return facts, np.arange(_MOST) < count, _MOST if guest else speaker


def main():
    options = network.arguments(__doc__, None, "tables", "model")
    encoder, tables = load_encoder(model_in(options.model)), pickle.loads(options.tables.read_bytes())
    options.out, rng = options.out or weights_for(encoder.kind), random.Random(options.seed)

    def trials(some, count):
        made = (trial(rng.choice(some), encoder.fit.aspects, rng) for _ in range(count))
        return [torch.from_numpy(np.array(each)) for each in zip(*made, strict=True)]

    learned, held_out = trials([t for n, t in enumerate(tables) if n % 8], _TRIALS), trials(tables[::8], _TRIALS // 8)
    model = network.Network(learned[0].shape[2], _WIDTH, 1, (1,), dropout=0.05)

    def logits(facts, seated):
        each = model(facts.flatten(0, 1)[:, None]).reshape(seated.shape)
        return nn.functional.pad(each.masked_fill(~seated, -50), (0, 1))

    def loss(facts, seated, speaker):
        return nn.functional.cross_entropy(logits(facts, seated), speaker)

    network.train(model, network.drawn_from(learned, _BATCH), loss, options, rate=0.01, decay=0.2)
    chance, named = logits(*held_out[:2]).softmax(1)[:, :-1].max(1)
    sure, guest = chance > SURE, held_out[2] == _MOST
    right, wrong = (
        float((sure & each)[~guest].float().mean()) for each in (named == held_out[2], named != held_out[2])
    )
    print(
        f"Other tables: {right:.1%} named rightly, {wrong:.1%} wrongly, and {sure[guest].float().mean():.1%} of guests"
    )


if __name__ == "__main__":
    main()
