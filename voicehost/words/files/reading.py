"""Reads the subjects in a file of any shape."""

import re
from pathlib import Path

from voicehost.words.files import source, tables, workbook
from voicehost.words.files.draft import Draft, title_from
from voicehost.words.files.lines import heading_key, read_lines
from voicehost.words.spelling import printable
from voicehost.words.wordlist import Wordlist, WordlistError

_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad|planilha|table|data) ?\d*", re.IGNORECASE)


def read_wordlists(path: Path) -> list[Wordlist]:
    subjects = [draft.finish() for draft in _drafts(path) if draft.answers or draft.obscure or draft.titled]
    if not subjects:
        raise WordlistError(
            f"{path} has no answers. Write one answer on each line, or only `# title: ...` to let the table judge."
        )
    return subjects


def _drafts(path: Path) -> list[Draft]:
    data = source.contents(path)
    draft = Draft(path, title_from(path))
    if workbook.is_workbook(data):
        sheets = [(name, rows) for name, rows in workbook.sheets_of(data, path) if rows]
        sheets = [sheet for sheet in sheets if heading_key(sheet[0]) not in tables.ASIDES] or sheets
        drafts = []
        for name, rows in sheets:
            named = len(sheets) > 1 and not _UNNAMED_SHEET.fullmatch(name)
            drafts += tables.read_table(Draft(path, printable(name) if named else draft.title), rows)
        return drafts
    text = source.text_of(data, path)
    if path.suffix.lower() in (".csv", ".tsv") or tables.has_header(text):
        return tables.read_table(draft, tables.rows_of(text, draft))
    read_lines(draft, list(enumerate(text.splitlines(), start=1)))
    return [draft]
