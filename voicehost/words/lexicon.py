"""Which words are real English, and which of them are said the same. english/NOTICE credits the sources."""

from bisect import bisect_left
from functools import cache
from pathlib import Path

FILE = Path(__file__).parent / "english" / "words.txt"


def is_word(word: str) -> bool:
    return bool(entry_in(FILE, word))


def homophones(word: str) -> list[str]:
    """Other ways to write what the word sounds like, its British or American spelling among them."""
    return entry_in(FILE, word)[1:]


def real_words() -> set[str]:
    return {line.partition(" ")[0] for line in lines_of(FILE)}


def entry_in(file: Path, word: str) -> list[str]:
    # Searching the sorted lines spares every start-up the building of a dictionary.
    lines = lines_of(file)
    at = bisect_left(lines, word)
    entry = lines[at].split() if at < len(lines) else []
    return entry if entry[:1] == [word] else []


@cache
def lines_of(file: Path) -> list[str]:
    return file.read_text("utf-8").splitlines()
