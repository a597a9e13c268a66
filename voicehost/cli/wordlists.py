"""Add subjects, and look at them and their answers."""

import argparse
import json
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from voicehost.cli import checking
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.hearing.loading import RECOGNIZER
from voicehost.options import add_flags
from voicehost.storage.learned import saved_learning
from voicehost.storage.versions import Version, versions
from voicehost.wordplay import importing
from voicehost.wordplay.learning import as_voted, outcome_for, votes_under
from voicehost.wordplay.shelf import WORDLISTS, Shelf, own_folder
from voicehost.words.checking import is_flawed
from voicehost.words.files.draft import LONGEST, packs_in
from voicehost.words.files.reading import read_wordlists
from voicehost.words.files.summary import set_aside, summary
from voicehost.words.files.writing import as_text, file_stem
from voicehost.words.spelling import key, printable
from voicehost.words.wordlist import GROWN_UP, Wordlist, WordlistError


class _Result(NamedTuple):
    data: object
    lines: list[str]
    failed: bool = False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    parsers = {}
    for action in (_add, _remove, _earlier, _restore, _list, _packs, _show, _match, _check, _learned, _forget):
        name = action.__name__.lstrip("_")
        parsers[name] = actions.add_parser(name, help=action.__doc__, description=action.__doc__)
        parsers[name].add_argument("--json", action="store_true")
        parsers[name].set_defaults(act=action)
        if action not in (_add, _remove, _earlier, _restore, _learned, _forget):
            add_flags(parsers[name], [WORDLISTS])
    add = parsers["add"].add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="text, CSV, TSV, XLSX, Markdown, HTML, JSON or YAML")
    add("--title", help="instead of the file's own")
    add("--pack", metavar="A,B", help="put the subjects in these packs")
    add("--replace", action="store_true", help="replace a subject of the same title rather than extend it")
    for name in ("remove", "earlier", "restore"):
        parsers[name].add_argument("subject", metavar="NAME")
    parsers["restore"].add_argument("version", nargs="?", type=int, metavar="N", help="default: the latest")
    parsers["list"].add_argument("--packs", metavar="A,B", help="only the subjects in these packs")
    for name in ("show", "match"):
        parsers[name].add_argument("subject", metavar="NAME_OR_FILE")
    parsers["match"].add_argument("words", nargs="+", metavar="WORD")
    add = parsers["check"].add_argument
    add("subjects", nargs="*", metavar="NAME_OR_FILE", help="default: every subject")
    add("--strict", action="store_true", help="also fail on duplicates, ambiguous lines and too few letters")
    add_flags(parsers["check"], [RECOGNIZER])
    parsers["learned"].add_argument("subject", nargs="?", metavar="NAME")
    parsers["forget"].add_argument("subject", metavar="NAME")
    which = parsers["forget"].add_argument
    which("words", nargs="*", metavar="WORD")
    which("--all", action="store_true", help="every vote, and the subject itself if a table made it up")


def run(options: argparse.Namespace) -> int:
    result: _Result = options.act(options)
    print(json.dumps(result.data) if options.json else "\n".join(result.lines))
    return 2 if result.failed else 0


