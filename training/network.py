"""The twin of voicehost/hearing/network.py that can learn, and the loop that every fit shares."""

import argparse
import time
from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import nn

from training import corpus
from training.rooms import Rooms

HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


class Network(nn.ModuleDict):
    def __init__(self, inputs, width, outputs, dilations, causal=False, dropout=0):
        super().__init__(
            {
                "in": nn.Linear(inputs, width),
                "mix": nn.ModuleList(nn.Linear(3 * width, width) for _ in dilations),
                "back": nn.ModuleList(nn.Linear(width, width) for _ in dilations),
                "out": nn.Linear(width, outputs),
            }
        )
        self.dilations, self.causal, self.dropout = dilations, causal, dropout

    def forward(self, rows, present=1):
        """`present` is 0 for the rows that only pad a batch."""
        x, length = self["in"](rows), rows.shape[1]
        for mix, back, dilation in zip(self["mix"], self["back"], self.dilations, strict=True):
            margins = (2 * dilation, 0) if self.causal else (dilation, dilation)
            padded = nn.functional.pad(self._normalised(x) * present, (0, 0, *margins))
            taps = torch.cat([padded[:, tap * dilation : tap * dilation + length] for tap in range(3)], dim=2)
            x = x + back(mix(taps).relu())
        return self["out"](self._normalised(x))

    def _normalised(self, x):
        return nn.functional.dropout(nn.functional.rms_norm(x, x.shape[-1:], eps=1e-5), self.dropout, self.training)

    def save(self, path, **more):
        weights = {name: each.half().numpy() for name, each in self.state_dict().items()}
        np.savez_compressed(path, **weights, dilations=self.dilations, **more)

    def load(self, path):
        with np.load(path) as stored:
            self.load_state_dict({name: torch.from_numpy(stored[name]) for name in self.state_dict()})


def arguments(description, out, *paths):
    parser = argparse.ArgumentParser(description=description)
    for name in paths:
        parser.add_argument(name, type=Path)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--start", type=Path, help="go on from the weights of an earlier run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=out)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    return options


def rooms_from_arguments(description, out):
    options = arguments(description, out, "corpus", "speech")
    return options, Rooms(options.speech, corpus.load(options.corpus), options.seed)


def reused(example, rng, size, fresh):
    """Batches in which each example is seen a few times, as making a scene costs as much as learning from it."""
    recent = deque((example() for _ in range(100)), maxlen=3000)
    while True:
        recent.extend(example() for _ in range(fresh))
        chosen = [recent[n] for n in rng.integers(len(recent), size=size)]
        yield [torch.from_numpy(np.stack(each)) for each in zip(*chosen, strict=True)]


def drawn_from(columns, size):
    """Random batches of the same rows of each tensor."""
    while True:
        rows = torch.randint(len(columns[0]), (size,))
        yield [each[rows] for each in columns]


def train(model, batches, loss, options, rate, decay=0.02):
    """For `options.minutes`, with a rate that falls to nothing by then."""
    if options.start:
        model.load(options.start)
    hidden = [each for name, each in model.named_parameters() if each.ndim == 2 and name.startswith(("mix", "back"))]
    others = [each for each in model.parameters() if all(each is not other for other in hidden)]
    momenta, adam = (
        [torch.zeros_like(each) for each in hidden],
        torch.optim.AdamW(others, weight_decay=decay, fused=True),
    )
    began, losses, reported = time.monotonic(), deque(maxlen=200), 0
    for step, batch in enumerate(batches, start=1):
        if (done := (time.monotonic() - began) / (60 * options.minutes)) >= 1:
            break
        (each := loss(*batch)).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        now = rate * min(step / 30, 1 - done)
        for weight, momentum in zip(hidden, momenta, strict=True):
            weight.data.mul_(1 - now * decay).sub_(_orthogonal(momentum.lerp_(weight.grad, 0.08)), alpha=now)
        adam.param_groups[0]["lr"] = now / 4
        adam.step()
        model.zero_grad()
        losses.append(each.item())
        if int(20 * done) > reported:
            reported += 1
            print(f"step {step}, {100 * done:.0f}%, loss {np.mean(losses):.4f}", flush=True)
    model.eval().save(options.out)


def _orthogonal(matrix):
    """Muon's step (Keller Jordan, 2024). PyTorch's own always works in bfloat16, which most processors do slowly."""
    matrix = (matrix / (matrix.norm() + 1e-12)).to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
