"""What the host does when the sound goes: first on events alone, then with the real recogniser in a faulty room."""

from types import SimpleNamespace

import pytest

from tests.support.card_evening import GAMES, CardEvening, card_host
from tests.support.evening import Evening, RoomEvening
from tests.support.faults import FaultyRoom
from tests.support.voices import spoken
from voicehost.audio.clock import BLOCK, samples
from voicehost.audio.room import Acoustics, Room
from voicehost.hearing.live import Buzzed, LiveEars
from voicehost.hearing.recognizer import Expectation
from voicehost.host.messages import AudioGap, RunTimer, Setup, SoundBack, SoundLost, Typed
from voicehost.host.sound_stage import SoundStage

LOST = SoundLost("I've lost the microphone.")
AGAIN = "play it again with a new letter"


def in_a_round():
    evening = Evening()
    evening.until("round")
    evening.type("Ana: Carl")
    return evening


def test_a_round_with_a_hole_is_replayed_and_not_judged():
    evening = in_a_round()
    assert AGAIN in evening.send(AudioGap())
    evening.send(Buzzed(evening.now + 1))
    assert set(evening.positions.values()) == {0}
    evening.until("round")
    assert (evening.board.subject, evening.board.words) == ("Men's names", ())


def test_the_game_stands_still_until_the_sound_is_back():
    evening = in_a_round()
    assert evening.send(LOST) == LOST.line
    assert evening.send(Buzzed(evening.now + 1)) + evening.wait(3600) == ""
    assert evening.moment == "paused"
    reply = evening.send(SoundBack())
    assert reply.startswith("The sound is back.") and AGAIN in reply
    assert set(evening.positions.values()) == {0}


def test_an_open_question_is_asked_again_and_not_defaulted():
    evening = Evening()
    assert "Whose?" in evening.round("Carl")
    evening.send(LOST)
    evening.wait(3600)
    assert "Whose?" in evening.send(SoundBack())
    evening.type("Ben")
    assert evening.positions["Ben"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_card_game_makes_no_move_without_its_sound_and_then_says_whose_turn_it_is(game):
    evening = CardEvening(card_host(game, ("Ana", "Ben")), voice=True)
    evening.until("turn")
    before = evening.state
    evening.send(LOST)
    assert evening.wait(3600) + evening.wait(3600) == ""
    assert (evening.moment, evening.state) == ("paused", before)
    assert evening.board.turn in evening.send(SoundBack())
    assert (evening.moment, evening.state) == ("turn", before)


def test_a_warm_up_starts_over():
    evening = Evening(known_voices=())
    assert evening.moment == "warm_up"
    evening.send(LOST)
    assert "Ana, shout five" in evening.send(SoundBack())
    assert evening.moment == "warm_up"


def test_the_table_s_own_pause_outlasts_the_trouble():
    evening = Evening()
    evening.type("pause")
    evening.send(LOST)
    assert "Say resume" in evening.send(SoundBack())
    assert evening.moment == "paused"


def test_resume_plays_on_by_keyboard():
    evening = in_a_round()
    evening.send(LOST)
    assert "go on without it" in evening.type("resume")
    evening.until("round")
    assert evening.send(SoundBack()) == ""


def test_sound_that_returns_while_quitting_is_in_question_ends_the_pause():
    evening = in_a_round()
    evening.send(LOST)
    evening.type("quit")
    evening.send(SoundBack())
    assert "The sound is back" in evening.type("no")


def test_a_game_started_from_the_lobby_waits_for_the_sound_too():
    evening = Evening(players=(), lobby=True)
    evening.send(LOST)
    evening.send(Setup(players=("Ana", "Ben"), start=True))
    evening.wait()
    assert evening.moment == "paused"
    evening.send(SoundBack())
    evening.until("round")


def room_in_a_round(parakeet, announcer, room, seconds=4):
    evening = RoomEvening(parakeet, announcer, room=room, seconds=seconds)
    evening.run(1)
    evening.send(Typed("skip"))
    evening.until_line("Letter ")
    return evening


@pytest.mark.parametrize("mute_dbfs", [-200, -92], ids=["zeros", "the converter's last bits"])
def test_muting_in_mid_word_pauses_and_invents_nothing(parakeet, announcer, mute_dbfs):
    evening = room_in_a_round(parakeet, announcer, FaultyRoom(Acoustics(noise_dbfs=-45)))
    evening.say("Christopher", after=1)
    evening.run(1.35)  # which leaves "Chris"
    evening.room.switch(mute_dbfs)
    evening.until_line("Unmute it")
    evening.run(6)
    evening.room.switch(None)
    evening.until_line("The sound is back")
    assert evening.heard == []
    assert any(AGAIN in line for line in evening.lines)
    evening.run(30, until=lambda: evening.host.view().moment == "round" and not evening.stage.speaking)
    assert evening.heard == []


@pytest.mark.parametrize("shouted", [True, False])
@pytest.mark.parametrize("mute_dbfs", [-200, -70], ids=["zeros", "a hissing switch"])
def test_the_noise_that_arrives_on_unmuting_is_no_word_and_hides_none(parakeet, mute_dbfs, shouted):
    room = FaultyRoom(Acoustics(noise_dbfs=-38))
    live = LiveEars(parakeet, room.latency)
    live.ears.expect(Expectation(("Calvin", "Casper", "yes", "no"), shouted=shouted))
    room.mute_dbfs, heard = mute_dbfs, []
    for block in range(samples(6) // BLOCK):
        if block == samples(2) // BLOCK:
            room.switch(None)
            room.say(spoken("Casper"), after=1.5)
        heard += live.feed(room.read())
    assert [each.phrase for each in heard] == ["Casper"]


def test_a_gated_microphone_s_zeros_are_no_trouble(parakeet, announcer):
    evening = room_in_a_round(parakeet, announcer, FaultyRoom(Acoustics(leak=0, noise_dbfs=-200)))
    evening.say("Calvin", after=1)
    evening.until_line("Calvin! Whose?", finished=False)


def test_an_overflow_replays_the_round_and_many_are_explained(parakeet, announcer):
    evening = room_in_a_round(parakeet, announcer, FaultyRoom())
    evening.run(1)
    evening.room.overflow(10)
    evening.until_line(AGAIN, finished=False)
    for _ in range(2):
        evening.run(2.5)
        evening.room.overflow(1)
    evening.run(0.1)
    assert "keeps dropping sound" in evening.notices[0]


def test_a_late_speaker_with_a_drifting_clock_is_not_heard_and_its_buzzer_is(parakeet, announcer):
    evening = room_in_a_round(parakeet, announcer, FaultyRoom(Acoustics(delay=0.3, leak=1), drift=-150e-6))
    evening.say("Calvin", after=3.5)  # ends after the buzzer was sent, but before it sounds
    evening.until_line("Calvin", finished=False)
    assert [word.verdict for word in evening.host.view().board.words] == ["valid"]


@pytest.mark.parametrize(("leak", "notices"), [(0, 1), (0.5, 0)])
def test_a_buzzer_that_keeps_going_unheard_is_mentioned_once(parakeet, leak, notices):
    told = []
    stage = SoundStage(Room(Acoustics(leak=leak)), parakeet, None, SimpleNamespace(notice=told.append))
    for _ in range(3):
        stage.perform(RunTimer(2))
        while not any(isinstance(event, Buzzed) for event in stage.events()):
            pass
    assert ["does not hear the buzzer" in each for each in told] == [True] * notices
