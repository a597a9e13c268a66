"""Reads the names in a class list, as it is pasted from a register, a spreadsheet or a message."""

import re
from collections.abc import Sequence
from itertools import count, pairwise

from voicehost.words.sayings.names import is_known_name
from voicehost.words.spelling import key, printable, words_in

LONGEST_NAME = 30

_Row = list[str]
_NUMBERING = re.compile(r"^(?:[#(]?\d+\s*[.):–—-]*(?=\s|(?<=[.):])\D)|[•◦▪·*–—-])\s*(?=\D)")
_NEXT_NUMBER = re.compile(r"\s(?=\d+[.)]\s*[^\W\d])")  # in a list on one line
_BETWEEN_CELLS = re.compile(r"[,;\t|]")
_LAST_AND = re.compile(r"(?:^|\s)(?:and|&)\s")
_TITLE = re.compile(r"(?i)\b(class|year|grade|form|period|register|roster|pupils|students|names)\b|:$")
_NOT_A_NAME = re.compile(r"@|\d.*[/:.-]\d|\d{3}|^\d|: *\d")
_MARK = re.compile(r"(?i)m|f|male|female|boy|girl|present|absent|late|yes|no")  # in a register's other columns
_ASIDE = re.compile(r"<\S+@\S+>|,(?= *(?:[JS]r|II|III)\b)")
_HEADINGS = {
    "first": re.compile(r"(?i)(legal |preferred |student |pupil )?(first( ?name)?|forename|given name)s?"),
    "last": re.compile(r"(?i)(legal |preferred |student |pupil )?(last( ?name)?|surname|family name)s?"),
    "whole": re.compile(r"(?i)((full|pupil|student|child)('?s)? )?names?|pupils?|students?|child(ren)?"),
}
_FEWEST_ROWS = 3  # that make a pattern
_MOST_WORDS = 5  # in one name. More are several, which must not be shortened to one


def names_in_list(text: str) -> list[str]:
    """In the order given."""
    lines = [part for line in _ASIDE.sub("", text).splitlines() for part in _numbered_parts(line) if key(part)]
    if len(lines) > 1 and _is_title(lines):
        lines = lines[1:]
    elif lines and _TITLE.search(lead := lines[0].partition(":")[0]) and lead != lines[0]:
        lines[0] = lines[0].partition(":")[2]
    if not lines:
        return []
    if (names := _under_headings([*map(_cells, lines)])) is None:
        lines = lines[bool(_columns(_cells(lines[0]))) :]
        numbered = all(_NUMBERING.match(line.strip()) for line in lines)
        names = _in_two_parts([*map(_cells, lines)], numbered) or [name for line in lines for name in _in_line(line)]
    return told_apart([_tidied(name) for name in names if any(map(str.isalpha, name))])


def _numbered_parts(line: str) -> list[str]:
    return _NEXT_NUMBER.split(line) if _NUMBERING.match(line.strip()) else [line]


def _is_title(lines: Sequence[str]) -> bool:
    first, *rest = (line.strip() for line in lines)
    if _columns(_cells(first)):
        return False
    alone_unnumbered = len(rest) >= _FEWEST_ROWS and not _NUMBERING.match(first) and all(map(_NUMBERING.match, rest))
    return alone_unnumbered or bool(_TITLE.search(first) and "," not in first.partition(":")[2])


def _cells(line: str) -> _Row:
    """A quoted cell keeps its comma, as does one between tabs."""
    between = r"\t" if "\t" in line.strip() else rf'{_BETWEEN_CELLS.pattern}(?=(?:[^"]*"[^"]*")*[^"]*$)'
    return [_NUMBERING.sub("", printable(cell).strip('" ')) for cell in re.split(between, line)]


def _columns(row: _Row) -> dict[str, int]:
    return {kind: at for at, cell in enumerate(row) for kind, heading in _HEADINGS.items() if heading.fullmatch(cell)}


def _under_headings(rows: list[_Row]) -> list[str] | None:
    """None unless the first row says which columns hold the names."""
    columns = _columns(rows[0])
    kinds = ("first", "last") if "first" in columns else ("whole",)
    wanted = [columns[kind] for kind in kinds if kind in columns]
    if not wanted or len(rows[0]) == 1:  # under a lone heading, commas divide no columns
        return None
    return [_joined([cell for at in wanted for cell in row[at : at + 1]]) for row in rows[1:]]


def _in_two_parts(rows: list[_Row], numbered: bool) -> list[str] | None:
    """None unless each row is one pupil's first name and surname, in either order."""
    parts = [[each.strip() for cell in row for each in cell.split(",")] for row in rows]
    parts = [
        [cell for cell in row if cell and not (_NOT_A_NAME.search(cell) or _MARK.fullmatch(cell))] for row in parts
    ]
    if all(len(row) < 2 for row in parts):
        return [name for row in parts for name in row] if all(len(row) > 1 for row in rows) else None
    pairs = [row for row in parts if len(row) == 2]
    if len(pairs) < max(2, len(parts) * 0.8):
        return None
    left, right = (sum(map(_is_first_name, column)) for column in zip(*pairs, strict=True))
    is_register = _is_sorted([row[0] for row in pairs]) and not _is_sorted([each for row in pairs for each in row])
    if not (numbered or is_register or 2 * min(left, right) <= max(left, right)):  # two pupils on each line
        return None
    return [" ".join(row if left > right else [*row[1:], *row[:1]]) for row in parts]


def _is_sorted(names: Sequence[str]) -> bool:
    """And by more than chance."""
    return len(names) > _FEWEST_ROWS and all(key(one)[:1] <= key(other)[:1] for one, other in pairwise(names))


def _joined(cells: _Row) -> str:
    """A cell may hold "Smith, John"."""
    return " ".join(part for cell in cells for part in reversed(cell.split(",", 1)))


def _in_line(line: str) -> list[str]:
    cells = [_joined([cell]) for cell in _cells(line)]
    if len(cells) > 1:
        cells[-1:] = _LAST_AND.split(cells[-1].rstrip("."))
    return [cell for cell in cells if not _NOT_A_NAME.search(cell)]


def _is_first_name(cell: str) -> bool:
    return any(map(is_known_name, words_in(cell)[:1]))


def _tidied(name: str) -> str:
    """Registers shout surnames, and some names are too long for a seat."""
    words = printable(name).split()
    is_plain = name.islower() or name.isupper()
    words = [
        word.title() if (is_plain and len(name) > 2) or (word.isupper() and len(word) > 2) else word for word in words
    ]
    forms = (" ".join(words), f"{words[0]} {words[-1]}", f"{words[0]} {words[-1][0]}")
    return next((form for form in forms if len(form) <= LONGEST_NAME and len(words) <= _MOST_WORDS), forms[0])


def told_apart(names: Sequence[str]) -> list[str]:
    """The second Sam is Sam 2."""
    given, distinct = set(map(key, names)), dict[str, str]()
    numbers = {each: count(2) for each in given}
    for name in names:
        numbered = (f"{name[: LONGEST_NAME - 3].rstrip()} {number}" for number in numbers[key(name)])
        is_first = key(name) not in distinct
        own = name if is_first else next(each for each in numbered if not (key(each) in given or key(each) in distinct))
        distinct[key(own)] = own
    return [*distinct.values()]
