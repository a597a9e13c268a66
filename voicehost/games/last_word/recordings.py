"""The verdict beside a round's sound, from `play --record` or `judge --json`. docs/recordings.md describes it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from voicehost.audio.clock import samples
from voicehost.errors import UserError
from voicehost.games.last_word.judging import Setting, checked_buzz, checked_letter
from voicehost.host.messages import Record
from voicehost.host.recorder import FORMAT
from voicehost.storage.trouble import check_format
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.shelf import library
from voicehost.wordplay.verdict import report, stored_list
from voicehost.words.decoding import text_of
from voicehost.words.spelling import key, printable
from voicehost.words.wordlist import Wordlist, WordlistError

_START_SOUND = samples(1.2)  # with its echo
_LEAD_IN = samples(0.4)


def record_of(referee: Referee, go: int) -> Record:
    starts = [each.start for each in referee.utterances]
    if referee.opener and referee.began is not None:
        starts.append(referee.began)
    # The lists as they were, so that the pair still judges the same when a subject changes or is missing.
    lists = {} if referee.jump_start else stored_list(referee.subject)
    if referee.hands:
        lists["holds"] = {name: stored_list(subject) for name, subject in referee.hands.items()}
    if referee.won:
        lists["won"] = referee.won
    first = min([go + _START_SOUND, *(start - _LEAD_IN for start in starts)])
    return Record(first, lambda origin: report(referee, origin) | lists)


def verdict_of(sound: str, referee: Referee, setting: Setting) -> dict[str, Any]:
    """What `judge --json` prints: the round, and all that it takes to judge it again."""
    verdict = {"format": FORMAT, "file": sound, **report(referee)}
    verdict["buzz_found"] = verdict["buzz"] if setting.buzz is None else None
    if setting.won:
        verdict["won"] = setting.won
    if setting.hands:
        verdict["holds"] = {name: _named(subject, Path(sound)) for name, subject in setting.hands.items()}
    if setting.subject:
        verdict |= _named(referee.subject, Path(sound))
    return verdict


def verdict_beside(sound: Path, cure: str = "") -> dict[str, Any]:
    """`cure` is for a verdict that is missing."""
    path = _beside(sound)
    make = f'Make it with: voicehost judge "{sound}" --subject NAME_OR_FILE --json > "{path}"'
    try:
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise UserError(f"{sound} has no verdict beside it, in {path.name}. {cure or make}") from error
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. {cure or make}") from error
    with reading_verdict(sound):
        text = text_of(data).strip()
        if not text:
            raise UserError(f"{path} is empty, as `>` leaves it until a command succeeds. {cure or make}")
        stored, end = json.JSONDecoder().raw_decode(text)
        if text[end:].lstrip().startswith("{"):
            raise UserError(f"{path} holds several verdicts. Keep only the line of {sound.name}.")
        if text[end:] or not isinstance(stored, dict):
            raise ValueError("it should hold one object, from { to }")
        check_format(path, stored.get("format", FORMAT), FORMAT)  # the first release's `judge` printed none
        return stored


@contextmanager
def reading_verdict(sound: Path) -> Iterator[None]:
    """Explains a verdict that was edited into another shape."""
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        reason = f'it lacks "{error.args[0]}"' if isinstance(error, KeyError) else printable(str(error))
        cure = "Correct it. Give --subject and --json to `voicehost judge` for a new one."
        raise UserError(f"{_beside(sound)} is not a verdict: {reason}. {cure}") from error


def setting_beside(sound: Path, given: Wordlist | None = None) -> Setting:
    """How a recorded round was played. `given` takes the place of the list of its title, or else of the round's."""
    stored, path = verdict_beside(sound, "Give --subject, or --holds for each player."), _beside(sound)
    with reading_verdict(sound):
        holds, jump_start = dict(stored.get("holds", {})), bool(stored.get("jump_start"))
        titles = [str(each["subject"]) for each in holds.values()]
        replaced = key(given.title) if given else ""
        if given and replaced not in map(key, titles):
            replaced = key(str(stored.get("subject", "")))
            if holds and replaced not in map(key, titles):
                raise UserError(f"Nobody in {path} holds {given.title}. Give one of: {printable(', '.join(titles))}.")

        def listed(each: dict[str, Any]) -> Wordlist:
            if given and key(str(each.get("subject", ""))) == replaced:
                return given
            return _restored(each) if "wordlist" in each else _looked_up(each, path)

        hands = {str(name): listed(each) for name, each in holds.items()}
        has_subject = not hands or (not jump_start and ("wordlist" in stored or "subject_file" in stored))
        # A buzzer that `judge` found is looked for again, unless its time has been corrected.
        seconds = None if stored["buzz"] in (None, stored.get("buzz_found")) else float(stored["buzz"])
        buzz = checked_buzz(seconds, f'"buzz" in {path}')
        letter = checked_letter(stored["letter"], f'"letter" in {path}')
        won = tuple(map(str, stored.get("won", ())))
        return Setting(listed(stored) if has_subject else None, hands, jump_start, letter, buzz, won)


def _beside(sound: Path) -> Path:
    return sound.parent / f"{sound.stem}.json"


def _named(subject: Wordlist, sound: Path) -> dict[str, Any]:
    """Where the list is, so that a test reads it as it is by then. One that is no single file's is copied."""
    if any(source.wordlist.own for source in subject.sources):
        return stored_list(subject)
    if subject.file and not subject.own:
        return {"subject": subject.title, "subject_file": None}  # a shipped one
    if subject.file and [part.file for part in subject.own] == [subject.file]:
        with suppress(ValueError):  # on another drive
            way = os.path.relpath(subject.file.resolve(), sound.parent.resolve())
            return {"subject": subject.title, "subject_file": Path(way).as_posix()}
    return stored_list(subject)


def _looked_up(stored: dict[str, Any], verdict: Path) -> Wordlist:
    title, cure = str(stored["subject"]), "Give the list: --subject to `judge`, or subject= to `check_recording`."
    if "subject_file" not in stored:
        raise UserError(f"{verdict} does not say where the list of {printable(title)} is. {cure}")
    try:
        if stored["subject_file"] is None:
            return library()[title]
        if (file := Path(stored["subject_file"])).anchor:  # on Windows it could be another computer's
            raise ValueError('"subject_file" should be a path from its own folder')
        first, *others = subjects = library().read(verdict.parent / file)
        return {each.title: each for each in subjects}[title] if others else first
    except WordlistError as error:
        raise UserError(f'{verdict} names its list in "subject_file". {error} {cure}') from error
    except KeyError as error:
        where = stored["subject_file"] or "the shipped subjects"
        raise UserError(printable(f"{verdict} needs {title}, which is not in {where}. {cure}")) from error


def _restored(stored: dict[str, Any]) -> Wordlist:
    answers = tuple(tuple(map(str, forms)) for forms in stored["wordlist"] if forms)
    hints = tuple((hint, str(form)) for hint, form in stored.get("sounds_like", {}).items())
    return Wordlist(str(stored["subject"]), answers, hints=hints)
