"""Watches a device's blocks for trouble, and words it for the table."""

from collections.abc import Callable
from dataclasses import replace

from voicehost.audio.clock import BLOCK, samples
from voicehost.audio.device import Block
from voicehost.audio.mute import SILENT_CURE, MuteWatch
from voicehost.host.messages import AudioGap, Event, SoundBack, SoundLost

_MUTED_FOR = samples(1)  # any less is only a hole
_STEADY_FOR = samples(1.5)  # before a device counts as back, which also lets a TV wake
_FIRST_WARNING, _NEXT_WARNING = samples(6), samples(60)
_MANY_HOLES = 3
_APART = samples(2)  # holes that are closer count as one

_BREAKING_UP = "The microphone keeps dropping sound. Close other programs, or try another socket or cable."
_NO_BUZZER = (
    "The microphone does not hear the buzzer in time, so I estimate when it sounds. With headphones that is "
    "expected. Otherwise turn the speaker up, or run `voicehost doctor`."
)
_MANY_UNHEARD = 2  # buzzers in a row, as a shout may drown one


class SoundWatch:
    def __init__(self, notice: Callable[[str], None]) -> None:
        self._notice = notice
        self._mute = MuteWatch()
        self._now = self._opened = self._muted = self._steady = 0
        self._lost = self._told_of_silence = False
        self._unheard = 0
        self._holes, self._last_hole = 0, -_APART

    def check(self, block: Block) -> tuple[Block, list[Event]]:
        """The block, marked as a hole if it is muted, and what the host must know."""
        self._now += BLOCK
        if "microphone" in block.missing:  # what comes back may be another, which has to be learned afresh
            self._mute, self._opened = MuteWatch(), self._now
        muted = self._mute.is_muted(block.microphone)
        self._muted = self._muted + BLOCK if muted else 0
        if not self._mute.has_heard and (self._now - self._opened) % _NEXT_WARNING == _FIRST_WARNING:
            self._notice(f"The microphone is silent. {SILENT_CURE}")
            self._told_of_silence = True
        elif self._told_of_silence and self._mute.has_heard:
            self._notice("I can hear the microphone now.")
            self._told_of_silence = False
        block = replace(block, hole=True) if muted else block
        return block, self._news(block)

    def note_buzzer(self, heard: bool) -> None:
        self._unheard = 0 if heard else self._unheard + 1
        if self._unheard == _MANY_UNHEARD:
            self._notice(_NO_BUZZER)

    def _news(self, block: Block) -> list[Event]:
        self._steady = 0 if block.hole or block.missing else self._steady + BLOCK
        if self._lost:
            self._lost = self._steady < _STEADY_FOR
            return [] if self._lost else [SoundBack()]
        if block.missing or self._muted >= _MUTED_FOR:
            self._lost = True
            return [SoundLost(_trouble(block.missing))]
        if not block.hole:
            return []
        if not self._muted:
            self._count_hole()
        return [AudioGap()]

    def _count_hole(self) -> None:
        if self._now - self._last_hole >= _APART:
            self._holes += 1
            if self._holes % _MANY_HOLES == 0:
                self._notice(_BREAKING_UP)
        self._last_hole = self._now


def _trouble(missing: tuple[str, ...]) -> str:
    if not missing:
        return "The microphone has gone silent, so the game is paused. Unmute it, and we'll go on."
    them = "them" if len(missing) > 1 else "it"
    return f"I've lost the {' and the '.join(missing)}, so the game is paused. Plug {them} in again, and we'll go on."
