"""Shows a game: a live board in a terminal, and a plain log anywhere else."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.live import Live

from voicehost.audio.device import Device
from voicehost.console import note
from voicehost.host import Game, View
from voicehost.terminal.board import board
from voicehost.words.spelling import printable

_NOTICE_LASTS = 12  # lines of the host's


class Terminal:
    def __init__(self, games: Mapping[str, Game]) -> None:
        self._games = games
        self.device: Device | None = None
        self.on_caption: Callable[[str], None] = lambda text: None
        self.on_notice: Callable[[str], None] = lambda text: None
        self._console = Console()
        self._is_live = self._console.is_terminal and not self._console.is_dumb_terminal
        self._view: View | None = None
        self._typed: str | None = None
        self._notice = ""
        self._notice_age = 0

    @contextmanager
    def live(self) -> Iterator[None]:
        if not self._is_live:
            yield
            return
        # Rich redraws from its own thread, so the level meter moves while a word is being recognised.
        with Live(console=self._console, get_renderable=self._board, refresh_per_second=10):
            yield

    def caption(self, text: str) -> None:
        self._notice_age += 1
        self.on_caption(printable(text))
        self._log(f"Host: {text}")

    def notice(self, text: str) -> None:
        self._notice, self._notice_age = printable(text), 0
        self.on_notice(self._notice)
        if not self._is_live:
            note(text)

    def show(self, view: View, typed: str | None) -> None:
        if view is not self._view and view.board and (news := self._games[view.game].news):
            for line in news(view.board, self._view.board if self._view else None):
                self._log(f"  {line}")
        self._view, self._typed = view, typed

    def _log(self, line: str) -> None:
        if not self._is_live:
            print("  " * line.startswith(" ") + printable(line), flush=True)

    def _board(self) -> RenderableType:
        if self._view is None:
            return ""
        notice = self._notice if self._notice_age < _NOTICE_LASTS else ""
        level = self.device.level if self.device else None
        return board(self._games[self._view.game], self._view, notice, level, self._typed, self._console.width)
