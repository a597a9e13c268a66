"""Runs Parakeet over windows of random scenes, as the listener would cut them, and keeps what the head learns from.

python -m training.encode_scenes CORPUS_FILE SPEECH_FOLDER PARAKEET_FOLDER --out WINDOWS_FOLDER/1.pickle --seed 1
"""

import pickle
import time
from itertools import pairwise

import numpy as np

from training import corpus, network
from training.rooms import Placed, Rooms
from voicehost.audio.buzzer import NEARBY, find_buzzer, without_tone
from voicehost.audio.clock import BLOCK, samples
from voicehost.hearing.finish_line import CLICK, GUARD
from voicehost.hearing.parakeet.window import Model

_SCENE = samples(9)


def windows(rooms):
    """Each is a sound, and what was said in it."""
    rng = rooms.rng
    while True:
        scene = rooms.scene(_SCENE, buzzer=rng.random() < 0.3)
        sound, said = scene.sound, scene.said
        if scene.onset and GUARD < scene.onset < _SCENE - samples(0.4):
            after = sound[scene.onset - GUARD :]
            after[:] = without_tone(after, ours=find_buzzer(after[: samples(0.4)], NEARBY) is not None)
            after[GUARD : GUARD + CLICK] = 0
        for start, end in _spans(said, rng):
            if samples(0.4) < (length := (min(end, _SCENE) - start) // BLOCK * BLOCK) < samples(4.5):
                inside = (each for each in said if each.end > start and each.start < start + length)
                yield sound[start:][:length], [Placed(e.text, e.start - start, e.end - start) for e in inside]


def _spans(said, rng):
    first = 0
    while first < len(said):
        last, length = first, samples(rng.uniform(0.6, 2.6))
        while last + 1 < len(said) and said[last + 1].end - said[first].start < length:
            last += 1
        start = max(0, said[first].start - samples(rng.uniform(0.1, 0.5)))
        yield start, said[last].end + samples(rng.uniform(-0.02, 0.3))
        first = last + 1
    pauses = [(one.end, other.start) for one, other in pairwise(said) if other.start - one.end > samples(1)]
    yield from ((start, min(end, start + samples(1.3))) for start, end in pauses if rng.random() < 0.3)


def main():
    options = network.arguments(__doc__, None, "corpus", "speech", "parakeet")
    rooms, model = Rooms(options.speech, corpus.load(options.corpus), options.seed), Model(options.parakeet)
    until, kept = time.monotonic() + 60 * options.minutes, []
    for sound, said in windows(rooms):
        rows, _ = model.encode(sound)
        kept.append((rows.astype(np.float16), len(sound), [(each.text, each.start, each.end) for each in said]))
        if time.monotonic() > until:
            break
    options.out.write_bytes(pickle.dumps(kept))
    print(f"{len(kept)} windows, {sum(len(said) for *_, said in kept)} utterances")


if __name__ == "__main__":
    main()
