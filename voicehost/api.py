"""The public API. Import it from `voicehost`. Nothing here may be renamed, removed or changed in meaning."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from voicehost import paths
from voicehost.audio import files
from voicehost.errors import UserError
from voicehost.games.last_word.judging import Setting, checked_buzz, checked_letter, judge_as, report
from voicehost.games.last_word.recordings import setting_beside
from voicehost.hearing import backends
from voicehost.hearing.recognizer import Recognizer
from voicehost.storage.plain import as_type
from voicehost.words import wordlist
from voicehost.words.library import Library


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
        """Each answer once, without its aliases."""
        return tuple(forms[0] for forms in self._words.answers)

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
        return Wordlist(_library().find(fspath(name_or_file)))
    except wordlist.WordlistError as error:
        raise UserError(str(error)) from error


def judge(
    recording: str | PathLike[str],
    subject: Wordlist | str | PathLike[str] | None = None,
    *,
    letter: str | None = None,
    buzz: float | None = None,
    recognizer: str | None = None,
) -> Judgement:
    """Judges a sound file as one round of Last Word. Without a subject, it must be from `voicehost play --record`."""
    path, letter, onset = Path(recording), checked_letter(letter, "letter"), checked_buzz(buzz, "buzz")
    length = files.length(path)  # a bad file is found out before a model is loaded
    if subject is None:
        setting = setting_beside(path).overridden(letter, onset)
    else:
        words = subject if isinstance(subject, Wordlist) else load_wordlist(subject)
        setting = Setting(words._words, {}, letter=letter, buzz=onset)
    decoys = _library().single_words(setting.letter)
    referee = judge_as(partial(files.stream, path), _recognizer(recognizer), setting, decoys)
    referee.buzz = length if referee.buzz is None else referee.buzz
    return as_type(report(referee), Judgement)


def check_recording(recording: str | PathLike[str], *, recognizer: str | None = None) -> None:
    """Judges a round from `voicehost play --record` again. Raises AssertionError unless its JSON file agrees."""
    setting_beside(Path(recording))  # which explains a missing or newer file
    verdict = Path(recording).with_suffix(".json")
    try:
        expected = _outcome(as_type(json.loads(verdict.read_bytes()), Judgement))
    except ValueError as error:
        raise UserError(f"{verdict} is not a verdict from `play --record`: {error}. Correct it.") from error
    found = _outcome(judge(recording, recognizer=recognizer))
    wrong = [f"{name}: expected {expected[name]}, got {found[name]}" for name in found if found[name] != expected[name]]
    if wrong:
        raise AssertionError("\n".join([f"{fspath(recording)} is not judged as {verdict.name} says.", *wrong]))


def _outcome(judged: Judgement) -> dict[str, Any]:
    """What does not vary from one recogniser or machine to the next."""
    return {
        "last word": judged.last_word.answer if judged.last_word else None,
        "sure answers": [(each.answer, each.verdict) for each in judged.answers if each.answer and each.sure],
        "unlisted words": sum(each.verdict == "unlisted" for each in judged.answers),
    }


@cache
def _library() -> Library:
    return Library(paths.shipped("wordlists"))


@lru_cache(maxsize=1)
def _recognizer(name: str | None) -> Recognizer:
    return backends.load(*backends.choose_models(name))
