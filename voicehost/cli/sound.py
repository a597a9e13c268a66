"""The options that choose a microphone, a speaker and a voice."""

import argparse
from collections.abc import Callable
from typing import get_args

from voicehost.audio.choice import NOUN, Direction, UnknownDeviceError, ranked
from voicehost.audio.soundcard import SoundCard
from voicehost.audio.speaker import FAINT_HISS, WAKING_HISS
from voicehost.audio.stream import ports
from voicehost.cli.common import note
from voicehost.speaking.voices import VoiceName

_OPTIONS: dict[Direction, str] = {"input": "mic", "output": "speaker"}


def add_sound_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Sound").add_argument
    add("--mic", metavar="NAME", help="part of the microphone's name (default: an external one)")
    add("--speaker", metavar="NAME", help="part of the speaker's name")
    add("--wake-speaker", action="store_true", help="play a faint hiss, for a TV that swallows the start of sounds")
    add("--voice", choices=get_args(VoiceName), help="the announcer's (default: natural if installed, else system)")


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
