"""Dataclasses to JSON and back. Only their fields' names are stored, so classes and modules may be renamed."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def as_json(value: object, indent: int | None = None) -> str:
    # Python's own encoder, as it also takes the undecodable bytes that a name or a path may hold.
    return json.dumps(msgspec.to_builtins(value, enc_hook=_python_number), indent=indent)


def as_type(plain: object, wanted: type[T]) -> T:
    """Raises ValueError for data of another shape."""
    try:
        return msgspec.convert(plain, wanted)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error


def as_whole(plain: object, wanted: type[T]) -> T:
    """Also raises ValueError for a stored field that `wanted` lacks, as a renamed one would load as its default."""
    value = as_type(plain, wanted)
    if lost := next(_lost(plain, msgspec.to_builtins(value)), None):
        raise ValueError(f'nothing reads its "{lost}"')
    return value


def _lost(stored: object, read: Any) -> Iterator[str]:
    if isinstance(stored, dict):
        for name, value in stored.items():
            yield from _lost(value, read[name]) if name in read else [name]
    elif isinstance(stored, list):
        for pair in zip(stored, read, strict=False):
            yield from _lost(*pair)


def _python_number(value: Any) -> object:
    """For NumPy's numbers, which come with what was heard."""
    return value.item()
