import numpy as np
import pytest

from tests.support.voices import spoken
from voicehost.audio.clock import BLOCK, RATE, decibels, resample, samples
from voicehost.audio.echo_path import EchoPath


@pytest.mark.parametrize("drift", [0, 60e-6, -60e-6])
@pytest.mark.slow
def test_the_echo_is_subtracted_though_the_clocks_drift(drift):
    played = np.tile(spoken("I read a subject and a letter. You shout words that fit both."), 4)
    echo = resample(np.pad(played, (samples(0.2), 0)), RATE, RATE * (1 + drift)) * 0.7
    path = EchoPath()
    starts = range(0, len(played) - BLOCK, BLOCK)
    rest = np.concatenate([path.subtract(echo[at : at + BLOCK], played[at : at + BLOCK]) for at in starts])
    assert decibels(rest[-samples(3) :]) < decibels(echo) - 20
