"""What the host's page asks about the user's own lists: how a paste reads, and to see, edit and remove them."""

import re
from functools import reduce
from typing import Any

from voicehost.errors import UserError
from voicehost.storage.versions import versions
from voicehost.wordplay import importing, pasting
from voicehost.wordplay.shelf import Shelf
from voicehost.words.files import summary
from voicehost.words.files.draft import FORMAT, LONGEST
from voicehost.words.files.writing import as_line, as_text, file_stem
from voicehost.words.library import Entry
from voicehost.words.wordlist import Wordlist, WordlistError

_EXAMPLES = 30
_MOST_SET_ASIDE = 12  # of each kind
_MOST_SUBJECTS = 40
_COULD_BE_ANSWERS = ("comments", "headings", "other text", "references")
_CURE = re.compile(r"`(# (?:column|split|title): [^`]+)(?<!\.\.\.)`")


def answer(details: dict[str, Any]) -> dict[str, Any]:
    """A game's deck notices by itself that the folder has changed."""
    try:
        match details:
            case {"do": "read", "title": str(title), "text": str(text)}:
                return _reading(pasting.subjects_in(title, text))
            case {"do": "open", "title": str(title)}:
                return _reading([_joined(_entry(title))])
            case {"do": "edit", "was": str(was), "title": str(title), "text": str(text)}:
                importing.edit(_entry(was).title, pasting.pasted(title, text), Shelf().learned)
            case {"do": "remove", "title": str(title)}:
                importing.remove(title := _entry(title).title)
                return _all() | {"version": versions(file_stem(title))[-1].number}
            case {"do": "restore", "title": str(title), "version": int(number)}:
                if not (kept := [each for each in versions(file_stem(title)) if each.number == number]):
                    raise UserError("That version is no longer there.")
                importing.restore(title, kept[0])
        return _all()
    except WordlistError as error:
        raise UserError(str(error)) from error


def _all() -> dict[str, Any]:
    shelf = Shelf()
    subjects = [(entry, _joined(entry)) for entry in shelf.library.entries if entry.own]
    lists = [
        {
            "title": entry.title,
            "count": len(subject.answers),
            "examples": [forms[0] for forms in subject.answers[:6]],
            "joins": bool(entry.shipped),
        }
        for entry, subject in sorted(subjects, key=lambda each: each[0].title.casefold())
    ]
    return {"lists": lists, "problems": shelf.problems}


def _entry(title: str) -> Entry:
    entry = Shelf().library.entry(title[: 2 * LONGEST])
    if not (entry and entry.own):
        raise UserError("That list is no longer in your folder.")
    return entry


def _joined(entry: Entry) -> Wordlist:
    """The user's part of the subject, from all of its files."""
    return reduce(Wordlist.extended, sorted(entry.own, key=lambda part: not part.replaces))


def _reading(subjects: list[Wordlist]) -> dict[str, Any]:
    if len(subjects) > _MOST_SUBJECTS:
        raise UserError(f"That is {len(subjects)} subjects. Add so many as a file, with `voicehost wordlists add`.")
    # Sent back below a subject's `text`, this has it taken as written.
    return {"subjects": [*map(_shown, subjects)], "as_written": f"\n# format: {FORMAT}"}


def _shown(subject: Wordlist) -> dict[str, Any]:
    lines = (line for line in as_text(subject).splitlines() if not line.startswith(("# title:", "# format:")))
    return {
        "title": subject.title,
        "text": "".join(f"{line}\n" for line in lines),
        "count": len(subject.answers),
        "examples": [" / ".join(forms) for forms in summary.examples(subject, _EXAMPLES)],
        "definitions": len(subject.definitions),
        "definition": next((" = ".join(each) for each in subject.definitions), ""),
        "set_aside": [
            {
                "what": what,
                "more": max(0, len(texts) - _MOST_SET_ASIDE),
                "texts": [
                    {"text": text, "line": as_line(text) if what in _COULD_BE_ANSWERS and len(text) <= LONGEST else ""}
                    for text in texts[:_MOST_SET_ASIDE]
                ],
            }
            for what, texts in summary.set_aside(subject).items()
        ],
        "doubts": [
            {"text": re.sub(f"^{pasting.NAME}, l", "L", doubt), "cures": _CURE.findall(doubt)}
            for doubt in subject.doubts
        ],
    }
