"""Host a game."""

import argparse

from voicehost.app.evening import host_the_evening
from voicehost.app.options import GAME, SECTIONS
from voicehost.app.resuming import LATEST
from voicehost.app.settings import Settings
from voicehost.options import add_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAME.allowed)
    resuming = "go on with the latest unfinished game, or with number N of `voicehost history`, without asking"
    parser.add_argument("--resume", nargs="?", type=int, const=LATEST, metavar="N", help=resuming)
    for title, options in SECTIONS.items():
        add_flags(parser, options, title)


def run(options: argparse.Namespace) -> None:
    with (settings := Settings(options)).applied():
        host_the_evening(settings)
