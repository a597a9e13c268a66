"""Caps on connections and traffic. They act before any parsing, since this thread shares Python with the audio."""

import asyncio
import time
from collections import defaultdict
from functools import cached_property, partial

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

LONGEST_MESSAGE = 2_000  # bytes, from a page
LONGEST_ORDER = 500_000  # bytes, from the host, who may paste a list
# A school's router may put a whole class behind one address, so each burst allows for that. The steady rates do not.
_DEVICES = 45
_CONNECTIONS, _FILES = 7, 80  # of one browser: six for files and a WebSocket, and a page that is loaded twice
MOST_FROM_ONE_ADDRESS = _DEVICES * _CONNECTIONS
MOST_CONNECTIONS = MOST_FROM_ONE_ADDRESS + 60  # for each address that we listen on. Windows can wait on 512 in all
REQUESTS_AT_ONCE = _DEVICES * _FILES
GUESSES_AT_ONCE = _DEVICES * 3  # last lesson's code and two slips. A code has 54 bits
GREETING_SECONDS = 60.0  # a slow device may connect long before it asks, and its browser does not then try again
_LEAST_READ = 100  # what a read costs in bytes, however little it brings


class Allowance:
    """A token bucket."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._at = burst, time.monotonic()

    @property
    def spent(self) -> bool:
        return self._refill() < 1

    def take(self, cost: float = 1) -> bool:
        if self._refill() < cost:
            return False
        self._left -= cost
        return True

    def _refill(self) -> float:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        return self._left


def for_each_address(burst: float, per_second: float) -> defaultdict[str, Allowance]:
    return defaultdict(partial(Allowance, burst, per_second))


def _address(connection: object) -> str:
    return str((getattr(connection, "client", None) or [""])[0])


def limited_http() -> type[asyncio.Protocol]:
    arrivals, reads = for_each_address(3 * MOST_FROM_ONE_ADDRESS, 20), for_each_address(2 * REQUESTS_AT_ONCE, 200)

    class LimitedHttp(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            peers = [_address(each) for each in self.connections]
            crowded = len(peers) > MOST_CONNECTIONS or peers.count(_address(self)) > MOST_FROM_ONE_ADDRESS
            if crowded or not arrivals[_address(self)].take():
                transport.abort()
            # uvicorn waits for ever for a request that never ends. Nothing of ours takes this long but a WebSocket.
            self.loop.call_later(GREETING_SECONDS, self._close_unless_upgraded)

        def data_received(self, data: bytes) -> None:
            if reads[_address(self)].take(1 + len(data) / 1_000):
                super().data_received(data)
            else:
                self.transport.abort()

        def _close_unless_upgraded(self) -> None:
            if self in self.connections:
                self.shutdown()  # lets a response in progress finish
                self.loop.call_later(GREETING_SECONDS, self.transport.abort)

    return LimitedHttp


def limited_websocket() -> type[asyncio.Protocol]:
    traffic = for_each_address(60_000, 6_000)

    class LimitedWebSocket(WebSocketsSansIOProtocol):
        @cached_property
        def _own(self) -> Allowance:
            """Enough to play, whatever another page at the same address has spent."""
            return Allowance(1_000, 200)

        def data_received(self, data: bytes) -> None:
            """Counts pings and fragments too, which the application never sees."""
            cost = max(len(data), _LEAST_READ)
            if not self.handshake_initiated or self._own.take(cost) or traffic[_address(self)].take(cost):
                super().data_received(data)
            else:
                self.transport.abort()

    return LimitedWebSocket
