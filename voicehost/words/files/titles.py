"""Finds the headings in a list that does not mark them, and a first line that is its title."""

import re
from itertools import pairwise

from voicehost.words.files.draft import LONGEST, Draft
from voicehost.words.files.line import Line, outside_brackets, word_count
from voicehost.words.files.wording import (
    ANSWER_HEADINGS,
    has_title_words,
    heading_key,
    is_like_a_subject,
    is_plural,
    share,
)

_LABELLED = re.compile(r"(?:title|subject|category|topic)\s*:(.+)", re.IGNORECASE)
_INFERRED = 7  # the level of a heading that is not marked as one


def with_labels_as_headings(lines: list[Line]) -> list[Line]:
    """ "Title: Birds", and "Birds: robin, wren, crow"."""
    if lines and not lines[0].bulleted and (labelled := _LABELLED.fullmatch(lines[0].text)):
        lines[0].text, lines[0].heading = labelled[1].strip(), 1
    with_colons = [line for line in lines if ":" in line.text[:-1] and not line.heading]
    labels = {id(line) for line in with_colons if is_labelled_list(line.text)}
    if len(labels) * 2 <= len(with_colons):  # a glossary, in which a definition may look like one
        return lines
    parted = []
    for line in lines:
        if id(line) in labels:
            label, _, answers = line.text.partition(":")
            parted += [Line(line.number, label, heading=_INFERRED), Line(line.number, answers.strip())]
        else:
            parted.append(line)
    return parted


def is_labelled_list(text: str) -> bool:
    label, _, answers = outside_brackets(text).partition(":")
    items = re.split("[,;\t]", answers)
    are_short = share(word_count(item) <= 3 for item in items) >= 0.8
    is_long_enough = len(items) > 2 or (len(items) == 2 and is_like_a_subject(label) and not label[-1:].isdigit())
    explains = re.search(r"\b(such as|e\.g|for example|which|that|when|where|who)\b", answers)
    return is_long_enough and are_short and not explains and not re.search('[,("]', label) and len(label) <= LONGEST


def mark_headings(lines: list[Line]) -> None:
    for line in lines:
        if line.is_plain and (line.underlined or (line.text.rstrip(",;\t").endswith(":") and not line.bulleted)):
            line.heading = _INFERRED - line.underlined
    body = [line for line in lines if not line.heading]
    for found in (_above_deeper_lines(body), _above_bullets(lines), _atop_blocks(body)):
        if len(found) > 1 and all(line.is_plain and len(line.text) <= LONGEST for line in found):
            for line in found:
                line.heading = _INFERRED + 1
            break
    for line in lines:
        line.text = line.text.strip("*_:,; \t") if line.heading else line.text


def _above_deeper_lines(lines: list[Line]) -> list[Line]:
    top = min((line.depth for line in lines), default=0)
    parents = [line for line, below in pairwise(lines) if line.depth == top < below.depth]
    childless = sum(line.depth == top for line in lines[1:]) - sum(line is not lines[0] for line in parents)
    return [] if childless else parents


def _above_bullets(lines: list[Line]) -> list[Line]:
    loose = [at for at, line in enumerate(lines) if line.is_plain and not line.bulleted]
    found = [at for at in loose if any(not below.is_plain or below.bulleted for below in lines[at + 1 : at + 2])]
    is_regular = set(loose) - set(found) <= {0} and len(found) * 2 < len(lines)
    return [lines[at] for at in found if not lines[at + 1].heading] if is_regular else []


def _atop_blocks(lines: list[Line]) -> list[Line]:
    """Each block starts with a plural, where few other lines are plurals."""
    firsts = [*lines[:1], *(line for above, line in pairwise(lines) if above.gap_below)]
    firsts = firsts[1:] if firsts and firsts[0].gap_below else firsts  # the title of them all
    if len(firsts) * 3 > len(lines) or not all(is_like_a_subject(line.text) for line in firsts):
        return []
    plurals = sum(is_like_a_subject(line.text) for line in lines) - len(firsts)
    return firsts if plurals * 3 < len(lines) - len(firsts) else []


def without_title(draft: Draft, lines: list[Line]) -> list[Line]:
    first, rest = lines[0], lines[1:]
    if first.bulleted or not first.is_plain or not rest:
        return lines
    if heading_key(first.text) in ANSWER_HEADINGS and (first.whole or first.text.lower().startswith("answer")):
        return rest
    top = next((at for at, line in enumerate(lines[:4]) if line.bulleted or not line.is_plain), 0)
    if top > 1 and lines[top - 1].gap_below and all(line.bulleted or line.definition for line in lines[top:]):
        for line in lines[1:top]:  # "Unit 3", below the title
            draft.put_aside("headings", line.text)
        rest = lines[top:]
    if len(first.text) > LONGEST or not _is_title(draft, first, rest):
        return lines
    draft.name(first.text.strip("*_:,; \t"), first.number)
    return rest[1:] if len(rest) > 1 and heading_key(rest[0].text) == "answer" else rest


def _is_title(draft: Draft, first: Line, rest: list[Line]) -> bool:
    text, in_cells = first.text.rstrip(",;\t"), first.whole
    if rest[0].heading > _INFERRED or all(line.bulleted or not line.is_plain for line in rest):
        return True
    if not in_cells and re.search("[,;\t]", text):
        return False
    if heading_key(text) == heading_key(draft.title) or has_title_words(text):
        return True
    if rest[0].heading or all(line.depth > first.depth for line in rest):
        return True
    if not in_cells and all(len(re.findall("[,;\t]", line.text)) > 1 for line in rest):
        return True
    others = [line.text for line in rest[:50]]
    set_apart = first.gap_below and len(rest) > 1 and sum(line.gap_below for line in rest[:-1]) * 3 < len(rest)
    lone_plural = is_plural(text) and sum(map(is_plural, others)) * 3 < len(others)
    ending = " ".join(text.split()[-len(draft.title.split()) :])
    echoes_name = lone_plural and heading_key(ending) == heading_key(draft.title)
    if not (
        set_apart or in_cells or echoes_name or (lone_plural and (" " in text or draft.nameless) and text[0].isalpha())
    ):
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
