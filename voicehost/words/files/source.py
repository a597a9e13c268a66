"""A file's bytes and text, within the limits."""

import re
from enum import Enum, auto
from pathlib import Path

from voicehost.words import decoding
from voicehost.words.wordlist import WordlistError

LARGEST_FILE = 20_000_000
MOST_ANSWERS = 100_000
MOST_SUBJECTS = 2000
MOST_LINES = 2 * MOST_ANSWERS + 100  # with a blank one after each answer
MOST_CELLS = 4 * MOST_ANSWERS  # a row may hold a subject, an answer, its aliases and a hint
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # a terminal's
_DOCUMENTS = (b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")

Row = tuple[int, list[str]]  # the line's number, and its cells


class Source(Enum):
    """Where a table came from, which tells how it is likely to be laid out."""

    SHEET = auto()  # CSV or a workbook
    DOCUMENT = auto()  # HTML or Markdown, with a header
    KEYED = auto()  # records with named fields, so the first row is a header
    CARDS = auto()  # pairs with no header
    TABBED = auto()  # plain text with tabs
    LINES = auto()  # plain text with commas or the like


def too_many_subjects(path: Path) -> WordlistError:
    return WordlistError(f"{path} has over {MOST_SUBJECTS:,} subjects. Split the file up.")


def too_many(path: Path) -> WordlistError:
    return WordlistError(f"{path} has over {MOST_ANSWERS:,} answers. Split it into smaller subjects.")


def contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise WordlistError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from error
    if len(data) > LARGEST_FILE:
        raise WordlistError(f"{path} is over {LARGEST_FILE // 10**6} MB. Split it into smaller subjects.")
    return data


def text_of(data: bytes, path: Path) -> str:
    not_text = WordlistError(
        f"{path} is not a text file that I can read. Save it as plain text in UTF-8, as CSV or as XLSX."
    )
    if data.startswith(_DOCUMENTS):
        raise not_text
    try:
        text = decoding.text_of(data)
    except UnicodeError as error:
        raise not_text if b"\0" in data else WordlistError(f"Cannot read {path}: {error}.") from error
    if "\0" in text:
        raise not_text
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise too_many(path)
    text = re.sub(r"\r+\n?", "\n", COLOUR_CODE.sub("", text)).replace("\ufeff", "").replace("\xa0", " ")
    return re.sub(r"(?m)^```\w*$", "", text)  # a list copied from a chat comes in a Markdown fence
