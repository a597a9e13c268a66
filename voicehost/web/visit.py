"""One page's WebSocket: its greeting, what it is sent, and what it may ask."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from voicehost.errors import UserError
from voicehost.web import limits
from voicehost.web.hub import Hub, Page
from voicehost.web.limits import Allowance
from voicehost.web.requests import Newcomer, SeatGivenUp, Tap

# Close codes. A page tries again after any but the first.
WRONG_CODE, MISBEHAVED = 4003, 1008
_LONGEST_TEXT = 200


class _Dismissed(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code, self.reason = code, reason


def json_object(text: str | bytes) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


class Visit:
    def __init__(self, socket: WebSocket, hub: Hub, local: bool, guesses: Allowance) -> None:
        """`local` says that the page came by the port that only this machine can reach."""
        self._socket, self._hub, self._local, self._guesses = socket, hub, local, guesses
        self._messages = Allowance(30, 5)
        self._last_seat: str | None = None

    async def run(self) -> None:
        with suppress(WebSocketDisconnect, TimeoutError):
            await self._socket.accept()
            try:
                await self._serve(self._admit(await asyncio.wait_for(self._receive(), limits.GREETING_SECONDS)))
            except _Dismissed as dismissal:
                await asyncio.wait_for(self._socket.close(dismissal.code, dismissal.reason), 1)

    def _admit(self, greeting: dict[str, str]) -> Page:
        keys, token, code = self._hub.keys, greeting.get("token", ""), greeting.get("code", "")
        is_board = greeting.get("page") == "board"
        if is_board and self._local:
            return Page("host" if keys.is_host(token) else "board", needs_code=False)
        if not is_board and keys.seat_of(token):
            return Page("phone", token)
        if self._guesses.spent:
            raise _Dismissed(WRONG_CODE, "Too many wrong codes. Wait a minute, then try again.")
        if not keys.opens_room(code):
            self._guesses.take(bool(code))
            raise _Dismissed(WRONG_CODE, "That isn't the code of the game that is on now." if code else "")
        return Page("board" if is_board else "phone")

    async def _serve(self, page: Page) -> None:
        self._hub.pages.add(page)
        self._hub.refresh()
        sender = asyncio.create_task(self._keep_fresh(page))
        try:
            while True:
                message = await self._receive()
                try:
                    await self._obey(page, message)
                except UserError as error:
                    page.once["problem"] = str(error)
                page.stale.set()
        finally:
            sender.cancel()
            self._hub.pages.discard(page)
            self._hub.refresh()

    async def _keep_fresh(self, page: Page) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Starlette's error for a socket that has just closed
            while await page.stale.wait():
                page.stale.clear()
                if page.shut_out:
                    await self._socket.close(WRONG_CODE, "A new game has begun, with a new code.")
                    return
                if news := self._hub.news(page):
                    await self._socket.send_text(news)

    async def _obey(self, page: Page, message: dict[str, str]) -> None:
        hub, seat = self._hub, self._hub.seat_of(page)
        match message:
            case _ if page.shut_out:
                pass
            case {"do": "ping"}:
                page.once["pong"] = True
            case {"do": "tap", "control": control} if seat and control.isascii() and control.isdigit():
                hub.post(Tap(seat, int(control), message.get("text", "")))
            case {"do": "stand" | "leave"} if seat in hub.scene.shared:  # the team's other phones play on
                page.token = ""
                hub.refresh()
            case {"do": "stand" | "leave" as what} if seat:
                hub.post(SeatGivenUp(seat, "leaving" if what == "leave" else "not me"))
                hub.free(seat)
                self._last_seat = seat if what == "stand" else None
            case {"do": "sit", "name": name} if page.role == "phone" and not seat:
                if name not in hub.scene.seats:
                    hub.post(newcomer := Newcomer(name))
                    name = await asyncio.shield(asyncio.wrap_future(newcomer.reply))
                hub.sit(page, name)
                if self._last_seat and self._last_seat != name:
                    hub.post(SeatGivenUp(self._last_seat, "took another"))
                self._last_seat = None
            case _:
                raise UserError("This page can't do that now.")

    async def _receive(self) -> dict[str, str]:
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if not self._messages.take():
            raise _Dismissed(MISBEHAVED, "Too many messages.")
        message = json_object(event.get("text") or "")
        if message is None or not all(isinstance(v, str) and len(v) <= _LONGEST_TEXT for v in message.values()):
            raise _Dismissed(MISBEHAVED, "A message is a JSON object of short texts.")
        return message
