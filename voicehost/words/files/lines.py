"""One subject written as lines: bullets, separators and a title line."""

import csv
import re
from dataclasses import dataclass

from voicehost.words.files.draft import LONGEST, LONGEST_CELL, Draft
from voicehost.words.files.source import MOST_ANSWERS, too_many
from voicehost.words.spelling import key, singulars, words_in
from voicehost.words.wordlist import WordlistError

_BULLET = re.compile(
    r"(?:[-*+–—>]\s+|-(?=[^\W\d])|[•·◦▪▫■□●○‣⁃∙➢➤►✓✔☐☑\uf0a7\uf0b7]\s*|o\t\s*|\[[ xX]?\]\s+"
    r"|\(?\d{1,6}(?:\.?\)\s*|[.:]\s+|\.(?=[^\W\d]))|\(?[A-Za-z]\)\s+|(?:[a-z]|[ivx]+)\.\s+(?![a-z]\.)){1,3}"
)
_COUNT = re.compile(r"(\d{1,6})(?:\s*[-–,;]\s*|\s+)(?=\S)")
_RUN_ON = re.compile(r"\s+(?:\d+[.)]|[•·])\s+")  # "1. Apple 2. Pear" pasted as one line
_RULE = re.compile(r"[-=_*~]{3,}")
_LABELLED = re.compile(r"(?:title|subject|category|topic)\s*:(.+)", re.IGNORECASE)
_TITLE_WORDS = re.compile(r"^(things|kinds of|types of|list of|names of|reasons|ways to)\b|\blist$|^my .*s$")
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}\b)")  # not the one in 1,000
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_DEFINED = re.compile(rf"({_QUOTED.pattern}|[^\"].*?)\s+=\s+(.*)")
ANSWER_HEADINGS = frozenset({"answer", "word", "item", "name", "entry", "term", "value"})


@dataclass
class _Line:
    number: int
    text: str
    bulleted: bool = False
    gap_below: bool = False
    underlined: bool = False
    definition: str = ""


def read_lines(draft: Draft, numbered: list[tuple[int, str]], in_cells: bool = False) -> None:
    """`in_cells` says that these are a spreadsheet's cells, each of which is one answer whatever it holds."""
    lines = _without_bullets(_content(draft, numbered))
    for line in lines if draft.format > 1 else ():
        if defined := _DEFINED.fullmatch(line.text):
            line.text, line.definition = defined.groups()
    if lines and not draft.titled:
        lines = _without_title(draft, lines, in_cells)
    # In a list of one answer a line, a rare comma belongs to its answer: "Earth, Wind & Fire".
    rare_commas = sum("," in line.text for line in lines) * 3 < len(lines)
    tabs = {line.text.count("\t") for line in lines}
    if len(lines) > 2 and len(tabs) == 1 and tabs != {0} and not in_cells:
        draft.doubt(lines[0].number, "every column is taken for answers. If each is a subject, save the file as .tsv.")
    for line in lines:
        if line.text.endswith(":") and not line.bulleted:
            draft.doubt(line.number, f'"{line.text[:LONGEST]}" is taken for a heading. If it is an answer, drop the :.')
            continue
        for cell in [line.text] if in_cells else _cells(draft, line, rare_commas):
            draft.add(cell, line.number, line.definition)
        if len(draft.answers) > MOST_ANSWERS:
            raise too_many(draft.path)


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def heading_key(text: str) -> str:
    word = key(text[:LONGEST])
    return singulars(word)[-1] if singulars(word) else word


def _content(draft: Draft, numbered: list[tuple[int, str]]) -> list[_Line]:
    lines: list[_Line] = []
    for number, raw in numbered:
        text = raw.strip()
        if text.startswith("#"):
            draft.comment(text, number)
        elif len(text) > LONGEST_CELL * (1 + sum(map(text.count, ",;\t"))):
            raise draft.too_long(number)
        elif text.strip(",;\t ") and not _RULE.fullmatch(text):
            lines.append(_Line(number, text))
        elif lines:
            lines[-1].gap_below = True
            lines[-1].underlined |= bool(_RULE.fullmatch(text))
    if len(lines) > MOST_ANSWERS + 1:
        raise too_many(draft.path)
    return lines


