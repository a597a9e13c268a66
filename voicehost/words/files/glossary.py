"""Parts terms from their definitions, on one line or on two."""

import re
from collections import Counter
from itertools import pairwise

from voicehost.words.files.draft import LONGEST, Draft
from voicehost.words.files.line import Line, outside_brackets, quoted, word_count
from voicehost.words.files.notes import PART_OF_SPEECH, QUOTED
from voicehost.words.files.records import is_detail
from voicehost.words.files.wording import heading_key, is_explanation, share

_SEPARATOR = re.compile(
    r"\s+(?:[-–—=:→]|--|[-=]>|\.{3,})\s+|(?<=[^\W\d]|\))(?:—|--|[-–] +(?!and |or )|=(?=\w+ ))|(?<=\S) [-–](?=[^\W\d])"
    r"|(?<=\S):\s+|(?<=[a-z]):(?=[a-z]+ )| means (?=\S+ \S)|(?<=[a-z])::(?=[a-z])"
    r"|(?<=\S) {3,}(?=\S+ \S|[A-Z\d]{2,5}$)|(?<=[a-z]{3})\. (?=[A-Z][a-z]* [a-z]+ \S)"
)
_AFTER_A_PART_OF_SPEECH = re.compile(
    rf"(?:\s*[(\[]{PART_OF_SPEECH}(?:[,/] ?{PART_OF_SPEECH})?[)\]]|,? (?:n|v|adj|adv)\.|, (?:noun|verb|adjective)\b)"
    r"[\s:.,–—=-]+(?=\S)"
)
# "Brie, a soft French cheese" and "Ada Lovelace (1815-1852), mathematician"
_APPOSITION = re.compile(r"^(?!An? |The )[A-Z][^,]*?(, (?=(?:an?|the) [^ ,]+ [^ ,]+ [^ ,])|(?<=\d\)), )")
_JOINED = re.compile(rf'({QUOTED.pattern}|[^"].*?) = +(.*)')
_EXTRAS = frozenset({"example", "examplesentence", "eg", "synonym", "antonym", "sentence", "partofspeech", "usage"})
_MOST_WORDS = 5  # in a term
_NEARLY_ALL = 0.75
_WRAPPED = 50  # letters in a line that may have run on to the next


def read_definitions(draft: Draft, lines: list[Line]) -> list[Line]:
    """Returns the lines that are left, with their definitions moved out of their text."""
    if draft.as_written:
        for line in lines if draft.format > 1 else ():
            if " = " in line.text and (joined := _JOINED.fullmatch(line.text)):
                line.text, line.definition = joined[1].strip(), joined[2]
        return lines
    lines = _on_two_lines(draft, _without_extras(draft, lines))
    plain = [line for line in lines if line.is_plain and not line.text.endswith(":")]
    parted = [(line, *parts) for line in plain if (parts := _parts(line))]
    if not parted:
        return lines
    _on_one_line(draft, parted, len(parted) / len(plain))
    return _with_wrapped_lines_joined(lines) if len(parted) * 3 >= len(plain) else lines


def _without_extras(draft: Draft, lines: list[Line]) -> list[Line]:
    """A worksheet may give each word a line for its definition, and others for an example and synonyms."""
    kept: list[Line] = []
    labels = [heading_key(line.text.partition(": ")[0]) if ": " in line.text else "" for line in lines]
    times = Counter(labels)
    for line, label in zip(lines, labels, strict=True):
        text = line.text.partition(": ")[2]
        if not (kept and label) or (times[label] == 1 and _layout(line) == _layout(kept[-1])):  # itself a term
            kept.append(line)
        elif label in ("definition", "meaning") and kept[-1].is_plain:
            kept[-1].text, kept[-1].definition = re.sub(r"(?i)^(word|term): |:$", "", kept[-1].text), text
        elif label in _EXTRAS:
            draft.put_aside("notes", line.text)
        else:
            kept.append(line)
    return kept


def _layout(line: Line) -> tuple[bool, int, bool]:
    return line.bulleted, line.depth, line.text[:1].islower()


