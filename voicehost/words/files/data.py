"""The lists in JSON or YAML, as lines, headings and tables."""

import json
import re
from collections.abc import Iterator
from typing import Any

from voicehost.words.files.draft import LONGEST, Draft, packs_in
from voicehost.words.files.line import Line
from voicehost.words.files.source import MOST_CELLS, Source, too_many
from voicehost.words.files.titles import is_labelled_list
from voicehost.words.files.wording import ANSWER_HEADINGS, heading_key, is_plural, share
from voicehost.words.spelling import capitalised
from voicehost.words.wordlist import WordlistError

_TITLES = ("title", "subject", "category", "topic", "name")
_HOLDERS = ANSWER_HEADINGS | {"list", "wordlist", "data", "result", "row", "record", "card", "flashcard", "member"}
_HOLDERS |= {"subject", "category", "topic", "vocabulary", "glossary", "children", "child"}
_ABOUT = frozenset({"tag", "pack", "meta", "metadata", "source", "keyword", "link", "note", "credit", "setting"})
_DETAILS = _ABOUT | {"alias", "alia", "also", "synonym", "type", "example", "definition", "meaning"}
_YAML = re.compile(r"(?m)\A---$(?![^\0]*^---)|^ *- (name|word|term|answer|title|subject): |^\w[\w ]*: \[.*\]$")
_SEARCHED = 5000  # letters after one value in which to look for the next


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)*(\{\s*"|\[\s*"[^"\n]*"\s*[,\]])', text[:2000]))


def is_yaml(text: str) -> bool:
    """Other YAML reads the same as plain text."""
    return bool(re.match(r"\s*(%YAML|(- |\w[\w ]*: *)?\[ ?['\"])", text[:2000]) or _YAML.search(text[:2000]))


def json_lines(draft: Draft, text: str) -> list[Line]:
    """Also of JSON Lines, which has a value on each line."""
    decoder, values, at = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), [], 0
    try:
        while start := re.compile(r"\S").search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise _invalid(draft, "JSON", error.lineno, error.msg) from error
    if len(values) == 1 and isinstance(values[0], dict) and {"buzz", "answers"} <= values[0].keys():
        raise WordlistError(f"{draft.path} holds the verdict on a recording, and no list. Keep it in another folder.")
    return _Reader(draft, text).lines(values)


