"""Last Hand Standing's conversation, event by event."""

import pytest

from tests.support.card_evening import at
from tests.support.cards import hand, last_hand_table
from voicehost.games.last_hand_standing.rules.state import Options

table = last_hand_table
FOUR = "three plus one makes four"


def three(**given):
    return table(3, Ana="k1 w1 w2 k4", Ben="b4 w5", Cleo="k4 s4", **given)


def fingers(evening):
    return ["".join(map(str, seat.fingers)) for seat in evening.state.seats]


@pytest.mark.parametrize(
    ("call", "spent"),
    [(FOUR, "w1"), ("I make four with my one", "w1"), ("I make four with my knife one", "k1"), ("I make four", "w1")],
)
def test_the_host_finds_the_sum_says_it_and_spends_the_least_useful_card(call, spent):
    evening = at(three())
    assert evening.say(call) == "3 plus 1 makes 4! Ring finger down, Ben and Cleo. Any tools?"
    assert evening.state.discards == hand(spent)


def test_a_sum_may_pause_for_thought():
    evening = at(three())
    assert evening.say("three minus one") == ""
    assert evening.say("times two makes four").startswith("3 minus 1 is 2, and 2 plus 2 makes 4!")
    assert evening.held[0] == 2


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("three plus one makes five", "can't make 5"),
        ("two plus two makes four", "The die shows 3"),
        ("three plus four makes seven", "1 to 5"),
        ("five minus three makes two", "don't have a 5"),
        ("knife Ben's thumb", "after a Deadly Number"),
    ],
)
def test_a_wrong_call_is_refused_with_its_reason_and_costs_nothing(call, reason):
    evening = at(three())
    assert reason in evening.say(call)
    assert evening.state == three()


def test_tools_are_asked_for_once_and_resolved_clockwise_whatever_the_order_of_the_calls():
    evening = at(three())
    said = evening.say(FOUR)
    said += evening.say("knife Ben's index finger", "Cleo") + evening.say("knife Ben's thumb", "Ana")
    said += evening.say("heal my thumb", "Ben")
    assert fingers(evening) == ["12345", "235", "1235"]
    said += evening.wait(4.1)
    assert fingers(evening) == ["12345", "135", "1235"]
    assert said.count("tools?") == 1 and said.index("Ben heals") < said.index("Cleo chops")


def test_with_open_hands_an_unknown_voice_hears_everybodys_tools():
    evening = at(three())
    evening.say(FOUR)
    assert evening.say("what can I play") == "Ana has knife 4. Ben has bandage 4. Cleo has knife 4 and stun gun 4."


def test_silence_is_a_pass():
    evening = at(three())
    evening.type(FOUR)
    assert evening.wait(3.9) == ""
    evening.wait(0.2)
    assert (evening.state.active, evening.held) == ("Ben", [4, 3, 3])
    assert "Say undo" in evening.say("heal my ring finger", "Ben")
    assert evening.say("undo").endswith("Any tools?")


def test_whoever_a_bot_cuts_after_they_passed_is_asked_again():
    evening = at(table(3, {"Ben": (1, 4)}, Ana="w1 w2", Robo="k4", Ben="b4"), bots=["Robo"], voice=False)
    evening.type(FOUR)
    assert evening.type("pass").endswith("Only a bandage can save Ben! Ben, any tools?")
    evening.type("heal my pinky")
    assert fingers(evening)[2] == "5"


def test_what_a_tool_call_leaves_out_is_asked_for():
    evening = at(three(), cards="phones")
    evening.say(FOUR)
    assert evening.say("knife") == "Whose knife?"
    assert evening.say("Ana") == "On whom, Ana?"
    assert evening.say("Cleo") == "Which finger?"
    evening.say("the little finger")
    assert fingers(evening)[2] == "123"


def test_a_tool_in_the_wrong_name_is_moved_and_a_waiting_one_is_undone():
    evening = at(table(3, Ana=3, Ben=2, Cleo=2))
    evening.say(FOUR)
    evening.say("stun Ana", "Ben")
    assert "Noted, Cleo" in evening.say("that was Cleo")
    evening.say("trap Ana", "Ben")
    evening.say("undo")
    evening.say("nobody")
    assert (evening.held, evening.state.seats[0].stunned) == ([3, 3, 2], True)


def test_the_house_rules_reach_the_conversation():
    evening = at(table(3, Ana="w1 w2", Ben="k4 k4", options=Options(one_tool=True, deadly_finger_only=True)))
    evening.say(FOUR)
    assert "Deadly Number's finger" in evening.say("knife Ana's thumb")
    evening.say("knife Ana")
    assert "had their chance" in evening.say("knife Ana")
    evening.wait(5)
    assert fingers(evening)[0] == "1235"


def test_one_person_alone_hears_their_cards_and_is_not_asked_in_vain():
    evening = at(table(3, Ana="w1 w2", Robo=""), bots=["Robo"], voice=False)
    assert evening.opening.endswith("You have white 1 and white 2.")
    assert "4 with white 1" in evening.type("what can I play")
    assert "tools" not in evening.type(FOUR)


def test_real_cards_and_a_real_die():
    evening = at(table(None, Ana=2, Ben=2, phase="roll"))
    assert "Ana rolls 6" in evening.say("I rolled a six")
    assert evening.say("I make two") == "With which cards?"
    assert "6 minus 5 is 1, and 1 times 2 makes 2!" in evening.say("my two and my five")
    assert "Ben knifes Ana's thumb" in evening.say("knife Ana's thumb")  # she has no cards left to wait for
    assert "Everybody draws." in evening.wait(5)
    assert "Ana's thumb is up." in evening.say("Ana's thumb is up")
    evening.say("the pile has two cards")
    assert "The pile is empty, so the most fingers win. Ana wins!" in evening.say("pass")


def test_an_idle_player_is_passed_for():
    evening = at(three())
    assert "Still with us, Ana?" in evening.wait(26)
    assert "I'll pass for Ana" in evening.wait(16)
    assert evening.state.active == "Ben"


def test_phones_offer_sums_and_then_tools_to_everybody_at_once():
    evening = at(three(), cards="phones")
    button = next(button for button in evening.host.view("Ana").buttons if button.label == "3 + 1 = 4")
    evening.type(button.says, "Ana")
    assert evening.state.discards == button.cards
    assert {"Stun gun Ana", "Knife Ben's thumb", "Pass"} <= set(evening.labels("Cleo"))
    evening.type("stun gun Ana", "Cleo")
    assert "Stun gun Ben" not in evening.labels("Cleo")


def test_one_person_is_told_plainly_of_a_tool_that_they_lack_and_of_what_to_answer():
    evening = at(table(3, Ana="w1 k4 s4", Robo="w5"), bots=["Robo"], voice=False)
    assert evening.type(FOUR).endswith("You have knife 4 and stun gun 4. Any tools?")
    assert evening.type("trap Robo") == "You don't have the trap 4, Ana."
    assert "Which finger" in evening.type("knife Robo")
    assert "rolled" not in evening.type("help")