def _without_bullets(lines: list[_Line]) -> list[_Line]:
    # A bare number may be part of its answer ("7 Up"), unless the lines count 1, 2, 3.
    counts = [int(count[1]) for line in lines if (count := _COUNT.match(line.text))]
    counted = len(counts) >= max(2, len(lines) - 1) and counts == list(range(1, len(counts) + 1))
    for line in lines:
        count = _COUNT.match(line.text) if counted else None
        text = line.text[count.end() :] if count else without_bullet(line.text)
        line.text, line.bulleted = text, text != line.text
    return lines


def _without_title(draft: Draft, lines: list[_Line], in_cells: bool) -> list[_Line]:
    first, rest = lines[0], lines[1:]
    if first.bulleted:
        return lines
    if labelled := _LABELLED.fullmatch(first.text):
        draft.name(labelled[1], first.number)
        return rest
    label, colon, answers = first.text.partition(":")
    if colon and not in_cells and "," not in label and "(" not in label and len(re.findall("[,;\t]", answers)) > 1:
        draft.name(label, first.number)
        return [_Line(first.number, answers.strip()), *rest]
    if not rest:
        return lines
    if heading_key(first.text) in ANSWER_HEADINGS and (in_cells or first.text.lower().startswith("answer")):
        return rest
    if len(first.text) > LONGEST or not _is_title(draft, first, rest, in_cells):
        return lines
    draft.name(first.text.strip("*_:,; \t"), first.number)
    return rest[1:] if len(rest) > 1 and heading_key(rest[0].text) == "answer" else rest


def _is_title(draft: Draft, first: _Line, rest: list[_Line], in_cells: bool) -> bool:
    text = first.text.rstrip(",;\t")
    if text.endswith(":") or first.underlined or all(line.bulleted for line in rest):
        return True
    if not in_cells and re.search("[,;\t]", text):
        return False
    if heading_key(text) == heading_key(draft.title) or _TITLE_WORDS.search(" ".join(words_in(text))):
        return True
    if not in_cells and all(len(re.findall("[,;\t]", line.text)) > 1 for line in rest):
        return True
    others = [line.text for line in rest[:50]]
    set_apart = first.gap_below and len(rest) > 1 and sum(line.gap_below for line in rest[:-1]) * 3 < len(rest)
    lone_plural = _is_plural(text) and sum(map(_is_plural, others)) * 3 < len(others)
    ending = " ".join(text.split()[-len(draft.title.split()) :])
    echoes_name = lone_plural and heading_key(ending) == heading_key(draft.title)
    if not (set_apart or in_cells or echoes_name or (lone_plural and " " in text)):
        return False
    # A title is unlike the answers below it: in its case, in being a plural, or in its length.
    unlike = (
        lone_plural
        or (text[0].isupper() and all(other[:1].islower() for other in others))
        or (text.isupper() and not any(map(str.isupper, others)))
        or (set_apart and " " in text and sum(" " in other for other in others) * 3 < len(others))
    )
    is_title = echoes_name or (unlike and (set_apart or in_cells))
    if is_title:
        draft.doubt(first.number, f'"{text}" is taken for the title. If it is an answer, put `# title: ...` above it.')
    else:
        draft.doubt(first.number, f'"{text}" is taken for an answer. If it is the title, write `# title: {text}`.')
    return is_title


def _is_plural(text: str) -> bool:
    return bool(re.search(r"[^sui]s$", text.lower()))


def _cells(draft: Draft, line: _Line, rare_commas: bool) -> list[str]:
    text = line.text.rstrip(",;\t ")
    if not re.search('[,;\t"]', text):
        return _RUN_ON.split(text) if line.bulleted and _RUN_ON.search(text) else [text]
    bare = _QUOTED.sub("", text)
    separator = next((each for each in "\t;" if each in bare), ",")
    if bare.count(separator) > MOST_ANSWERS:
        raise too_many(draft.path)
    if separator == "," and '"' not in text:
        cells = _COMMA.split(text)
        if rare_commas and len(cells) == 2:
            draft.doubt(
                line.number,
                f'"{text[:LONGEST]}" is taken for one answer. Put it in quotes if so, or else on two lines.',
            )
            return [text]
    elif not (_QUOTED.fullmatch(text) or separator in bare):
        return [text]  # quotes inside an answer: 12" single
    else:
        try:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise WordlistError(f"{draft.where(line.number)}: {error}. Write one answer on each line.") from error
    if len(cells) == 1:
        return cells
    cells = [without_bullet(cell.strip()) for cell in cells]
    return [*cells[:-1], re.sub(r"^(and|or) ", "", cells[-1])]
