"""List the players whose voices are remembered, or forget them."""

import argparse
import json

from voicehost.errors import UserError
from voicehost.storage import voiceprints
from voicehost.words.spelling import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "forget"], default="list")
    parser.add_argument("names", nargs="*", metavar="NAME", help="whom to forget")
    parser.add_argument("--all", action="store_true", help="forget everybody")
    parser.add_argument("--json", action="store_true", help="list as JSON")


def run(options: argparse.Namespace) -> None:
    if (options.action == "forget") != bool(options.names or options.all) or (options.names and options.all):
        raise UserError("Use `voicehost players`, `voicehost players forget NAME` or `voicehost players forget --all`.")
    if options.all:
        voiceprints.forget_all()
        print("Every voice is forgotten.")
    elif options.names:
        _forget(options.names)
    else:
        _list(options.json)


def _forget(names: list[str]) -> None:
    unknown = []
    voiceprints.stored()  # which sets a damaged file aside
    copies = voiceprints.stray_copies()
    for name in names:
        if found := voiceprints.forget(printable(name)):
            print(f"{printable(found)}'s voice is forgotten.")
        else:
            unknown.append(f'"{name}"')
    left = voiceprints.stray_copies()
    if copies and not left:
        print("The damaged copies of the voiceprints are deleted too.")
    if unknown:
        cure = " A damaged copy may hold one: `voicehost players forget --all` deletes it." * bool(left)
        raise UserError(f"I have no voiceprint for {', '.join(unknown)}. `voicehost players` lists the names.{cure}")


def _list(as_json: bool) -> None:
    players = sorted(voiceprints.stored().items(), key=lambda item: item[0].casefold())
    if as_json:
        print(json.dumps([{"name": name, "models": sorted(models)} for name, models in players]))
        return
    print(f"Voiceprints in {voiceprints.path()}:" if players else "No voice is remembered yet.")
    for name, models in players:
        print(f"  {printable(name):<30} {printable(', '.join(sorted(models)))}")
