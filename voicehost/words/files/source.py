"""A file's bytes and text, within the limits."""

import codecs
import re
from pathlib import Path

from voicehost.words.wordlist import WordlistError

LARGEST_FILE = 20_000_000
MOST_ANSWERS = 100_000
MOST_LINES = 2 * MOST_ANSWERS + 100  # with a blank one after each answer
MOST_CELLS = 4 * MOST_ANSWERS  # a row may hold a subject, an answer, its aliases and a hint
_DOCUMENTS = (b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")

Row = tuple[int, list[str]]  # the line's number, and its cells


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
    text = _decoded(data)
    if "\0" in text or data.startswith(_DOCUMENTS):
        raise WordlistError(f"{path} is not a text file. Save it as plain text in UTF-8, as CSV or as XLSX.")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise too_many(path)
    # A list copied from a chat comes in a Markdown fence.
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", text.replace("\ufeff", "").rstrip("\x1a"))


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", errors="replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    # Without a mark, UTF-16 shows in that every other byte of Latin text is zero.
    for encoding, high, low in (("utf-16-le", data[1::2], data[::2]), ("utf-16-be", data[::2], data[1::2])):
        if high.count(0) > max(1, len(high) * 0.6) and low.count(0) < len(low) * 0.1:
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, since text is pasted into a file that was saved another way.
        lines = data.removeprefix(codecs.BOM_UTF8).split(b"\n", MOST_LINES)
        return "\n".join(map(_decoded_line, lines))


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
