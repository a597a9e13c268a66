"""Fits the head that hears phonemes, on the windows that training/encode_scenes.py made.

python -m training.fit_head WINDOWS_FOLDER --minutes 10
"""

import pickle
import random

import numpy as np
import torch
from torch import nn

from training import network
from voicehost.audio.clock import samples
from voicehost.hearing.parakeet import head
from voicehost.hearing.parakeet.encoder import FRAME
from voicehost.hearing.parakeet.head import END, SPACE, STEPS, SYMBOLS
from voicehost.hearing.parakeet.pronouncer import ways_to_say
from voicehost.words.spelling import words_in

_WIDTH, _DILATIONS, _BATCH = 256, (1, 2, 1), 32
_AXES, _WHITENING, _SPREAD, _DROPPED = 896, 0.7, 0.35, 0.08
_NOISE, _DROPOUT, _DECAY = 0.17, 0.15, 0.1
_STEP = FRAME / STEPS
_SLACK = samples(0.05)  # how far outside a word its sounds may be heard
_END_STEPS = 4  # the last of an utterance's, where END belongs
_BLANK, _END = len(SYMBOLS), SYMBOLS.index(END)


def labelled(length, said, steps):
    """Each whole utterance's steps and symbols, and a mask of the steps in which nobody speaks."""
    spans, quiet = [], np.ones(steps, bool)
    for number, (text, start, end) in enumerate(said):
        first, last = start - _SLACK, end + _SLACK
        if number:
            first = max(first, (said[number - 1][2] + start) / 2)
        if said[number + 1 :]:
            last = min(last, (end + said[number + 1][1]) / 2)
        first, last = max(0, round(first / _STEP)), min(steps, round(last / _STEP))
        quiet[first:last] = False
        symbols = [SYMBOLS.index(each) for each in SPACE.join(ways_to_say(word)[0] for word in words_in(text)) + END]
        if start > -_SLACK and end < length + _SLACK / 2 and last - first >= len(symbols):
            spans.append((first, last, symbols))
    return spans, quiet


def batches(windows, rng):
    """Of windows that are about equally long."""
    while True:
        rng.shuffle(windows)
        windows.sort(key=lambda each: len(each[0]) + rng.random() * 2)
        starts = range(0, len(windows) - _BATCH, _BATCH)
        for start in rng.sample(starts, len(starts)):
            rows, spans, quiet = zip(*windows[start : start + _BATCH], strict=True)
            present = [torch.ones(len(each), 1) for each in rows]
            yield _padded(rows), _padded(present), _padded(quiet), spans


def _padded(tensors):
    return nn.utils.rnn.pad_sequence(list(tensors), batch_first=True)


def principal_axes(rows):
    """The mean, and a projection that partly whitens. The layers repeat each other, and a few directions dominate."""
    mean = rows.mean(0)
    _, spreads, axes = torch.svd_lowrank(rows - mean, _AXES, niter=1)
    scales = spreads**-_WHITENING
    return mean, axes * scales * (_SPREAD * len(rows) ** 0.5 / (spreads * scales).square().mean().sqrt())


def main():
    options, windows = network.arguments(__doc__, head.WEIGHTS, "windows"), []
    for file in sorted(options.windows.glob("*.pickle")):
        for rows, length, said in pickle.loads(file.read_bytes()):
            spans, quiet = labelled(length, said, STEPS * len(rows))
            windows.append((torch.from_numpy(rows), spans, torch.from_numpy(quiet)))
    mean, axes = principal_axes(torch.cat([each[0] for each in random.Random(0).sample(windows, 800)]).float())
    for at in range(0, len(windows), 100):
        rows, *rest = zip(*windows[at : at + 100], strict=True)
        projected = ((torch.cat(rows) - mean) @ axes).split([*map(len, rows)])
        windows[at : at + 100] = zip(projected, *rest, strict=True)
    model = network.Network(_AXES, _WIDTH, STEPS * (_BLANK + 1), _DILATIONS, dropout=_DROPOUT)

    def loss(rows, present, quiet, spans):
        kept = torch.rand(_BATCH, 1, _AXES) > _DROPPED
        noisy = (rows + _NOISE * torch.randn_like(rows)) * kept / (1 - _DROPPED)
        with torch.autocast("cpu", enabled=network.HAS_BFLOAT16):
            logits = model(noisy, present)
        logs = logits.float().reshape(_BATCH, -1, _BLANK + 1).log_softmax(2)
        pieces = [(number, *span) for number, each in enumerate(spans) for span in each]
        lengths = torch.tensor([last - first for _, first, last, _ in pieces])
        steps = torch.arange(int(lengths.max()))[:, None]
        numbers, firsts = torch.tensor([each[:2] for each in pieces]).T
        cut = logs[numbers, (firsts + steps).clamp(max=logs.shape[1] - 1)]
        early = (steps < lengths - _END_STEPS)[:, :, None] & (torch.arange(_BLANK + 1) == _END)
        # PyTorch's CTC gradient holds only for chances that sum to 1, so the barred ones move to a spare symbol.
        cut = torch.cat([cut - 30 * early, cut[:, :, _END, None] - 30 * ~early[:, :, _END, None]], 2)
        symbols = [torch.tensor(each[3]) for each in pieces]
        spoken = nn.functional.ctc_loss(
            cut, _padded(symbols), lengths.tolist(), [*map(len, symbols)], _BLANK, "sum", True
        )
        # Half a word, at a window's edge, must not pass for a whole one.
        unfinished = (present.repeat_interleave(STEPS, 1)[:, :, 0] > 0) & ~quiet
        for number, _, last, _ in pieces:
            unfinished[number, : last + _END_STEPS] = False
        ended = torch.log1p(-0.999 * logs[:, :, _END][unfinished].exp()).sum()
        return (spoken - logs[:, :, _BLANK][quiet].sum() - ended) / sum(map(len, symbols))

    network.train(model, batches(windows, random.Random(options.seed)), loss, options, rate=0.015, decay=_DECAY)
    first = model["in"]
    first.weight.data = first.weight.data @ axes.T
    first.bias.data -= first.weight.data @ mean
    model.save(options.out)


if __name__ == "__main__":
    main()
