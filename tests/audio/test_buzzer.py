import numpy as np
import pytest

from tests.support.voices import shouts, with_buzzer
from voicehost.audio import sounds
from voicehost.audio.clock import BLOCK, samples
from voicehost.audio.tape import Tape
from voicehost.hearing.buzzer_watch import BuzzerWatch
from voicehost.hearing.ears import Ears


def onset_in(sound):
    tape = Tape(2)
    watch = BuzzerWatch(tape, Ears(None), lambda until: [])
    for start in range(0, len(sound), BLOCK):
        tape.append(sound[start : start + BLOCK])
        watch.step()
        if watch.onset is not None:
            return watch.onset
    return None


@pytest.mark.parametrize("margin", [0.4, 0.0, -0.3, -1.1])
@pytest.mark.parametrize("loudness", [1, 0.2])
def test_the_onset_is_found_to_the_millisecond_even_under_speech(margin, loudness):
    sound, onset = with_buzzer(shouts(["Carl", "Christopher", "Casper"], gap=0.1), margin, sounds.buzzer() * loudness)
    assert onset_in(sound) == pytest.approx(onset, abs=samples(0.001))


def test_a_louder_reflection_does_not_move_the_onset():
    echoed = np.pad(sounds.buzzer(), (0, 300)) * 0.8 + np.pad(sounds.buzzer(), (300, 0))
    sound, onset = with_buzzer(shouts(["Carl"]), 0.3, echoed)
    assert onset_in(sound) == pytest.approx(onset, abs=samples(0.002))


@pytest.mark.parametrize("seed", range(8))
def test_it_is_found_where_the_echo_is_far_louder_than_the_direct_sound(seed):
    time = np.arange(samples(1)) / 16000
    response = np.random.default_rng(seed).normal(size=len(time)) * 10 ** (-3 * time) * (time > 0.004)
    response *= 10 ** (10 / 20) / np.linalg.norm(response)
    response[0] = 1
    sound, onset = with_buzzer(shouts(["Carl"]), 0.3, np.convolve(sounds.buzzer(), response / 4)[: samples(1.4)])
    assert onset_in(sound) == pytest.approx(onset, abs=samples(0.03))


@pytest.mark.parametrize("pitch", [1000, 1500, 1700, 1900, 2100])
def test_speech_and_other_tones_are_not_our_buzzer(pitch):
    tone = np.sin(2 * np.pi * pitch * np.arange(8000) / 16000).astype(np.float32)
    sound, _ = with_buzzer(np.concatenate([sounds.start(), shouts(["Chico", "Casper"]), sounds.fanfare()]), 0.2, tone)
    assert onset_in(sound) is None


def test_a_tape_gives_silence_for_what_it_does_not_hold():
    tape = Tape(keep_seconds=4 / 16000)
    tape.append(np.arange(1, 4, dtype=np.float32))
    tape.append(np.arange(4, 7, dtype=np.float32))
    assert tape.cut(-1, 8).tolist() == [0, 0, 0, 3, 4, 5, 6, 0, 0]
