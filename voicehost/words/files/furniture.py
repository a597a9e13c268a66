"""Sets aside what a page or a worksheet has besides its list: sentences, an index of letters and references."""

import re
from itertools import pairwise

from voicehost.words.files.draft import Draft
from voicehost.words.files.line import Line, quoted
from voicehost.words.files.wording import is_sentence, share
from voicehost.words.spelling import initial

_OF_A_WIKI = re.compile(
    r"From Wikipedia.*|(Main (article|page)s?|See also|Further information|For other uses)[:,] .*"
    r"|Jump to .*|\[ ?edit ?\]|v\W*t\W*e|(\d+\. )?\^ .*|This (is a dynamic list|list is incomplete|article ).*"
    r"|Retrieved from .*|(Contents:? )?(Top )?(0[–-]9 )?([A-Z][ |·]+){9,}.*"
)
_BLANK_TO_FILL = re.compile(r"(name|date|class)\b[: ]*_{3,}.*|page \d+( of \d+)?|https?://\S+", re.IGNORECASE)
_MARKED_HEADING = re.compile(r"(.+?) ?\[ ?edit[ |a-z]*\]|={2,6} ?([^=]+?) ?={2,6}")
_BACK_MATTER = frozenset(
    {"see also", "references", "external links", "further reading", "bibliography", "footnotes", "notes", "sources"}
)
_LETTERS = re.compile(r"[-–— ]*([A-Z])(?: ?[-–] ?[A-Z])?[-–—: ]*|0[–-]9")


def mark_wiki_headings(lines: list[Line]) -> bool:
    """Returns whether the lines come from a wiki."""
    is_wiki = False
    for line in lines:
        if line.text.endswith(("]", "=")) and (marked := _MARKED_HEADING.fullmatch(line.text)):
            line.text, line.heading, is_wiki = marked[1] or marked[2], line.heading or 2, True
    for above, line in pairwise(lines):
        if line.text.startswith("From Wikipedia"):
            above.heading = 1
        elif line.text == "[edit]" or line.text.startswith("Main article"):
            above.heading = above.heading or 2 * (not above.bulleted)
    return is_wiki or any(_OF_A_WIKI.fullmatch(line.text) or "[1]" in line.text for line in lines)


def without_furniture(draft: Draft, lines: list[Line], is_wiki: bool) -> list[Line]:
    kept: list[Line] = []
    letters = _index_letters(lines)
    skipping = 0  # the level of the heading whose section is left out
    for line in lines:
        name = line.text.rstrip(":").lower()
        if kept and name in _BACK_MATTER and (line.heading or is_wiki or name == "see also") and not line.bulleted:
            skipping = skipping or line.heading or -1
        elif name == "contents" and line.heading:
            skipping = line.heading
        elif 0 < line.heading <= skipping:
            skipping = 0
        if skipping:
            draft.put_aside("references", line.text)
        elif id(line) in letters:
            draft.put_aside("headings", line.text)
        elif (is_wiki and _OF_A_WIKI.fullmatch(line.text)) or _BLANK_TO_FILL.fullmatch(line.text):
            draft.put_aside("other text", line.text)
        else:
            kept.append(line)
    return kept


def without_sentences(draft: Draft, lines: list[Line]) -> list[Line]:
    """Unless the answers are themselves sentences, as proverbs are."""
    sentences = {id(line) for line in lines if line.is_plain and not line.bulleted and is_sentence(line.text)}
    is_laid_out = any(line.rows or line.bulleted or line.definition for line in lines)
    if not sentences or not (is_laid_out or share(len(line.text.split()) <= 3 for line in lines) >= 0.5):
        return lines
    for line in lines:
        if id(line) in sentences:
            draft.put_aside("other text", line.text)
            if not is_laid_out:
                message = f"{quoted(line.text)} is left out, as a sentence. If it is an answer, put it in quotes."
                draft.doubt(line.number, message, "sentence")
    return [line for line in lines if id(line) not in sentences]


def _index_letters(lines: list[Line]) -> set[int]:
    """The A above Apple and the B above Bean. In a list of vitamins they are answers."""
    letters = [(at, found[1]) for at, line in enumerate(lines) if (found := _LETTERS.fullmatch(line.text))]
    below = [(letter, lines[at + 1]) for at, letter in letters if letter and at + 1 < len(lines)]
    fitting = sum(bool(line.rows) or (len(line.text) > 2 and initial(line.text) == letter) for letter, line in below)
    is_index = fitting >= max(2, len(letters) / 2) or all(lines[at].heading for at, _ in letters)
    return {id(lines[at]) for at, _ in letters if is_index}
