"""Keys and typed lines, as events for the host."""

import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Protocol

from voicehost.host import Event, Moment, Typed
from voicehost.host.messages import Waited
from voicehost.host.moments import TAKING_NAMES
from voicehost.system import stdin_for_a_thread

if TYPE_CHECKING:
    from prompt_toolkit.input import Input

_LONGEST_LINE = 200


class Keyboard(Protocol):
    @property
    def line(self) -> str | None:
        """What is being typed, or None while single keys act at once."""

    def events(self, moment: Moment) -> list[Event]: ...


@contextmanager
def open_keyboard(only_input: bool, has_pages: bool = False) -> Iterator[Keyboard]:
    """`only_input` says that there is no microphone, so everything is typed as lines."""
    if not (sys.stdin and sys.stdin.isatty()):
        yield _Script(only_input, has_pages)
        return
    from prompt_toolkit.input import create_input  # slow to import

    keys = create_input()
    with keys.raw_mode():
        yield _Keys(keys, only_input)


class _Keys:
    def __init__(self, keys: "Input", always_lines: bool) -> None:
        self._keys, self._always_lines = keys, always_lines
        self.line: str | None = None

    def events(self, moment: Moment) -> list[Event]:
        events: list[Event] = []
        wants_line = self._always_lines or moment in (*TAKING_NAMES, Moment.WORD)
        for press in [*self._keys.read_keys(), *self._keys.flush_keys()]:
            if press.data in ("\x03", "\x04"):
                raise KeyboardInterrupt
            if self.line is None and wants_line:
                self.line = ""
            if self.line is not None:
                events += self._edit(self.line, press.data)
            elif press.data in ("\r", "\n"):
                self.line = ""
            elif press.data.isprintable():
                events.append(Typed(press.data.strip()))
        if self._keys.closed:
            raise KeyboardInterrupt
        if self.line is None and self._always_lines:
            self.line = ""
        return events

    def _edit(self, line: str, key: str) -> list[Event]:
        if key in ("\r", "\n"):
            self.line = None
            return [Typed(line)]
        if key == "\x1b":
            self.line = None
        elif key in ("\x7f", "\x08"):
            self.line = line[:-1]
        elif key.isprintable():
            self.line = (line + key)[:_LONGEST_LINE]
        return []


class _Script:
    """Lines from a pipe or a file, one for each turn of the main loop."""

    line = None

    def __init__(self, only_input: bool, has_pages: bool) -> None:
        self._only_input = only_input
        self._left_to_pages = has_pages  # with no script at all, its end is not the game's
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=100)
        self._over = False
        try:
            threading.Thread(target=self._read, args=[stdin_for_a_thread()], daemon=True).start()
        except (AttributeError, OSError, ValueError):  # there is no standard input
            self._lines.put(None)

    def events(self, moment: Moment) -> list[Event]:
        if not self._over:
            try:
                line = self._lines.get_nowait()
            except queue.Empty:
                return []
            if line is not None:
                self._left_to_pages = False
                return [Typed(line) if line else Waited()]
            self._over = True
        return [Waited(script_over=True)] if self._only_input and not self._left_to_pages else []

    def _read(self, descriptor: int) -> None:
        # Unbuffered, because a daemon thread that holds standard input's lock aborts Python's exit.
        with suppress(OSError), open(descriptor, "rb", buffering=0, closefd=False) as stream:
            for line in stream:
                self._lines.put(line.decode("utf-8-sig", "replace").strip()[:_LONGEST_LINE])
        self._lines.put(None)
