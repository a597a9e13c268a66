"""The doctor's checks in simulated rooms, and the command with no devices. tests/test_sound_card.py has the rest."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.faults import FaultyRoom
from tests.support.voices import shouts
from voicehost.audio.clock import samples, silence
from voicehost.audio.room import Acoustics
from voicehost.cli.main import main
from voicehost.doctor.recognisers import WORDS
from voicehost.doctor.sound import SoundCheck, clipping


def examined(room, gain=1.0):
    """Each topic's finding, after somebody has said the three words at this gain."""
    check = SoundCheck(room)
    check.listen_to_the_room(3)
    found = [check.noise(), check.speaker()]
    room.say(gain * shouts(WORDS), after=1)
    speech = check.take_turn(silence(0))
    found += [check.microphone("Table"), *([check.level(speech), clipping(speech)] if speech is not None else [])]
    return {each.topic: each for each in found}


def complaints(found):
    assert all(each.cure for each in found.values() if each.status != "ok")
    return {topic: each.fact for topic, each in found.items() if each.status != "ok"}


@pytest.mark.parametrize("delay", [0.04, 0.3, 0.6])
def test_a_good_room_passes_and_its_delay_is_measured(delay):
    found = examined(FaultyRoom(Acoustics(delay=delay)))
    assert len(found) == 5 and complaints(found) == {}
    assert f"after {delay * 1000:.0f} ms" in found["Speaker"].fact


@pytest.mark.parametrize(
    ("acoustics", "gain", "expected"),
    [
        (Acoustics(noise_dbfs=-34), 0.7, {"Noise": "the room is loud", "Level": "above the noise"}),
        (Acoustics(noise_dbfs=-75), 0.03, {"Level": "faint"}),
        (Acoustics(), 6, {"Clipping": "too loud"}),
        (Acoustics(leak=0), 1, {"Speaker": "did not hear the buzzer"}),
        (Acoustics(leak=4), 1, {"Speaker": "clips"}),
        (Acoustics(delay=0.8), 1, {"Speaker": "too late"}),
        (Acoustics(leak=0, noise_dbfs=-200), 0, {"Microphone": "is silent", "Speaker": "did not hear"}),
        (Acoustics(noise_dbfs=-200), 1, {}),  # a noise gate
    ],
)
def test_each_fault_is_named_with_a_cure_and_no_other_is(acoustics, gain, expected):
    found = complaints(examined(FaultyRoom(acoustics), gain))
    assert found.keys() == expected.keys()
    assert all(words in found[topic] for topic, words in expected.items())


def test_a_tv_that_swallows_the_start_of_sounds_is_found_out():
    room = FaultyRoom()
    play, heard = room.playlist.next, iter(np.arange(10**5) >= samples(1.5) // 320)
    room.playlist.next = lambda: (frame := play()) and replace(frame, reference=frame.reference * next(heard))
    assert "--wake-speaker" in examined(room)["Speaker"].cure


def test_with_nothing_installed_every_check_still_runs(no_devices, empty_cache, home, capsys):
    (home / "wordlists").mkdir(parents=True)
    (home / "wordlists" / "broken.xlsx").write_bytes(b"PK\3\4")
    (home / "settings.toml").write_text("timmer = 3")
    (empty_cache / "whisper-cut").mkdir(parents=True)
    for name in ("model.bin", "tokenizer.json"):
        (empty_cache / "whisper-cut" / name).write_text("cut short")
    assert main(["doctor"]) == 2
    output = capsys.readouterr().out
    for words in (
        "Did you mean timer?",
        "broken.xlsx",
        " Announcer: the system's voice",
        "problem  Microphone",
        "play --text",
        "problem  Models: whisper-cut does not load",
        "voicehost models download",
        "3 problems",
    ):
        assert words in output
    assert "\x1b" not in output
    assert [each.name for each in empty_cache.iterdir()] == ["whisper-cut"]  # it fetches nothing
