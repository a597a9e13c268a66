"""Keeps the host from teaching the same rule twice."""

from collections.abc import Callable, Iterable

from voicehost.storage.taught import remember_taught, taught_lines
from voicehost.storage.trouble import StoreError


class Lessons:
    def __init__(self, warn: Callable[[str], None] | None = None) -> None:
        """They outlast the evening only if there is a `warn` to report a failure to."""
        self._warn, self._taught = warn, set[str]()
        if warn:
            try:
                self._taught.update(taught_lines())
            except StoreError as error:
                warn(str(error))
                self._warn = None

    def new(self, lines: Iterable[str]) -> list[str]:
        return [line for line in lines if line not in self._taught]

    def note(self, lines: Iterable[str]) -> None:
        lines = self.new(lines)
        self._taught.update(lines)
        if lines and self._warn:
            try:
                remember_taught(lines)
            except StoreError as error:
                self._warn(f"{error} Play goes on, unsaved.")

    def once(self, line: str) -> str:
        """The line the first time, and nothing after that."""
        new = self.new([line])
        self.note(new)
        return "".join(new)
