"""Fits the odds that a word is the one that scored best, on the pieces that the product cuts from "tune" rounds.

python -m training.calibrate SPEECH_FOLDER [--rounds 70]
"""

import json
import random
from dataclasses import replace

import numpy as np

from benchmarks.options import parse
from benchmarks.scenes import Builder
from benchmarks.talk import stretch
from voicehost.audio.clock import samples
from voicehost.games.last_word.judging import judge
from voicehost.hearing import backends
from voicehost.hearing.whisper.odds import WEIGHTS, chances, evidence
from voicehost.wordplay.referee import Referee

RIGHT, OTHER, NONE = range(3)
_UNLISTED = 0.15  # how often people say a word that the list lacks, for each one that it has


def lessons(quick, both, sound, scene, words):
    """Each piece's scores at either look, with the word that was really said."""
    expectation = Referee(scene.subject, scene.letter).expectation()
    for heard in dict.fromkeys(judge(lambda: [sound], quick, scene.subject, scene.letter).utterances):
        inside = [word for word in words if min(word.end, heard.end) - max(word.start, heard.start) > samples(0.12)]
        said = min(inside, key=lambda word: abs(word.end - heard.end), default=None)
        piece = sound[max(0, heard.start - samples(0.1)) : heard.end + samples(0.1)]
        for alone in quick.hear(piece, expectation, may_split=False):
            if alone.evidence and alone.evidence.phrases:
                plain = alone.settled and alone.weight > -0.3
                second = None if plain else both.look_again(alone, expectation).evidence
                yield {"first": alone.evidence, "second": second}, expectation, said and said.clip.text


def rows(found, look):
    """Leaving the word out of the scores shows how an unlisted one would have fared."""
    for looks, expectation, said in found:
        if (scores := looks[look]) and scores.phrases:
            outcome = NONE if said is None else RIGHT if scores.finalists[0] == said else OTHER
            yield evidence(scores, expectation), outcome, 1
            if said and (rest := {phrase: value for phrase, value in scores.phrases.items() if phrase != said}):
                yield evidence(replace(scores, phrases=rest), expectation), NONE, _UNLISTED


def fitted(facts, outcomes, counts):
    """A softmax regression, lightly held towards zero."""
    weights, wanted = np.zeros((facts.shape[1], 3)), np.eye(3)[outcomes]
    step = np.linalg.inv(facts.T * counts @ facts / 2 + np.eye(facts.shape[1]))
    for _ in range(2000):
        weights += step @ (facts.T * counts @ (wanted - chances(facts, weights)) - weights)
    return weights


def gather(options):
    quick, both = (backends.load(*backends.choose_models(name)) for name in (backends.QUICK, "whisper"))
    builder, found = Builder(options.speech, "tune"), []
    for condition in ("clean", "room", "party"):
        for seed in range(options.rounds // (2 if condition == "clean" else 1)):
            scene = builder.scene(condition, 1000 + seed, "in time")
            found += lessons(quick, both, scene.sound, scene, scene.words)
            if seed % 10 == 0:
                found += lessons(quick, both, stretch(builder, random.Random(f"{condition}{seed}")), scene, [])
    return found


def save(found):
    weights = {look: fitted(*map(np.array, zip(*rows(found, look), strict=True))) for look in ("first", "second")}
    WEIGHTS.write_text(json.dumps({look: each.round(3).tolist() for look, each in weights.items()}) + "\n")


if __name__ == "__main__":
    save(gather(parse(__doc__, rounds=70)))
