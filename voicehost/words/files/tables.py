"""Subjects in a table: one to a column, or a subject and an answer to a row."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace

from voicehost.words.files.draft import SETTING, Draft, packs_in
from voicehost.words.files.lines import ANSWER_HEADINGS, heading_key, read_lines, without_bullet
from voicehost.words.files.source import MOST_ANSWERS, MOST_CELLS, Row, too_many
from voicehost.words.spelling import key
from voicehost.words.wordlist import WordlistError

_HEADINGS = {
    **dict.fromkeys(ANSWER_HEADINGS, "answer"),
    **dict.fromkeys(("subject", "category", "topic", "title", "list", "theme"), "subject"),
    **dict.fromkeys(("alias", "alia", "also", "synonym", "otherform"), "alias"),
    **dict.fromkeys(("soundslike", "hint", "pronunciation"), "hint"),
    "pack": "pack",
}
ASIDES = frozenset({"note", "remark", "comment", "readme", "about", "instruction", "info"})  # no subjects
_FEW_ROWS = 4
_MOST_SUBJECTS = 2000
_ROWS_ABOVE_A_HEADER = 5


def has_header(text: str) -> bool:
    """Whether plain text is really a table that names its columns."""
    lines = text[:2000].splitlines()[:_ROWS_ABOVE_A_HEADER]
    return any({"subject", "answer"} <= set(_roles(re.split("[,;\t]", line))) for line in lines)


def rows_of(text: str, draft: Draft) -> list[Row]:
    text = re.sub(r"\r+\n?", "\n", text)
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel's hint
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        lines = re.sub(r'"[^"]*"|(?m:^#\s*\w+:.*)', "", text[:20_000]).splitlines()
        usual = "\t;," if draft.path.suffix.lower() == ".tsv" else ";\t,"
        separator = max(usual, key=lambda each: sum(each in line for line in lines))
        if separator not in "".join(lines) or (separator == "," and draft.path.suffix.lower() == ".tsv"):
            separator = "\t"
    text = "\n".join(line.rstrip(separator) for line in text.split("\n"))  # an export pads rows with empty cells
    if text.count(separator) > 5 * MOST_CELLS:
        raise too_many(draft.path)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            if any(cell.count("\n") > 1 for cell in cells) or (
                reader.line_num > line and cells[-1].endswith("\n") and text.count('"') % 2
            ):
                raise csv.Error("a quotation mark is never closed")
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise WordlistError(f"{draft.where(line)}: {error}. Correct that cell.") from error
    return rows


def read_table(draft: Draft, rows: list[Row]) -> list[Draft]:
    """`draft` gives the title of a table that names no subject."""
    rows = _tidy(draft, rows)
    if not rows or len(rows[0][1]) == 1:
        _read_column(draft, rows)
        return [draft]
    # Rows of one cell above the first wider one are the sheet's title.
    above = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    if above > _ROWS_ABOVE_A_HEADER:
        raise WordlistError(
            f"{draft.where(rows[above][0])}: this row has several cells, where those above have one. "
            "Put an answer that holds a comma in quotes, or give each column a subject in the first row."
        )
    title_row = rows[0]
    rows = _tidy(draft, rows[above:])  # again, as the title may have had a column to itself
    if len(rows[0][1]) == 1:
        _read_column(draft, rows)
        return [draft]
    (line, header), *body = rows
    roles = _roles(header)
    if not body:
        if above:
            draft.name("".join(title_row[1]), title_row[0])
        for cell in header:
            draft.add(without_bullet(cell), line)
        return [] if {"subject", "answer"} <= set(roles) else [draft]
    if "answer" in roles and ("subject" in roles or {"alias", "hint", "pack"} & set(roles) or len(roles) == 2):
        if "subject" not in roles and (repeating := _repeating_column(body)) is not None and not roles[repeating]:
            roles[repeating] = "subject"
        if set(roles) != {"answer", ""} or heading_key(header[roles.index("answer")]) == "answer":
            return _by_row(draft, roles, body)
    if (repeating := _repeating_column(rows)) is not None:
        roles = ["subject", "answer"] if repeating == 0 else ["answer", "subject"]
        is_header = _roles(header)[repeating] == "subject"
        return _by_row(draft, roles, body if is_header else rows)
    return _by_column(draft, line, header, body)


def _tidy(draft: Draft, rows: list[Row]) -> list[Row]:
    """Rows of one length, without comments, empty rows, empty columns or a column of row numbers."""
    kept: list[Row] = []
    for line, raw in rows:
        cells = [cell.strip() for cell in raw]
        if cells and (SETTING.match(cells[0]) or (cells[0].startswith("# ") and not any(cells[1:]))):
            draft.comment(",".join(cells), line)
        elif any(cells):
            kept.append((line, cells))
    filled = Counter(at for _, cells in kept for at, cell in enumerate(cells) if cell)
    if max(filled.values(), default=0) > MOST_ANSWERS + 1 or len(filled) * len(kept) > 5 * MOST_CELLS:
        raise too_many(draft.path)
    columns = sorted(filled)
    kept = [(line, [cells[at] if at < len(cells) else "" for at in columns]) for line, cells in kept]
    numbers = [cells[0] for _, cells in kept[1:]]
    if len(columns) > 1 and len(numbers) > 1 and numbers[0] in ("0", "1", "2"):
        start = int(numbers[0])
        if numbers == [str(number) for number in range(start, start + len(numbers))]:
            return [(line, cells[1:]) for line, cells in kept]
    return kept


def _roles(header: list[str]) -> list[str]:
    return [_HEADINGS.get(key(cell[:50])) or _HEADINGS.get(heading_key(cell), "") for cell in header]


def _repeating_column(rows: list[Row]) -> int | None:
    """Of two columns, the one that holds subjects: answers do not come again and again."""
    if len(rows[0][1]) == 2:
        for column in (0, 1):
            values = [cells[column].casefold() for _, cells in rows if cells[column]]
            if len(values) > 1 and len(set(values)) <= len(values) * 0.7:
                return column
    return None


def _read_column(draft: Draft, rows: list[Row]) -> None:
    read_lines(draft, [(line, cells[0]) for line, cells in rows], in_cells=True)


def _another(draft: Draft, drafts: dict[str, Draft], title: str, line: int) -> Draft:
    name = key(title[:200])
    if not name:
        raise WordlistError(f"{draft.where(line)}: this answer has no subject. Name one in its row, or above it.")
    if name not in drafts:
        if len(drafts) == _MOST_SUBJECTS:
            raise WordlistError(f"{draft.where(line)}: over {_MOST_SUBJECTS:,} subjects. Split the file up.")
        drafts[name] = replace(draft, answers=[], obscure=[], definitions=[], hints=[], doubts=[], comments=[])
        drafts[name].name(title.rstrip(":"), line)
    return drafts[name]


def _by_row(draft: Draft, roles: list[str], rows: list[Row]) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    title = "" if "subject" in roles else draft.title
    for line, cells in rows:
        if _is_header_again(cells, roles):
            continue
        row = dict(reversed(list(zip(roles, cells, strict=True))))
        title = row.get("subject") or title  # it may be written once, for a block of rows
        subject = _another(draft, drafts, title, line)
        subject.packs = packs_in(row.get("pack", "")) or subject.packs
        if answer := without_bullet(row["answer"]):
            hints = [f"sounds like: {row['hint']}"] if row.get("hint") else []
            subject.add("|".join([answer, *hints, *re.split("[,;]", row.get("alias", ""))]), line)
    return list(drafts.values())


def _is_header_again(cells: list[str], roles: list[str]) -> bool:
    """Exports that were pasted together repeat it."""
    return cells[roles.index("answer")].lower() in ("answer", "answers") and _roles(cells) == roles


def _by_column(draft: Draft, line: int, header: list[str], rows: list[Row]) -> list[Draft]:
    if sum(bool(cell) for _, cells in rows for cell in cells) > MOST_ANSWERS:
        raise too_many(draft.path)
    if len(rows) < min(len(header), _FEW_ROWS):
        draft.doubt(line, "this row is taken for the subjects. If it holds answers, save the file as .txt.")
    drafts: dict[str, Draft] = {}
    for column, title in enumerate(header):
        if heading_key(title) in ASIDES:
            draft.doubt(line, f'the column "{title}" is left out. If it is a subject, give it a longer title.')
            continue
        cells = [(number, cells[column]) for number, cells in rows if cells[column] and cells != header]
        subject = _another(draft, drafts, title, line if title or not cells else cells[0][0])
        for number, cell in cells:
            subject.add(without_bullet(cell), number)
    for first in list(drafts.values())[:1]:
        first.doubts += draft.doubts
    return list(drafts.values())
