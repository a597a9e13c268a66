"""From lines, headings and tables to subjects. Every shape of file but a bare table ends here."""

import re

from voicehost.words.files import furniture, titles
from voicehost.words.files.draft import Draft, is_no_title
from voicehost.words.files.glossary import read_definitions
from voicehost.words.files.line import Line, quoted
from voicehost.words.files.notes import remove_tags, without_marks
from voicehost.words.files.separators import add_lines
from voicehost.words.files.source import MOST_SUBJECTS, too_many_subjects
from voicehost.words.files.tables import read_table
from voicehost.words.files.wording import heading_key, is_like_a_subject, share
from voicehost.words.spelling import capitalised, key

_OF_SEVERAL = re.compile(r"\b((word ?)?lists|subjects|categories|topics|prompts|rounds|scattergories)\b", re.IGNORECASE)
_A_PROMPT = re.compile(
    r"(things|kinds? of|types? of|sorts? of|names? of|reasons|ways to|something|items (in|you)|words (that|with|for)"
    r"|parts of|places (to|you)|excuses)\b|.*\b(found in|you (can |would |might )?find|that (are|is))\b",
    re.IGNORECASE,
)


def read_outline(draft: Draft, lines: list[Line]) -> list[Draft]:
    is_wiki = False
    if not draft.as_written:
        is_wiki = furniture.mark_wiki_headings(lines)
        for line in lines:
            line.text = without_marks(draft, line.text)
        lines = furniture.without_furniture(draft, lines, is_wiki)
        remove_tags(draft, lines)
    if not (draft.as_written and draft.joined):
        lines = titles.with_labels_as_headings(lines)
    lines = read_definitions(draft, lines)
    if draft.as_written:
        for line in lines:
            line.heading = line.heading or int(line.text.endswith(":") and not line.bulleted)
    else:
        lines = furniture.without_sentences(draft, lines)
        titles.mark_headings(lines)
    if subjects := _subjects_without_answers(draft, lines):
        return subjects
    lines = _without_title(draft, lines)
    sections = _sections(lines)
    if len(sections) > 1 and _are_subjects(draft, [heading for heading, _ in sections], is_wiki):
        if len(sections) > MOST_SUBJECTS:
            raise too_many_subjects(draft.path)
        siblings = ((draft.sibling(capitalised(heading.text), heading.number), body) for heading, body in sections)
        return draft.pass_on([each for sibling, body in siblings for each in _read_subject(sibling, body)])
    if len(sections) == 1 and not draft.titled and lines[0] is sections[0][0]:  # the other headings are empty
        draft.name(lines.pop(0).text, sections[0][0].number)
    return _read_subject(draft, lines, warn=len(sections) < 2 and not is_wiki)


def _read_subject(draft: Draft, lines: list[Line], warn: bool = False) -> list[Draft]:
    """Only a table that names subjects gives more than one."""
    others: list[Draft] = []
    for line in lines:
        if line.heading:
            draft.put_aside("headings", line.text)
            if warn and not line.whole:
                message = f"{quoted(line.text)} is taken for a heading. If it is an answer, put it in quotes."
                draft.doubt(line.number, message, "heading")
        elif line.rows:
            others += [each for each in read_table(draft, line.rows, line.source) if each is not draft]
    add_lines(draft, [line for line in lines if not (line.heading or line.rows)])
    return [draft, *others] if draft.answers or not others else others


def _without_title(draft: Draft, lines: list[Line]) -> list[Line]:
    if not lines:
        return lines
    first, *rest = lines
    if not first.heading:
        if draft.titled or (draft.joined and draft.as_written):
            return rest if rest and first.text == draft.title and not (draft.as_written or first.bulleted) else lines
        return titles.without_title(draft, lines)
    is_above_all = all(line.heading > first.heading for line in rest if line.heading)
    if not (is_above_all or (rest[0].heading and not first.whole)):
        return lines
    if draft.titled or is_no_title(first.text):
        draft.put_aside("headings", first.text)
    else:
        draft.name(
            capitalised(re.sub(r"^List of ", "", first.text)) if first.heading == 1 else first.text, first.number
        )
    return _without_title(draft, rest) if rest and rest[0].heading and _is_of_several(draft.title) else rest


def _sections(lines: list[Line]) -> list[tuple[Line, list[Line]]]:
    """Under the highest headings. There are none if anything stands above the first."""
    if not (lines and lines[0].heading):
        return []
    sections: list[tuple[Line, list[Line]]] = []
    for line in lines:
        if 0 < line.heading <= lines[0].heading and key(line.text):
            sections.append((line, []))
        elif sections:
            sections[-1][1].append(line)
    return [(heading, body) for heading, body in sections if body]


def _is_of_several(title: str) -> bool:
    return bool(_OF_SEVERAL.search(title))


def _are_subjects(draft: Draft, headings: list[Line], is_wiki: bool) -> bool:
    """Or else they are the parts of one subject, as France and Italy are of Cheeses."""
    if draft.split or draft.joined:
        return draft.split
    like_subjects = share(is_like_a_subject(line.text) for line in headings) >= 0.5
    has_own_subject = is_like_a_subject(draft.title) and not _is_of_several(draft.title)
    if draft.titled:
        several = _is_of_several(draft.title) or (like_subjects and not has_own_subject and not is_wiki)
    else:
        several = not is_wiki and (like_subjects or not has_own_subject)
    first, names = headings[0].number, f"{quoted(headings[0].text)} and {quoted(headings[1].text)}"
    if not several:
        message = f"the headings, such as {names}, are taken for parts of one subject."
        draft.doubt(first, f"{message} If each is a subject, add the line `# split: yes`.")
    elif not like_subjects:
        message = f"the headings, such as {names}, are each taken for a subject."
        draft.doubt(first, f"{message} For one subject, add the line `# title: ...`.")
    return several


def _subjects_without_answers(draft: Draft, lines: list[Line]) -> list[Draft]:
    """A list of subjects, such as "Things in a shed", for the table to judge."""
    if draft.as_written or len(lines) < 2 or any(line.rows or line.definition for line in lines):
        return []
    names_them = heading_key(lines[0].text) in ("category", "subject") or (lines[0].heading and not lines[1].heading)
    body = lines[1:] if names_them else lines
    if len(body) > MOST_SUBJECTS or 0 < share(line.heading for line in body) < 1:
        return []
    if not (draft.split or all(line.heading for line in body)):
        prompts = sum(bool(_A_PROMPT.match(line.text)) for line in body)
        is_named_so = bool(re.search("categories|scattergories", f"{draft.title} {lines[0].text}", re.IGNORECASE))
        if draft.joined or not (prompts > 1 or is_named_so):
            return []
        first = next((line for line in body[1:] if _A_PROMPT.match(line.text)), body[0])
        are_prompts = share(_A_PROMPT.match(line.text) for line in body[1:]) >= 0.5  # the first may be a title
        are_titles = prompts or share(is_like_a_subject(line.text) for line in body) >= 0.5
        if not (are_prompts or (is_named_so and are_titles)):
            message = f"{quoted(first.text)} is taken for an answer. If each line is a subject,"
            draft.doubt(first.number, f"{message} add the line `# split: yes`.")
            return []
        message = f"each line, such as {quoted(first.text)}, is taken for a subject for the table to judge."
        draft.doubt(body[0].number, f"{message} If they are answers, add the line `# title: ...`.")
    return draft.pass_on([draft.sibling(capitalised(line.text), line.number) for line in body if key(line.text)])
