"""Loads the recogniser that a command asks for, fetching it first if need be."""

import argparse

from voicehost.console import ask, is_interactive, note
from voicehost.hearing import backends
from voicehost.hearing.offers import Offers
from voicehost.hearing.recognizer import Recognizer
from voicehost.models.installed import NO_GRAMMAR
from voicehost.options import Option
from voicehost.storage.settings import saved_recognizer

RECOGNIZER = Option("recognizer", "parakeet, whisper, vosk, a model's name, or its folder", metavar="NAME_OR_DIR")


def recognizer_for(options: argparse.Namespace) -> Recognizer:
    name = options.recognizer or saved_recognizer()
    if name is None or is_interactive():
        offers().set_up(name)
    recognizer = _loaded(name)
    if name is None and recognizer.too_slow and offers().takes_the_light_one():
        del recognizer  # before the next is loaded
        return _loaded(backends.QUICK)
    return recognizer


def _loaded(name: str | None) -> Recognizer:
    models = backends.choose_models(name)
    note(f"Listening with {models[0].kind.title()} ({' and '.join(model.name for model in models)}).")
    if not models[0].takes_a_grammar:
        note(f"{models[0].name} {NO_GRAMMAR}")
    return backends.load(*models)


def offers() -> Offers:
    return Offers(note, ask if is_interactive() else None)
