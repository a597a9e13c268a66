"""Players' voiceprints: rows of numbers, never sound. One file holds them all, so a name is never a path."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from voicehost import paths
from voicehost.errors import UserError
from voicehost.storage.plain import as_type
from voicehost.storage.store import Store, json_store
from voicehost.words.spelling import person

FORMAT = 1

Rows = npt.NDArray[np.float32]
Prints = dict[str, dict[str, Rows]]  # by player, then by the model that made them


def path() -> Path:
    return paths.home() / "voiceprints.json"


def stored() -> Prints:
    return _store().read()


def save(name: str, model: str, rows: Rows) -> None:
    """Replaces one player's print from one model. No rows remove it."""

    def change(players: Prints) -> Prints:
        spellings = _spellings(name, players) or [name]
        models = {each: kept for known in spellings for each, kept in players.get(known, {}).items()} | {model: rows}
        others = {each: kept for each, kept in players.items() if each not in spellings}
        return others | {spellings[0]: {each: kept for each, kept in models.items() if len(kept)}}

    _store().change(change)


def forget(name: str) -> str | None:
    """Returns the name as it was stored, or None if it was not.

    The stray copies go too, whole: what is damaged cannot be edited, and the name in it may be the damaged part.
    """
    found = _spellings(name, stored()) or _spellings(name, _names_in_copies())
    if found:
        _store().change(lambda players: players | {each: {} for each in _spellings(name, players)})
        _delete(stray_copies())
    return next(iter(found), None)


def forget_all() -> None:
    _delete([path(), *stray_copies()])


def stray_copies() -> list[Path]:
    """Damaged files that were set aside, and drafts that a crash left. They hold voices too."""
    return [file for pattern in ("{}.damaged-*", ".{}.*") for file in path().parent.glob(pattern.format(path().name))]


def _delete(files: Iterable[Path]) -> None:
    for file in files:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"Cannot delete {file}: {error.strerror}. Delete it by hand.") from error


def _names_in_copies() -> Iterator[str]:
    for file in stray_copies():
        with suppress(OSError):
            for quoted in re.findall(rb'("(?:[^"\\\n]|\\.){1,400}")\s*:\s*\{', file.read_bytes()):
                with suppress(ValueError):
                    yield json.loads(quoted)


def _spellings(name: str, names: Iterable[str]) -> list[str]:
    return [each for each in names if person(each) == person(name)]


def _store() -> Store[Prints]:
    return json_store(path(), FORMAT, _parsed, _fields, dict, private=True)


def _parsed(stored: dict[str, Any]) -> Prints:
    players = as_type(stored["players"], dict[str, dict[str, list[str]]])
    return {name: {model: _decoded(rows) for model, rows in models.items()} for name, models in players.items()}


def _fields(players: Prints) -> dict[str, Any]:
    encoded = {
        name: {model: [base64.b64encode(row.astype("<f2")).decode() for row in rows] for model, rows in models.items()}
        for name, models in players.items()
        if models
    }
    return {"players": encoded}


def _decoded(lines: list[str]) -> Rows:
    rows = np.stack([np.frombuffer(base64.b64decode(line, validate=True), "<f2") for line in lines])
    if not np.isfinite(rows).all():
        raise ValueError("not numbers")
    return rows.astype(np.float32)
