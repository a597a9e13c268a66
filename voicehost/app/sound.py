"""Opens the microphone and the speaker that the options choose."""

import argparse
from collections.abc import Callable

from voicehost.audio.choice import NOUN, Direction, UnknownDeviceError, ranked
from voicehost.audio.soundcard import SoundCard
from voicehost.audio.speaker import FAINT_HISS, WAKING_HISS
from voicehost.audio.stream import ports
from voicehost.console import note

_OPTIONS: dict[Direction, str] = {"input": "mic", "output": "speaker"}


def find_devices(options: argparse.Namespace) -> None:
    """Raises UserError if one is lacking. A saved device that is not here tonight gives way to the default."""
    for direction, option in _OPTIONS.items():
        try:
            ranked(ports(direction), direction, getattr(options, option))
        except UnknownDeviceError:
            if option not in options.saved:
                raise
            note(f'The saved {NOUN[direction]}, "{getattr(options, option)}", is not here, so I use another.')
            setattr(options, option, None)


def open_card(options: argparse.Namespace, notice: Callable[[str], None]) -> SoundCard:
    return SoundCard(options.mic, options.speaker, notice, WAKING_HISS if options.wake_speaker else FAINT_HISS)
