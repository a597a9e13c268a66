"""The host's own voice, and voices over it, in a simulated room."""

import numpy as np
import pytest

from tests.support.faults import FaultyRoom
from tests.support.voices import spoken
from voicehost.audio import sounds
from voicehost.audio.clock import BLOCK, decibels, samples
from voicehost.audio.device import Sound
from voicehost.audio.room import Acoustics, Room
from voicehost.hearing.echo import EchoGuard
from voicehost.hearing.live import LiveEars
from voicehost.hearing.recognizer import Expectation

LINE = "I read a subject and a letter. You shout words that fit both, until the buzzer."


class Listening:
    def __init__(self, parakeet, announcer):
        self.room = FaultyRoom(Acoustics(leak=1.2, ring=0.3))
        self.live = LiveEars(parakeet, self.room.latency)
        self.live.ears.expect(Expectation(("skip", "repeat", "challenge")))
        # Without its text, so that only the sound can show it to be the host's.
        self.line = Sound("speech", np.pad(announcer.render(LINE), (0, samples(0.5))))
        self.run(0.6)
        assert self.through_the_line() == []

    def run(self, seconds):
        return [each for _ in range(samples(seconds) // BLOCK) for each in self.live.feed(self.room.read())]

    def through_the_line(self, meanwhile=lambda: None):
        self.room.playlist.add(self.line)
        heard = self.run(1.5)
        meanwhile()
        return heard + self.run(4)


@pytest.mark.parametrize("jump", [0.1, -0.02])
def test_an_underrun_or_a_skipped_frame_lets_no_echo_through(parakeet, announcer, jump):
    listening = Listening(parakeet, announcer)
    assert listening.through_the_line(lambda: listening.room.underrun(jump)) == []
    heard = listening.through_the_line(lambda: listening.room.say(spoken("challenge")))
    assert [each.phrase for each in heard] == ["challenge"]


def test_a_quiet_word_is_heard_over_a_loud_announcer(parakeet, announcer):
    listening = Listening(parakeet, announcer)
    assert listening.through_the_line() == []  # by now the path is well known
    heard = listening.through_the_line(lambda: listening.room.say(0.15 * spoken("challenge")))
    assert [each.phrase for each in heard] == ["challenge"]


def test_a_shout_over_the_buzzer_leaves_no_ringing_after_it(announcer):
    def left_after_the_buzzer(shout):
        room, guard = Room(Acoustics()), EchoGuard()

        def through(sound):
            room.playlist.add(sound)
            return np.concatenate([guard.filter(room.read())[0] for _ in range(len(sound.samples) // BLOCK)])

        through(Sound("speech", np.pad(announcer.render(LINE), (0, samples(1)))))
        room.say(shout, after=0.05)
        through(Sound("buzzer", sounds.buzzer()))
        return decibels(through(Sound("speech", announcer.render(LINE)))[samples(0.3) : samples(0.7)])

    shout = spoken("Chris")
    assert left_after_the_buzzer(shout) == pytest.approx(left_after_the_buzzer(0 * shout), abs=0.5)
