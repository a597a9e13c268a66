"""Checks of what is installed: the announcer's voices, the models and the data folder."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from voicehost import paths
from voicehost.awake import kept_awake, sleep_cure
from voicehost.doctor.finding import Finding
from voicehost.errors import UserError
from voicehost.hearing.speakers.encoder import load_encoder
from voicehost.models.installed import VOICE_WEIGHTS, installed
from voicehost.speaking.announcer import Announcer, system_voice_cure
from voicehost.speaking.engines import PiperVoice, Voice, system_voice
from voicehost.speaking.voices import GET_NATURAL, natural_folder

DOWNLOAD = "Run `voicehost models download`, or with no network, `voicehost models import FOLDER`."
_LOW_MEGABYTES = 100
_SLOW_LINE_SECONDS = 1.0  # the game stands still while a line is rendered


def announcers() -> Iterator[Finding]:
    cure = f"{system_voice_cure()} {GET_NATURAL} Until then, follow the captions."
    yield _voice("the system's voice", system_voice, cure)
    if folder := natural_folder():
        cure = f"Delete {folder}, then run `voicehost models download piper`."
        yield _voice("the natural voice", partial(PiperVoice, folder), cure)


def voice_model() -> Finding:
    models = installed()
    model = next((each for kind in VOICE_WEIGHTS for each in models if each.kind == kind), None)
    if model is None:
        return Finding("warning", "Models", "none tells voices apart, so the host will ask who spoke", DOWNLOAD)
    try:
        load_encoder(model)
    except UserError as error:
        return Finding("warning", "Models", f"{model.name} does not load", str(error))
    return Finding("ok", "Models", f"{model.name} tells voices apart")


def data_folder() -> Finding:
    home = paths.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
        free = shutil.disk_usage(home).free // 10**6
    except OSError as error:
        cure = "Set VOICEHOST_HOME to a folder of your own. Until then nothing is saved."
        return Finding("warning", "Storage", f"cannot write in {home} ({error.strerror})", cure)
    if free < _LOW_MEGABYTES:
        return Finding("warning", "Storage", f"only {free} MB is free for {home}", "Free some space.")
    return Finding("ok", "Storage", str(home))


def sleep() -> Finding:
    with kept_awake() as is_kept:
        if is_kept:
            return Finding("ok", "Sleep", "the screen is kept on during a game")
    return Finding("warning", "Sleep", "the screen may lock in mid-game", sleep_cure())


def _voice(name: str, voice: Voice, cure: str) -> Finding:
    with closing(Announcer([voice], lambda _: None)) as announcer:
        first = announcer.render("Testing, one.")  # which includes loading
        began = time.perf_counter()
        second = announcer.render("Subject: things in a kitchen.")
        took = time.perf_counter() - began
    if not (first.any() and second.any()):
        return Finding("warning", "Announcer", f"{name} does not speak", cure)
    fact = f"{name} takes {took:.2f} s for a line"
    if took > _SLOW_LINE_SECONDS:
        return Finding("warning", "Announcer", fact, "Close other programs, or try another voice with --voice.")
    return Finding("ok", "Announcer", fact)
