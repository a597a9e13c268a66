"""Anki's export of notes as plain text, whose first lines say how it is laid out."""

import re

from voicehost.words.files.draft import Draft
from voicehost.words.files.notes import add_answer
from voicehost.words.files.records import layout_of, read_records
from voicehost.words.files.source import Row, Source
from voicehost.words.files.tables import rows_of, tidied

_HEADER = re.compile(
    r"^#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column):(.*?)$",
    re.MULTILINE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_MARKUP = re.compile(r"</?(b|i|u|em|strong|div|span|font|br|img|p|a|sub|sup)\b[^<>]*>|&(#\w+|[a-z]+);", re.IGNORECASE)
_SOUND = re.compile(r"\[sound:[^\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]{1,200}?)(?:::[^{}]{0,200})?\}\}")


def is_anki(text: str) -> bool:
    return bool(re.search(r"(?m)^#(separator|html):\S", text[:2000]))


def without_markup(field: str) -> str:
    if _MARKUP.search(field):
        from bs4 import BeautifulSoup  # slow to import

        soup = BeautifulSoup(f"<p>{field}</p>", "html.parser")
        for block in soup(["br", "div", "p", "li"]):
            block.insert_before(" ")
        field = soup.get_text()
    return " ".join(_SOUND.sub("", field).split())


def read_anki(draft: Draft, text: str) -> list[Draft]:
    header = dict(_HEADER.findall(text))
    named = header.get("separator", "tab")
    separator = _SEPARATORS.get(named.strip().lower(), named[:1] or "\t")
    places = {name: int(at) - 1 for name, at in header.items() if name.endswith("column") and at.strip().isdecimal()}
    decks: dict[str, list[Row]] = {}
    for line, cells in rows_of(_HEADER.sub("", text), draft, separator):
        deck = dict(enumerate(cells)).get(places.get("deck column", -1), header.get("deck", ""))
        fields = [without_markup(cell) for at, cell in enumerate(cells) if at not in places.values()]
        if any(fields):
            rows = decks.setdefault(deck.rpartition("::")[2].strip(), [])
            gaps = _CLOZE.findall(fields[0])
            rows += [(line, [gap, _CLOZE.sub("…", fields[0])]) for gap in gaps] or [(line, fields)]
    decks = {deck: cards for deck, rows in decks.items() if (cards := tidied(draft, rows))}
    if draft.joined:
        decks = {"": tidied(draft, [row for rows in decks.values() for row in rows])}
    drafts = []
    for deck, rows in decks.items():
        drafts.append(subject := draft.sibling("" if deck == "Default" else deck, rows[0][0] if rows else 1))
        if layout := layout_of(subject, rows, Source.CARDS):
            read_records(subject, rows, layout)
        else:
            for line, cells in rows:
                add_answer(subject, cells[0], line, in_cell=True)
    return draft.pass_on(drafts)
