"""What was called out in a round of Last Word, and which call has the last word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["valid", "unlisted", "repeat", "wrong_letter", "late"]


@dataclass(frozen=True)
class Answer:
    word: str
    meanings: frozenset[str]  # shared by a word, its plural and its other listed forms
    end: int  # when it was finished, on any clock
    listed: bool = True
    on_letter: bool = True
    late: bool = False
    unclear: bool = False  # it may have been another word
    close: bool = False  # it may have ended on the other side of the buzzer
    tied: bool = False  # it may have ended before the word ahead of it
    length: int = 0
    speaker: str | None = None
    fits: tuple[str, ...] = ()  # in a Jump Start, the players whose subjects list it
    ruling: bool | None = None  # the table's vote, which overrides all the rest
    voted: bool = False  # somebody gave that ruling, rather than its default
    typed_by: str | None = None  # on their own phone, so it cannot be anybody else's
    rivals: frozenset[str] = frozenset()  # where an unclear word is surely some listed answer, the others' meanings
    has_won: bool = False  # an earlier round of this subject, which makes it a repeat


def verdicts(calls: Sequence[Answer]) -> list[Verdict]:
    """Each call's verdict before any vote. Calls are in the order in which they ended."""
    said: set[str] = set()
    result: list[Verdict] = []
    for call in calls:
        if call.late:
            result.append("late")
        elif not call.on_letter:
            result.append("wrong_letter")
        elif call.has_won or said & call.meanings:
            result.append("repeat")
        else:
            result.append("valid" if call.listed else "unlisted")
        # A word that may have been misheard must not cost whoever really says it later.
        if call.on_letter and not call.unclear:
            said |= call.meanings
    return result


def labels(calls: Sequence[Answer]) -> list[str]:
    """Each call's verdict, or what the table made of it."""
    return [_label(call, verdict) for call, verdict in zip(calls, verdicts(calls), strict=True)]


def _label(call: Answer, verdict: Verdict) -> str:
    if call.ruling is not None:
        return "voted_in" if call.ruling else "voted_out"
    return "has_won" if call.has_won and verdict == "repeat" else verdict


def last_valid(calls: Sequence[Answer]) -> int | None:
    """The call that scores as things stand."""
    return max(_standing(calls), default=None)


def first_valid(calls: Sequence[Answer]) -> int | None:
    """The same for a Jump Start."""
    return min(_standing(calls), default=None)


def in_doubt(calls: Sequence[Answer]) -> int | None:
    """The latest call that would decide the round, and that only the table can settle."""
    contenders = reversed(range(last_valid(calls) or 0, len(calls)))
    return next((index for index in contenders if _is_doubtful(calls, index) or is_tied(calls, index)), None)


def worth_asking(calls: Sequence[Answer]) -> int | None:
    """The call in doubt, unless the same player scores however it is settled."""
    speakers = set()
    for index in reversed(range(len(calls))):
        counts = index in _standing(calls)
        if counts or _is_doubtful(calls, index):
            speakers.add(calls[index].speaker or index)
        if counts and not is_tied(calls, index) and (not _is_doubtful(calls, index) or _good_either_way(calls, index)):
            return None if len(speakers) == 1 else in_doubt(calls)
    return in_doubt(calls)


def first_in_doubt(calls: Sequence[Answer]) -> int | None:
    """The same for a Jump Start."""
    winner = first_valid(calls)
    return next((n for n in range(len(calls) if winner is None else winner + 1) if _is_doubtful(calls, n)), None)


def is_tied(calls: Sequence[Answer], index: int) -> bool:
    """Whether this good word and the one before it cannot be put in order."""
    call = calls[index]
    rivals = call.tied and call.ruling is None and {index - 1, index} <= set(_standing(calls))
    return rivals and (call.speaker is None or call.speaker != calls[index - 1].speaker)


def _standing(calls: Sequence[Answer]) -> list[int]:
    return [index for index, label in enumerate(labels(calls)) if label in ("valid", "voted_in")]


def _is_doubtful(calls: Sequence[Answer], index: int) -> bool:
    call, verdict = calls[index], verdicts(calls)[index]
    is_new = not any(call.meanings & other.meanings for other in calls[:index] if not other.unclear)
    barely_late = verdict == "late" and call.close and call.on_letter and is_new and not call.has_won
    shaky = verdict == "valid" and (call.unclear or call.close or maybe_repeated(calls, index))
    hardly_a_repeat = verdict == "repeat" and call.unclear
    return call.ruling is None and (verdict == "unlisted" or barely_late or shaky or hardly_a_repeat)


def _good_either_way(calls: Sequence[Answer], index: int) -> bool:
    """It was "bath" or "back", and both are new."""
    call = calls[index]
    said = (other.meanings | other.rivals for other in calls[:index])
    return bool(call.rivals) and not call.close and all(each.isdisjoint(call.meanings | call.rivals) for each in said)


def maybe_repeated(calls: Sequence[Answer], index: int) -> bool:
    """Whether an earlier word, too unclear to make this one a repeat, was taken for the same answer."""
    return any(other.unclear and other.listed and other.meanings & calls[index].meanings for other in calls[:index])
