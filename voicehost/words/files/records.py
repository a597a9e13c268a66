"""A table with one answer a row, whose other columns tell about it: a code, a number or a definition."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from voicehost.words.files.draft import LONGEST, Draft
from voicehost.words.files.line import quoted, without_bullet, word_count
from voicehost.words.files.notes import PART_OF_SPEECH, add_answer, without_marks
from voicehost.words.files.source import Row, Source
from voicehost.words.files.wording import (
    ANSWER_HEADINGS,
    has_title_words,
    heading_key,
    is_explanation,
    is_like_a_subject,
    is_plural,
    is_sentence,
    share,
)
from voicehost.words.lexicon import is_word
from voicehost.words.spelling import capitalised, key, words_in
from voicehost.words.wordlist import WordlistError

ASIDES = frozenset({"note", "remark", "comment", "readme", "about", "instruction", "info"})  # no subjects
_NAMES = ANSWER_HEADINGS | {"title", "front", "label", "commonname", "englishname", "vocabulary", "vocab", "keyword"}
_DEFINITIONS = frozenset({"definition", "meaning", "description", "back", "clue", "question", "translation", "def"})
_DETAILS = re.compile(
    r"\b(codes?|ids?|iso|iata|icao|abbr\w*|symbols?|^no$|rank|year|date|born|died|population|area|count|score|price|qty"
    r"|quantity|frequency|difficulty|level|tags?|url|link|image|photo|picture|refs?|references?|email|examples?"
    r"|part of speech|means|explanation|(scientific|latin|binomial) names?)\b"
)
# These show that a row is a header, though a column of them could be a subject.
_OTHER_HEADINGS = frozenset(
    {"country", "capital", "city", "state", "region", "origin", "type", "author", "artist", "director", "english"}
)
_NUMBER = re.compile(r"(?:c\. ?|[-+−~<>$£€#])?\d[\d\s.,:/%–-]*(?:[^\W\d]{1,3}\d?)?(?: ?\(.*\))?|.*\b\d{4}|[-–—?]|n/a")
_CODE = re.compile(
    r"[A-Z\d][A-Z\d.-]{0,4}|[A-Za-z]{1,2}|[A-Za-z]{0,3}[-_]?\d[\w-]*|\S+[@/]\S+\.\S+|https?:\S+|\S+\.png"
)
_TAG = re.compile(rf"{PART_OF_SPEECH}|easy|medium|hard|yes|no|true|false|#\w+|[^\w\s]+", re.IGNORECASE)
_SAMPLE = 200  # rows
_NEARLY_ALL = 0.75


class _Kind(Enum):
    NAMES = auto()
    CODES = auto()
    NUMBERS = auto()
    TAGS = auto()
    REPEATS = auto()
    PROSE = auto()


@dataclass
class _Column:
    at: int
    top: str  # the first row's cell, which may be a heading
    cells: list[str]  # those below it that are filled
    ends_early: bool

    def __post_init__(self) -> None:
        self.heading = heading_key(re.sub(r"\s*[(\[].*", "", self.top))
        self.kind = _kind_of(self.cells or [self.top])
        self.length = sum(map(word_count, self.cells)) / max(1, len(self.cells))  # in words
        is_label = self.top[:1].isupper() and word_count(self.top) <= 2
        self.has_unlike_top = is_label and share(cell[0].islower() for cell in self.cells) == 1
        words = " ".join(words_in(self.top[:LONGEST]))
        is_heading = len(words.split()) <= 3 and not re.match("(an?|the|no) ", words)  # and no first card's back
        self.is_detail = is_heading and (self.heading in _DEFINITIONS or bool(_DETAILS.search(words)))
        self.is_subject = is_like_a_subject(self.top) and not self.is_detail and self.heading not in ASIDES


@dataclass(frozen=True)
class Layout:
    answers: int
    definitions: int | None
    has_header: bool
    rival: int | None  # another column that could hold the answers


def layout_of(draft: Draft, rows: list[Row], source: Source) -> Layout | None:
    """None for a table of another kind. The rows are of one length."""
    rows = [row for row in rows[:_SAMPLE] if row is rows[0] or sum(map(bool, row[1])) > 1 or source != Source.TABBED]
    if draft.split or not rows or len(rows[0][1]) < 2:
        return None
    columns = [
        _Column(at, top, [cells[at] for _, cells in rows[1:] if cells[at]], not rows[-1][1][at])
        for at, top in enumerate(rows[0][1])
    ]
    answers = _chosen(draft, columns, rows[0][0]) if draft.column else _likeliest(draft, columns)
    others = [column for column in columns if column is not answers]
    has_header = source in (Source.KEYED, Source.DOCUMENT) or (
        source != Source.CARDS and _has_header(draft, answers, others)
    )
    if not (draft.column or source in (Source.CARDS, Source.KEYED) or _are_details(draft, answers, others, source)):
        return None
    by_heading = (column for column in others if has_header and column.heading in _DEFINITIONS)
    by_kind = (column for column in others if column.kind == _Kind.PROSE and column.heading not in ASIDES)
    backs = (column for column in others[:1] if not has_header and column.kind == _Kind.NAMES and len(others) < 3)
    definitions = next(by_heading, None) or next(by_kind, None) or next(backs, None)
    # Under a heading that we do not know, even codes may be a subject: "Animal, Car" above "Cat, BMW".
    kinds = (_Kind.NAMES, _Kind.CODES) if has_header and not _is_named(draft, answers) else (_Kind.NAMES,)
    rivals = (each for each in others if each.kind in kinds and not each.is_detail and each.heading not in ASIDES)
    rival = None if draft.column or answers.heading == "answer" else next(rivals, None)
    if rival and rival is definitions and not has_header and all(map(is_explanation, rival.cells)):
        rival = None
    return Layout(answers.at, definitions.at if definitions else None, has_header, rival.at if rival else None)


def read_records(draft: Draft, rows: list[Row], layout: Layout) -> None:
    line, top = rows[0]
    if layout.has_header:
        heading = without_marks(draft, top[layout.answers])
        if heading_key(heading) not in _NAMES and key(heading):
            if draft.nameless:
                draft.name(capitalised(heading), line)
            else:
                draft.put_aside("headings", heading)
    for at, cell in enumerate(top):
        if at not in (layout.answers, layout.definitions):
            draft.put_aside("columns", cell if layout.has_header and cell else f"{at + 1} ({cell[:30]}…)")
    if layout.rival is not None:
        rival = top[layout.rival] if layout.has_header and key(top[layout.rival]) else layout.rival + 1
        message = f"the answers are taken from the column that starts {quoted(top[layout.answers])}. For the one that"
        each = ", and if each is a subject, `# split: yes`" * layout.has_header
        draft.doubt(line, f"{message} starts {quoted(top[layout.rival])} add the line `# column: {rival}`{each}.")
    for number, cells in rows[layout.has_header :]:
        answer = without_marks(draft, without_bullet(cells[layout.answers]))
        is_alone = sum(map(bool, cells)) == 1
        if layout.has_header and cells[layout.answers] == top[layout.answers]:
            continue
        if not answer or (is_alone and is_sentence(answer)) or (layout.has_header and answer.lower() == "total"):
            draft.put_aside("other text", " ".join(cells))
        else:
            definition = "" if layout.definitions is None else without_marks(draft, cells[layout.definitions])
            add_answer(draft, answer, number, definition, in_cell=True)


def is_detail(cell: str) -> bool:
    return _kind_of([cell]) != _Kind.NAMES


def _kind_of(cells: list[str]) -> _Kind:
    cells = [re.sub(r"\[[^\[\]]*\]", "", cell[: 2 * LONGEST]).strip() for cell in cells]
    for kind, pattern in ((_Kind.NUMBERS, _NUMBER), (_Kind.TAGS, _TAG), (_Kind.CODES, _CODE)):
        if share(map(pattern.fullmatch, cells)) >= _NEARLY_ALL:
            return kind
    if len(set(cells)) <= 0.6 * len(cells):
        return _Kind.REPEATS
    explanations = [word_count(cell) for cell in cells if is_explanation(cell)]
    if sum(words >= 3 for words in explanations) * 2 >= len(cells):
        return _Kind.PROSE
    return _Kind.NAMES


def _chosen(draft: Draft, columns: list[_Column], line: int) -> _Column:
    for column in columns:
        if draft.column == str(column.at + 1) or key(draft.column) == key(column.top[:LONGEST]):
            return column
    raise WordlistError(
        f"{draft.where(line)}: this table has no column {quoted(draft.column)}. "
        f"After `# column:`, give a heading or a number from 1 to {len(columns)}."
    )


def _likeliest(draft: Draft, columns: list[_Column]) -> _Column:
    def merit(column: _Column) -> tuple[object, ...]:
        return (
            column.heading == "answer",
            column.kind not in (_Kind.NUMBERS, _Kind.TAGS) and bool(column.cells),
            column.heading == heading_key(draft.title),
            column.heading in _NAMES and (column.heading != "front" or column.kind != _Kind.PROSE),
            not column.is_detail,
            column.kind == _Kind.NAMES,
            column.kind != _Kind.REPEATS,
            -column.length * (column.kind == _Kind.PROSE and column.length > 4),
        )

    return max(columns, key=merit)


def _is_named(draft: Draft, column: _Column) -> bool:
    return column.heading in _NAMES or column.heading == heading_key(draft.title)


def _has_header(draft: Draft, answers: _Column, others: list[_Column]) -> bool:
    if _is_named(draft, answers) or key(draft.column) == key(answers.top[:LONGEST]):
        return True
    for column in others:
        if column.is_detail or column.heading in ASIDES | _OTHER_HEADINGS:
            return True
        is_unlike = _kind_of([column.top]) != column.kind
        if is_unlike and column.kind in (_Kind.NUMBERS, _Kind.CODES, _Kind.TAGS) and len(column.top) > 2:
            return True
        if column.kind == _Kind.PROSE and column.has_unlike_top:
            return True
    return False


def _are_details(draft: Draft, answers: _Column, others: list[_Column], source: Source) -> bool:
    """Whether the other columns tell about the answers, rather than hold answers of their own."""
    is_text = source in (Source.TABBED, Source.LINES)
    lists = [column for column in others if not column.is_detail and column.heading not in ASIDES]
    lists = [column for column in lists if column.top or source != Source.TABBED]  # a stray tab makes a column
    if is_text and not answers.cells:
        return False
    if answers.ends_early and any(not column.ends_early for column in lists):
        return False
    if answers.is_subject and answers.heading != "answer" and any(_is_a_subject(each, answers) for each in lists):
        return False
    if source == Source.LINES and all(column.kind == _Kind.NAMES for column in others):
        return _is_named(draft, answers) and all(column.is_detail for column in others)
    if answers.heading in _NAMES and not answers.is_subject:
        return True
    if any(column.ends_early for column in lists if column.kind == _Kind.NAMES) and not _is_named(draft, answers):
        return False
    is_named, has_known_detail = _is_named(draft, answers), any(column.is_detail for column in others)
    if not (is_named or has_known_detail) and any(each.kind == _Kind.NAMES and each.is_subject for each in lists):
        return _is_a_pair_of_sides(answers, others, source)
    details = [each for each in others if each.is_detail or (each in lists and not _is_a_list(each, answers))]
    if source == Source.LINES:  # "Apple, Pear, Pain au chocolat" must stay three answers
        has_prose = any(column.kind == _Kind.PROSE for column in others)
        return has_known_detail or (details == others and not (has_prose and (answers.at or len(others) > 1)))
    if details or (is_named and not any(column.is_subject for column in lists)):
        return True
    if source == Source.DOCUMENT:
        return not any(column.is_subject for column in lists)
    has_header = any(column.heading in _OTHER_HEADINGS | ASIDES for column in others)
    return (source == Source.TABBED and has_header) or _is_a_pair_of_sides(answers, others, source)


def _is_a_subject(column: _Column, answers: _Column) -> bool:
    if column.kind == _Kind.PROSE:  # "swims in rivers" only looks like a plural
        return column.is_subject and (has_title_words(column.top) or word_count(column.top) <= 2)
    return column.is_subject and column.kind in (_Kind.NAMES, _Kind.CODES) and answers.top[:1].isupper()


def _is_a_list(column: _Column, answers: _Column) -> bool:
    if column.kind == _Kind.PROSE and (column.length < answers.length + 0.6 or column.has_unlike_top):
        return True
    return column.kind == _Kind.NAMES or (column.top[:1].isupper() and _is_a_subject(column, answers))


def _is_a_pair_of_sides(front: _Column, others: list[_Column], source: Source) -> bool:
    """Of flashcards: they differ in case, in length, in their endings or in language."""

    def traits(column: _Column) -> list[float]:
        cells = [column.top, *column.cells]
        return [
            share(cell[:1].islower() for cell in cells),
            sum(map(word_count, cells)) / len(cells),
            share(is_plural(cell.partition(" ")[0]) for cell in cells),
            share(all(map(is_word, words_in(cell[:LONGEST]))) for cell in cells),
        ]

    if source != Source.TABBED or len(others) != 1:
        return False
    return any(abs(one - other) > 0.6 for one, other in zip(traits(front), traits(others[0]), strict=True))
