"""The one place that decides what each page is sent. It lives in the server's thread."""

import asyncio
import json
import queue
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal

from voicehost.errors import UserError
from voicehost.web.keys import Keys
from voicehost.web.requests import Request
from voicehost.web.scene import Scene

_MOST_WAITING = 200  # requests that the main loop has yet to take


@dataclass(eq=False)
class Page:
    role: Literal["host", "board", "phone"]
    token: str = ""  # a seat's
    needs_code: bool = True  # all but a board on this computer do
    shut_out: bool = False
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    once: dict[str, object] = field(default_factory=dict)  # goes with the next message, and is then forgotten
    sent: dict[str, object] = field(default_factory=dict)


class Hub:
    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.inbox: queue.Queue[Request] = queue.Queue(_MOST_WAITING)
        self.pages: set[Page] = set()
        self.scene = Scene()
        self._present: tuple[str, ...] = ()  # whose phones are connected
        self._invitation: object = None

    def show(self, scene: Scene) -> None:
        for name in (self.scene.seats.keys() - scene.seats.keys()) | (self.scene.shared - scene.shared):
            self.keys = self.keys.without_seat(name)  # or it would open the hand of the next person of that name
        self.scene = scene
        self.refresh()

    def rekey(self, keys: Keys) -> None:
        """Pages that came by the old code are shut out. The host's own board, if it is open, gets the new token."""
        self.keys = keys
        for page in self.pages:
            page.shut_out |= page.needs_code
            page.once |= {"host": keys.host} if page.role == "host" else {}
        self.refresh()

    def invite(self, invitation: object) -> None:
        self._invitation = invitation
        self.refresh()

    def post(self, request: Request) -> None:
        try:
            self.inbox.put_nowait(request)
        except queue.Full:
            raise UserError("The host is busy. Try again in a moment.") from None

    def seat_of(self, page: Page) -> str | None:
        return self.keys.seat_of(page.token)

    def sit(self, page: Page, name: str) -> None:
        if name not in self.keys.taken:
            self.keys = self.keys.with_seat(name)
        elif name not in self.scene.shared:
            raise UserError(
                f"{name} already has a phone. If that's you, ask the host to free the seat on the board. "
                f"If you are another {name}, add your initial."
            )
        page.token = self.keys.token_of(name)
        self.refresh()

    def free(self, name: str) -> None:
        self.keys = self.keys.without_seat(name)
        self.refresh()

    def refresh(self) -> None:
        connected = {self.seat_of(page) for page in self.pages}
        self._present = tuple(name for name in self.keys.taken if name in connected)
        for page in self.pages:
            page.stale.set()

    def news(self, page: Page) -> str | None:
        """What has changed for this page. A slow page skips to the present, so nothing piles up for it.

        A change that the page may not see sends it nothing, not even an empty message.
        """
        topics = self._topics(page)
        changed = {name: value for name, value in topics.items() if name not in page.sent or page.sent[name] != value}
        message, page.sent, page.once = changed | page.once, topics, {}
        return json.dumps(message, default=plain, separators=(",", ":")) if message else None

    def _topics(self, page: Page) -> dict[str, object]:
        scene, seat = self.scene, self.seat_of(page)
        topics: dict[str, object] = {
            "role": page.role,
            "view": scene.seats.get(seat, scene.view) if seat else scene.view,
            "room": {"taken": self.keys.taken, "present": self._present},
        }
        if page.role == "phone":
            return topics | {"seat": seat and {"name": seat, "token": page.token}}
        topics |= {"invitation": self._invitation}
        return topics | {"desk": scene.desk, "level": scene.level} if page.role == "host" else topics


def plain(value: Any) -> dict[str, object]:
    if not is_dataclass(value):
        raise TypeError(f"A view holds plain data, not {type(value).__name__}.")
    return {each.name: getattr(value, each.name) for each in fields(value) if not each.metadata.get("private")}
