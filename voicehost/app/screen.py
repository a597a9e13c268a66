"""Joins the host to the board and the phones."""

import argparse
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from voicehost.app.games import PAGES
from voicehost.app.page_control import PageControl
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.host import Event
from voicehost.host.evening import Host
from voicehost.host.messages import Phones
from voicehost.storage.saved_game import Pages
from voicehost.web.addresses import checked_address
from voicehost.web.keys import Keys
from voicehost.web.scene import Scene

if TYPE_CHECKING:
    from voicehost.web.server import Server

_HIGHEST_PORT = 65535


class Screen:
    """There is no server until a screen is asked for or a game needs phones, and no network until phones do."""

    def __init__(
        self, host: Host, options: argparse.Namespace, notice: Callable[[str], None], keys: Keys | None = None
    ) -> None:
        """With the `keys` of an earlier server, its pages come back to their seats."""
        if not 0 <= (options.port or 0) <= _HIGHEST_PORT:
            raise UserError(f"--port must be from 1 to {_HIGHEST_PORT}, or 0 for any free one.")
        address = options.address or os.environ.get("VOICEHOST_ADDRESS")
        self.control = PageControl(host, address and checked_address(address))
        self.server: Server | None = None
        self._host, self._options, self._notice = host, options, notice
        self._keys = keys or Keys()
        self._shown: Scene | None = None
        self._phones: tuple[str, ...] = ()
        self._tried_phones = self._opened_board = self._told_board = self._told_phones = False
        if options.screen or options.phones or host.needs_phones:
            self._listen()  # a busy port is found out before a long download

    @property
    def keys(self) -> Keys | None:
        return self.server.keys if self.server else None

    @property
    def pages(self) -> Pages | None:
        """The keys as they are saved with a game."""
        if self.server is None:
            return None
        keys = self.server.keys
        return Pages(keys.port, keys.code, keys.host, keys.seats, phones=self.server.invitation is not None)

    def on_resume(self, pages: Pages | None, resumed: bool) -> None:
        """A resumed game gets back the pages that it had. For a new game, the saved one's keys open nothing."""
        self._phones = self._phones if resumed else ()
        if pages and resumed:
            self._options.phones |= pages.phones
            self._try_to_listen()
        elif pages:
            self._keys = Keys(self._keys.port)
            if self.server:
                self.server.rekey()
                self._told_board = self._told_phones = False

    def events(self) -> Iterator[Event]:
        """One turn of the main loop. Each event must reach the host before the next is asked for."""
        if not self._tried_phones and (self._options.phones or self._host.needs_phones):
            self._try_to_listen()
        if (server := self.server) is None:
            return
        self._tell_the_terminal(server)
        if server.keys.taken != self._phones:
            self._phones = server.keys.taken
            yield Phones(self._phones)
        for request in server.requests():
            yield from self.control.serve(request, server)
        self._show(server)

    def close(self) -> None:
        if self.server:
            self.server.close()

    def _try_to_listen(self) -> None:
        try:
            self._listen()
        except UserError as error:
            self._notice(str(error))

    def _listen(self) -> None:
        from voicehost.web.server import Server  # slow to import

        self._tried_phones = self._options.phones or self._host.needs_phones
        port = self._keys.port if self._options.port is None else self._options.port
        self.server = self.server or Server(replace(self._keys, port=port), PAGES, self._options.port is not None)
        if self._tried_phones:
            try:
                self.server.let_phones_in(self.control.address)
            except UserError as error:
                if self._options.address and self._shown is None:
                    self.close()
                    raise
                self._notice(str(error))

    def _show(self, server: "Server") -> None:
        host = self._host
        seats = {name: host.view(name) for name in host.party.everybody}
        teams = frozenset(seat.name for seat in host.party.seats if seat.is_team)
        scene = Scene(host.view(), seats, *self.control.view(), shared=teams)
        if scene != self._shown:  # cheap, as an unchanged view is the same object
            self._shown = scene
            server.show(scene)

    def _tell_the_terminal(self, server: "Server") -> None:
        if not self._told_board:
            self._told_board = True
            note(f"The board: {server.board_link}")
            note(f"The host's own link, with the settings: {server.host_link}")
            if not server.invitation:
                note('Phones are off. Press "Let phones join" on the board, or start with --phones.')
            if not (self._options.no_browser or self._opened_board) and _has_desktop():
                self._opened_board = True
                threading.Thread(target=webbrowser.open, args=[server.host_link], daemon=True).start()
        if server.invitation and not self._told_phones:
            self._told_phones = True
            coloured = sys.stderr.isatty() and not os.environ.get("NO_COLOR")
            print(qr_text(server.invitation.qr, coloured=coloured), file=sys.stderr)
            note(f"Phones: scan the code, or open {server.invitation.link}")
            note(f"A TV: open http://{server.invitation.address}/ and type {server.invitation.code}")


def keys_to(pages: Pages | None) -> Keys | None:
    return Keys(pages.port, pages.code, pages.host, pages.seats) if pages else None


def qr_text(rows: tuple[str, ...], coloured: bool) -> str:
    """Two rows to a line, with the light squares drawn, and in set colours so that any theme will scan."""
    margin = ["0" * (len(rows) + 4)] * 2
    padded = [*margin, *(f"00{row}00" for row in rows), *margin, margin[0]]
    lines = [
        "".join("█▀▄ "[int(upper + lower, 2)] for upper, lower in zip(*padded[at : at + 2], strict=True))
        for at in range(0, len(padded), 2)
    ]
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if coloured else line for line in lines)


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in the game's own terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
