"""Last Word's flags."""

import argparse
import random
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import get_args

from voicehost.cli import last_word_board  # noqa: F401 (it registers itself with the terminal)
from voicehost.cli.common import names_in, note
from voicehost.cli.deck import add_deck_options, deck
from voicehost.cli.importing import save
from voicehost.cli.pasting import pasted
from voicehost.cli.shelf import Shelf, files_named
from voicehost.errors import UserError
from voicehost.games.game import IllegalMove
from voicehost.games.last_word.deck import Card
from voicehost.games.last_word.state import FEWEST_PLAYERS, Mode
from voicehost.games.last_word.teams import groups_in, names_everybody, teams_for
from voicehost.games.last_word.timer import timer_from
from voicehost.host.game import Files, GameKind
from voicehost.host.last_word.kind import NAME, LastWord
from voicehost.host.last_word.subjects import Subjects
from voicehost.storage.recent import recent_subjects, remember_subjects
from voicehost.storage.trouble import StoreError
from voicehost.words.spelling import person
from voicehost.words.wordlist import WordlistError

NAMES = (NAME,)
_LONGEST_TRACK = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("Last Word")
    add = group.add_argument
    add(
        "--subjects",
        choices=get_args(Mode),
        default="shared",
        help="shared (default): one subject for all; open: one each, read aloud; hidden: one each, secret on phones",
    )
    add("--teams", default="0", metavar="N", help="2 to 4 teams, or who is in them, as in Ana+Ben,Cleo+Dev")
    add("--track", type=int, default=7, metavar="N", help="spaces from start to finish (default: 7)")
    add("--timer", default="medium", help="short, medium (default), long, or seconds such as 5-20")
    add("--head-start", action="append", default=[], metavar="NAME=N", help="start one of --players N spaces ahead")
    add_deck_options(group)


def kinds(options: argparse.Namespace, warn: Callable[[str], None]) -> list[GameKind]:
    if not 1 <= options.track <= _LONGEST_TRACK:
        raise UserError(f"--track must be from 1 to {_LONGEST_TRACK} spaces.")
    try:
        timer_from(options.timer)
    except IllegalMove as refusal:
        raise UserError(f"--timer: {refusal}") from refusal
    shelf = Shelf(options.wordlists)
    shelf.report_problems()
    subjects = Subjects(shelf.library, shelf.learned, shelf.library.single_words)
    subjects.warn = warn
    # A seed promises the same game, so it ignores what was played lately.
    seed, recent = (random.randrange(2**32), _recent(warn)) if options.seed is None else (options.seed, [])

    @cache
    def cards(packs: str) -> tuple[Card, ...]:
        return deck(shelf, argparse.Namespace(**vars(options) | {"packs": packs}), recent)

    def cards_for_lobby(packs: str) -> tuple[Card, ...]:
        try:
            return cards(packs)
        except (UserError, WordlistError) as error:
            raise IllegalMove("Those packs have no subject to deal. Choose others.") from error

    packs = options.packs or ""
    # The players of another game may change before this one is played, so they are checked only then.
    names = names_in(options.players) if options.game == NAME else None
    if names is not None and options.subjects != "shared" and len(cards(packs)) < max(len(names), FEWEST_PLAYERS):
        raise UserError(f"With --subjects {options.subjects}, each player needs a subject. Give more, or use --packs.")
    cards(packs)
    evening = LastWord(
        subjects,
        cards_for_lobby,
        seed,
        options.subjects,
        _teams(options.teams, names),
        options.track,
        options.timer,
        options.difficulty,
        _head_starts(options, names),
        packs,
        [] if options.subject else sorted({pack for entry in shelf.library.entries for pack in entry.packs}),
    )

    def paste(title: str, text: str) -> str:
        subject, unsaved = pasted(title, text), ""
        try:
            [saved] = save([subject], shelf.learned)
            for remark in saved.remarks:
                note(remark)
            subject = replace(subject, file=saved.file)
        except (UserError, WordlistError) as error:
            warn(str(error))
            unsaved = "I couldn't save it for another night."
        known = shelf.library.add(subject, superseding=subject.replaces)
        shelf.pasted.append(known)
        evening.pasted.append(known)
        cards.cache_clear()
        size = len(subjects[known].answers)
        line = f"{known} is in the deck, " + (f"with {size} answers." if size else "for you to judge.")
        return " ".join(filter(None, [shelf.joining(known) or line, unsaved]))

    def remember() -> None:
        try:
            remember_subjects(evening.dealt(), most=len(shelf.library) * 2 // 3)
        except StoreError as error:
            warn(str(error))

    files = files_named(options)

    def reopen(earlier: Files) -> None:
        for problem in shelf.reopen(each for each in earlier if each not in files):
            warn(f"{problem} Meanwhile the table judges its words.")

    return [replace(evening.kind(), paste=paste, close=remember, files=files, reopen=reopen)]


def _recent(warn: Callable[[str], None]) -> list[str]:
    try:
        return recent_subjects()
    except StoreError as error:
        warn(str(error))
        return []


def _teams(setting: str, names: list[str] | None) -> str:
    try:
        if any(groups := groups_in(setting)) and names is not None and not names_everybody(groups, names):
            raise UserError("--teams must name each of --players once, as in Ana+Ben,Cleo+Dev, or be a number.")
        if names:
            teams_for(names, setting)
    except IllegalMove as refusal:
        raise UserError(f"--teams: {refusal}") from refusal
    return setting


def _head_starts(options: argparse.Namespace, names: list[str] | None) -> dict[str, int]:
    head_starts = {}
    for setting in options.head_start:
        name, _, spaces = (part.strip() for part in setting.rpartition("="))
        is_playing = names is None or person(name) in map(person, names)
        if not is_playing or not re.fullmatch(r"[0-9]{1,3}", spaces):
            raise UserError(f'--head-start "{setting}" must name one of --players and a number, as in Ana=2.')
        if int(spaces) >= options.track:
            raise UserError(f"A head start must be less than the track's {options.track} spaces.")
        head_starts[person(name)] = int(spaces)
    return head_starts
