"""Parts an answer from what is written round it: footnotes, tags, brackets and other names."""

import re

from voicehost.words.files.draft import HINT, LONGEST_CELL, Draft
from voicehost.words.files.line import Line, quoted, split_outside_brackets
from voicehost.words.spelling import capitalised, key

QUOTED = re.compile(r'"(?:[^"]|"")*"')
_ANY_MARK = re.compile(r"[\[*†‡§¶^#⁰-⁹¹²³@{]|//")
_FOOTNOTE = re.compile(
    r"(?<=\S) ?\[ ?(?:\d{1,3}(?:[,–-] ?\d{1,3}){0,9}|\^\w{1,9}|[a-zα-ω]{1,2}|[A-Z]|[ivx]{1,5}"
    r"|(?i:note|nb|n|fn) ?\d{1,3}|note [a-z]"
    r"|[a-z ]{1,30}(?: needed|\?)|edit[ |a-z]{0,20}|update|sic|failed verification|dubious[^\]]{0,20}) ?\]"
    r"(?::\s?\d+(?:–\d+)?)?"
    r"|(?<=[\w)\]]{2}) ?[†‡§¶]+|(?<=[\w)\]]{2}) ?[*^]{1,3}(?=$|[,;\t(\[]| [-–(])|(?<=[a-z]{3})[⁰-⁹¹²³]+|^[†‡] ?"
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
# Not the sign in "C#", "C# minor" or "Mambo #5".
_TAGS = re.compile(
    r"(?:(?<=[^\W\d]{2})#\w+|(?<=\S) +[#@][^\W\d]\w*)(?:[ ,]*[#@][\w-]+){0,20}$|(?<=\S)\s+(?:#|//) .*|(?<=\S) \{\w+\}$"
)
_TAGGED = re.compile(
    r"([^\W\d][\w '’-]*[a-z])"
    r"([:/@=~_](?:[A-Za-z]{1,2}|[A-Z]{3}|\d+)|[:/@=~_|](?:[a-z]|easy|medium|hard|noun|verb)| \d+)"
)
_ANY_NOTE = re.compile(r'[(\[/,"“]| a\.?k\.?a| also ')
_PLACE = r"(?:in )?(?:the )?(?:U\.?S\.?A?\.?|U\.?K\.?|AmE|BrE|(?:North )?American?|British|Britain|Australian?)"
_ALSO = r"a\.?k\.?a\.?|also (?:known as|called|spelled|spelt)"
_OTHER_NAME = re.compile(
    rf"(?:(?:or|{_ALSO}|also|(?:commonly |better |sometimes )?(?:known as|called)|formerly|alias|syn\.|synonyms?"
    rf"|alt\.?|plural|pl\.)[:,]? |= ?|{_PLACE}(?: English)?[:,] |(?:US|UK|AmE|BrE) )(.+)|(.+) (?=in ){_PLACE}",
    re.IGNORECASE,
)
_BETWEEN_NAMES = re.compile(rf",? (?:{_ALSO}) |, (?:or|also) ", re.IGNORECASE)
_SLASH = re.compile(r" ?/ ?")
_NAME = re.compile(r"[^\W\d_][\w '’.-]*\w(?: \(.*\))?")
_BRACKETS = re.compile(r"(?<=\S) (?:\(([^()]*)\)|\[([^\[\]]*)\]|(/[^/ ][^/]*/))[.,]?$|(?<=\w{3})\(([^()]{4,})\)$")
_EXPLAINED = re.compile(r"([^()]+) \((?!sounds like)((?:[a-z'’,-]+ ){3,}[^()]+)\)")
_OPTIONAL_LETTERS = re.compile(r"(?<=[a-z])\(([a-z]{1,3})\)")
PART_OF_SPEECH = r"(?:n|v|vb|adj|adv|prep|pl|noun|verb|adjective|adverb|preposition|pronoun|conjunction|phrase)\.?"
_PLAINLY_A_NOTE = re.compile(
    rf"(?i:{PART_OF_SPEECH}|{_PLACE}|.*\b(film|band|song|novel))|[A-Z]+|.*[\d/ˈ].*|(\S+ ){{3}}.*"
)
_FIRST_WORDS = re.compile(
    r"the|an?|l[ae]s?|los|el|(north|south|east|west)(ern)?|central|equatorial|new|great(er)?|lesser|upper|lower|mount"
    r"|mt\.?|lake|loch|river|cape|saint|st\.?|sir|dame|french|british|american|u\.?s\.?|dr|.* of( the)?"
    r"|.*\brep(\.|ublic)",
    re.IGNORECASE,
)


def without_marks(draft: Draft, text: str) -> str:
    """Without footnotes and tags."""
    if draft.as_written or not _ANY_MARK.search(text) or QUOTED.fullmatch(text):
        return text
    text = _WIKI_LINK.sub(r"\1", text)
    for what, marks in (("footnotes", _FOOTNOTE), ("tags", _TAGS)):
        for mark in marks.findall(text):
            draft.put_aside(what, mark)
        text = marks.sub("", text)
    return text.strip()


def remove_tags(draft: Draft, lines: list[Line]) -> None:
    """Of any sign, where nearly every line has one: "otter:easy", "otter/NN", or a count after a lower-case word."""
    found = ((line, _TAGGED.fullmatch(line.text[:LONGEST_CELL])) for line in lines)
    tagged = [(line, tag) for line, tag in found if tag and (tag[2][0] != " " or tag[1].islower())]
    if len({tag[1] for _, tag in tagged}) < max(2, 0.75 * len(lines)):
        return
    for line, tag in tagged:
        message = f"{quoted(tag[2].strip())} is taken for a tag on {quoted(tag[1])}."
        draft.doubt(line.number, f"{message} If it is part of the answer, put the line in quotes.", "tag")
        draft.put_aside("tags", tag[2])
        line.text = tag[1]


def turned_round(text: str) -> str | None:
    """ "South Korea", for the "Korea, South" of an index."""
    name, _, first = (part.strip() for part in text.partition(","))
    if "," in first or not (name and _FIRST_WORDS.fullmatch(first)) or _FIRST_WORDS.fullmatch(name):
        return None
    return f"{capitalised(first) if name[0].isupper() else first} {name}"


def add_answer(draft: Draft, text: str, line: int, definition: str = "", in_cell: bool = False) -> None:
    """Adds the answer that the text holds, with any other names for it."""
    if not draft.as_written and len(text) <= LONGEST_CELL and _ANY_NOTE.search(text):
        if (explained := _EXPLAINED.fullmatch(text)) and not (definition or _OTHER_NAME.fullmatch(explained[2])):
            text, definition = explained.groups()
        # A CSV file's quotes are gone by now.
        cure = "add the line `# format: 1`" if in_cell else "put it in quotes"
        text = "|".join(form for part in text.split("|") for form in _forms(draft, part.strip(), line, cure))
    draft.add(text, line, definition)


def _forms(draft: Draft, text: str, line: int, cure: str) -> list[str]:
    if HINT.search(text):
        return [text]
    names = split_outside_brackets(_BETWEEN_NAMES, text)
    if len(names) == 1 and len(sides := split_outside_brackets(_SLASH, text)) > 1 and _are_names(sides):
        names = sides
        if " / " not in text and (" " in text or sides[-1][0].isupper()):  # "Face/Off", "red/green pepper"
            message = f"{quoted(text)} is taken for {len(sides)} names of one answer. If it is one name, {cure}."
            draft.doubt(line, message, "slash")
    return [form for name in names for form in _without_brackets(draft, name, line, cure)]


def _are_names(sides: list[str]) -> bool:
    """Unlike the sides of "AC/DC", "24/7" or "km/h"."""
    return all(map(_NAME.fullmatch, sides)) and any(len(side) > 2 + side.isupper() for side in sides)


def _without_brackets(draft: Draft, text: str, line: int, cure: str) -> list[str]:
    others: list[str] = []
    while (brackets := _BRACKETS.search(text)) and key(name := text[: brackets.start()]):
        inside = "".join(filter(None, brackets.groups())).strip()
        if other := _OTHER_NAME.fullmatch(inside):
            listed = re.split(r",? or |[,;/] ?", other[1] or other[2])
            others[:0] = [(again[1] or again[2]) if (again := _OTHER_NAME.fullmatch(n)) else n for n in listed]
        else:
            draft.put_aside("notes", brackets[0])
            if inside and not _PLAINLY_A_NOTE.fullmatch(inside):
                message = f"{quoted(inside)} is taken for a note on {quoted(name)}. If it is another name, write"
                draft.doubt(line, f"{message} `(or {inside[:60]})`; if it is part of the answer, {cure}.", "brackets")
        text = name
    if turned := turned_round(text):
        if not re.search(r", (the|an?|.* of( the)?)$", text, re.IGNORECASE):
            message = f"{quoted(text)} is taken for {quoted(turned)}. If it is two answers, put them on two lines."
            draft.doubt(line, message, "turned round")
        text = turned
    if optional := _OPTIONAL_LETTERS.search(text):  # "colo(u)r", "dog(s)"
        others[:0] = [] if optional[1] in ("s", "es") else [_OPTIONAL_LETTERS.sub(r"\1", text)]
        text = _OPTIONAL_LETTERS.sub("", text)
    return [re.sub(r'^["“]([^"“”]*)["”]$', r"\1", form) for form in (text, *others)]
