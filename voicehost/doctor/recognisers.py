"""Loads each installed recogniser in turn, times it, and lets it hear the user's three words."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicehost.audio.clock import Samples, samples
from voicehost.doctor.finding import Finding
from voicehost.doctor.software import DOWNLOAD
from voicehost.errors import UserError
from voicehost.hearing import backends
from voicehost.hearing.ears import Ears
from voicehost.hearing.recognizer import Expectation, Recognizer, Utterance
from voicehost.models import install
from voicehost.models.installed import NO_GRAMMAR, Model, installed

WORDS = ("penguin", "potato", "piano")
_OTHERS = "panda parrot pelican pigeon puffin python pumpkin pepper peanut pasta pizza piccolo pencil pillow pirate"
_ROUND = Expectation((*WORDS, *_OTHERS.split()), shouted=True)
_SLOW_SECONDS = 1.0  # for a word: any slower, and a lively round leaves the host behind
_LIGHTER = {
    "parakeet": f", or run `voicehost models use {backends.QUICK}`.",
    "whisper": ", or run `voicehost models use vosk`.",
}


@dataclass(frozen=True)
class Recording:
    quiet: Samples
    speech: Samples


def recognisers(chosen: str | None, said: Recording | None, synthetic: Samples | None) -> Iterator[Finding]:
    """Speed is taken on the user's words, or else on `synthetic` ones."""
    models = [model for model in installed() if model.kind in backends.KINDS]
    if not any(model.english for model in models):
        yield Finding("problem", "Models", "no English recogniser is installed", DOWNLOAD)
    for model in models:
        try:
            with_help = backends.choose_models(model.name) if model.kind == backends.BEST else [install.ready(model)]
            recognizer = backends.load(*with_help)
        except UserError as error:
            yield Finding("problem", "Models", f"{model.name} does not load", str(error))
            continue
        if not model.takes_a_grammar:
            yield Finding("warning", "Models", f"{model.name} has a static graph", f"It {NO_GRAMMAR}")
        if not model.english:
            yield Finding("ok", "Models", f"{model.name} loads, but is not English, so it plays only when named")
            continue
        yield Finding("ok", "Models", f"{model.name} loads")
        yield from _trial(model, recognizer, _hears_every_word(model, chosen), said, synthetic)
        del recognizer  # before the next is loaded


def _trial(
    model: Model, recognizer: Recognizer, leads: bool, said: Recording | None, synthetic: Samples | None
) -> Iterator[Finding]:
    if said is None and synthetic is None:
        yield Finding("skipped", "Speed", f"there is no speech to time {model.name} on")
        return
    quiet = np.random.default_rng(0).normal(0, 1e-3, samples(1)).astype(np.float32)
    recording = said or Recording(quiet, np.concatenate([quiet, synthetic, quiet]))
    durations = []
    for _ in range(2):  # the first includes warming up
        began = time.perf_counter()
        heard = _hear(recognizer, recording)
        durations.append((time.perf_counter() - began) / max(len(WORDS), len(heard)))
    fact = f"{model.name} takes {min(durations):.2f} s a word"
    if leads and (recognizer.too_slow or min(durations) > _SLOW_SECONDS):
        cure = "Verdicts stay fair, but come late. Close other programs, plug the laptop in"
        yield Finding("warning", "Speed", fact, cure + _LIGHTER.get(model.kind, "."))
    else:
        yield Finding("ok", "Speed", fact)
    if said:
        yield _words(model, heard, leads)


def _words(model: Model, heard: list[Utterance], leads: bool) -> Finding:
    right = [word for word in WORDS if any(each.phrase == word for each in heard)]
    if len(right) == len(WORDS):
        return Finding("ok", "Words", f"{model.name} heard all three")
    instead = ", ".join(f'"{each.phrase or each.heard}"' for each in heard) or "nothing"
    return Finding(
        "problem" if leads and not right else "warning",
        "Words",
        f"{model.name} heard {len(right)} of the three ({instead})",
        "Try again closer to the microphone, with a pause between words. If another recogniser did better, "
        "choose it with `voicehost models use NAME`.",
    )


def _hear(recognizer: Recognizer, recording: Recording) -> list[Utterance]:
    ears = Ears(recognizer)
    ears.expect(_ROUND)
    ears.measure_noise(recording.quiet)
    return [*ears.feed(recording.speech), *ears.flush()]


def _hears_every_word(model: Model, chosen: str | None) -> bool:
    """Whether a game would play with it. Nothing is fetched to find that out."""
    names = [each.name for each in installed()]
    if chosen in names or (chosen in (None, *backends.KINDS) and backends.is_installed(chosen)):
        return backends.choose_model(chosen).folder == model.folder
    return False