def _add(options: argparse.Namespace) -> _Result:
    """import a file's subjects into your own folder"""
    title = printable(options.title or "")
    subjects = [subject for file in options.files for subject in read_wordlists(file, title)]
    if options.title is not None and (len(subjects) > 1 or not key(title) or len(title) > LONGEST):
        raise UserError(f"--title takes up to {LONGEST} letters, and a file that holds one subject.")
    subjects, packs = _joined_by_title(subjects), packs_in(options.pack or "")
    for subject in subjects:
        for doubt in subject.doubts:
            note(doubt)
    wanted = [replace(each, packs=packs or each.packs, replaces=each.replaces or options.replace) for each in subjects]
    results = importing.save(wanted, Shelf().learned)
    rows = [
        {"subject": subject.title, "count": len(subject.answers), "file": str(saved.file)}
        for subject, saved in zip(subjects, results, strict=True)
    ]
    shelf, lines = Shelf(), []
    for row, subject, saved in zip(rows, subjects, results, strict=True):
        whole, joining = as_voted(shelf.library[saved.title], shelf.learned), shelf.joining(saved.title)
        row |= {"total": len(whole.answers), "joins_shipped": bool(joining), "set_aside": set_aside(subject)}
        lines.append(f"Added {row['subject']}: {row['count']} answer{'s' * (row['count'] != 1)}, in {row['file']}")
        lines += [f"  {line}" for line in summary(subject)]
        if joining or row["total"] != row["count"]:
            lines.append("  " + (joining or f"With what you had before, {whole.title} has {row['total']}."))
        if GROWN_UP in whole.packs:
            lines.append(f"  It is in the pack {GROWN_UP}, so it is dealt only when you ask for it.")
        entry = shelf.library.entry(saved.title)
        problems = shelf.library.included_by(entry).problems if entry else ()
        lines += [f"  {remark}" for remark in (*problems, *saved.remarks)]
    return _Result(rows, ["  " * line.startswith(" ") + printable(line) for line in lines])


def _joined_by_title(subjects: list[Wordlist]) -> list[Wordlist]:
    """Or, with --replace, the second of one title would replace the first."""
    joined: dict[tuple[str, bool], Wordlist] = {}
    for subject in subjects:
        first = joined.setdefault(name := (key(subject.title), subject.extends), subject)
        if first is not subject:
            joined[name] = replace(first.extended(subject), replaces=first.replaces or subject.replaces)
    return list(joined.values())


def _remove(options: argparse.Namespace) -> _Result:
    """take one of your own lists out of your folder; it is kept as an earlier version"""
    title = Shelf().library.title_of(options.subject) or printable(options.subject)
    lines = importing.remove(title)
    return _Result({"subject": title, "version": versions(file_stem(title))[-1].number}, [*map(printable, lines)])


def _earlier(options: argparse.Namespace) -> _Result:
    """list the earlier versions of one of your subjects"""
    title, kept = _versions_of(options.subject)
    rows = [{"version": each.number, "replaced": each.replaced, "files": [*map(str, each.files)]} for each in kept]
    lines = [printable(f"{each.number}. Until {each.replaced}: {', '.join(map(str, each.files))}") for each in kept]
    return _Result(rows, [*lines, printable(f'`voicehost wordlists restore "{title}" N` brings one back.')])


def _restore(options: argparse.Namespace) -> _Result:
    """bring back an earlier version of one of your subjects"""
    title, kept = _versions_of(options.subject)
    version = next((each for each in reversed(kept) if options.version in (None, each.number)), None)
    if version is None:
        raise UserError(
            f'{title} has no version {options.version}. `voicehost wordlists earlier "{title}"` lists them.'
        )
    lines = [f"{title} is as it was in version {version.number}.", *importing.restore(title, version)]
    return _Result({"subject": title, "version": version.number}, [*map(printable, lines)])


def _versions_of(name: str) -> tuple[str, list[Version]]:
    title = Shelf().library.title_of(name) or printable(name)
    if not (kept := versions(file_stem(title))):
        raise UserError(
            f'"{title}" has no earlier version. `voicehost wordlists list --packs own` names your subjects.'
        )
    return title, kept


def _list(options: argparse.Namespace) -> _Result:
    """name every subject"""
    shelf = Shelf(options.wordlists)
    entries = shelf.library.in_packs(packs_in(options.packs)) if options.packs else shelf.library.entries
    subjects = _readable(shelf, [entry.title for entry in entries])
    rows = [{"subject": each.title, "count": len(each.answers), "packs": each.packs} for each in subjects]
    lines = [f"{len(each.answers):>5}  {each.title:<44} {', '.join(each.packs)}".rstrip() for each in subjects]
    return _Result(rows, [*lines, "", printable(f"Your own lists go in {own_folder()}")])


def _packs(options: argparse.Namespace) -> _Result:
    """name every pack, with its number of subjects"""
    counts = sorted(Counter(pack for entry in Shelf(options.wordlists).library.entries for pack in entry.packs).items())
    return _Result([{"pack": pack, "count": n} for pack, n in counts], [f"{n:>5}  {pack}" for pack, n in counts])


