"""The host's side of every rule and command, with events fed straight in."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.evening import DECK, MEN, Evening
from voicehost.audio.clock import samples
from voicehost.hearing.live import Buzzed
from voicehost.hearing.recognizer import Utterance
from voicehost.host.messages import Phones, Tick


def scored(**options):
    """Ben has just been given a point for Chico."""
    evening = Evening(**options)
    evening.round("Carl", "Chico")
    evening.type("Ben")
    return evening


def test_a_round_from_subject_to_score():
    evening = Evening()
    assert evening.type("skip") == "Subject: Men's names."
    assert evening.wait(2.1) == "Letter C, for careful."  # Charlie would be an answer
    assert evening.round("Carl", "um, Chico", "chicos", "David") == "Chico! Whose?"
    assert [word.verdict for word in evening.board.words] == ["valid", "valid", "repeat", "wrong_letter"]
    assert evening.type("blue") == "Ben leads with 1. First to 7 wins."


def test_joining_by_voice():
    evening = Evening(players=())
    assert "Ana, you're red." in evening.hear("My name is Ana")
    assert "at least 2 players" in evening.hear("start", "start")
    assert evening.hear("can you pass the chips") == ""
    assert evening.hear("bent") == "Is your name bent?"
    assert "Bent, you're blue." in evening.hear("yes", "yes")
    evening.hear("wrong", "wrong")
    assert "Mary Jane, you're blue." in evening.hear("Um, I'm Mary Jane.")
    assert "Ana is taken" in evening.hear("Ana")
    evening.hear("start", "start")
    assert list(evening.positions) == ["Ana", "Mary Jane"]


def test_a_ninth_player_is_turned_away():
    evening = Evening(players=["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"])
    evening.until("subject")
    assert "The table is full" in evening.type("new player")


def test_joining_and_leaving_in_mid_game():
    evening = scored()
    evening.type("new player")
    assert evening.hear("Dev") == "Dev, you're yellow."
    evening.wait(3)
    assert "take Ana out" in evening.type("red is leaving")
    evening.type("yes")
    assert evening.positions == {"Ben": 1, "Cleo": 0, "Dev": 0}


def test_a_lone_player_waits_for_company():
    evening = scored(players=("Ana", "Ben"))
    evening.type("Ana is leaving")
    evening.type("yes")
    assert "Who else is playing?" in evening.wait()


@pytest.mark.parametrize(("vote", "word"), [("yes", "Catfish"), ("no", "Chico")])
def test_a_flagged_word_is_put_to_the_table(vote, word):
    evening = Evening()
    assert evening.round("Chico", "Catfish") == "Catfish isn't on my list. Does it count?"
    assert evening.type(vote) == f"{word}! Whose?"


def test_silence_leaves_it_to_the_list_and_then_to_nobody():
    evening = Evening()
    evening.round("Chico", "Cactus", "Catfish")
    assert evening.wait() == "Yes or no: does Catfish count?"
    assert "No majority, so Catfish is out. No majority, so Cactus is out. Chico! Whose?" in evening.wait()
    evening.wait()
    assert evening.wait() == "Nobody claims Chico, so nobody moves."


def test_a_groan_at_the_buzzer_is_not_a_vote():
    evening = Evening()
    evening.round("Chico")
    evening.wait(0)
    evening.type("challenge")
    assert evening.send(Utterance(evening.now - 9000, evening.now, "no", "no")) == ""


def test_a_question_waits_for_the_announcer_and_for_somebody_in_mid_word():
    evening = Evening()
    evening.round("Chico")
    assert evening.send(Tick(evening.now + samples(20), host_busy=True)) == ""
    assert evening.send(Tick(evening.now + samples(28), table_busy=True)) == ""
    assert "Who said Chico?" in evening.send(Tick(evening.now + samples(28)))


@pytest.mark.parametrize(
    ("details", "question"),
    [({"close": True}, "Chico was right on the buzzer. Does it count?"), ({"sure": False}, "Was that Chico?")],
)
def test_doubt_becomes_a_question(details, question):
    assert Evening().round("Carl", ("Chico", details)) == question


def test_a_late_word_does_not_count():
    assert Evening().round("Carl", "Chico", buzz_after=-0.2) == "Carl! Whose?"


def test_a_challenge_gives_the_point_to_the_word_before():
    evening = scored()
    assert evening.type("challenge") == "Chico is challenged. Does it count?"
    assert evening.type("no") == "Chico is out. Ben goes back to the start. Carl! Whose?"
    evening.type("3")
    assert evening.positions == {"Ana": 0, "Ben": 0, "Cleo": 1}
    evening.type("undo")
    assert evening.positions == {"Ana": 0, "Ben": 1, "Cleo": 0}


def test_a_failed_challenge_changes_nothing():
    evening = scored()
    evening.type("c")
    assert evening.type("y") == "Chico stands."
    assert evening.positions["Ben"] == 1


def test_a_winning_move_can_be_challenged():
    evening = scored(track=1)
    assert "Ben wins!" in evening.wait()
    for line in ("challenge", "no", "Ana"):
        evening.type(line)
    assert "Ana wins!" in evening.lines[-2]


def test_the_speaker_can_be_corrected_even_after_the_next_subject_is_read():
    evening = scored()
    evening.until("subject")
    assert evening.type("that was Ana").startswith("So Chico was Ana.")
    assert evening.positions == {"Ana": 1, "Ben": 0, "Cleo": 0}


def test_an_objection_to_a_correction_starts_a_vote():
    evening = scored()
    evening.type("that was Ana")
    assert evening.type("objection") == "Did Ana say Chico?"
    evening.type("no")
    assert evening.positions == {"Ana": 0, "Ben": 1, "Cleo": 0}


def test_undo_takes_back_the_point_and_is_read_back():
    evening = scored()
    assert evening.type("undo") == "I've taken back Ben's point. Ben goes back to the start."
    evening.wait(2.1)
    assert evening.type("undo") == "There's nothing to undo."


def test_a_claim_is_settled_by_listening_again():
    evening = Evening()
    evening.second_opinion = lambda heard: (replace(heard[-1], phrase="Cody"),)
    evening.round("Carl", "goody")
    assert evening.type("I said Cody") == "On a second listen, I do hear Cody. Cody! Whose?"


@pytest.mark.parametrize(("vote", "mover"), [("yes", "Ana"), ("no", "Ben")])
def test_a_claim_that_the_host_cannot_hear_goes_to_the_table(vote, mover):
    evening = scored()
    assert "I didn't hear Cody" in evening.type("I said Cody")
    evening.type(vote)
    evening.type("Ana")
    assert [name for name, position in evening.positions.items() if position] == [mover]


def test_hopeless_claims_are_explained():
    evening = scored()
    assert evening.type("I said Carl") == "I heard Carl, but Chico came after it."
    assert evening.type("I said David") == "David doesn't start with C."


def test_keys_ask_for_what_a_sentence_would_have_held():
    evening = scored()
    assert evening.type("t") == "Who said Chico?"
    evening.type("1")
    evening.wait(2.1)
    assert evening.type("i") == "Which word?"
    assert "Chico came after it" in evening.type("Carl")
    assert evening.positions["Ana"] == 1


def test_skipping_a_subject_costs_a_player_their_one_skip():
    evening = Evening(subjects=(MEN, replace(MEN, title="Boys")))
    first = evening.type("skip")
    assert evening.type("skip") == "Whose skip is that?"
    assert evening.type("Ana") != first
    assert "Ana has used their skip" in evening.type("Ana skips")


def test_repeat_score_and_help():
    evening = scored()
    evening.until("subject")
    assert evening.type("repeat") == "Subject: Men's names."
    assert evening.type("what's the score").startswith("Ben is winning. The score: Ben 1.")
    assert "challenge, that was Cleo, that was me, I said your word" in evening.type("help")


def test_pause_waits_for_resume():
    evening = scored()
    evening.type("pause")
    assert evening.wait(3600) + evening.hear("challenge", "challenge") == ""
    evening.hear("resume", "resume")
    assert "Subject:" in evening.wait()


def test_pausing_in_mid_round_replays_the_subject():
    evening = Evening()
    evening.until("round")
    evening.hear("Carl")
    evening.type("p")
    assert evening.send(Buzzed(evening.now)) == ""
    assert evening.type("p") == "Subject: Men's names."
    assert evening.round() == "No word counts this round. You could have said Carl."


def test_two_silent_rounds_wait_for_resume():
    evening = Evening()
    evening.round()
    evening.round()
    assert "gone quiet" in evening.wait()
    assert (evening.wait(3600), evening.moment) == ("", "paused")


def test_quit_needs_a_yes():
    evening = scored()
    evening.type("quit")
    evening.wait()
    assert evening.wait() == "Then we play on."
    evening.type("quit")
    assert evening.type("yes") == "The score: Ben 1. Thanks for playing!"
    evening.wait()
    assert evening.host.finished


def test_play_again():
    evening = scored(track=1)
    evening.until("over")
    assert "A new game!" in evening.type("play again")
    assert set(evening.positions.values()) == {0}


@pytest.mark.parametrize(
    "talk", ["that was close", "I said no", "what a challenge that was", "don't quit now", "help yourself", "Ben"]
)
def test_table_talk_is_no_command(talk):
    evening = scored()
    assert evening.hear(talk) == ""


def test_a_command_that_was_not_clearly_heard_is_ignored():
    assert scored().hear("wait", "quit", sure=False) == ""


LINES = "y|n|c|r|s|o|u|t|i|p|h|a|j|l|x|0|1|2|3|Carl|Ana: Chico|Ben: Catfish|that was Ben|I said Cody|Dev|start|"


LINES += "m|e|w|v|d|b|Ana jump start|Camel|Cup|Cuba|Carrot|Cards|Cxyz|casino, chips|that was me|"


@pytest.mark.parametrize("mode", ["shared", "open", "hidden"])
@settings(max_examples=25)
@given(st.randoms(use_true_random=True), st.text(max_size=8))
@pytest.mark.slow
def test_nothing_that_players_do_breaks_the_host_or_makes_it_hang(mode, rng, nonsense):
    evening = Evening(track=2, mode=mode, subjects=DECK, teams=rng.choice("02"))
    evening.send(Phones(rng.choice([(), ("Ana",), ("Ana", "Ben", "Cleo")])))
    for line in [*rng.choices([*LINES.split("|"), nonsense, *[None] * 15], k=150), *[None] * 40]:
        if line is not None:
            player = rng.choice([None, None, "Ana", "Ben", "Cleo"])
            evening.type(line, player)
            evening.host.view(player)
        elif evening.moment == "round":
            evening.send(Buzzed(evening.now + 999))
        else:
            evening.wait()
    assert evening.host.finished or evening.moment in ("paused", "names", "lobby", "phones")


def test_part_of_a_name_will_do_unless_it_is_shared():
    evening = Evening(players=("Mary Jane", "Mary Lou"))
    evening.round("Carl")
    assert "I didn't get that" in evening.type("Mary")
    assert "Mary Lou leads" in evening.type("Lou")


def test_when_asked_to_play_again_a_near_miss_of_quit_is_checked():
    evening = scored(track=1)
    evening.until("over")
    assert evening.hear("wait", "quit", sure=False) == "Do you really want to stop?"


def test_a_word_that_may_be_a_repeat_goes_to_the_table():
    assert Evening().round(("Carl", {"sure": False}), "Carl") == "Carl may have been said before. Does it count?"


def test_a_hunch_is_asked_about_by_name_and_falls_by_default():
    evening = Evening()
    assert evening.round("Carl", ("goody", {"hunch": "Cody"})) == "Was that Cody?"
    evening.wait()
    assert "Cody is out. Carl! Whose?" in evening.wait()


def test_a_known_speaker_s_word_is_named_only_once_it_has_won():
    evening = Evening()
    asked = evening.round(("Chico", {"speaker": "Ana"}), ("Catfish", {"speaker": "Ben"}))
    assert asked == "Catfish isn't on my list. Does it count?"
    assert evening.type("no") == "Chico! Ana leads with 1. First to 7 wins."


def test_a_near_miss_of_a_harmless_command_will_do_but_a_laugh_will_not():
    assert scored().hear("Squar", "score", sure=False) == "Ben is winning. The score: Ben 1."
    assert scored().hear("Hika", "score", sure=False) == ""


def test_a_name_heard_under_the_announcer_seats_nobody():
    evening = Evening(players=())
    evening.send(Tick(samples(5), host_busy=True))
    assert evening.send(Utterance(samples(3), samples(4), "Moralia")) == ""
    assert "Ana, you're red." in evening.send(Utterance(samples(4.8), samples(5.5), "Ana"))
