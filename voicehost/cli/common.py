"""What several commands share."""

import argparse
import sys

from voicehost import paths
from voicehost.cli.first_models import Offers
from voicehost.hearing import backends
from voicehost.hearing.recognizer import Recognizer
from voicehost.models.installed import NO_GRAMMAR
from voicehost.storage.settings import saved_recognizer
from voicehost.words.library import Library
from voicehost.words.spelling import printable


def library() -> Library:
    """The shipped subjects alone."""
    return Library(paths.shipped("wordlists"))


def names_in(players: str | None) -> list[str]:
    """The names that --players gives."""
    return [printable(name) for name in (players or "").split(",") if printable(name)]


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def add_recognizer_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--recognizer", metavar="NAME", help="parakeet, whisper, vosk, a model's name, or its folder")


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


def is_interactive() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def ask(question: str) -> str | None:
    try:
        return input(question).strip().lower()
    except EOFError:
        return None


def offers() -> Offers:
    return Offers(note, ask if is_interactive() else None)