def _show(options: argparse.Namespace) -> _Result:
    """print a subject's answers"""
    subject = _find(options)
    data = {"subject": subject.title, "answers": [forms[0] for forms in subject.answers]}
    return _Result(data, as_text(replace(subject, comments=())).splitlines())


def _match(options: argparse.Namespace) -> _Result:
    """show which answer each word counts as"""
    subject = _find(options)
    rows = [
        {"heard": word, "answer": match and match.phrase}
        for word, match in zip(options.words, map(subject.match, options.words), strict=True)
    ]
    return _Result(rows, [printable(f"{row['heard']}: {row['answer'] or 'not on the list'}") for row in rows])


def _check(options: argparse.Namespace) -> _Result:
    """show answers by letter, duplicates, sound-alikes and what the recogniser cannot hear"""
    shelf = Shelf(options.wordlists)
    named = [as_voted(each, shelf.learned) for name in options.subjects for each in shelf.library.find_all(name)]
    subjects = named or _readable(shelf, list(shelf.library))
    recognizer = checking.recognizer_at_hand(options)
    found = [checking.findings(subject, recognizer) for subject in subjects]
    lines = [line for each in found for line in (*checking.lines_for(each), "")]
    flawed = [subject.title for subject in subjects if options.strict and is_flawed(subject)]
    if flawed:
        note(f"voicehost: these need the corrections shown: {', '.join(flawed)}.")
    failed = bool(flawed or (shelf.problems and not named))
    return _Result(found[0] if len(named) == 1 else found, lines[:-1], failed)


def _learned(options: argparse.Namespace) -> _Result:
    """review the words that tables have voted in and down"""
    learned = saved_learning()
    titles = [title for title in learned.titles() if not options.subject or key(title) == key(options.subject)]
    own = {votes_under(each).casefold(): each for each in (e.wordlist for e in Shelf().library.entries if e.own)}
    rows, lines = [], []
    for title in titles:
        subject = own.get(title.casefold())
        outcome = outcome_for(subject, learned) if subject else learned.outcome(title)
        rows.append({"subject": title, **asdict(outcome)})
        lines.append(printable(title))
        for label, words in zip(("voted in", "voted out", "voted down once"), asdict(outcome).values(), strict=True):
            lines += [f"  {label}: {printable(', '.join(words))}"] if words else []
    undo = "`voicehost wordlists forget SUBJECT WORD` takes a word's votes back."
    return _Result(rows, [*lines, undo] if lines else ["Nothing has been learned yet."])


def _forget(options: argparse.Namespace) -> _Result:
    """take back the votes on words, so that the list alone decides again"""
    if bool(options.words) == options.all:
        raise UserError("Name the words to forget, or give --all.")
    learned = saved_learning()
    review = "`voicehost wordlists learned` shows what there is."
    title = next((title for title in learned.titles() if key(title) == key(options.subject)), None)
    if title is None:
        raise UserError(f'Nothing has been learned about "{options.subject}". {review}')
    voted = list(dict.fromkeys(vote.word for vote in learned.votes if vote.subject == title))
    if unknown := [word for word in options.words if key(word) not in map(key, voted)]:
        raise UserError(f'There is no vote on "{unknown[0]}" in {title}. {review}')
    words = [word for word in voted if options.all or key(word) in map(key, options.words)]
    learned.forget(title, None if options.all else words)
    return _Result({"subject": title, "forgotten": words}, [printable(f"Forgotten: {', '.join(words) or title}")])


def _find(options: argparse.Namespace) -> Wordlist:
    subject = Shelf(options.wordlists).find(options.subject)
    for doubt in subject.doubts:
        note(doubt)
    return subject


def _readable(shelf: Shelf, titles: list[str]) -> list[Wordlist]:
    subjects = []
    for title in titles:
        try:
            subjects.append(as_voted(shelf.library[title], shelf.learned))
        except WordlistError as error:
            shelf.problems.append(str(error))
    shelf.report_problems()
    return subjects
