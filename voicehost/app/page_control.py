"""Turns what pages ask into the host's events, and looks after what only the host's own page sees."""

import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voicehost.app import own_lists
from voicehost.audio.soundcard import SoundCard
from voicehost.errors import UserError
from voicehost.host import Event, messages
from voicehost.host.arrivals import check_name
from voicehost.host.evening import Host
from voicehost.host.messages import Setup
from voicehost.host.register import names_in_list
from voicehost.rules.interface import IllegalMove
from voicehost.terminal.board import loudness
from voicehost.web.requests import Newcomer, Order, Request, SeatGivenUp, Tap
from voicehost.words.spelling import key, printable

if TYPE_CHECKING:
    from voicehost.web.server import Server

_METER_SECONDS = 0.1
_NOTICE_SECONDS = 20
_LONGEST_TEXT, _LONGEST_LIST = 200, 20_000
_GIVEN_UP: dict[str, Callable[[str], Event]] = {
    "leaving": messages.Leaving,
    "not me": messages.NotMe,
    "took another": messages.SecretsSeen,
}


@dataclass(frozen=True)
class HostPanel:
    microphones: tuple[str, ...]
    microphone: str
    notice: str


class PageControl:
    def __init__(self, host: Host, address: str | None) -> None:
        self.address = address  # for phones; None finds it
        self.card: SoundCard | None = None
        self.on_choice: Callable[[str, str], None] = lambda name, value: None
        self._host = host
        self._microphones: tuple[str, ...] | None = None
        self._notice, self._notice_until = "", 0.0
        self._level, self._peak, self._level_until = 0, 0, 0.0

    def notice(self, text: str) -> None:
        self._notice, self._notice_until = text, time.monotonic() + _NOTICE_SECONDS

    def view(self) -> tuple[HostPanel, int | None]:
        """With the microphone's level from 0 to 100, between games only."""
        now = time.monotonic()
        notice = self._notice if now < self._notice_until else ""
        if self.card is None or self._host.view().lobby is None:
            return HostPanel((), "", notice), None
        if self._microphones is None:
            self._list_microphones(self.card)
        self._peak = max(self._peak, round(100 * loudness(self.card.level)))
        if now >= self._level_until:
            self._level, self._peak, self._level_until = self._peak, 0, now + _METER_SECONDS
        name = self.card.microphone.name
        return HostPanel(tuple(dict.fromkeys([*(self._microphones or ()), name])), name, notice), self._level

    def serve(self, request: Request, server: "Server") -> Iterator[Event]:
        if isinstance(request, Tap):
            yield messages.Tap(request.control, request.player, printable(request.text))
            return
        if isinstance(request, SeatGivenUp):
            yield _GIVEN_UP[request.why](request.player)
            return
        try:
            if isinstance(request, Newcomer):
                request.reply.set_result((yield from self._welcome(printable(request.name))))
            elif request.name == "lists":
                self._require_lobby()
                request.reply.set_result(own_lists.answer(request.details))
            else:
                yield from self._obey(request, server)
                request.reply.set_result(None)
        except (UserError, IllegalMove) as refusal:
            request.reply.set_exception(UserError(str(refusal)))

    def _welcome(self, name: str) -> Generator[Event, None, str]:
        party = self._host.party
        if known := next((each for each in party.everybody if key(each) == key(name)), None):
            return known
        check_name(party, name := name.title() if name.islower() else name, self._host.capacity)
        yield messages.Newcomer(name)
        return name

    def _obey(self, order: Order, server: "Server") -> Iterator[Event]:
        party = self._host.party
        people = tuple(name for name in party.everybody if name in party.waiting or not party.seat_of(name).is_team)
        match order.name, order.details:
            case "tap", {"control": int(control)}:
                yield messages.Tap(control)
            case "end", _:
                yield messages.EndGame()
            case "unseat", {"name": str(name)} if self._host.view().lobby is None:
                yield messages.Leaving(name)
            case "phones", _:
                server.let_phones_in(self.address)
                self.notice("")  # which was about what has just been cured
            case "free", {"name": str(name)}:
                server.free_seat(name)
            case "microphones", _ if self.card:
                self._list_microphones(self.card)
            case "microphone", {"name": str(name)} if self.card:
                self._require_lobby()
                self.card.use_microphone(printable(name[:_LONGEST_TEXT]))
                self.notice("")
                self.on_choice("mic", self.card.microphone.label)
            case "seat", {"name": str(name)}:
                yield from self._set_up(Setup(players=(*people, name[:_LONGEST_TEXT])))
            case "names", {"text": str(text)}:
                yield from self._set_up(Setup(players=(*people, *_new_names(text, people))))
            case "clear", _:
                yield from self._set_up(Setup(players=()))
            case "unseat", {"name": str(name)}:
                yield from self._set_up(Setup(players=tuple(each for each in people if each != name)))
            case "raise", {"name": str(name)} if name in people[1:]:
                at = people.index(name)
                yield from self._set_up(Setup(players=(*people[: at - 1], name, people[at - 1], *people[at + 1 :])))
            case "game", {"name": str(name)}:
                yield from self._set_up(Setup(game=name))
            case "choice", {"name": str(name), "value": str(value)}:
                yield from self._set_up(Setup(choices=((name, value[: 5 * _LONGEST_TEXT]),)))
                self._report_choice(name)
            case "subject", {"title": str(title), "text": str(text)}:
                yield from self._set_up(Setup(subject=(title, text.encode(errors="replace").decode())))
            case "start", _:
                yield from self._set_up(Setup(start=True))
            case _:
                raise UserError("I don't know that order. Reload the page.")

    def _set_up(self, setup: Setup) -> Iterator[Event]:
        self._require_lobby()
        yield setup
        if (lobby := self._host.view().lobby) and lobby.problem:
            raise UserError(lobby.problem)

    def _report_choice(self, name: str) -> None:
        lobby = self._host.view().lobby
        for choice in lobby.choices if lobby else ():
            if choice.name == name:
                self.on_choice(name, choice.value)

    def _require_lobby(self) -> None:
        if self._host.view().lobby is None:
            raise UserError("That can be changed between games.")

    def _list_microphones(self, card: SoundCard) -> None:
        def look() -> None:
            with suppress(UserError):
                self._microphones = tuple(card.microphones())

        self._microphones = self._microphones or ()
        threading.Thread(target=look, daemon=True).start()  # it takes ten turns of the main loop


def _new_names(text: str, seated: Sequence[str]) -> list[str]:
    """A list that is pasted again seats nobody twice."""
    if len(text) > _LONGEST_LIST:
        raise UserError("That is too long for a list of names. Paste only the names.")
    if not (names := names_in_list(text)):
        raise UserError("I found no names in that. Put one on each line, or commas between them.")
    return [name for name in names if key(name) not in map(key, seated)]
