"""The verdict that `play --record` keeps beside a round's sound. docs/recordings.md describes it."""

import json
from pathlib import Path
from typing import Any

from voicehost.audio.clock import samples
from voicehost.errors import UserError
from voicehost.games.last_word.judging import Setting, checked_buzz, checked_letter, report
from voicehost.host.messages import Record
from voicehost.host.recorder import FORMAT
from voicehost.storage.trouble import check_format
from voicehost.wordplay.referee import Referee
from voicehost.words.wordlist import Wordlist

_START_SOUND = samples(1.2)  # with its echo
_LEAD_IN = samples(0.4)


def record_of(referee: Referee, go: int) -> Record:
    starts = [each.start for each in referee.utterances]
    if referee.opener and referee.began is not None:
        starts.append(referee.began)
    # The lists as they were, so that the pair still judges the same when a subject changes or is missing.
    lists = {} if referee.jump_start else _stored(referee.subject)
    if referee.hands:
        lists["holds"] = {name: _stored(subject) for name, subject in referee.hands.items()}
    first = min([go + _START_SOUND, *(start - _LEAD_IN for start in starts)])
    return Record(first, lambda origin: report(referee, origin) | lists)


def setting_beside(sound: Path) -> Setting:
    """How a recorded round was played, from the verdict that was kept with it."""
    cure = "Give --subject, or --holds for each player."
    try:
        path = sound.with_suffix(".json")
        stored = json.loads(path.read_bytes())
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
