"""Close rounds, their replay, and the night's best moments."""

from tests.support.evening import Evening
from voicehost.audio.clock import samples
from voicehost.hearing.live import Buzzed
from voicehost.hearing.recognizer import Utterance
from voicehost.host.messages import Replay, Tick, Waveform

CHICO = ("Chico", {"speaker": "Ben"})


def test_a_close_round_has_a_photo_finish_until_the_next_letter():
    evening = Evening()
    said = evening.round("Carl", CHICO, buzz_after=0.2)
    assert said == "Photo finish! Chico, by 0.2 seconds. Ben leads with 1. First to 7 wins."
    finish = evening.board.finish
    assert (finish.line, finish.buzzer) == ("Chico, by 0.2 seconds.", 3)
    assert [(s.text, s.start, s.end, s.last) for s in finish.spans] == [
        ("Carl", 0.8, 1.3, False),
        ("Chico", 2.3, 2.8, True),
    ]
    evening.until("round")
    assert evening.board.finish is None


def test_a_word_that_just_missed_is_named():
    said = Evening().round(CHICO, "Cody", buzz_after=-0.2)
    assert "Chico, by 1.3 seconds. Cody was 0.2 seconds too late." in said


def test_a_clear_round_has_none_unless_a_replay_is_asked_for():
    evening = Evening()
    assert "Photo" not in evening.round(CHICO, buzz_after=2)
    assert evening.board.finish is None
    assert evening.type("replay") == "Chico, with 2 seconds to go. Chico, by 2 seconds."
    assert evening.board.finish


def test_the_table_may_hear_a_replay_before_it_votes():
    evening = Evening()
    evening.round(("Chico", {"close": True}), buzz_after=0.02)
    assert evening.type("replay").endswith("Chico is too close to call. Chico was right on the buzzer. Does it count?")
    evening.type("yes")
    assert "Photo finish! Chico, by a whisker." in evening.type("Ben")


def test_the_host_is_deaf_to_its_replay():
    evening = Evening()
    evening.round(CHICO)
    evening.send(Waveform((0.0, 1.0)))
    evening.type("replay")
    evening.wait(1)
    assert (evening.moment, evening.actions[-1], evening.board.finish.levels) == ("replay", Replay(), (0, 1))
    assert evening.send(Tick(evening.now, host_busy=True)) + evening.hear("undo", "undo") == ""
    assert evening.wait(1) == "Chico, by 0.5 seconds."


def test_words_that_finish_together_go_to_the_table():
    evening = Evening()
    evening.until("round")
    evening.hear("Cody", speaker="Ana")
    evening.send(Utterance(evening.now - 5000, evening.now + 500, "Chico", speaker="Ben"))
    asked = evening.send(Buzzed(evening.now + samples(2)))
    assert asked == "Cody and Chico finished together, and I can't tell. Was Chico last?"
    assert "Ana leads" in evening.type("no")


def test_the_words_on_the_board_can_be_read_out():
    evening = Evening()
    evening.round(CHICO, "Chico", "David")
    assert evening.type("what did you hear") == "Chico, from Ben. Chico, a repeat. David, the wrong letter."


def test_the_best_moments_span_the_night_follow_corrections_and_are_spoken():
    evening = Evening(track=1)
    evening.round("Carl", "Cody", "Cory", CHICO, buzz_after=0.2)
    evening.type("that was Ana")
    evening.until("over")
    evening.type("play again")
    evening.round(("Christopher", {"speaker": "Cleo"}), buzz_after=0.7)
    evening.until("over")
    moments = [f"{moment.title}: {moment.text}" for moment in evening.board.moments]
    assert moments == [
        "Closest finish: Chico, from Ana, by 0.2 seconds.",
        "Wildest round: 4 good words for Men's names.",
        "Biggest mouthful: Christopher, from Cleo.",
    ]
    assert evening.lines[-4:-1] == moments
