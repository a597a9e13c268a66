"""Chooses the model that tells voices apart, and fetches one if there is none."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from voicehost import paths
from voicehost.errors import UserError
from voicehost.models import install
from voicehost.models.catalogue import Entry, entry_for
from voicehost.models.fetching import DownloadError
from voicehost.models.installed import VOICE_WEIGHTS, Model, installed

_LATER_PATIENCE = 3  # seconds for each attempt at the better model's hub, once it has failed and a game is waiting
_DAY = 24 * 3600
_RESTS = (0, 0, _DAY, 7 * _DAY)  # before that hub is asked again, by the number of failures

Retry = Literal["never", "if slow", "always"]


class _Failures(NamedTuple):
    times: int = 0
    at: float = 0  # the latest
    refused: bool = False  # outright, as on a network that blocks the hub, rather than being slow or out of order


def voice_model(retry: Retry = "never") -> Model:
    """The best one installed, else the best that can be downloaded. Raises UserError if none can be had.

    `retry` says when to try again for a better one than is installed, if its download has failed before.
    """
    models = installed()
    best, weaker = (next((each for each in models if each.kind == kind), None) for kind in VOICE_WEIGHTS)
    if best:
        return best
    better, fallback = map(entry_for, VOICE_WEIGHTS)
    assert better and fallback
    failures = _failures(better)
    wanted = weaker is None or (failures.times and (retry == "always" or (retry == "if slow" and not failures.refused)))
    if wanted and time.time() >= failures.at + _RESTS[min(failures.times, len(_RESTS) - 1)]:
        try:
            model = install.download(better, _LATER_PATIENCE if retry == "if slow" and failures.times else None)
        except UserError as error:
            print(f"{better.name} cannot be had just now. I'll use {fallback.name} until it can.", file=sys.stderr)
            _note_failure(better, failures.times + 1, refused=not (isinstance(error, DownloadError) and error.may_pass))
        else:
            if weaker:
                print(f"{better.name} tells voices apart better. Everybody warms up once more.", file=sys.stderr)
            return model
    return weaker or install.download(fallback)


def _marker(entry: Entry) -> Path:
    return paths.model_cache() / f".{entry.name}.unreachable"


def _note_failure(entry: Entry, times: int, refused: bool) -> None:
    with suppress(OSError):
        _marker(entry).write_bytes(b"." * times + b"!" * refused)


def _failures(entry: Entry) -> _Failures:
    try:
        marks = _marker(entry).read_bytes()
        return _Failures(max(1, marks.count(b".")), _marker(entry).stat().st_mtime, b"!" in marks)
    except OSError:
        return _Failures()
