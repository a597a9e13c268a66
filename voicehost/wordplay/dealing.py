"""An evening's deck of subjects, chosen by --subject, --packs and --difficulty."""

import argparse
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from voicehost.console import note
from voicehost.errors import UserError
from voicehost.host import Files, GameHost
from voicehost.options import Option
from voicehost.storage.files import changed_at
from voicehost.storage.learned import Learned
from voicehost.storage.recent import recent_subjects, remember_subjects, remembered_at
from voicehost.storage.trouble import StoreError
from voicehost.wordplay.importing import save
from voicehost.wordplay.pasting import pasted
from voicehost.wordplay.rules.deck import Card, Difficulty
from voicehost.wordplay.shelf import WORDLISTS, Shelf
from voicehost.wordplay.subjects import Subjects
from voicehost.words.files.draft import LONGEST, packs_in
from voicehost.words.files.reading import read_wordlists
from voicehost.words.library import EXPERT, KIDS, OWN, SILLY, is_file
from voicehost.words.spelling import capitalised, key, printable
from voicehost.words.wordlist import Wordlist, WordlistError

_ABOUT_PACKS = "deal only from these; see `voicehost wordlists packs`"
_ABOUT_DIFFICULTY = "easy: the kids' subjects and the richest letters; hard: the other subjects and scarcer letters"
OPTIONS = (
    Option("subject", "play only this subject; may be repeated", metavar="NAME_OR_FILE", repeated=True, group="deck"),
    Option("packs", _ABOUT_PACKS, metavar="A,B", group="deck", saved="on request"),
    Option("difficulty", _ABOUT_DIFFICULTY, "normal", values=dict.fromkeys(get_args(Difficulty), "")),
    WORDLISTS,
)


class Deck:
    """Of these subjects alone."""

    files: Files = ()
    packs: Sequence[str] = ()  # to choose from
    game: GameHost[Any] | None = None  # the latest that was dealt from it
    earlier: Sequence[str] = ()  # the subjects that were dealt before that game's cards
    wanted: Sequence[str] = ()  # pasted for the next game

    def __init__(self, lists: Sequence[Wordlist], learned: Learned | None = None) -> None:
        def decoys(letter: str | None) -> list[str]:
            return [form for subject in lists for form in subject.forms(letter) if " " not in form]

        self.subjects = Subjects({each.title: each for each in lists}, learned, decoys)
        self._cards = {"": tuple(Card(each.title) for each in lists)}

    def cards(self, packs: str, easy: bool = False) -> tuple[Card, ...]:
        """`packs` has commas between them. Raises UserError."""
        return self._cards[packs]


class LibraryDeck(Deck):
    def __init__(self, options: argparse.Namespace, warn: Callable[[str], None]) -> None:
        self._options, self._warn, self._cards = options, warn, {}
        self._unsaved: list[Wordlist] = []
        self._reopened: Files = ()
        self._read_shelf(options.wordlists)
        self._shelf.report_problems()
        named = [("wordlists", place) for place in options.wordlists]
        named += [("subject", Path(name)) for name in options.subject if is_file(name)]
        self.files = tuple((option, str(path.absolute())) for option, path in named)
        self._pasted: list[str] = []
        self._recent: list[str] = []
        try:
            if options.seed is None:  # a seed promises the same game
                self._recent = recent_subjects()
        except StoreError as error:
            warn(str(error))

    def cards(self, packs: str, easy: bool = False) -> tuple[Card, ...]:
        if self._shelf.is_stale:
            self._read_shelf([place for place in self._options.wordlists if place.exists()])
            self._pasted = [
                entry.title for entry in map(self._shelf.library.entry, self._pasted) if entry and entry.own
            ]
        if easy and not packs and not self._options.subject:
            packs = f"{KIDS},{OWN}" if OWN in self.packs else KIDS
        if packs not in self._cards:
            self._cards[packs] = self._chosen(packs)
        return self._cards[packs]

    def paste(self, title: str, text: str) -> tuple[str, str]:
        shelf, subject, unsaved = self._shelf, pasted(title, text), ""
        try:
            [saved] = save([subject], shelf.learned)
            for remark in saved.remarks:
                note(remark)
            subject = replace(subject, file=saved.file)
        except (UserError, WordlistError) as error:
            self._warn(str(error))
            self._unsaved.append(subject)
            unsaved = " I couldn't save it for another night."
        known = shelf.library.add(subject, superseding=subject.replaces)
        self._pasted.append(known)
        self._cards.clear()
        size = len(self.subjects[known].answers)
        line = f"{known} is in the deck, " + (f"with {size} answers." if size else "for you to judge.")
        return known, (shelf.joining(known) or line) + unsaved

    def reopen(self, earlier: Files) -> None:
        self._reopened = tuple(each for each in earlier if each not in self.files)
        for problem in self._shelf.reopen(self._reopened):
            self._warn(f"{problem} Meanwhile the table judges its words.")

    def remember(self, dealt: list[str]) -> None:
        try:
            remember_subjects(dealt, most=len(self._shelf.library) * 2 // 3)
        except StoreError as error:
            self._warn(str(error))

    def _read_shelf(self, places: Sequence[Path]) -> None:
        self._shelf = shelf = Shelf(places)
        shelf.reopen(self._reopened)
        for subject in self._unsaved:
            shelf.library.add(subject, superseding=subject.replaces)
        self.subjects = Subjects(shelf.library, shelf.learned, shelf.library.single_words, self._warn)
        packs = sorted({pack for each in shelf.library.entries for pack in each.packs})
        self.packs, self._cards = [] if self._options.subject else packs, {}

    def _chosen(self, packs: str) -> tuple[Card, ...]:
        shelf, options = self._shelf, self._options
        if options.subject:
            titles = [title for name in options.subject for title in _named(shelf, name)]
            titles += self._pasted
        else:
            entries = shelf.library.in_packs(packs_in(packs))
            if not packs and options.difficulty != "normal":
                easy = options.difficulty == "easy"
                entries = [entry for entry in entries if entry.own or (KIDS in entry.packs) == easy]
            if not packs and options.difficulty == "normal":
                entries = [entry for entry in entries if entry.own or EXPERT not in entry.packs]
            titles = [*(entry.title for entry in entries), *shelf.pointed_at, *self._pasted]
        if not titles:
            raise UserError("There is no subject to deal. Choose other --packs, or add a list with --wordlists.")
        since = remembered_at()
        changed = {entry.title for entry in shelf.library.entries if any(changed_at(p.file) > since for p in entry.own)}
        lately = set(self._recent) - changed
        first = {*shelf.pointed_at, *self._pasted, *(title for title in shelf.own if title not in lately)}
        for entry in shelf.library.entries:
            if entry.title in first and entry.title in titles:
                doubts = [doubt for subject in entry.own for doubt in subject.doubts]
                for line in filter(None, [shelf.joining(entry.title), *doubts[:3]]):
                    note(line)
            if entry.own and entry.title in titles:
                for problem in shelf.library.included_by(entry).problems:
                    note(problem)
        easy_ones, silly = (
            {each.title for each in shelf.library.entries if pack in each.packs} for pack in (KIDS, SILLY)
        )
        return tuple(
            Card(title, title in lately, title in first, title in easy_ones, title in silly)
            for title in dict.fromkeys(titles)
        )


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
