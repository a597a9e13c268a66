"""Real recogniser, announcer and echo canceller, in a simulated room."""

import json

import pytest

from tests.support.evening import RoomEvening
from voicehost import check_recording
from voicehost.audio.clock import seconds
from voicehost.audio.room import Acoustics
from voicehost.host.messages import Typed
from voicehost.host.recorder import Recorder

ROOMS = {
    "laptop": Acoustics(),
    "loud late distorting speaker": Acoustics(delay=0.3, leak=1.2, overdrive=4, ring=0.45),
    "headphones": Acoustics(leak=0),
}


@pytest.mark.parametrize("acoustics", ROOMS.values(), ids=ROOMS)
def test_the_host_never_hears_itself_and_still_times_the_buzzer(parakeet, announcer, acoustics):
    evening = RoomEvening(parakeet, announcer, acoustics)
    evening.until_line("Subject:")
    evening.send(Typed("help"))  # a line that is made of commands
    evening.until_line("Letter ")
    assert evening.heard == []
    go = evening.room.now
    evening.say("Calvin", after=1)
    evening.say("Christopher", after=4.6 + acoustics.delay)
    evening.until_line("Calvin! Whose?")
    evening.run(3)
    assert [utterance.phrase for utterance in evening.heard][:1] == ["Calvin"]
    assert all(4.6 < seconds(utterance.start - go) < 5.6 for utterance in evening.heard[1:])  # the late word


def test_any_letter_is_chosen_and_played_by_voice(parakeet, announcer, tmp_path):
    evening = RoomEvening(parakeet, announcer, recorder=Recorder(tmp_path, pytest.fail))
    evening.until_line("Subject:")
    evening.say("any letter")
    evening.until_line("Any letter.")
    evening.say("Calvin", after=1)
    evening.say("David", "slt", after=2.5)
    evening.until_line("David! Whose?")
    evening.send(Typed("Ben"))
    evening.until_line("Any letter.")
    evening.say("David", after=1)
    evening.until_line("David has won already.")
    evening.run(3)
    _, second = sorted(tmp_path.glob("*.wav"))
    check_recording(second)


def test_players_join_by_voice_and_talk_over_the_rules(parakeet, announcer):
    evening = RoomEvening(parakeet, announcer, players=())
    evening.until_line("First player")
    evening.say("My name is Maria", "slt")
    evening.until_line("Maria, you're red")
    evening.say("Oliver")
    evening.until_line("Oliver, you're blue")
    evening.say("That's everyone")
    evening.until_line("Shout words", finished=False)
    began = evening.room.now
    evening.say("skip", after=1)
    evening.until_line("Subject:", finished=False)
    assert evening.room.now - began < len(announcer.render(evening.lines[-2]))


def test_spoken_commands(parakeet, announcer):
    evening = RoomEvening(parakeet, announcer, seconds=3)
    evening.send(Typed("skip"))
    evening.until_line("Letter ")
    evening.say("Casper", after=1)
    evening.until_line("Whose?")
    for speech, reply in [
        ("green", "Cleo leads"),
        ("That was Ben", "So Casper was Ben"),
        ("I said Cody", "I didn't hear Cody"),
        ("no", "Subject:"),
        ("repeat", "Subject:"),
        ("What's the score?", "Ben 1"),
        ("take that back", "I've taken back"),
        ("pause", "Paused"),
        ("resume", "Subject:"),
        ("quit", "really want to stop"),
        ("yes", "Thanks for playing"),
    ]:
        evening.say(speech, after=0.6)
        evening.until_line(reply)
        if speech == "That was Ben":
            evening.until_line("The score")


def test_a_recorded_round_is_a_regression_test(parakeet, announcer, tmp_path):
    evening = RoomEvening(parakeet, announcer, recorder=Recorder(tmp_path, pytest.fail), seconds=4)
    evening.until_line("Letter ")
    evening.say("Calvin", after=0.1)
    evening.say("Chico", "slt", after=2)
    evening.until_line("Whose?", finished=False)
    [verdict] = tmp_path.glob("*.json")
    assert [answer["answer"] for answer in json.loads(verdict.read_text())["answers"]] == ["Calvin", "Chico"]
    assert {file.stat().st_mode & 0o077 for file in (verdict, verdict.with_suffix(".wav"))} == {0}
    check_recording(verdict.with_suffix(".wav"), recognizer="parakeet")


def test_a_silent_microphone_is_reported_with_the_cure(parakeet, announcer):
    evening = RoomEvening(parakeet, announcer, Acoustics(leak=0, noise_dbfs=-200))
    evening.run(7)
    assert "Unmute it" in evening.notices[0]


def test_a_subject_is_added_by_voice_and_played_without_a_list(parakeet, announcer):
    evening = RoomEvening(parakeet, announcer)
    evening.until_line("Shout words", finished=False)
    evening.send(Typed("skip"))
    evening.until_line("Subject:")
    evening.say("New subject, things in the attic")
    evening.until_line("you be the judges")
    evening.run(30, until=lambda: evening.host.view().moment == "round" and not evening.stage.speaking)
    assert evening.host.view().board.subject.lower() == "things in the attic"
    assert evening.host.view().board.letter == "B"
    evening.say("Basket", after=1)
    evening.until_line("Basket isn't on my list")
