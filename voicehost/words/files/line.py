"""A line of a list, from a file of any shape, and the numbering or bullet before it."""

import re
from dataclasses import dataclass, field

from voicehost.words.files.draft import Draft
from voicehost.words.files.source import Row, Source

_BULLET = re.compile(
    r"(?:[-*+–—>]\s+|-(?=[^\W\d])|[•·◦▪▫■□●○‣⁃∙➢➤►✓✔☐☑\uf0a7\uf0b7]\s*|o\t\s*|\[[ xX]?\]\s+"
    r"|\(?\d{1,6}(?:\.?\)\s*|\.\s+|\.(?=[^\W\d]))|\(?[A-Za-z]\)\s+|(?:[a-z]|[ivx]+)\.\s+(?![a-z]\.)){1,3}"
)
_COUNT = re.compile(r"(\d{1,6})(?:\s*[-–,;]\s*|\s+)(?=\S)")
_LABEL = re.compile(r"(\d{1,6}):\s+(?=\S)|#(\d{1,6})[.:)]?\s+(?:[-–]\s+)?(?=\S)")
_LONGEST_LINE = 300  # as much of one as tells its kind


@dataclass
class Line:
    number: int
    text: str
    bulleted: bool = False
    depth: int = 0  # by its indent, or the lists that it is inside
    heading: int = 0  # its level, from 1
    whole: bool = False  # a cell or an item, which is one answer whatever separators it holds
    gap_below: bool = False
    underlined: bool = False
    bold: str = ""  # its start, if that is in bold
    definition: str = ""
    rows: list[Row] = field(default_factory=list)  # a table that stands here
    source: Source = Source.SHEET

    @property
    def is_plain(self) -> bool:
        return not (self.heading or self.rows or self.definition)


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def remove_bullets(draft: Draft, lines: list[Line]) -> None:
    # A bare number may be part of its answer ("7 Up"), unless the lines count 1, 2, 3.
    counts = [int(count[1]) for line in lines if (count := _COUNT.match(line.text))]
    counted = len(counts) >= max(2, len(lines) - 1) and counts == list(range(1, len(counts) + 1))
    labelled = numbered_lines([line.text for line in lines])
    numbers = (_LABEL if at in labelled else _COUNT if counted else None for at in range(len(lines)))
    found = (number and number.match(line.text) for number, line in zip(numbers, lines, strict=True))
    texts = [line.text[n.end() :] if n else without_bullet(line.text) for n, line in zip(found, lines, strict=True)]
    changed = [(line, text) for line, text in zip(lines, texts, strict=True) if text != line.text]
    if len(changed) == 1 and len(lines) > 2 and not draft.as_written and re.match(r"\(?\d", changed[0][0].text):
        line = changed[0][0]  # "(500) Days of Summer"
        draft.doubt(line.number, f"the number in {quoted(line.text)} is kept. If it is no part of it, delete it.")
        return
    for line, text in changed:
        line.text, line.bulleted = text, True


def numbered_lines(texts: list[str]) -> set[int]:
    """Where "2:" or "#2" is numbering, unlike in "2001: A Space Odyssey": the lines count, or all have a number."""
    numbers = {at: int(label[1] or label[2]) for at, text in enumerate(texts) if (label := _LABEL.match(text))}
    if len(numbers) >= max(3, len(texts) - 1):
        return set(numbers)
    used = set(numbers.values())
    return {at for at, number in numbers.items() if {number - 1, number + 1} & used}


def outside_brackets(text: str) -> str:
    """Of the same length, with what is inside brackets hidden, so that no separator is found there."""
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda inside: f"({'_' * (len(inside[0]) - 2)})", text)


def split_outside_brackets(separator: re.Pattern[str], text: str) -> list[str]:
    edges = [0, *(edge for found in separator.finditer(outside_brackets(text)) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def word_count(text: str) -> int:
    return len(outside_brackets(text[:_LONGEST_LINE]).split())


def quoted(text: str, longest: int = 60) -> str:
    """For a message."""
    return f'"{text[:longest]}{"…" * (len(text) > longest)}"'
