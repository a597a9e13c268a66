"""Subjects in a table: one to a column, or a subject and an answer to a row."""

import csv
import io
import re
from collections import Counter

from voicehost.words.files.draft import LONGEST, SETTING, Draft, packs_in
from voicehost.words.files.line import Line, quoted, remove_bullets, without_bullet
from voicehost.words.files.notes import add_answer, turned_round, without_marks
from voicehost.words.files.records import ASIDES, is_detail, layout_of, read_records
from voicehost.words.files.separators import add_lines
from voicehost.words.files.source import (
    MOST_ANSWERS,
    MOST_CELLS,
    MOST_SUBJECTS,
    Row,
    Source,
    too_many,
    too_many_subjects,
)
from voicehost.words.files.wording import ANSWER_HEADINGS, heading_key, is_like_a_subject
from voicehost.words.spelling import key
from voicehost.words.wordlist import WordlistError

_HEADINGS = {
    **dict.fromkeys(ANSWER_HEADINGS, "answer"),
    **dict.fromkeys(("subject", "category", "topic", "title", "list", "theme"), "subject"),
    **dict.fromkeys(("alias", "alia", "also", "synonym", "otherform"), "alias"),
    **dict.fromkeys(("soundslike", "hint", "pronunciation"), "hint"),
    **dict.fromkeys(("definition", "meaning", "description", "clue"), "definition"),
    "pack": "pack",
}
_FEW_ROWS = 4
_ROWS_ABOVE_A_HEADER = 5


def has_header(text: str) -> bool:
    """Whether plain text is really a table that names its columns."""
    lines = text[:2000].splitlines()[:_ROWS_ABOVE_A_HEADER]
    return any({"subject", "answer"} <= set(_roles(re.split("[,;\t]", line))) for line in lines)


def rows_of(text: str, draft: Draft, separator: str = "") -> list[Row]:
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel's hint
        separator, text = declared[1], text[declared.end() - 1 :]
    elif not separator:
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
    line, odd_quotes = 1, text.count('"') % 2
    try:
        for cells in reader:
            if any(cell.count("\n") > 1 and (at == 0 or odd_quotes) for at, cell in enumerate(cells)) or (
                reader.line_num > line and cells[-1].endswith("\n") and odd_quotes
            ):
                raise csv.Error("a quotation mark is never closed")
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise WordlistError(f"{draft.where(line)}: {error}. Correct that cell.") from error
    return rows


def as_one_column(rows: list[Row]) -> list[tuple[int, str]] | None:
    """The cells of a sheet that is a plain list. In a CSV file, the comma of "Gambia, The" may have had no quotes."""
    joined = [(line, ", ".join(filter(None, cells))) for line, cells in rows]
    wide = [text for (_, text), (_, cells) in zip(joined, rows, strict=True) if sum(map(bool, cells)) > 1]
    if wide:
        return joined if len(wide) < len(rows) and all(map(turned_round, wide)) else None
    return joined if len({at for _, cells in rows[1:] for at, cell in enumerate(cells) if cell}) < 2 else None


def read_table(draft: Draft, rows: list[Row], source: Source) -> list[Draft]:
    """`draft` takes the answers of a table that names no subject."""
    rows = tidied(draft, rows)
    # Rows of one cell above the first wider one are the sheet's title.
    above = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    above = above if source in (Source.SHEET, Source.DOCUMENT) else 0
    if above > _ROWS_ABOVE_A_HEADER:
        raise WordlistError(
            f"{draft.where(rows[above][0])}: this row has several cells, where those above have one. "
            "Put an answer that holds a comma in quotes, or give each column a subject in the first row."
        )
    title_rows, rows = rows[:above], tidied(draft, rows[above:])  # again, as the title may have had a column to itself
    if not rows or len(rows[0][1]) == 1:
        _read_column(draft, rows, source)
        return [draft]
    (line, header), *body = rows
    roles = [""] * len(header) if source == Source.CARDS else _roles(header)
    if not body and source == Source.SHEET:
        for number, cells in title_rows[:1]:
            draft.name("".join(cells), number)
        for cell in header:
            _add(draft, cell, line)
        return [] if {"subject", "answer"} <= set(roles) else [draft]
    if not (draft.column or draft.split):
        if source == Source.SHEET and "answer" in roles and not roles[0] and _repeating_column(body) == 0:
            roles[0] = "subject"
        if "answer" in roles and {"subject", "alias", "hint", "pack"} & set(roles):
            if "subject" in roles and heading_key(answers := header[roles.index("answer")]) == "name":
                message = f"the column {quoted(header[roles.index('subject')])} is taken for the subjects."
                draft.doubt(line, f"{message} For one subject, add the line `# column: {answers}`.")
            return _by_row(draft, roles, body)
        if source == Source.SHEET and (column := _subjects_column(draft, rows)) is not None:
            is_header = roles[column] == "subject" or "answer" in roles
            return _by_row(draft, ["answer", "subject"] if column else ["subject", "answer"], rows[is_header:])
    if layout := layout_of(draft, rows, source):
        for number, cells in title_rows:
            if draft.nameless:
                draft.name("".join(cells), number)
            else:
                draft.put_aside("headings", "".join(cells))
        read_records(draft, rows, layout)
        return [draft]
    return _by_column(draft, line, header, body)


