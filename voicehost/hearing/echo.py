"""Keeps the host from hearing itself."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from pywebrtc_audio import EchoCanceller

from voicehost.audio.clock import BLOCK, RATE, Samples, decibels, samples, silence
from voicehost.audio.device import Block, Sound
from voicehost.audio.echo_path import EchoPath, likeness
from voicehost.audio.tape import Tape
from voicehost.hearing.recognizer import Utterance
from voicehost.words.spelling import words_in

_ECHO_LASTS = samples(0.9)  # a Bluetooth speaker's delay and the room's ring
_RESIDUE_DB = 16  # what the canceller leaves is further below the microphone than a voice over the announcer
_SUBTRACTION_DB = 4  # subtraction spares a voice, so it must leave that much more
_PACE_ERROR = samples(0.5)  # in placing a word within its line by counting letters

_STANDS_OUT_DB = 12  # above what subtraction usually leaves
_CLEAN_DB = 20  # a speaker that distorts is subtracted by less, and leaves peaks that are like a voice
_KNOWN = 40  # blocks
_HOLD_OPEN = samples(0.06)
_SETTLING, _LEARNED = 100, 150  # blocks of the host's sound in which a path is learned roughly, and well

_COPY = 0.28  # a voice's likeness to the host's stays under 0.2, and an echo's is over 0.3
_COMPARED = samples(0.3)
_KEPT_SECONDS = 12


@dataclass
class _Line:
    sound: Sound
    start: int
    end: int


class EchoGuard:
    """The defences: a canceller, a check on how much it removed, and checks against the host's sound and words."""

    def __init__(self) -> None:
        self._path = EchoPath()
        self._canceller = EchoCanceller(RATE)
        self._played, self._subtracted = Tape(_KEPT_SECONDS), Tape(_KEPT_SECONDS)
        self._levels: deque[float] = deque(maxlen=10)
        self._residues: deque[tuple[float, float]] = deque(maxlen=200)  # dBFS left, and dBFS subtracted
        self._lines: deque[_Line] = deque(maxlen=8)
        self._lefts: deque[float] = deque(maxlen=150)  # the least of them is the room's noise
        self._lessons = 0  # blocks that the path has been learned from
        self._unsettled = range(0)  # when the host sounded over a path that had just changed
        self._ticking = False
        self._now = self._filter_until = self._open_until = self._next_check = 0

    def filter(self, block: Block) -> tuple[Samples, Samples | None]:
        """The microphone with the host's sounds subtracted, for recognising, and the same with silence where
        nobody else speaks, for telling when somebody does.

        It is left raw when there are no such sounds, and at the buzzer, because cancelling shortens a word
        that overlaps a tone.
        """
        frame = block.played
        played = frame.reference if frame else silence(BLOCK)
        # A shout over the timer or the buzzer would be learned as part of the path, and ring on at that pitch.
        kind = frame.sound.kind if frame else None
        self._ticking = kind == "timer" or (self._ticking and kind == "buzzer" and not played.any())
        learn = kind not in ("timer", "buzzer")
        subtracted = self._path.subtract(block.microphone, played, heard=not block.hole, learn=learn)
        muted = self._canceller.process(block.microphone, played)
        if frame and frame.sound.kind not in ("rest", "timer", "buzzer"):
            self._filter_until = self._now + _ECHO_LASTS
            if frame.first:
                self._lines.append(_Line(frame.sound, self._now, self._now))
            if self._lines:
                self._lines[-1].end += BLOCK
            if played.any() and not block.hole:
                self._count_lesson()
        self._now += BLOCK
        self._played.append(silence(BLOCK) if kind == "timer" else played)  # a word must never be taken for a tick
        self._subtracted.append(subtracted)
        self._levels.append(decibels(block.microphone))
        if not block.hole:
            self._lefts.append(decibels(subtracted))
        if self._now > self._filter_until:
            return subtracted if self._ticking else block.microphone, None
        loudest, left, floor = max(self._levels), decibels(subtracted), min(self._lefts, default=0)
        if learn and left > max(loudest - _SUBTRACTION_DB, floor + _STANDS_OUT_DB):
            self._check_path()
        if self._stands_out(left, decibels(block.microphone - subtracted), loudest):
            return subtracted, subtracted
        somebody = min(decibels(muted), left - _SUBTRACTION_DB) > loudest - _RESIDUE_DB
        audible = min(decibels(muted), left) > floor + _STANDS_OUT_DB / 2
        return subtracted, muted if somebody and audible else silence(BLOCK)

    def is_echo(self, utterance: Utterance, delay: int) -> bool:
        middle = (utterance.start + utterance.end) // 2
        return (
            middle - delay - _COMPARED // 2 in self._unsettled
            or self._is_own_words(utterance, delay)
            or self._is_copy(utterance.start, utterance.end)
        )

    def _count_lesson(self) -> None:
        self._lessons += 1
        if self._unsettled and self._lessons <= _SETTLING:
            self._unsettled = range(self._unsettled.start, self._now)

    def _stands_out(self, left: float, echo: float, loudest: float) -> bool:
        """Whether far more is left than subtraction usually leaves. WebRTC would mute a quiet voice altogether."""
        if len(self._residues) > _KNOWN:
            usual_left, usual_echo = np.percentile(self._residues, 75, axis=0)
            if usual_left < min(left - _STANDS_OUT_DB, usual_echo - _CLEAN_DB):
                self._open_until = self._now + _HOLD_OPEN
        if echo > loudest - _RESIDUE_DB and self._lessons > _SETTLING:
            self._residues.append((left, echo))
        return self._now <= self._open_until

    def _check_path(self) -> None:
        """An underrun, a skipped frame or a turn of the volume knob leaves the echo where it is not expected."""
        if self._lessons > _LEARNED and self._now >= self._next_check:
            self._next_check = self._now + _COMPARED // 2
            if self._is_copy(self._now - _COMPARED, self._now):
                self._path.forget()
                self._residues.clear()
                self._lessons = 0
                self._unsettled = range(self._now - 2 * _ECHO_LASTS, self._now)

    def _is_copy(self, start: int, end: int) -> bool:
        start = min(max(start, end - 4 * _COMPARED), end - _COMPARED)
        played = self._played.cut(start - _ECHO_LASTS, end)
        return bool(played.any()) and likeness(self._subtracted.cut(start, end), played) > _COPY

    def _is_own_words(self, utterance: Utterance, delay: int) -> bool:
        """Whether the announcer was saying these very words just then."""
        readings = [" ".join(words_in(text)) for text in (utterance.heard, utterance.phrase) if text]
        middle = (utterance.start + utterance.end) // 2 - delay
        for line in self._lines:
            if line.start - _PACE_ERROR // 2 <= middle <= line.end:
                spoken = f" {' '.join(words_in(line.sound.text))} "
                pace = len(line.sound.samples) / len(spoken)
                first, last = (int((middle - line.start + error) / pace) for error in (-_PACE_ERROR, _PACE_ERROR))
                if any(f" {each} " in spoken[max(0, first - len(each)) : last + len(each) + 2] for each in readings):
                    return True
        return False
