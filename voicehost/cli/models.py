"""List, download and import speech models."""

import argparse
from pathlib import Path

from voicehost.console import note
from voicehost.errors import UserError
from voicehost.hearing.backends import BEST, QUICK, choose_model, choose_models
from voicehost.hearing.loading import offers
from voicehost.libraries import require
from voicehost.models import install
from voicehost.models.catalogue import LIBRARIES, catalogue, entry_for
from voicehost.models.installed import Model, installed
from voicehost.models.voice import voice_model
from voicehost.speaking.voices import fetch_natural, offer_natural
from voicehost.storage.settings import remember, saved_recognizer
from voicehost.words.spelling import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="show what is installed and what can be downloaded (the default)")
    download = actions.add_parser("download", help="fetch a model from its maker")
    download.add_argument(
        "name", nargs="?", help="a name from the list, or vosk, whisper or piper (default: what `play` would use)"
    )
    download.add_argument("--light", action="store_true", help="fetch the small recogniser, whisper-base")
    actions.add_parser("import", help="install those in a folder or zip").add_argument("path", type=Path)
    actions.add_parser("use", help="save a recogniser as the one to play with").add_argument("name")


def run(options: argparse.Namespace) -> None:
    if options.action in (None, "list"):
        _list()
        return
    if options.action == "import":
        models = install.import_models(options.path)
    elif options.action == "use":
        models = [choose_model(options.name)]
        remember({"recognizer": str(Path(options.name).resolve()) if Path(options.name).is_dir() else options.name})
    elif options.name is None:
        models = _for_play(options.light)
    elif entry := entry_for(options.name):
        helpers = [entry_for(QUICK)] if entry.name == BEST else []  # its second opinion
        require(*(name for each in helpers if each for name in LIBRARIES[each.kind]))  # before the long download
        models = [install.download(each) for each in (entry, *helpers) if each]
    else:
        names = ", ".join(entry.name for entry in catalogue())
        raise UserError(f'There is no model called "{options.name}". Choose from {names}.')
    for model in models:
        print(printable(f"{model.name} is ready, in {model.folder}"))


def _for_play(light: bool) -> list[Model]:
    is_first = not installed()
    offers().set_up(saved_recognizer(), light)
    models = choose_models(saved_recognizer())
    try:
        models.append(voice_model(retry="always"))
    except UserError as error:
        note(f"{error} Until then the host asks who spoke.")
    fetch_natural(note)
    if is_first:
        offer_natural(note)
    return models


def _list() -> None:
    models = installed()
    print("Installed:" if models else "No model is installed yet.")
    for model in models:
        remark = "" if model.english else " (not English, so used only when named)"
        print(f"  {printable(model.name):<28} {model.kind:<8} {printable(str(model.folder))}{remark}")
    missing = [entry for entry in catalogue() if entry.name not in (model.name for model in models)]
    if missing:
        print("To fetch with `voicehost models download NAME`:")
    for entry in missing:
        print(f"  {entry.name:<28} {entry.megabytes:>4} MB  {entry.about} ({entry.licence})")
