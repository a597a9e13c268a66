"""Keeps each round's sound beside its verdict, and judges such a pair again. docs/recordings.md describes it."""

import json
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import soundfile

from voicehost.audio import files
from voicehost.audio.clock import BLOCK, samples
from voicehost.audio.tape import Tape
from voicehost.errors import UserError
from voicehost.host.last_word.judge import Setting, checked_buzz, checked_letter, report
from voicehost.host.last_word.referee import Referee
from voicehost.storage.files import write_whole
from voicehost.storage.trouble import check_format
from voicehost.words.wordlist import Wordlist

FORMAT = 1
_START_SOUND = samples(1.2)  # with its echo
_LEAD_IN = samples(0.4)


class Recorder:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self._prefix = datetime.now().strftime("%Y%m%d-%H%M%S")
        self._count = 0
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise UserError(f"Cannot record into {folder}: {error.strerror}. Choose another folder.") from error

    def keep(self, referee: Referee, go: int, tape: Tape) -> None:
        starts = [each.start for each in referee.utterances]
        if referee.opener and referee.began is not None:
            starts.append(referee.began)
        first = min([go + _START_SOUND, *(start - _LEAD_IN for start in starts)])
        origin = first - first % BLOCK
        sound = self._unused_name()
        verdict = {"format": FORMAT, "file": sound.name, **report(referee, origin)}
        # The lists as they were, so that the pair still judges the same when a subject changes or is missing.
        if referee.hands:
            verdict["holds"] = {name: _stored(subject) for name, subject in referee.hands.items()}
        if not referee.jump_start:
            verdict |= _stored(referee.subject)
        try:
            files.write(sound, tape.cut(origin, tape.end))
            write_whole(sound.with_suffix(".json"), json.dumps(verdict, ensure_ascii=False, indent=1), private=True)
        except (OSError, soundfile.SoundFileError) as error:
            with suppress(OSError):
                sound.unlink()
            self._warn(f"Cannot record into {self._folder}: {error}. Make room there. Play goes on, unrecorded.")

    def _unused_name(self) -> Path:
        while True:
            self._count += 1
            path = self._folder / f"{self._prefix}-round-{self._count:02}.wav"
            if not path.exists():
                return path


def setting_beside(sound: Path) -> Setting:
    """How a recorded round was played, from the verdict that was kept with it."""
    cure = "Give --subject, or --holds for each player."
    try:
        path = sound.with_suffix(".json")
        stored = json.loads(path.read_text("utf-8-sig"))
        check_format(path, stored["format"], FORMAT)
        hands = {str(name): _restored(each) for name, each in stored.get("holds", {}).items()}
        jump_start, letter = bool(stored.get("jump_start")), stored["letter"]
        subject = None if jump_start and hands else _restored(stored)
        buzz = checked_buzz(float(stored["buzz"]), f'"buzz" in {path}')
        return Setting(subject, hands, jump_start, checked_letter(letter, f'"letter" in {path}'), buzz)
    except OSError as error:
        raise UserError(f"{sound} has no verdict from `play --record` beside it. {cure}") from error
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise UserError(f"The JSON file beside {sound} is not a verdict from `play --record`. {cure}") from error


def _stored(subject: Wordlist) -> dict[str, Any]:
    return {"subject": subject.title, "wordlist": subject.answers, "sounds_like": dict(subject.hints)}


def _restored(stored: dict[str, Any]) -> Wordlist:
    answers = tuple(tuple(map(str, forms)) for forms in stored["wordlist"] if forms)
    hints = tuple((hint, str(form)) for hint, form in stored.get("sounds_like", {}).items())
    return Wordlist(str(stored["subject"]), answers, hints=hints)
