"""Parses the command line, runs the command, and turns its errors into messages."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from voicehost import __version__, memory
from voicehost.app import games
from voicehost.cli import doctor, history, models, play, players, settings, simulate, wordlists
from voicehost.errors import UserError
from voicehost.words.spelling import printable
from voicehost.words.wordlist import WordlistError


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe or a file would get the old code page, which lacks many names.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    parser = argparse.ArgumentParser(prog="voicehost", description="A voice-controlled host for party games.")
    parser.add_argument("--version", action="version", version=f"voicehost {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in (play, history, doctor, settings, models, players, simulate, wordlists, *games.commands()):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    if not arguments:
        parser.print_help(sys.stderr)
        return 2
    options = parser.parse_args(arguments)
    memory.share_one_heap()
    try:
        return int(options.run(options) or 0)
    except (UserError, WordlistError) as error:
        print(f"voicehost: {printable(str(error))}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again at exit
        return 0
