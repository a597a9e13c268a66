"""Finds the words in recorded sentences by forced alignment, with PocketSphinx: `pip install pocketsphinx`.

It is none of the recognisers that are measured, so the cuts favour none of them.
"""

import json
import re
import zlib
from functools import cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from voicehost.audio import files
from voicehost.audio.clock import RATE

CACHE = user_cache_path("voicehost-benchmarks")
_FRAME = RATE // 100

Span = tuple[str, int, int]  # a word, its first sample and its last


def aligned(sentences: dict[Path, str]) -> dict[Path, list[Span]]:
    """The words of each recording, or none where its text does not fit. Kept on disk, as a set takes minutes."""
    names = " ".join(f"{path.name} {path.stat().st_size} {text}" for path, text in sentences.items())
    stored = CACHE / f"words-{zlib.crc32(names.encode()):08x}.json"
    if not stored.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        stored.write_text(json.dumps([_words(path, text) for path, text in sentences.items()]))
    return dict(zip(sentences, json.loads(stored.read_text()), strict=True))


def _words(path: Path, text: str) -> list[Span]:
    decoder, sound = _decoder(), files.read(path)
    if not all(map(decoder.lookup_word, text.split())):
        return []
    decoder.set_align_text(text)
    decoder.start_utt()
    decoder.process_raw((sound * (16000 / np.abs(sound).max())).astype("<i2").tobytes(), full_utt=True)
    decoder.end_utt()
    spans = [
        (re.sub(r"\(\d\)", "", each.word), each.start_frame * _FRAME, (each.end_frame + 1) * _FRAME)
        for each in decoder.seg() or []
        if each.word[0] not in "<[("
    ]
    return spans if [word for word, *_ in spans] == text.split() else []


@cache
def _decoder():
    from pocketsphinx import Decoder

    return Decoder(lm=None, bestpath=False, beam=1e-80, wbeam=1e-60, pbeam=1e-80, loglevel="FATAL")
