"""Show or forget the saved settings. `play --remember` saves them."""

import argparse

import tomlkit

from voicehost.app.settings import SETTINGS, values
from voicehost.errors import UserError
from voicehost.storage import settings
from voicehost.words.spelling import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--forget", nargs="+", default=[], metavar="NAME", help="go back to the default for these")


def run(options: argparse.Namespace) -> None:
    if options.forget:
        names = [settings.setting_name(each) for each in options.forget]
        if unknown := [name for name in names if name not in settings.saved()]:
            raise UserError(f'"{unknown[0]}" is not saved. `voicehost settings` shows what is.')
        settings.remember(dict.fromkeys(names))
    saved = settings.saved()
    print(printable(f"Saved in {settings.path()}:" if saved else f"Nothing is saved in {settings.path()} yet."))
    for name, value in saved.items():
        print("  " + printable(tomlkit.dumps({name: value})))
    print(f"Save any of these with `voicehost play --NAME VALUE --remember`: {', '.join(SETTINGS)}.")
    values()
