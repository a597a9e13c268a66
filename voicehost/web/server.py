"""Runs the web server in a thread of its own. No method that the main loop calls waits for a page."""

import asyncio
import logging
import queue
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import segno
import uvicorn

from voicehost.system import allow_open_files
from voicehost.web import addresses, limits, pages
from voicehost.web.addresses import LOOPBACK
from voicehost.web.guard import Guard, safety_headers
from voicehost.web.hub import Hub
from voicehost.web.keys import Keys
from voicehost.web.pages import GamePages
from voicehost.web.requests import Request
from voicehost.web.routes import application
from voicehost.web.scene import Scene

_OPEN_FILES = 2048  # two listeners' connections and backlogs, and the rest of the program


@dataclass(frozen=True)
class Invitation:
    link: str  # holds the code
    address: str
    code: str
    qr: tuple[str, ...]  # rows of 0 and 1


class Server:
    def __init__(self, keys: Keys, games: GamePages, insist: bool = False) -> None:
        """Listens on loopback alone, until phones are let in. Unless we `insist`, a busy port gives way to another."""
        allow_open_files(_OPEN_FILES)
        listener = addresses.listen_locally(keys.port, insist)
        self.port: int = listener.getsockname()[1]
        self.invitation: Invitation | None = None
        self._hub = Hub(replace(keys, port=self.port))
        self._files = pages.files(games)
        self._address: str | None = None  # at which phones have been let in
        self._running: dict[uvicorn.Server, Future[None]] = {}
        # Windows' usual loop closes the listening socket when a connection drops before it is accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(_report_unless_dropped)
        self._thread = threading.Thread(target=self._loop.run_forever, name="table", daemon=True)
        self._thread.start()
        # A page's bad manners must not scribble over the terminal's board.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        self._serve(listener, (LOOPBACK, "localhost"), local=True)

    @property
    def keys(self) -> Keys:
        return self._hub.keys

    @property
    def board_link(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/"

    @property
    def host_link(self) -> str:
        """A browser sends no fragment to any server, so the token is in no request for a page."""
        return f"{self.board_link}#{self.keys.host}"

    def let_phones_in(self, address: str | None) -> None:
        if self.invitation is None:
            address = address or addresses.house_address(addresses.interfaces())
            if address != LOOPBACK:
                self._serve(addresses.listen(address, self.port), (address,), local=False)
            self._address = address
            self._invite()

    def rekey(self) -> None:
        """A new code and a new token for the host, and no seat has a phone."""

        async def rekey() -> None:
            self._hub.rekey(Keys(self.port))

        asyncio.run_coroutine_threadsafe(rekey(), self._loop).result()  # or the old keys could still be read here
        if self.invitation:
            self._invite()

    def _invite(self) -> None:
        address = f"{self._address}:{self.port}"
        link = f"http://{address}/join#{self.keys.code}"
        rows = tuple("".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix)
        self.invitation = Invitation(link, address, self.keys.spaced_code, rows)
        self._loop.call_soon_threadsafe(self._hub.invite, self.invitation)

    def show(self, scene: Scene) -> None:
        self._loop.call_soon_threadsafe(self._hub.show, scene)

    def free_seat(self, name: str) -> None:
        self._loop.call_soon_threadsafe(self._hub.free, name)

    def requests(self) -> Iterator[Request]:
        with suppress(queue.Empty):
            for _ in range(self._hub.inbox.qsize()):
                yield self._hub.inbox.get_nowait()

    def close(self) -> None:
        if self._loop.is_closed():
            return
        for server in self._running:
            server.should_exit = True
        wait(self._running.values(), timeout=3)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _serve(self, listener: socket.socket, names: tuple[str, ...], local: bool) -> None:
        """Each address has a server and limits of its own, so a crowd on the network cannot shut the host out."""
        hosts = [name if self.port == 80 else f"{name}:{self.port}" for name in names]
        config = uvicorn.Config(
            Guard(application(self._hub, local, self._files), hosts),
            http=limits.limited_http(),
            ws=limits.limited_websocket(),
            ws_max_size=limits.LONGEST_MESSAGE,
            ws_per_message_deflate=False,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            headers=safety_headers(hosts),
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=limits.MOST_FROM_ONE_ADDRESS,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        self._running[server] = asyncio.run_coroutine_threadsafe(server.serve([listener]), self._loop)


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, accepting a connection that has been reset raises an error, whose traceback would tear the board."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)