def tidied(draft: Draft, rows: list[Row]) -> list[Row]:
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


def _subjects_column(draft: Draft, rows: list[Row]) -> int | None:
    """A second column that repeats may only tell about the answers, as their country or their difficulty does."""
    column = _repeating_column(rows)
    if column != 1:
        return column
    (line, header), values = rows[0], [cells[1] for _, cells in rows[1:] if cells[1]]
    if _roles(header)[1] == "subject" or heading_key(header[0]) == "answer":
        return column
    if heading_key(header[0]) in (*ANSWER_HEADINGS, heading_key(draft.title)) or all(map(is_detail, values)):
        return None
    message = f"the second column, with {quoted(values[0])}, is taken for the subjects."
    draft.doubt(line, f"{message} For one subject, add the line `# column: 1`.")
    return column


def _read_column(draft: Draft, rows: list[Row], source: Source) -> None:
    has_header = source in (Source.KEYED, Source.DOCUMENT)
    lines = [Line(number, without_marks(draft, cells[0]), whole=True) for number, cells in rows[has_header:]]
    remove_bullets(draft, lines)
    add_lines(draft, lines)


def _add(draft: Draft, cell: str, line: int, definition: str = "") -> None:
    add_answer(draft, without_marks(draft, without_bullet(cell)), line, definition, in_cell=True)


def _another(draft: Draft, drafts: dict[str, Draft], title: str, line: int) -> Draft:
    name = key(title[:200])
    if not name:
        raise WordlistError(f"{draft.where(line)}: this answer has no subject. Name one in its row, or above it.")
    if name not in drafts:
        if len(drafts) == MOST_SUBJECTS:
            raise too_many_subjects(draft.path)
        drafts[name] = draft.sibling(title, line)
    return drafts[name]


def _by_row(draft: Draft, roles: list[str], rows: list[Row]) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    title = ""
    for line, cells in rows:
        if _is_header_again(cells, roles):
            continue
        row = dict(reversed(list(zip(roles, cells, strict=True))))
        title = row.get("subject") or title  # it may be written once, for a block of rows
        subject = _another(draft, drafts, title, line) if "subject" in roles else draft
        subject.packs = packs_in(row.get("pack", "")) or subject.packs
        if answer := without_marks(subject, row["answer"]):
            hints = [f"sounds like: {row['hint']}"] if row.get("hint") else []
            forms = [answer, *hints, *re.split("[,;]", row.get("alias", ""))]
            _add(subject, "|".join(forms), line, row.get("definition", ""))
    return draft.pass_on(list(drafts.values())) or [draft]


def _is_header_again(cells: list[str], roles: list[str]) -> bool:
    """Exports that were pasted together repeat it."""
    return cells[roles.index("answer")].lower() in ("answer", "answers") and _roles(cells) == roles


def _by_column(draft: Draft, line: int, header: list[str], rows: list[Row]) -> list[Draft]:
    if sum(bool(cell) for _, cells in rows for cell in cells) > MOST_ANSWERS:
        raise too_many(draft.path)
    if len(rows) < min(len(header), _FEW_ROWS):
        draft.doubt(line, "this row is taken for the subjects. If it holds answers, save the file as .txt.")
    elif not draft.split and all(all(cells) for _, cells in rows) and not any(map(is_like_a_subject, header)):
        message = f"each column is taken for a subject. If only {quoted(header[0])} holds answers,"
        draft.doubt(line, f"{message} add the line `# column: {header[0][:LONGEST]}`.")
    drafts: dict[str, Draft] = {}
    for column, title in enumerate(header):
        if heading_key(title) in ASIDES:
            draft.doubt(line, f'the column "{title}" is left out. If it is a subject, give it a longer title.')
            continue
        cells = [(number, cells[column]) for number, cells in rows if cells[column] and cells != header]
        subject = _another(draft, drafts, title, line if title or not cells else cells[0][0])
        for number, cell in cells:
            _add(subject, cell, number)
    return draft.pass_on(list(drafts.values()))
