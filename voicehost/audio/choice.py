"""Picks a microphone and a speaker from PortAudio's list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voicehost.audio.microphone_kinds import Kind, kind_of
from voicehost.errors import UserError

Direction = Literal["input", "output"]

NOUN = {"input": "microphone", "output": "speaker"}
_WHOLE_NAMES_API, _CUTTING_API, _RAW_API = "Windows WASAPI", "MME", "Windows WDM-KS"
_SOCKET_NUMBER = re.compile(r" \(hw:\d+,\d+\)|(?<=\()\d+- ")


class NoDeviceError(UserError):
    pass


class UnknownDeviceError(UserError):
    pass


@dataclass(frozen=True)
class Port:
    index: int
    name: str
    rate: int
    channels: int
    is_default: bool = False
    on_default_api: bool = True
    api: str = ""

    @property
    def label(self) -> str:
        """The name without the numbers that ALSA and Windows change when it is plugged in again."""
        return _SOCKET_NUMBER.sub("", self.name)

    @property
    def kind(self) -> Kind:
        return kind_of(self.label, self.rate)

    @property
    def is_real(self) -> bool:
        return self.kind is not Kind.VIRTUAL


def with_whole_names(found: Sequence[Port]) -> list[Port]:
    """Windows lists each device under four APIs. This gives them all WASAPI's name for it.

    MME cuts names at 31 characters. MME and DirectSound each add an alias of the default, and WDM-KS lists pins
    under other names, unplugged ones too: those are left out.
    """
    devices = [port for port in found if port.api == _WHOLE_NAMES_API]
    if not devices:
        return list(found)
    named: list[Port] = []
    for port in (each for each in found if each.api != _RAW_API):
        taken = [each.name for each in named if each.api == port.api]  # two names may be cut to the same
        cut = [each for each in devices if port.api == _CUTTING_API and each.name.startswith(port.name.rstrip())]
        whole = [each for each in devices if each.name == port.name]
        if device := next(iter(whole or [each for each in cut if each.name not in taken]), None):
            named.append(replace(port, name=device.name, rate=device.rate))  # MME says 44.1 kHz of everything
    return named


def ranked(found: Sequence[Port], direction: Direction, wanted: str | None) -> list[Port]:
    """The ports to try, best first: those named, else the best kind of microphone, else the system's default."""
    noun = NOUN[direction]
    if not found:
        raise NoDeviceError(
            f"I found no {noun}. Plug one in and start again. Without one, try `voicehost demo`, "
            "or play by keyboard with `voicehost play --text`."
        )
    if wanted is not None:
        names = ", ".join(f'"{name}"' for name in dict.fromkeys(port.name for port in found))
        if not (found := _named(found, wanted)):
            raise UnknownDeviceError(f'No {noun} has "{wanted}" in its name. Choose from {names}.')

    def merit(port: Port) -> tuple[int, ...]:
        kind = port.kind if direction == "input" else 0
        return wanted == port.name, wanted == port.label, kind, port.is_default, port.on_default_api

    return sorted(found, key=merit, reverse=True)


def _named(found: Sequence[Port], wanted: str) -> list[Port]:
    """A saved name holds the number of the socket that the device was in."""
    anywhere = _SOCKET_NUMBER.sub("", wanted).casefold()
    here = [port for port in found if wanted.casefold() in port.name.casefold()]
    return here or [port for port in found if anywhere and anywhere in port.label.casefold()]
