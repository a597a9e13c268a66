"""Chooses the model that tells voices apart, and fetches one if there is none."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from voicehost import paths
from voicehost.errors import UserError
from voicehost.models import install
from voicehost.models.catalogue import Entry, entry_for
from voicehost.models.installed import VOICE_WEIGHTS, Model, installed

_FIRST_PATIENCE, _LATER_PATIENCE = 30, 10  # seconds of silence from the better model's hub
_DAY = 24 * 3600
_RESTS = (0, _DAY, 7 * _DAY)  # before that hub is asked again, after each failure in a row


def voice_model(upgrade: bool = False) -> Model:
    """The best one installed, else the best that can be downloaded. Raises UserError if none can be had.

    With `upgrade`, a better one that could not be had earlier is tried again.
    """
    models = installed()
    best, weaker = (next((each for each in models if each.kind == kind), None) for kind in VOICE_WEIGHTS)
    if best:
        return best
    better, fallback = map(entry_for, VOICE_WEIGHTS)
    assert better and fallback
    failures, rested = _failures(better)
    if rested and (weaker is None or (upgrade and failures)):
        try:
            model = install.download(better, _LATER_PATIENCE if failures else _FIRST_PATIENCE)
        except UserError:
            print(f"{better.name} cannot be had just now. I'll use {fallback.name} until it can.", file=sys.stderr)
            with suppress(OSError):
                _marker(better).write_bytes(b"." * failures)
                _marker(better).touch()
        else:
            if weaker:
                print(f"{better.name} tells voices apart better. Everybody warms up once more.", file=sys.stderr)
            return model
    return weaker or install.download(fallback)


def _marker(entry: Entry) -> Path:
    """It is as old as the latest failure, and holds a byte for each one before that."""
    return paths.model_cache() / f".{entry.name}.unreachable"


def _failures(entry: Entry) -> tuple[int, bool]:
    """How often its download has failed, and whether it is time to try again."""
    try:
        marker = _marker(entry).stat()
    except OSError:
        return 0, True
    return marker.st_size + 1, time.time() >= marker.st_mtime + _RESTS[min(marker.st_size, len(_RESTS) - 1)]
