"""pyttsx3's real drivers for Windows and macOS, over stand-ins for the systems."""

import threading

import pytest

from tests.support.system_speech import macos, voice_number, windows
from voicehost.audio.clock import seconds
from voicehost.speaking.engines import BuiltInVoice

both = pytest.mark.parametrize("system", [windows, macos])


@both
def test_every_line_is_whole_and_waits_for_no_event(system, monkeypatch):
    system(monkeypatch)
    monkeypatch.setattr(threading.Event, "wait", pytest.fail)  # SAPI never reports that a file is finished
    voice, lines = BuiltInVoice(), ["Go.", "The letter is C.", "Zoë!", "A point for Ben."]
    assert [round(20 * seconds(len(voice.render(line, 0)))) for line in lines] == [len(line) for line in lines]


@both
@pytest.mark.parametrize(("usual", "spoken_by"), [(0, [1, 2, 1]), (2, [2, 1, 2])], ids=["German", "British"])
def test_the_owner_s_voice_announces_if_it_is_english(system, usual, spoken_by, monkeypatch):
    system(monkeypatch, usual)
    voice = BuiltInVoice()
    assert [voice_number(voice.render("The subject is fruit.", variant)) for variant in range(3)] == spoken_by


def test_a_failure_of_windows_is_passed_on(monkeypatch):
    windows(monkeypatch, failure="Class not registered")
    with pytest.raises(OSError, match="Class not registered"):
        BuiltInVoice().render("Go.", 0)
