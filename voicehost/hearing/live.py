"""Hearing with the host's own speaker in the room: echo, and finding our buzzer on the microphone's clock."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from voicehost.audio.buzzer import BUZZER_RINGS
from voicehost.audio.clock import BLOCK, Samples, samples, silence
from voicehost.audio.device import Block
from voicehost.audio.tape import Tape
from voicehost.hearing.buzzer_watch import BuzzerWatch
from voicehost.hearing.ears import MEMORY_SECONDS, Ears
from voicehost.hearing.echo import EchoGuard
from voicehost.hearing.finish_line import GUARD
from voicehost.hearing.noise_jump import REMEMBERED, STEADY, NoiseJumps
from voicehost.hearing.recognizer import Recognizer, Utterance

# Silence at the head of the buzzer's sound, so that hearing stops to look for it before it can arrive.
BUZZER_LEAD = samples(0.12)
LONGEST_DELAY = samples(0.7)
_GUESS_ERROR = samples(0.15)  # of an onset that was predicted rather than heard
_AROUND_A_HOLE = samples(0.15)


@dataclass(frozen=True)
class Buzzed:
    """The buzzer began at `onset`, and all speech that started earlier has been reported."""

    onset: int
    located: bool = True  # if not, it went unheard and the onset is a guess


class LiveEars:
    def __init__(self, recognizer: Recognizer, latency: int) -> None:
        self._guard = EchoGuard()
        self.ears = Ears(recognizer)
        self.tape = Tape(MEMORY_SECONDS)
        self._delay = latency
        self._due = 0  # when the buzzer was handed to the speaker
        self._watch: BuzzerWatch | None = None
        self._deaf_until = 0
        self._jumps = NoiseJumps()
        self._holes: deque[range] = deque(maxlen=8)

    def feed(self, block: Block) -> list[Utterance | Buzzed]:
        if block.played and block.played.first and block.played.sound.kind == "buzzer":
            self._due = self.tape.end + BUZZER_LEAD
            may_begin = range(self.tape.end + GUARD, self._due + LONGEST_DELAY)
            # With headphones it never arrives, and the last known delay has to do.
            guess = max(may_begin.start, self._due + self._delay)
            self._watch = BuzzerWatch(self.tape, self.ears, self._catch_up, may_begin, guess)
            if not self.ears.in_speech:
                self.ears.review(self._due)  # there is nothing else to do until the buzzer is found
        sound, muted = self._guard.filter(block)
        self.tape.append(sound)
        if block.hole:
            self._note_hole()
        if self._watch:
            return self._await_buzzer(self._watch)
        if block.hole or self.tape.end < self._deaf_until:  # nor is a muted microphone's silence the room's noise
            muted = silence(BLOCK)
        elif muted is None and (noise := self._jumps.feed(sound)) is not None:
            self.ears.measure_noise(np.tile(noise, REMEMBERED // STEADY))
        return [*self._catch_up(self.tape.end - BLOCK), *self._catch_up(self.tape.end, muted)]

    def _catch_up(self, until: int, muted: Samples | None = None) -> list[Utterance]:
        heard = self.ears.feed(self.tape.cut(self.ears.now, until), muted) if until > self.ears.now else []
        return [each for each in heard if self._is_whole(each) and not self._guard.is_echo(each, self._delay)]

    def _note_hole(self) -> None:
        start = self.tape.end - BLOCK - _AROUND_A_HOLE
        if self._holes and start in self._holes[-1]:
            start = self._holes.pop().start
        self._holes.append(range(start, self.tape.end + _AROUND_A_HOLE))

    def _is_whole(self, utterance: Utterance) -> bool:
        """A switch's click, or half a word, can pass for another word."""
        return not any(utterance.start < hole.stop and utterance.end > hole.start for hole in self._holes)

    def _await_buzzer(self, watch: BuzzerWatch) -> list[Utterance | Buzzed]:
        heard, onset, located = watch.step(), watch.settled, watch.onset is not None
        if onset is None:
            return []
        self._watch, self._deaf_until = None, onset + BUZZER_RINGS
        self._delay = onset - self._due if located else self._delay
        if not located:
            heard = [replace(each, close=each.close or abs(each.end - onset) < _GUESS_ERROR) for each in heard]
        return [*heard, Buzzed(onset, located)]
