"""Reads a list that was pasted into the lobby."""

import tempfile
from dataclasses import replace
from pathlib import Path

from voicehost.rules.interface import IllegalMove, require
from voicehost.words.files.draft import LONGEST
from voicehost.words.files.reading import read_wordlists
from voicehost.words.spelling import key, printable
from voicehost.words.wordlist import Wordlist, WordlistError


def pasted(title: str, text: str) -> Wordlist:
    """A list from the lobby, read as any file is. Raises IllegalMove, as its reason is to be read out."""
    require(key(title) and len(title) <= LONGEST, f"Give the subject a title of up to {LONGEST} letters.")
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "pasted.txt"
            path.write_text(f"# title: {printable(title)}\n{text}", "utf-8", errors="replace")
            first, *others = read_wordlists(path)
    except WordlistError as error:
        raise IllegalMove(str(error).replace(str(path), "The list")) from error
    except OSError as error:
        raise IllegalMove(f"I can't read the list: {error.strerror}.") from error
    require(not others, "Paste one subject at a time.")
    return replace(first, file=None)