def yaml_lines(draft: Draft, text: str) -> list[Line]:
    import yaml

    try:  # This loader makes nothing but text, so that the answers No, Null and 007 stay as they are.
        values = list(yaml.load_all(text, yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", "a character is not allowed")
        raise _invalid(draft, "YAML", mark.line + 1 if mark else 1, cause) from error
    if len(values) == 1 and isinstance(values[0], str):
        raise WordlistError(f"{draft.path} holds no YAML list. Start each answer with `- `, or name the file .txt.")
    return _Reader(draft, text).lines(values)


def _invalid(draft: Draft, language: str, line: int, cause: str) -> WordlistError:
    return WordlistError(f"{draft.where(line)}: this is not valid {language} ({cause[:LONGEST]}). Correct it there.")


def _is_text(value: object) -> bool:
    return not isinstance(value, list | dict)


def _text(value: object) -> str:
    """Of a record's field, which may be a list of aliases or a name in several languages."""
    if isinstance(value, dict):
        return next((each for each in value.values() if isinstance(each, str)), "")
    if isinstance(value, list):
        return "; ".join(each for each in value[:LONGEST] if isinstance(each, str))
    return value.strip() if isinstance(value, str) else "" if value is None else str(value).lower()


def _as_list(name: str, value: Any) -> Any:
    """A text may hold the answers on lines or, under a name such as "words", with commas."""
    if not isinstance(value, str) or heading_key(name) in (*_TITLES, *_DETAILS, "description"):
        return value
    if len(lines := value.strip().splitlines()) > 1 and share(len(line.split()) <= 3 for line in lines) > 0.75:
        return lines
    return value.split(",") if "," in value and is_plural(name) and heading_key(name) in _HOLDERS else value


class _Reader:
    def __init__(self, draft: Draft, source: str) -> None:
        self._draft, self._source = draft, source
        self._at, self._number, self._count = 0, 1, 0

    def lines(self, values: list[Any]) -> list[Line]:
        return list(self._read(values[0] if len(values) == 1 else values, 1))

    def _line_of(self, text: str, cells: int = 1) -> int:
        """The parsers keep no positions, but give the values in the order of the file."""
        self._count += cells
        if self._count > MOST_CELLS:  # a few lines of YAML can repeat a list a billion times
            raise too_many(self._draft.path)
        if (at := self._source.find(text, self._at, self._at + _SEARCHED)) >= 0:
            self._number += self._source.count("\n", self._at, at)
            self._at = at
        return self._number

    def _read(self, value: object, level: int) -> Iterator[Line]:
        self._line_of("")
        if isinstance(value, dict):
            yield from self._read_object(value, level)
        elif isinstance(value, list):
            yield from self._read_list(value, level)
        elif text := _text(value):
            yield Line(self._line_of(text), text, bulleted=True, whole=True)

    def _read_list(self, items: list[Any], level: int) -> Iterator[Line]:
        objects = [item for item in items if isinstance(item, dict) and item]
        if items and all(isinstance(item, list) and all(map(_is_text, item)) for item in items):
            yield self._table([[*map(_text, item)] for item in items], Source.SHEET)
        elif objects and _are_records(objects):
            names = list(dict.fromkeys(name for each in objects for name in each))[:LONGEST]
            name = next((each for each in names if heading_key(each) in ANSWER_HEADINGS), names[0])
            records = (item if isinstance(item, dict) else {name: item} for item in items)
            yield self._table([names, *([_text(each.get(name)) for name in names] for each in records)], Source.KEYED)
        else:
            for item in items:
                if isinstance(item, dict) and len(item) == 1 and all(map(_is_text, item.values())):
                    # YAML takes "- 2001: A Space Odyssey" for a pair.
                    item = ": ".join(filter(None, (_text(part) for pair in item.items() for part in pair)))
                yield from self._read(item, level)

    def _read_object(self, fields: dict[str, Any], level: int) -> Iterator[Line]:
        fields = {name: _as_list(name, each) for name, each in fields.items()}
        lists = {name: each for name, each in fields.items() if not _is_text(each) and heading_key(name) not in _ABOUT}
        lists = lists or {name: each for name, each in fields.items() if not _is_text(each)}
        if not lists:
            yield from self._read_pairs(fields, level)
            return
        objects = [each for each in fields.values() if isinstance(each, dict) and each]
        if len(objects) == len(fields) > 1 and _are_records(objects):
            names = list(dict.fromkeys(name for each in objects for name in each))[:LONGEST]
            rows = [[name, *(_text(each.get(field)) for field in names)] for name, each in fields.items()]
            yield self._table([["key" if "name" in names else "name", *names], *rows], Source.KEYED)
            return
        texts = {name.lower(): _text(each) for name, each in fields.items() if _is_text(each)}
        if title := next(filter(None, map(texts.get, _TITLES)), ""):
            yield Line(self._line_of(title), title, heading=level, whole=True)
        for name, value in fields.items():
            if name in lists:
                is_named = heading_key(name) not in _HOLDERS and not (title and len(lists) == 1)
                if is_named:
                    heading = capitalised(re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", name) if " " not in name else name)
                    yield Line(self._line_of(name), heading, heading=level + bool(title), whole=True)
                yield from self._read(value, level + bool(title) + is_named)
            elif heading_key(name) == "pack" and level == 1:
                self._draft.packs = packs_in(_text(value))
            elif _text(value) != title:
                self._draft.put_aside("other text", f"{name}: {_text(value)}")

    def _read_pairs(self, fields: dict[str, Any], level: int) -> Iterator[Line]:
        """Terms and their definitions, codes and their names, or subjects and their answers."""
        pairs = [[name, _text(value)] for name, value in fields.items()]
        if len(pairs) == 1 and pairs[0][0].lower() in _TITLES:
            yield Line(self._line_of(pairs[0][1]), pairs[0][1], heading=level, whole=True)
        elif share(is_labelled_list(": ".join(pair)) for pair in pairs) > 0.5:
            for name, answers in pairs:
                yield Line(self._line_of(name), capitalised(name), heading=level, whole=True)
                yield Line(self._number, answers)
        elif pairs:
            yield self._table(pairs, Source.CARDS)

    def _table(self, rows: list[list[str]], source: Source) -> Line:
        numbered = [(self._line_of(next(filter(None, cells), ""), len(cells)), cells) for cells in rows]
        return Line(numbered[0][0], "", rows=numbered, source=source)


def _are_records(objects: list[dict[str, Any]]) -> bool:
    """Whether each tells about one answer, rather than holds a subject's answers."""
    names = set(map(heading_key, objects[0]))
    is_a_subject = names & {"subject", "category", "topic"} and not names & ANSWER_HEADINGS
    for name, value in objects[0].items():
        is_a_detail = heading_key(name) in _DETAILS or len(objects[0]) > 2
        holds_answers = is_a_subject or heading_key(name) in _HOLDERS or not is_a_detail
        if isinstance(value, list) and holds_answers:
            return False
    shared = set(objects[0]).intersection(*objects[1:])
    return bool(shared) and (len(objects) > 1 or any(heading_key(name) in ANSWER_HEADINGS for name in shared))
