"""A workbook's rows, at a cost that follows the cells that hold something."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voicehost.words.files.source import LARGEST_FILE, MOST_ANSWERS, MOST_CELLS, Row, too_many
from voicehost.words.wordlist import WordlistError

_LARGEST_UNPACKED = 5 * LARGEST_FILE
# Formatting a whole row or column writes these by the thousand. Those that state their place can go unmissed.
_EMPTY = [re.compile(rb'<%s r="[^<>]*(?:/>|></%s>)' % (tag, tag)) for tag in (b"c", b"row")]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets_of(data: bytes, path: Path) -> list[tuple[str, list[Row]]]:
    """The name and rows of each sheet that is not hidden."""
    import openpyxl  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not concern us
            workbook = openpyxl.load_workbook(_without_empty_cells(data, path), read_only=True, data_only=True)
            return [(each.title, _rows(each, path)) for each in workbook.worksheets if each.sheet_state == "visible"]
    except WordlistError:
        raise
    except Exception as error:  # a damaged workbook raises whatever its zip, XML or cell reader meets
        raise WordlistError(
            f"{path} is not a text file, nor a workbook that can be read. Save it as plain text, CSV or XLSX."
        ) from error


def _without_empty_cells(data: bytes, path: Path) -> io.BytesIO:
    lean = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(lean, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
            raise WordlistError(f"{path} unpacks to over {_LARGEST_UNPACKED // 10**6} MB. Split it up.")
        for name in archive.namelist():
            part = archive.read(name)
            if name.endswith(".xml"):
                for empty in _EMPTY:
                    part = empty.sub(b"", part)
                # Counted before parsing, which takes seconds at this size.
                if part.count(b"</c>") > MOST_CELLS or part.count(b"</c></row>") > MOST_ANSWERS + 10:
                    raise too_many(path)
            copy.writestr(name, part)
    return lean


def _rows(sheet: Any, path: Path) -> list[Row]:
    """Without empty rows and columns, but for the first column, in which a comment must stand."""
    rows = {number: cells for number, cells in _filled_cells(sheet) if cells}
    columns = sorted({1}.union(*rows.values()))
    if len(rows) * len(columns) > 5 * MOST_CELLS:
        raise too_many(path)
    return [(number, [cells.get(column, "") for column in columns]) for number, cells in rows.items()]


def _filled_cells(sheet: Any) -> Iterator[tuple[int, dict[int, str]]]:
    """By openpyxl's own parser, since `iter_rows` pads every row out to its last cell."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for number, cells in parser.parse():
            yield number, {cell["column"]: text for cell in cells if (text := _cell_text(cell["value"])).strip()}


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
