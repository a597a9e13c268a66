"""Drops the clips that a synthetic voice garbled, which would teach wrong sounds for letters.

python -m training.sift CORPUS_FOLDER SIFTED_FOLDER WHISPER_FOLDER
"""

import pickle
import sys
from pathlib import Path

import numpy as np

from voicehost.audio.clock import samples
from voicehost.hearing.whisper.model import WhisperModel

_LEAST_LOG_PROBABILITY = -3.5  # of the first word; each further one may take 1 off


def main():
    corpus, sifted, folder = map(Path, sys.argv[1:])
    model = WhisperModel(folder)
    sifted.mkdir(exist_ok=True)
    for file in corpus.glob("*.pickle"):
        clips, kept = pickle.loads(file.read_bytes()), []
        for text, sound in clips:
            encoding = model.encode(np.pad(sound.astype(np.float32), samples(0.06)))
            if max(model.score(encoding, [text, text.lower()])) > _LEAST_LOG_PROBABILITY - text.count(" "):
                kept.append((text, sound))
        (sifted / file.name).write_bytes(pickle.dumps(kept))
        print(f"{file.name}: {len(kept)} of {len(clips)}", flush=True)


if __name__ == "__main__":
    main()
