"""Turns a file that a user saved into text."""

import re

# Mac Roman's accented letters, read as Windows-1252, are signs that stand in no word: "ƒclair", "CafŽ".
_MISREAD = re.compile(
    r"[ƒ†‡ˆ‰‹›˜‚„\ufffd]|[a-z][ŠŒŽŸ‘¿§À-ÖØ-Þ]|[A-Za-z][€…•™“ŠŒŽŸ¿§][a-z]|[a-z][–—][a-z]{1,3}\b|(?<!\S)[€…][a-z]"
)


def text_of(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or Windows-1252. Raises UnicodeError for what seems to be in another encoding."""
    from bs4.dammit import UnicodeDammit  # slow to import

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = found.unicode_markup or "", found.original_encoding or "utf-8"
    if not encoding.startswith("utf-") and (encoding != "windows-1252" or _MISREAD.search(text)):
        raise UnicodeError("it is not in UTF-8 or Windows-1252, and may be in Mac Roman. Save it again as UTF-8")
    return text
