"""Reads a list that was pasted into the lobby, or edited there."""

from dataclasses import replace

from voicehost.rules.interface import IllegalMove, require
from voicehost.words.files.draft import LONGEST, is_no_title
from voicehost.words.files.reading import read_pasted
from voicehost.words.spelling import key, printable
from voicehost.words.wordlist import Wordlist, WordlistError

NAME = "The list"  # in messages
_NEEDS_A_TITLE = f"Give the subject a title of up to {LONGEST} letters."


def subjects_in(title: str, text: str) -> list[Wordlist]:
    """Read as any file is. One that has no title yet has an empty one. Raises IllegalMove, to be read out."""
    title = printable(title)
    require(len(title) <= LONGEST and (key(title) or not title), _NEEDS_A_TITLE)
    try:
        subjects = read_pasted(NAME, text, title)
    except WordlistError as error:
        raise IllegalMove(str(error)) from error
    return [
        replace(each, file=None, title=each.title * bool(title or not is_no_title(each.title))) for each in subjects
    ]


def pasted(title: str, text: str) -> Wordlist:
    first, *others = subjects_in(title, text)
    require(not others, "Paste one subject at a time.")
    require(first.title, _NEEDS_A_TITLE)
    return first
