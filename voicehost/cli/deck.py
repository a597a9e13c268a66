"""Chooses a game's subjects by --subject, --packs and --difficulty."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from voicehost.cli.common import note
from voicehost.cli.shelf import Shelf, add_wordlists_option
from voicehost.errors import UserError
from voicehost.games.last_word.deck import Card, Difficulty
from voicehost.storage.files import changed_at
from voicehost.storage.recent import remembered_at
from voicehost.words.files.draft import LONGEST, packs_in
from voicehost.words.files.reading import read_wordlists
from voicehost.words.library import KIDS, is_file
from voicehost.words.spelling import capitalised, key, printable


def add_deck_options(parser: argparse._ActionsContainer) -> None:
    choice = parser.add_mutually_exclusive_group().add_argument
    choice("--subject", action="append", metavar="NAME_OR_FILE", help="play only this subject; may be repeated")
    choice("--packs", metavar="A,B", help="deal only from these packs; `voicehost wordlists packs` names them")
    parser.add_argument(
        "--difficulty",
        choices=get_args(Difficulty),
        default="normal",
        help="easy: the kids' subjects and the richest letters; hard: the other subjects and scarcer letters",
    )
    add_wordlists_option(parser)


def deck(shelf: Shelf, options: argparse.Namespace, recent: Sequence[str]) -> tuple[Card, ...]:
    if options.subject:
        titles = [title for name in options.subject for title in _named(shelf, name)]
        titles += shelf.pasted
    else:
        entries = shelf.library.in_packs(packs_in(options.packs or ""))
        if not options.packs and options.difficulty != "normal":
            easy = options.difficulty == "easy"
            entries = [entry for entry in entries if entry.own or (KIDS in entry.packs) == easy]
        titles = [*(entry.title for entry in entries), *shelf.pointed_at, *shelf.pasted]
    if not titles:
        raise UserError("There is no subject to deal. Choose other --packs, or add a list with --wordlists.")
    since = remembered_at()
    changed = {entry.title for entry in shelf.library.entries if any(changed_at(p.file) > since for p in entry.own)}
    lately = set(recent) - changed
    first = {*shelf.pointed_at, *shelf.pasted, *(title for title in shelf.own if title not in lately)}
    for entry in shelf.library.entries:
        if entry.title in first and entry.title in titles:
            doubts = [doubt for subject in entry.own for doubt in subject.doubts]
            for line in filter(None, [shelf.joining(entry.title), *doubts[:3]]):
                note(line)
    return tuple(Card(title, title in lately, title in first) for title in dict.fromkeys(titles))


def _named(shelf: Shelf, name: str) -> list[str]:
    library = shelf.library
    if is_file(name):
        return [*map(library.add_alone, read_wordlists(Path(name)))]
    title = printable(re.sub(r"^new subject:", "", name, flags=re.IGNORECASE))
    if known := library.title_of(title):
        return [known]
    if not key(title) or len(title) > LONGEST or (title == printable(name) and library.is_slip(name)):
        return [library.find(name).title]  # which says what was probably meant
    note(f'"{title}" has no list, so the table judges each word, and I remember those that count.')
    return [capitalised(title)]
