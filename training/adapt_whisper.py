"""Adapts Whisper to a word or two in a loud room, heard in a window no longer than they are.

python -m training.adapt_whisper CHECKPOINT_FOLDER CORPUS_FILE SPEECH_FOLDER OUT.npz --minutes 10
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from training import corpus
from training.rooms import Rooms
from training.whisper import Whisper
from voicehost.audio.clock import samples
from voicehost.hearing.whisper.model import features, window_for
from voicehost.words.spelling import capitalised

_BATCH_SECONDS = 10
_START = ("startoftranscript", "en", "transcribe", "notimestamps")


class Labels:
    def __init__(self, folder):
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._start = [self._tokenizer.token_to_id(f"<|{name}|>") for name in _START]
        self._end = self._tokenizer.token_to_id("<|endoftext|>")

    def tokens(self, texts):
        """Each text in the case that Whisper has the fewest tokens for, as it knows that spelling best."""
        tokens = []
        for number, text in enumerate(texts, start=1):
            mark = "." if number == len(texts) else ","
            spellings = (capitalised(text), text.lower()) if text.count(" ") < 3 else (text,)
            tokens += min(
                (self._tokenizer.encode(f" {s}{mark}", add_special_tokens=False).ids for s in spellings), key=len
            )
        return tokens or self._tokenizer.encode(" ...", add_special_tokens=False).ids

    def batch(self, labels):
        rows = [[*self._start, *self.tokens(texts), self._end] for texts in labels]
        tokens = torch.full((len(rows), -(-max(map(len, rows)) // 2) * 2), self._end)
        wanted = torch.zeros(tokens.shape, dtype=torch.bool)
        for number, row in enumerate(rows):
            tokens[number, : len(row)] = torch.tensor(row)
            wanted[number, len(self._start) : len(row)] = True
        return tokens, wanted


def cuts(rooms):
    """Pieces as imperfect as the product's, with the neighbours' edges in them, each with its texts."""
    rng = rooms.rng
    while True:
        scene = rooms.scene(samples(8))
        sound, said = scene.sound, scene.said
        for number, first in enumerate(said):
            before = said[number - 1].end if number else 0
            if first.start - before > samples(1.1) and rng.random() < 0.25:
                yield sound[before + samples(0.3) : first.start - samples(0.1)][: samples(rng.uniform(0.4, 1))], []
            joined = number + 1 < len(said) and said[number + 1].start < first.end + samples(0.2) and rng.random() < 0.2
            inside, later = said[number : number + 1 + joined], said[number + 1 + joined :]
            lead, tail = rng.uniform(0.03, 0.3), rng.uniform(-0.03, 0.3)
            start = max(first.start - samples(lead), min(before, first.start) - samples(0.04), 0)
            end = inside[-1].end + samples(tail)
            if later:
                end = min(end, max(later[0].start, inside[-1].end) + samples(0.04))
            if end < len(sound) and samples(0.2) < end - start < samples(3.2):
                yield sound[start:end], [each.text for each in inside]


def batches(pieces, labels):
    waiting = defaultdict(list)
    for sound, texts in pieces:
        window = window_for(len(sound))
        waiting[window].append((features(sound, 80, window)[0], texts))
        if len(waiting[window]) * window >= samples(_BATCH_SECONDS):
            sounds, texts = zip(*waiting.pop(window), strict=True)
            yield torch.from_numpy(np.stack(sounds)), *labels.batch(texts)


def train(model, stream, minutes, rate):
    groups = [[each for name, each in model.changes.items() if name.endswith(end)] for end in ("down", "up")]
    optimiser = torch.optim.AdamW(
        [{"params": each} for each in groups], betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    began, seen, losses = time.monotonic(), 0, []
    for step, (sounds, tokens, wanted) in enumerate(stream, start=1):
        done = (time.monotonic() - began) / (60 * minutes)
        if done >= 1:
            return
        for group in optimiser.param_groups:
            group["lr"] = rate * min(step / 25, 1, 1.4 * (1 - done))
        each = -model.log_probabilities(model.encode(sounds), tokens, wanted).sum(dim=1)
        # A word that the noise has drowned, or that the voice garbled, would teach only guessing.
        (8 * torch.log1p(each / 8)).mean().backward()
        torch.nn.utils.clip_grad_norm_(list(model.changes.values()), 1)
        optimiser.step()
        optimiser.zero_grad()
        seen, losses = seen + len(sounds), [*losses[-49:], each.mean().item()]
        if step % 100 == 0:
            print(f"step {step}, {seen} pieces, {100 * done:.0f}%, loss {np.mean(losses):.2f}", flush=True)


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("checkpoint", "corpus", "speech", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--rate", type=float, default=4e-4)
    parser.add_argument("--start", type=Path, help="go on from the OUT.whole.npz of an earlier run")
    parser.add_argument("--keep", type=float, nargs=2, default=(0.7, 0.6), metavar=("ENCODER", "DECODER"))
    return parser.parse_args()


def main():
    options = arguments()
    torch.manual_seed(0)
    shares = {"synthetic": 0.7, "synthetic revoiced": 0.3}
    rooms = Rooms(options.speech, corpus.load(options.corpus), int(bool(options.start)), shares)
    model = Whisper(options.checkpoint)
    if options.start:
        model.load(options.start)
    train(model, batches(cuts(rooms), Labels(options.checkpoint)), options.minutes, options.rate)
    model.save(options.out.with_suffix(".whole.npz"))
    # The whole change fits synthetic voices too well. Real ones are heard best with only a share of it.
    model.save(options.out, *options.keep)


if __name__ == "__main__":
    main()
