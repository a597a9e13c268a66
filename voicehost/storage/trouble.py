"""How every store meets trouble: a damaged file is set aside, and a newer one is refused and left as it is."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path

from filelock import FileLock

from voicehost.errors import UserError

_LOCK_SECONDS = 2
_ELSEWHERE = "set VOICEHOST_HOME to another folder"


class StoreError(UserError):
    """A store that cannot be used. A game goes on without it."""


def check_format(path: Path, found: object, known: int) -> None:
    """Raises ValueError, which stands for damage, if `found` is no format's number at all."""
    number = float(str(found)) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(found)) else 0
    if number > known:
        raise StoreError(f"{path} is from a newer voicehost, so it is left as it is. Upgrade voicehost to use it.")
    if number < 1:
        raise ValueError(f"its format should be {known}")


def cannot_read(path: Path, error: Exception) -> StoreError:
    return StoreError(f"Cannot read {path}: {_reason(error)}. Correct that, or {_ELSEWHERE}.")


def cannot_save(folder: Path, error: Exception) -> StoreError:
    return StoreError(f"Cannot save in {folder}: {_reason(error)}. Make room there, make it writable, or {_ELSEWHERE}.")


def once_each(notice: Callable[[str], None]) -> Callable[[str], None]:
    """Passes on one warning for each beginning, up to a colon or stop, so a full disk is one for all the stores."""
    told: set[str] = set()

    def warn(text: str) -> None:
        if (topic := re.split(r"[:.] ", text)[0]) not in told:
            told.add(topic)
            notice(text)

    return warn


@cache
def report(text: str) -> None:
    """Once, on standard error unless the program has set up logging."""
    logging.getLogger("voicehost").warning(text)


@contextmanager
def locked(folder: Path, patience: float = _LOCK_SECONDS) -> Iterator[None]:
    """Keeps other hosts from changing the folder's stores. Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock", timeout=patience):
        yield


def set_aside(path: Path, companions: tuple[str, ...] = ()) -> None:
    """Renames a damaged file, and those named like it with these endings. Call it `locked`. Raises OSError."""
    names = (f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S}-{number}" for number in count(1))
    aside = next(each for each in map(path.with_name, names) if not each.exists())
    for ending in (*companions, ""):
        if (file := Path(f"{path}{ending}")).exists():
            file.rename(f"{aside}{ending}")
    report(f"{path} was damaged, so it has been set aside as {aside.name}.")


def _reason(error: Exception) -> str:
    return (isinstance(error, OSError) and error.strerror) or str(error).rstrip(".")
