"""A small file that is read and written whole, and that several hosts may share."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from voicehost.storage.files import write_whole
from voicehost.storage.plain import as_json
from voicehost.storage.trouble import cannot_read, cannot_save, check_format, locked, set_aside

T = TypeVar("T")

_DAMAGE = (ValueError, KeyError, TypeError, RecursionError)


@dataclass(frozen=True)
class Store(Generic[T]):
    """Its methods raise StoreError."""

    path: Path
    decode: Callable[[bytes], T]  # raises one of _DAMAGE for a damaged file
    encode: Callable[[T], str]
    empty: Callable[[], T]
    private: bool = False

    def read(self) -> T:
        try:
            try:
                return self._decoded()
            except _DAMAGE:
                with locked(self.path.parent):
                    return self._decoded_or_set_aside()
        except OSError as error:
            raise cannot_read(self.path, error) from error

    def change(self, change: Callable[[T], T]) -> None:
        """Reads afresh, as another host may have written meanwhile."""
        try:
            with locked(self.path.parent):
                value = change(self._decoded_or_set_aside())
                write_whole(self.path.resolve(), self.encode(value), self.private)
        except OSError as error:
            raise cannot_save(self.path.parent, error) from error

    def _decoded(self) -> T:
        try:
            return self.decode(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return self.empty()

    def _decoded_or_set_aside(self) -> T:
        try:
            return self._decoded()
        except _DAMAGE:
            set_aside(self.path)
            return self.empty()


def json_store(
    path: Path,
    version: int,
    parse: Callable[[dict[str, Any]], T],
    fields: Callable[[T], dict[str, Any]],
    empty: Callable[[], T],
    private: bool = False,
) -> Store[T]:
    def decode(data: bytes) -> T:
        stored = json.loads(data)
        check_format(path, stored["format"], version)
        return parse(stored)

    return Store(path, decode, lambda value: as_json({"format": version, **fields(value)}, indent=1), empty, private)
