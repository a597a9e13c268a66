"""Plain text: a list of lines, or a table that was pasted."""

import csv
import re

from voicehost.words.files.draft import HINT, LONGEST_CELL, LONGEST_DEFINITION, SETTING, Draft
from voicehost.words.files.flashcards import without_markup
from voicehost.words.files.line import Line, numbered_lines, quoted, remove_bullets, word_count
from voicehost.words.files.outline import read_outline
from voicehost.words.files.records import layout_of
from voicehost.words.files.separators import is_surname_first, separators_in
from voicehost.words.files.source import MOST_ANSWERS, MOST_CELLS, Row, Source, too_many
from voicehost.words.files.tables import tidied
from voicehost.words.files.wording import is_explanation, is_like_a_subject, share

_RULE = re.compile(r"[-=_*~]{3,}")


def read_text(draft: Draft, text: str) -> list[Draft]:
    lines = lines_in(draft, list(enumerate(text.splitlines(), start=1)))
    return read_outline(draft, lines if draft.as_written else _with_table(draft, lines, text.splitlines()))


def lines_in(draft: Draft, numbered: list[tuple[int, str]], in_cells: bool = False) -> list[Line]:
    """Without comments, blank lines and bullets."""
    lines: list[Line] = []
    ranked = numbered_lines([raw.strip() for _, raw in numbered]) if any(r[:1] == "#" for _, r in numbered) else ()
    hashed: list[tuple[int, str]] = []
    for at, (number, raw) in enumerate(numbered):
        text = raw.strip()
        if text.startswith("#") and not (text.startswith("#\t") or (at in ranked and not draft.as_written)):
            draft.comment(text, number)
            hashed += [(number, text)] if re.match(r"#\w", text) and not SETTING.match(text) else []
        elif len(text) > LONGEST_CELL * (1 + sum(map(text.count, ",;\t"))) + LONGEST_DEFINITION:
            raise draft.too_long(number)
        elif text.strip(",;\t ") and not _RULE.fullmatch(text):
            lines.append(Line(number, text, depth=len(raw) - len(raw.lstrip()), whole=in_cells))
        elif lines:
            lines[-1].underlined |= (
                bool(_RULE.fullmatch(text)) and not lines[-1].gap_below and (len(lines) < 2 or lines[-2].gap_below)
            )
            lines[-1].gap_below = True
    if len(lines) > MOST_ANSWERS + 1:
        raise too_many(draft.path)
    for number, text in () if draft.as_written else hashed:
        draft.put_aside("comments", text)
        draft.doubt(number, f"{quoted(text)} is left out, as a comment. If it is an answer, put it in quotes.", "#")
    remove_bullets(draft, lines)
    return lines


def _with_table(draft: Draft, lines: list[Line], raw: list[str]) -> list[Line]:
    """The lines, with those that are the rows of a table or a set of flashcards as one."""
    if len(lines) == 1 and all(re.search("[,\t]", card) for card in lines[0].text.rstrip(";").split(";")):
        cards = [Line(lines[0].number, card) for card in lines[0].text.rstrip(";").split(";")]  # Quizlet can do this
    else:
        cards = lines
    for separator in "\t;,|":
        holding = [at for at, line in enumerate(cards) if separator in line.text.rstrip(separator)]
        if not holding or (len(holding) < 2 and not draft.column):
            continue
        first, last = holding[0], holding[-1]
        if separator != "\t":
            last = len(cards) - 1
            if not draft.column and (first > 1 or len(holding) < 0.9 * (len(cards) - first)):
                continue
            first = 0 if draft.column and first > 1 else first
        elif len(holding) * 2 < last - first + 1:
            continue
        elif len(cards) - last <= 2:
            last = len(cards) - 1
        # A row that starts with an empty cell has lost its tab.
        texts = [
            (line.number, "\t" * _empty_cells(raw[line.number - 1]) * (separator == "\t") + line.text)
            for line in cards[first : last + 1]
        ]
        rows = _rows(draft, texts, separator)
        source = Source.TABBED if separator == "\t" else Source.LINES
        if rows and (
            draft.split or _has_subjects_on_top(rows, source) or layout_of(draft, tidied(draft, rows), source)
        ):
            return [*cards[:first], Line(cards[first].number, "", rows=rows, source=source), *cards[last + 1 :]]
    return lines


def _has_subjects_on_top(rows: list[Row], source: Source) -> bool:
    """As columns that were copied from a spreadsheet may."""
    top, below = rows[0][1], [cell for _, cells in rows[1:] for cell in cells if cell]
    are_titles = all(cell[:1].isupper() and is_like_a_subject(cell) for cell in top)
    return source == Source.TABBED and are_titles and share(map(is_like_a_subject, below[:200])) < 1 / 3


def _empty_cells(raw: str) -> int:
    return len(raw) - len(raw.lstrip("\t"))


def _rows(draft: Draft, texts: list[tuple[int, str]], separator: str) -> list[Row]:
    """None, if the lines are better read as a list."""
    if sum(text.count(separator) for _, text in texts) > MOST_CELLS:
        raise too_many(draft.path)
    if separator == "\t":
        return _with_wrapped_backs_joined(
            [(number, [without_markup(_unquoted(cell)) for cell in text.split("\t")]) for number, text in texts]
        )
    plain = [text for _, text in texts]
    if not draft.column and (
        share(separator not in separators_in(draft, text) or re.search(r" [-–—=] |: ", text) for text in plain) >= 0.5
        or is_surname_first(plain)
    ):
        return []
    try:
        rows = [
            (number, next(csv.reader([text], delimiter=separator, skipinitialspace=True))) for number, text in texts
        ]
    except csv.Error:
        return []
    backs = (word_count(cells[-1]) > word_count(cells[0]) + 1 and is_explanation(cells[-1]) for _, cells in rows)
    if separator == "|" and (share(backs) < 0.75 or any(HINT.search(cells[-1].strip()) for _, cells in rows)):
        return []  # aliases
    if draft.column or len({len(cells) for _, cells in rows}) == 1:
        return rows
    # A definition may hold commas of its own.
    if share(len(cells) > 1 and word_count(cells[1]) > 2 and is_explanation(cells[1]) for _, cells in rows) > 0.6:
        return [(number, text.split(separator, 1)) for number, text in texts]
    return []


def _with_wrapped_backs_joined(rows: list[Row]) -> list[Row]:
    """Quizlet leaves in the line breaks of a definition."""
    if max(len(cells) for _, cells in rows) != 2:
        return rows
    longest_front = max(word_count(cells[0]) for _, cells in rows if len(cells) == 2)
    joined: list[Row] = []
    for number, cells in rows:
        in_quotes = joined and joined[-1][1][-1].startswith('"') and joined[-1][1][-1].count('"') % 2
        runs_on = word_count(cells[0]) > longest_front + 1 and is_explanation(cells[0])
        if joined and len(cells) == 1 and (in_quotes or runs_on):
            joined[-1][1][-1] = _unquoted(f"{joined[-1][1][-1]} {cells[0]}")
        else:
            joined.append((number, cells))
    return joined


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell
