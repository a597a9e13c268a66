"""The public API. Import it from `voicehost`. Nothing here may be renamed, removed or changed in meaning."""

import warnings
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from voicehost import paths
from voicehost.audio import files
from voicehost.errors import UserError
from voicehost.games.last_word.comparing import Round, differences, side_by_side
from voicehost.games.last_word.judging import Setting, checked_buzz, checked_letter, judge_as
from voicehost.games.last_word.recordings import reading_verdict, setting_beside, verdict_beside
from voicehost.hearing import backends
from voicehost.hearing.recognizer import Recognizer
from voicehost.storage.plain import as_type
from voicehost.wordplay.verdict import report
from voicehost.words import wordlist
from voicehost.words.library import Library
from voicehost.words.spelling import printable


class Wordlist:
    """A subject and its answers. `load_wordlist` makes one."""

    def __init__(self, _words: wordlist.Wordlist) -> None:
        self._words = _words

    def __repr__(self) -> str:
        return f"<Wordlist {self.subject!r}, {len(self.answers)} answers>"

    @property
    def subject(self) -> str:
        return self._words.title

    @property
    def answers(self) -> tuple[str, ...]:
        """Each answer once, without its aliases. Those of included subjects come last."""
        return tuple(forms[0] for forms in self._words.all_answers)

    def match(self, heard: str) -> str | None:
        """The one of `answers` that this text counts as, or None."""
        match = self._words.match(heard)
        return self._words.answer_of[match.phrase] if match else None


@dataclass(frozen=True, kw_only=True)
class Answer:
    """Something that was called out. Times are in seconds from the recording's start."""

    start: float
    end: float
    heard: str
    answer: str | None
    verdict: str
    sure: bool


@dataclass(frozen=True, kw_only=True)
class LastWord:
    answer: str
    sure: bool


@dataclass(frozen=True, kw_only=True)
class Judgement:
    buzz: float
    answers: tuple[Answer, ...]
    last_word: LastWord | None


def load_wordlist(name_or_file: str | PathLike[str]) -> Wordlist:
    """A shipped subject by its title, or the list in a file."""
    try:
        words = _library().find(fspath(name_or_file))
    except wordlist.WordlistError as error:
        raise UserError(str(error)) from error
    for doubt in words.doubts:
        warnings.warn(doubt, stacklevel=2)
    return Wordlist(words)


def judge(
    recording: str | PathLike[str],
    subject: Wordlist | str | PathLike[str] | None = None,
    *,
    letter: str | None = None,
    buzz: float | None = None,
    recognizer: str | None = None,
) -> Judgement:
    """Judges a sound file as one round of Last Word. Without a subject, it needs a verdict beside it."""
    path, letter, onset = Path(recording), checked_letter(letter, "letter"), checked_buzz(buzz, "buzz")
    length = files.length(path)  # a bad file is found out before a model is loaded
    if subject is None:
        setting = setting_beside(path).overridden(letter, onset)
    else:
        setting = Setting(_words_of(subject), {}, letter=letter, buzz=onset)
    return as_type(_report(path, length, setting, recognizer), Judgement)


def check_recording(
    recording: str | PathLike[str],
    subject: Wordlist | str | PathLike[str] | None = None,
    *,
    recognizer: str | None = None,
) -> None:
    """Judges a round again, against `subject` as it is now. Raises AssertionError unless its JSON file agrees."""
    __tracebackhide__ = True  # pytest shows the caller's line, and not this function
    path = Path(recording)
    with reading_verdict(path):
        expected = as_type(verdict_beside(path), Round)
    length = files.length(path)
    setting = setting_beside(path, None if subject is None else _words_of(subject))
    judged = _report(path, length, setting, recognizer)
    heard = as_type(judged, Round)
    if wrong := differences(expected, heard):
        against = f"on {printable(judged['subject'])}, letter {setting.letter or 'any'}"
        heading = f"{fspath(recording)}, {against}, is not judged as {path.stem}.json says."
        raise AssertionError("\n".join([heading, *wrong, "", *side_by_side(expected, heard)]))


def _words_of(subject: Wordlist | str | PathLike[str]) -> wordlist.Wordlist:
    return (subject if isinstance(subject, Wordlist) else load_wordlist(subject))._words


def _report(path: Path, length: int, setting: Setting, recognizer: str | None) -> dict[str, Any]:
    decoys = _library().single_words(setting.letter)
    referee = judge_as(partial(files.stream, path), _recognizer(recognizer), setting, decoys)
    referee.buzz = length if referee.buzz is None else referee.buzz
    return report(referee)


@cache
def _library() -> Library:
    return Library(paths.shipped("wordlists"))


@lru_cache(maxsize=1)
def _recognizer(name: str | None) -> Recognizer:
    return backends.load(*backends.choose_models(name))
