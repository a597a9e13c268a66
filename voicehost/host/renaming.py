"""Changes a player's name throughout a game's state."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")

_NO_NAMES = frozenset({"word", "subject", "suit", "phase", "mode", "letter", "team"})  # text that may equal a name


def renamed(value: T, old: str, new: str) -> T:
    """For frozen dataclasses and tuples of them."""
    changed: Any = value
    if isinstance(value, str):
        changed = new if value == old else value
    elif type(value) is tuple:
        changed = tuple(renamed(each, old, new) for each in changed)
    elif is_dataclass(value) and not isinstance(value, type):
        names = (field.name for field in fields(value) if field.init and field.name not in _NO_NAMES)
        changed = replace(value, **{name: renamed(getattr(value, name), old, new) for name in names})
    result: T = changed
    return result