def _on_two_lines(draft: Draft, lines: list[Line]) -> list[Line]:
    def explains(term: Line, below: Line) -> bool:
        is_a_list = below.text.count(",") * 3 >= word_count(below.text)
        return (
            not (term.rows or term.definition or is_a_list)
            and below.is_plain
            and not _SEPARATOR.search(term.text[: 2 * LONGEST])
            and word_count(term.text) <= min(_MOST_WORDS, word_count(below.text) - 1)
            and is_explanation(below.text)
        )

    if share(" " in line.text for line in lines) < 0.4:
        return lines
    pairs: list[tuple[Line, Line]] = []
    for term, below in pairwise(lines):
        if not (pairs and pairs[-1][1] is term) and explains(term, below):
            pairs.append((term, below))
    if len(pairs) < 2 or len(pairs) * 2 < _NEARLY_ALL * len(lines):
        return lines
    is_plain_to_see = all(b.depth > t.depth or t.bulleted > b.bulleted or t.heading or t.bold for t, b in pairs)
    if not is_plain_to_see:
        if share(word_count(below.text) >= 4 for _, below in pairs) < 0.6:
            return lines
        term, below = pairs[0]
        message = f"{quoted(below.text)} is taken for the definition of {quoted(term.text)}, and so on below."
        draft.doubt(below.number, f"{message} If every line is an answer, add the line `# format: 1`.")
    for term, below in pairs:
        term.text, term.definition, term.heading = term.text.rstrip(":"), below.text, 0
    used = {id(below) for _, below in pairs}
    return [line for line in lines if id(line) not in used]


def _parts(line: Line) -> tuple[str, str, str] | None:
    """The term, the separator and the definition."""
    text, start = line.text, line.text[: 2 * LONGEST]
    if not (" " in start or "::" in start) or QUOTED.fullmatch(text):
        return None
    spans = [found.span() for found in _SEPARATOR.finditer(outside_brackets(start))]
    spans += [found.span()] if (found := _AFTER_A_PART_OF_SPEECH.search(start)) else []
    spans += [found.span(1)] if (found := _APPOSITION.search(start)) else []
    if not spans and line.bold and word_count(rest := text.removeprefix(line.bold)) >= 3 and rest != text:
        spans = [(len(line.bold), len(line.bold))]
    if not (spans := sorted(span for span in spans if span[0])):
        return None
    # In "Star Wars: Andor - a series about spies", the first that an explanation follows.
    ends = [*(begin for begin, _ in spans[1:]), len(text)]
    explained = (span for span, end in zip(spans, ends, strict=True) if is_explanation(text[span[1] : end]))
    begin, end = next(explained, spans[0])
    return text[:begin].strip(), text[begin:end].strip(), text[end:].strip()


def _on_one_line(draft: Draft, parted: list[tuple[Line, str, str, str]], share_of_lines: float) -> None:
    clues = share(word_count(a) >= 4 and is_explanation(a) and word_count(b) <= 2 for _, a, _, b in parted)
    codes = share(a[0].isalpha() and is_detail(a) and not is_explanation(b) for _, a, _, b in parted)
    comes_second = share_of_lines >= _NEARLY_ALL and len(parted) > 1 and max(clues, codes) >= _NEARLY_ALL
    if draft.column == "2" or (comes_second and not draft.column):
        parted = [(line, after, sign, before) for line, before, sign, after in parted]
    terms = [term for _, term, _, _ in parted]
    are_terms = len(set(terms)) >= _NEARLY_ALL * len(terms)  # and not the name of a series
    is_glossary = are_terms and share_of_lines > 1 / 3 and share(is_explanation(each[3]) for each in parted) >= 0.5
    are_pairs = len(parted) > 1 and share_of_lines >= _NEARLY_ALL
    for line, term, sign, definition in parted:
        is_long = is_explanation(definition) and word_count(definition) >= (5 if sign == ":" else 2)
        if sign in (",", "") and word_count(term) > _MOST_WORDS:
            continue
        if is_glossary or is_long or (are_pairs and are_terms and sign != ":") or draft.column:
            if not (draft.column or (is_glossary and len(parted) > 1) or word_count(definition) >= 5):
                message = f"{quoted(term)} is taken for the answer, and {quoted(definition)} for its definition."
                column = 2 if line.text.startswith(term) else 1
                other = f", and for the other way round add the line `# column: {column}`" * are_pairs
                draft.doubt(line.number, f"{message} To keep a line whole put it in quotes{other}.", "definition")
            line.text, line.definition = term, definition
        elif are_pairs:
            message = f"{quoted(line.text)} is taken for one answer. If only {quoted(term)} is the answer,"
            draft.doubt(line.number, f"{message} add the line `# column: 1`.", "no definition")


def _with_wrapped_lines_joined(lines: list[Line]) -> list[Line]:
    kept = lines[:1]
    for above, line in pairwise(lines):
        term = kept[-1]
        runs_on = len(above.text + above.definition) >= _WRAPPED and not above.gap_below and line.text[:1].islower()
        is_under = line.depth > term.depth or (runs_on and (term.bulleted or " " in line.text or "." in line.text))
        if term.definition and line.is_plain and not line.bulleted and is_under:
            term.definition += f" {line.text}"
        elif (
            line.is_plain
            and term.bulleted
            and line.depth > term.depth
            and line.text[:1].islower()
            and term.text[:1].isupper()
        ):
            term.definition = f"{term.definition}; {line.text}".removeprefix("; ")
        else:
            kept.append(line)
    return kept
