"""A list while it is being read: its settings, and the answer in each cell."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from voicehost.words.files.source import COLOUR_CODE
from voicehost.words.spelling import capitalised, key, printable
from voicehost.words.wordlist import Wordlist, WordlistError, distinct

FORMAT = 2  # which adds `answer = definition` to format 1
LONGEST = 100  # letters in an answer or a title
LONGEST_CELL = 20 * LONGEST  # with its aliases and hints
LONGEST_DEFINITION = 10 * LONGEST
SETTING = re.compile(
    r"#\s*(title|packs?|format|extends|replaces|includes|obscure|column|split(?=\s*:\s*yes\b))\s*:(.*)", re.IGNORECASE
)
_NO_TITLE = re.compile(
    r"(untitled|(word ?)?list|data|export|index|readme|document|new text document|sheet|tabelle|feuil|hoja|foglio|blad"
    r"|planilha|table|book(?= ?\d)) ?\d*",
    re.IGNORECASE,
)
_LINES_NAMED = 5
HINT = re.compile(r"[(\[]\s*sounds like\b:?([^)\]]*)[)\]]|^sounds like:(.*)", re.IGNORECASE)


@dataclass
class Draft:
    path: Path
    title: str
    titled: bool = False  # the file names its subject, so no line need be taken for the title
    format: int = 0  # if the file declares one
    column: str = ""  # the number or heading of the column that holds the answers, if the user chose one
    split: bool = False  # the user says that each heading or column is a subject
    joined: bool = False  # the user named one subject, so headings part none
    packs: tuple[str, ...] = ()
    replaces: bool = False
    extends: bool = False
    includes: tuple[str, ...] = ()
    obscure_from: int | None = None  # the line below which answers are obscure
    answers: list[list[str]] = field(default_factory=list)
    obscure: list[list[str]] = field(default_factory=list)
    definitions: list[tuple[str, str]] = field(default_factory=list)
    hints: list[tuple[str, str]] = field(default_factory=list)
    doubts: dict[str, tuple[str, list[int]]] = field(default_factory=dict)  # by kind: the first, and every line
    set_aside: list[tuple[str, str]] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    @property
    def as_written(self) -> bool:
        """A file in our own format has no notes to remove, so what was saved reads back the same."""
        return self.format > 0

    @property
    def nameless(self) -> bool:
        return not self.titled and is_no_title(self.title)

    def sibling(self, title: str, line: int) -> "Draft":
        """Another subject of the same file."""
        other = replace(self, answers=[], obscure=[], definitions=[], hints=[], doubts={}, set_aside=[], comments=[])
        other.name(title.rstrip(":"), line)
        return other

    def pass_on(self, siblings: list["Draft"]) -> list["Draft"]:
        """What was noted about the whole file goes with its first subject."""
        for first in siblings[:1]:
            first.doubts = first.doubts | self.doubts
            first.set_aside = self.set_aside + first.set_aside
        return siblings

    def where(self, line: int) -> str:
        return f"{self.path}, line {line}"

    def doubt(self, line: int, text: str, kind: str = "") -> None:
        """Says how an ambiguous line was read. Lines of one `kind` share a message."""
        self.doubts.setdefault(kind or text, (printable(text), []))[1].append(line)

    def put_aside(self, what: str, text: str) -> None:
        self.set_aside.append((what, printable(text[:LONGEST_DEFINITION])))

    def too_long(self, line: int) -> WordlistError:
        return WordlistError(f"{self.where(line)}: this is too long for an answer. Write one on each line.")

    def name(self, title: str, line: int) -> None:
        title = _clean(title).strip(" ,;")
        if len(title) > LONGEST:
            raise WordlistError(f"{self.where(line)}: this is too long for a title. Keep to {LONGEST} letters.")
        if key(title):
            self.title, self.titled = title, True

    def comment(self, text: str, line: int) -> None:
        """Obeys a line that starts with #, if it is a setting."""
        if not (setting := SETTING.match(text := printable(text))):
            self.comments.append(text)
            return
        name, value = setting[1].lower(), setting[2].strip(" \t,;")
        if name == "format":
            if value not in map(str, range(1, FORMAT + 1)):
                raise WordlistError(f"{self.where(line)}: format {value[:20]} needs a newer voicehost. Upgrade it.")
            self.format = int(value)
        elif name == "includes":
            self.includes += tuple(filter(None, (_clean(title)[:LONGEST] for title in value.split(";"))))
        elif name == "column":
            self.column = printable(value)[:LONGEST]
        elif name == "split":
            self.split = True
        elif name == "obscure":
            self.obscure_from = self.obscure_from or line
        elif name.startswith("pack"):
            self.packs = packs_in(value)
        else:
            self.name(value, line)
            self.joined = True
            self.replaces |= name == "replaces"
            self.extends |= name == "extends"

    def add(self, cell: str, line: int, definition: str = "") -> None:
        """`Siobhan (sounds like shiv awn) | Shiv` is one answer with two forms and a hint."""
        if len(cell) > LONGEST_CELL:
            raise self.too_long(line)
        forms: list[str] = []
        for part in map(_clean, cell.split("|")):
            if len(part) > 2 * LONGEST or len(form := printable(HINT.sub("", part))) > LONGEST:
                raise self.too_long(line)
            if form:
                forms.append(form)
            if form != part and forms:
                hints = (printable(bracketed or bare) for bracketed, bare in HINT.findall(part))
                self.hints += [(hint, forms[-1]) for hint in hints if key(hint)]
        is_obscure = self.obscure_from is not None and line > self.obscure_from
        (self.obscure if is_obscure else self.answers).append(forms)
        if forms and (definition := _clean(definition[:LONGEST_DEFINITION])):
            self.definitions.append((forms[0], definition))

    def finish(self) -> Wordlist:
        answers, duplicates = distinct(self.answers + self.obscure)
        everyday = len(distinct(self.answers)[0] if self.obscure else answers)
        return Wordlist(
            self.title,
            answers,
            self.packs,
            tuple(self.hints),
            self.replaces,
            self.extends,
            self.includes,
            frozenset(forms[0] for forms in answers[everyday:]),
            self._definitions_of(answers),
            duplicates=duplicates,
            doubts=tuple(f"{self.where(at[0])}: {text}{_likewise(at)}" for text, at in self.doubts.values()),
            set_aside=tuple(self.set_aside),
            comments=tuple(self.comments),
            file=self.path,
        )

    def _definitions_of(self, answers: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, str], ...]:
        """The first that was given for each answer."""
        if not self.definitions:
            return ()
        given = {key(form): definition for form, definition in reversed(self.definitions)}
        found = ((forms[0], next(filter(None, map(given.get, map(key, forms))), "")) for forms in answers)
        return tuple((answer, definition) for answer, definition in found if definition)


def _likewise(lines: list[int]) -> str:
    if not (others := list(dict.fromkeys(lines))[1:]):
        return ""
    more = f" and {len(others) - _LINES_NAMED} more" * (len(others) > _LINES_NAMED)
    return f" Likewise line{'s' * (len(others) > 1)} {', '.join(map(str, others[:_LINES_NAMED]))}{more}."


def is_no_title(name: str) -> bool:
    """Whether it is what a program calls a new file or sheet."""
    return bool(_NO_TITLE.fullmatch(name))


def _clean(text: str) -> str:
    """Without a terminal's colour codes, and with accents composed, which macOS leaves apart."""
    if text.isascii() and "\x1b" not in text:
        return printable(text)
    return printable(unicodedata.normalize("NFC", COLOUR_CODE.sub("", text)))


def packs_in(text: str) -> tuple[str, ...]:
    names = (printable(name).lower()[:LONGEST] for name in re.split("[,;]", text))
    return tuple(dict.fromkeys(filter(None, names)))


def title_from(path: Path) -> str:
    title = _clean(re.sub(r"[-_]", " ", path.stem))
    return capitalised(title) or "Untitled"
