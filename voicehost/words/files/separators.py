"""The answers on a line, which commas, semicolons or tabs may part."""

import csv
import re

from voicehost.words.files.draft import LONGEST, Draft
from voicehost.words.files.line import Line, outside_brackets, quoted, split_outside_brackets, without_bullet
from voicehost.words.files.notes import QUOTED, add_answer, turned_round
from voicehost.words.files.source import MOST_ANSWERS, too_many
from voicehost.words.files.wording import share
from voicehost.words.sayings.names import is_known_name
from voicehost.words.wordlist import WordlistError

_ONLY_WORDS = re.compile(r"(?!.* (?:aka|also) )[\w '|-]*")
_RUN_ON = re.compile(r"\s+(?:\d+[.)]|[•·])\s+")  # "1. Apple 2. Pear" pasted as one line
_BULLETS = re.compile(r"\s+[•·]\s+")
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}\b)")  # not the one in 1,000
_INSIDE_A_NAME = re.compile(r", (?=(?:or|also|a\.?k\.?a\.?) [^,]*$|(?:Jr|Sr|Inc|Ltd|D\.?C)\b)")


def add_lines(draft: Draft, lines: list[Line]) -> None:
    if not draft.as_written:
        _turn_surnames_round(draft, lines)
    # In a list of one answer a line, a rare comma belongs to its answer: "Earth, Wind & Fire".
    commas = ["," in line.text and separators_in(draft, line.text).rstrip(", ").count(",") for line in lines]
    rare_commas = share(commas) < 1 / 3
    tabs = {line.text.count("\t") for line in lines if not line.whole}
    if len(lines) > 1 and len(tabs) == 1 and tabs != {0}:
        message = "every column is taken for answers. For the first alone add the line `# column: 1`,"
        draft.doubt(lines[0].number, f"{message} and if each is a subject, `# split: yes`.")
    in_pairs = len(lines) > 1 and max(commas) == 1 and not draft.as_written
    for line in lines:
        if _ONLY_WORDS.fullmatch(line.text):  # nearly every line, and twice as quick
            draft.add(line.text, line.number, line.definition)
            continue
        cells = [line.text] if line.whole else _cells(draft, line, rare_commas)
        if in_pairs and len(cells) == 2 and "," in line.text:
            message = f"{quoted(line.text)} is taken for two answers. If it is one, put it in quotes;"
            draft.doubt(line.number, f"{message} for the first alone, add the line `# column: 1`.", "two answers")
        in_quotes = QUOTED.findall(line.text) if '"' in line.text else ()
        as_written = {each[1:-1].replace('""', '"') for each in in_quotes}
        for cell in cells:
            if cell in as_written:
                draft.add(cell, line.number, line.definition)
            else:
                add_answer(draft, cell, line.number, line.definition, line.whole)
        if len(draft.answers) > MOST_ANSWERS:
            break
    if len(draft.answers) > MOST_ANSWERS:
        raise too_many(draft.path)


def separators_in(draft: Draft, text: str) -> str:
    """With only the separators that could part answers."""
    if draft.as_written or not re.search("[,;\t]", text):
        return text
    bare = _INSIDE_A_NAME.sub("  ", outside_brackets(text))
    return bare.replace(",", " ") if turned_round(bare.partition(" (")[0].rstrip(",; ")) else bare


def is_surname_first(texts: list[str]) -> bool:
    """Whether those with one comma are like "Austen, Jane"."""
    names = [(before.strip(), after.split()) for before, _, after in (text.partition(",") for text in texts)]
    given_second = share(after and is_known_name(after[0].lower()) and after[0].istitle() for _, after in names)
    return len(names) > 1 and given_second >= 0.5 > share(is_known_name(before.lower()) for before, _ in names)


def _turn_surnames_round(draft: Draft, lines: list[Line]) -> None:
    names = [line for line in lines if "," in line.text and outside_brackets(line.text).count(",") == 1]
    names = [line for line in names if '"' not in line.text and not line.text.endswith(",")]
    if len(names) * 2 < len(lines) or not is_surname_first([line.text for line in names]):
        return
    for line in names:
        surname, rest = split_outside_brackets(re.compile(", *"), line.text)
        given, bracket, note = rest.partition(" (")
        message = f"{quoted(line.text)} is taken for {quoted(f'{given} {surname}')}."
        draft.doubt(line.number, f"{message} If it is two answers, put them on two lines.", "surname")
        line.text = f"{given} {surname}{bracket}{note}"


def _cells(draft: Draft, line: Line, rare_commas: bool) -> list[str]:
    text = line.text.rstrip(",;\t ")
    bare = separators_in(draft, text)
    if not re.search('[,;\t"]', bare):
        return (_RUN_ON if line.bulleted else _BULLETS).split(text) if line.bulleted or not draft.as_written else [text]
    if '"' in text:
        bare = QUOTED.sub("", bare)
    separator = next((each for each in "\t;" if each in bare), ",")
    if bare.count(separator) > MOST_ANSWERS:
        raise too_many(draft.path)
    if '"' not in text:
        pattern = _COMMA if separator == "," else re.compile(separator)
        cells = pattern.split(text) if draft.as_written else split_outside_brackets(pattern, text)
        if separator == "," and rare_commas and len(cells) == 2:
            message = f"{quoted(text, LONGEST)} is taken for one answer. Put it in quotes if so, or else on two lines."
            draft.doubt(line.number, message, "comma")
            return [text]
    elif not (QUOTED.fullmatch(text) or separator in bare):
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
