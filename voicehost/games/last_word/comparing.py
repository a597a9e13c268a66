"""Compares a round as it was judged with what its verdict expects, for `check_recording`."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from voicehost.wordplay.rules.answers import Verdict
from voicehost.words.spelling import key, printable


@dataclass(frozen=True, kw_only=True)
class Call:
    """One that is typed in as a correction needs only its answer and its verdict."""

    answer: str | None
    verdict: Verdict
    heard: str = ""
    start: float | None = None
    end: float | None = None
    sure: bool = True


@dataclass(frozen=True, kw_only=True)
class Winner:
    answer: str


@dataclass(frozen=True, kw_only=True)
class Round:
    buzz: float | None
    answers: tuple[Call, ...]
    last_word: Winner | None


def differences(expected: Round, heard: Round) -> list[str]:
    """In what does not vary from one recogniser or machine to the next."""
    pairs = zip(("last word", "sure answers", "unlisted words"), _outcome(expected), _outcome(heard), strict=True)
    return [
        printable(f"{name}: expected {', '.join(wanted) or 'none'}, got {', '.join(found) or 'none'}")
        for name, wanted, found in pairs
        if [*map(key, wanted)] != [*map(key, found)]
    ]


def side_by_side(expected: Round, heard: Round) -> list[str]:
    """The two timelines, with like words on one row, and a mark on the rows that differ."""
    left, right = _rows(expected), _rows(heard)
    alike = SequenceMatcher(None, [each for each, _ in left], [each for each, _ in right], autojunk=False)
    table = [("", "Expected", "Heard")]
    for kind, left_from, left_to, right_from, right_to in alike.get_opcodes():
        pairs = zip_longest(left[left_from:left_to], right[right_from:right_to], fillvalue=(None, ""))
        table += [("" if kind == "equal" else "!", one, other) for (_, one), (_, other) in pairs]
    width = max(len(one) for _, one, _ in table)
    return [f"{mark:1} {one:{width}} | {other}".rstrip() for mark, one, other in table]


def _outcome(judged: Round) -> tuple[list[str], list[str], list[str]]:
    return (
        [judged.last_word.answer] if judged.last_word else [],
        [f"{each.answer} ({each.verdict})" for each in judged.answers if each.answer and each.sure],
        [str(sum(each.verdict == "unlisted" for each in judged.answers))],
    )


def _rows(judged: Round) -> list[tuple[object, str]]:
    """What counts of each line, and the line."""
    rows: list[tuple[object, str]] = []
    for each in judged.answers:
        span = "" if each.start is None or each.end is None else f"{each.start:.2f}-{each.end:.2f}"
        word = printable(each.answer or f'"{each.heard}"')
        line = f"{span:>11}  {word}, {each.verdict.replace('_', ' ')}{'' if each.sure else ' (unsure)'}"
        rows.append(((key(each.answer or ""), each.verdict, each.sure or not each.answer), line))
    if judged.buzz is not None:
        late = (at for at, each in enumerate(judged.answers) if each.verdict == "late")
        rows.insert(next(late, len(rows)), ("buzzer", f"{judged.buzz:11.2f}  BUZZER"))
    return rows
