"""Reads the subjects in a file of any shape."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from voicehost.words.files import data, documents, flashcards, source, tables, workbook
from voicehost.words.files.draft import SETTING, Draft, is_no_title, title_from
from voicehost.words.files.line import Line
from voicehost.words.files.outline import read_outline
from voicehost.words.files.records import ASIDES
from voicehost.words.files.source import Row, Source
from voicehost.words.files.text import lines_in, read_text
from voicehost.words.files.wording import heading_key
from voicehost.words.spelling import printable
from voicehost.words.wordlist import Wordlist, WordlistError

_Parser = Callable[[Draft, str], list[Line]]
_PARSERS: dict[str, _Parser] = {
    **dict.fromkeys((".json", ".jsonl"), data.json_lines),
    **dict.fromkeys((".yaml", ".yml"), data.yaml_lines),
    **dict.fromkeys((".html", ".htm"), documents.html_lines),
    **dict.fromkeys((".md", ".markdown"), documents.markdown_lines),
}
SUFFIXES = (".txt", ".text", "", ".csv", ".tsv", ".xlsx", *_PARSERS)
_OUR_FORMAT = re.compile(r"^#\s*format\s*:", re.IGNORECASE | re.MULTILINE)


def read_wordlists(path: Path, title: str = "") -> list[Wordlist]:
    """A `title` takes the place of the file's own, if the file can be read as one subject."""
    draft = Draft(path, title or title_from(path), joined=bool(title))
    return _subjects(draft, source.contents(path), title)


def read_pasted(name: str, text: str, title: str = "") -> list[Wordlist]:
    """`name` stands for the text in messages."""
    draft = Draft(Path(name), title or "Untitled", titled=bool(title) and not text.strip(), joined=bool(title))
    return _subjects(draft, text.encode(errors="replace"), title)


def _subjects(draft: Draft, content: bytes, title: str) -> list[Wordlist]:
    path = draft.path
    try:
        drafts = _drafts(draft, content)
    except RecursionError as error:
        raise WordlistError(f"{path} is nested too deeply to be a list. Write one answer on each line.") from error
    subjects = [
        each.finish() for each in drafts if each.answers or each.obscure or each.titled or (title and each.format)
    ]
    if not subjects:
        raise WordlistError(
            f"{path} has no answers. Write one answer on each line, or only `# title: ...` to let the table judge."
        )
    if title and len(subjects) == 1 and subjects[0].title != title:
        return [replace(subjects[0], title=title, set_aside=(("headings", subjects[0].title), *subjects[0].set_aside))]
    return subjects


def _drafts(draft: Draft, content: bytes) -> list[Draft]:
    path, suffix = draft.path, draft.path.suffix.lower()
    if workbook.is_workbook(content):
        sheets = [(name, rows) for name, rows in workbook.sheets_of(content, path) if rows]
        sheets = [sheet for sheet in sheets if heading_key(sheet[0]) not in ASIDES] or sheets
        drafts = []
        for name, rows in sheets:
            named = len(sheets) > 1 and not is_no_title(name)
            drafts += _read_sheet(Draft(path, printable(name) if named else draft.title), rows)
        return drafts
    text = source.text_of(content, path)
    is_ours = bool(_OUR_FORMAT.search(text))
    if flashcards.is_anki(text):
        return flashcards.read_anki(draft, text)
    if suffix in (".csv", ".tsv"):
        return _read_sheet(draft, tables.rows_of(text, draft))
    parser = _PARSERS.get(suffix)
    if is_ours and parser is documents.markdown_lines and not documents.is_markdown(draft, text):
        parser = None
    if parser or not is_ours:
        settings, rest = _parted(text)
        if parser := parser or _parser_for(draft, rest):
            for number, setting in settings:
                draft.comment(setting, number)
            return read_outline(draft, parser(draft, rest))
    if not is_ours and tables.has_header(text):
        return _read_sheet(draft, tables.rows_of(text, draft))
    return read_text(draft, text)


def _parted(text: str) -> tuple[list[tuple[int, str]], str]:
    """Our settings, which may stand in a file of any shape, and the text with blank lines in their place."""
    lines = text.split("\n")
    settings = [(number, line) for number, line in enumerate(lines, start=1) if SETTING.match(line)]
    return settings, "\n".join("" if SETTING.match(line) else line for line in lines)


def _parser_for(draft: Draft, text: str) -> _Parser | None:
    """For a paste, or a file whose name does not tell."""
    if data.is_json(text):
        return data.json_lines
    if documents.is_html(text):
        return documents.html_lines
    if documents.is_markdown(draft, text):
        return documents.markdown_lines
    return data.yaml_lines if data.is_yaml(text) else None


def _read_sheet(draft: Draft, rows: list[Row]) -> list[Draft]:
    rows = tables.tidied(draft, rows)
    if (cells := tables.as_one_column(rows)) is not None:
        return read_outline(draft, lines_in(draft, cells, in_cells=True))
    return tables.read_table(draft, rows, Source.SHEET)
