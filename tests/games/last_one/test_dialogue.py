"""Last One's conversation, event by event."""

import pytest

from tests.support.card_evening import CardEvening, at, card_host
from tests.support.cards import card, last_one_table
from voicehost.games.last_one import sounds
from voicehost.games.last_one.rules.state import Options
from voicehost.host.messages import Newcomer, PlayEffect

table = last_one_table


def three(**given):
    return table("9h", Ana="7h 4h 8c * 7c", Ben="5h 6c 6d", Cleo="6h 5d 5s", **given)


def test_a_play_is_read_back_with_a_sound_and_the_next_player_is_called():
    evening = at(three())
    assert evening.say("seven of hearts") == "Seven of hearts. Ben."
    assert PlayEffect(sounds.CARD) in evening.actions


def test_a_suit_or_a_jokers_card_may_come_in_the_same_breath_or_be_asked_for():
    evening = at(three())
    evening.say("joker as the eight of hearts, make it diamonds")
    assert (evening.state.top, evening.state.suit, evening.state.turn) == (card("8h"), "diamonds", "Ben")
    evening.say("undo")
    assert "As which card" in evening.say("joker")
    assert "could be played" in evening.say("two of clubs")
    assert "Which suit" in evening.say("eight of spades")
    evening.say("clubs")
    assert (evening.state.suit, evening.state.turn) == ("clubs", "Ben")


@pytest.mark.parametrize("breath", ["I can't go, draw", "draw, draw", "seven of hearts, five of hearts"])
def test_one_breath_never_moves_for_two_players(breath):
    evening = at(three())
    evening.say(breath)
    assert (evening.state.turn, evening.held[1]) == ("Ben", 3)


def test_half_a_card_is_completed():
    evening = at(three())
    assert evening.say("an eight, make it spades") == "The eight of which suit?"
    evening.say("clubs")
    assert (evening.state.top, evening.state.suit) == (card("8c"), "spades")
    evening.say("undo")
    evening.say("joker as a two")
    assert evening.state.top == card("2h")


def test_a_player_may_be_called_jack():
    evening = at(table("9h", Ana=4, Ben=4, Jack=4))
    evening.say("four of hearts")
    evening.say("Jack, five of hearts")
    assert evening.held == [3, 4, 3]


def test_table_talk_and_stray_fragments_change_nothing():
    evening = at(three())
    assert [evening.say(talk, phrase=None) for talk in ("hearts", "king", "no", "Ben", "I need a joker")] == [""] * 5


@pytest.mark.parametrize(("answer", "anas", "turn"), [("yes", 6, "Ben"), ("no", 5, "Ana"), ("no, 7h", 4, "Ben")])
def test_an_illegal_call_is_not_bent_and_costs_only_once_it_is_confirmed(answer, anas, turn):
    evening = at(three())
    assert "doesn't go on the nine of hearts" in evening.say("seven of clubs")
    evening.say(answer)
    assert (evening.held[0], evening.state.turn) == (anas, turn)


def test_silence_confirms_no_penalty():
    evening = at(three())
    evening.say("seven of clubs")
    assert "Yes or no" in evening.wait(8)
    assert "costs nothing" in evening.wait(8)
    assert evening.held == [5, 3, 3]


@pytest.mark.parametrize(("answer", "top"), [("yes", "7h"), ("no", "9h"), ("four of hearts", "4h")])
def test_a_doubtful_call_is_asked_about(answer, top):
    evening = at(three())
    assert evening.hear("seven of arts", "seven of hearts", sure=False) == "Was that seven of hearts?"
    evening.say(answer)
    assert evening.state.top == card(top)


def test_a_doubtful_call_that_is_heard_twice_stands():
    evening = at(three())
    for _ in range(2):
        evening.hear("seven of arts", "seven of hearts", sure=False)
    assert evening.state.top == card("7h")


def test_a_play_in_another_voice_is_queried_and_out_of_turn_is_a_misplay():
    evening = at(three(), cards="phones")
    assert "Was that Ana?" in evening.say("six of hearts", "Cleo")
    assert "out of turn" in evening.say("no")
    evening.say("yes")
    assert (evening.held, evening.state.turn) == ([5, 3, 4], "Ana")


def test_an_attack_is_answered_out_of_turn_and_ends_in_silence():
    evening = at(three())
    assert "Any answer?" in evening.say("four of hearts")
    evening.say("five of hearts")
    evening.wait(0)
    assert "Now Ben faces 6" in evening.type("six of hearts")
    assert evening.wait(3.9) == ""
    assert "Ben takes 6 cards" in evening.wait(0.2)
    assert "the end of the attack" in evening.say("undo")  # the host may have missed an answer
    assert evening.state.attack.target == "Ben"


def test_an_attack_ends_early_only_when_everybody_has_passed():
    evening = at(three())
    evening.say("four of hearts")
    assert evening.say("pass", "Ben") == evening.say("pass", "Ben") == ""
    assert "Ben takes 4" in evening.say("pass")


def test_with_secret_hands_an_unknown_voice_is_asked_for_its_name():
    evening = at(three(), cards="phones")
    evening.say("four of hearts")
    assert evening.say("five of hearts") == "Who played the five of hearts?"
    assert "don't have" in evening.say("Cleo")
    assert evening.held == [4, 3, 3]


@pytest.mark.parametrize("words", [["7h, last one"], ["7h", "last one"], ["last one", "7h"], ["7h", "6h", "last one"]])
def test_last_one_may_come_before_with_or_after_the_play(words):
    evening = at(table("9h", Ana="7h 2c", Ben="6h 5c 5d", Cleo="6c 6d 6s"))
    said = " ".join(map(evening.say, words))
    assert "Last one for Ana!" in said
    evening.wait(5)
    evening.say("draw")
    assert evening.held[0] == 1


@pytest.mark.parametrize(("answer", "anas"), [("no", 2), ("yes", 1)])
def test_a_missed_last_one_is_confirmed_after_the_later_deadline(answer, anas):
    evening = at(table("9h", Ana="7h 2c", Ben="6h 5c 5d"))
    assert "one" not in evening.say("seven of hearts") + evening.wait(10)
    assert evening.say("six of hearts") == "Ana, did you say last one?"
    evening.say(answer)
    assert evening.held == [anas, 2]


def test_a_quick_bot_leaves_the_three_seconds_and_typing_needs_no_confirming():
    evening = at(table("9h", Ana="7h 2c", Robo="6h 5c 5d"), bots=["Robo"], voice=False)
    assert "Robo plays the six of hearts" in evening.type("7h")
    assert evening.wait(2.5) == ""
    assert "Ana didn't say last one" in evening.wait(1)


def test_an_idle_player_is_reminded_and_then_drawn_for():
    evening = at(three())
    assert "Still with us, Ana?" in evening.wait(26)
    assert "I'll draw for Ana" in evening.wait(16)
    assert (evening.held, evening.state.turn) == ([6, 3, 3], "Ben")


def test_an_empty_room_is_waited_for_and_in_the_end_played_for():
    evening = CardEvening(card_host("last-one", ["Ana", "Ben"], limit=1, hand_size=4))
    evening.until("paused")
    for _ in range(500):
        evening.wait(700)
    assert evening.host.finished and any(line.endswith("wins!") for line in evening.lines)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("whose turn?", "It's Ana's turn, on the nine of hearts."),
        ("what's on top?", "The nine of hearts."),
        ("what can I play?", "Ana can play a joker; the eight of clubs; the four and seven of hearts."),
        ("read Ben's hand", "Ben, you have the six of clubs; the six of diamonds; the five of hearts."),
        ("what does a jack do?", "A jack skips the next player. Left in your hand, it counts 10."),
        ("score", "Ben and Cleo share the lead. Ana 0, Ben 0, Cleo 0. The limit is 100."),
        ("how many cards?", "Ana has 5 cards, Ben has 3 cards and Cleo has 3 cards."),
        ("help", "You can say: seven of hearts, draw, last one"),
    ],
)
def test_questions(question, answer):
    assert at(three()).say(question).startswith(answer)


def test_a_bots_hand_is_never_read_or_shown():
    evening = at(three(), bots=["Cleo"])
    assert evening.say("read Cleo's hand") == "Cleo's cards aren't open."
    assert [seat.hand is None for seat in evening.board.seats] == [False, False, True]


def test_undo_takes_back_the_bots_replies_too_and_an_objection_puts_it_to_the_vote():
    evening = at(three(), bots=["Ben", "Cleo"], voice=False)
    evening.type("seven of hearts")
    played = evening.state
    assert "Taken back: Seven of hearts." in evening.type("undo")
    assert (evening.state.seats[0], evening.state.pile) == (three().seats[0], three().pile)
    assert evening.held == [len(seat.hand) for seat in three().seats]
    assert "Does the correction stand?" in evening.type("objection")
    evening.type("no")
    assert (evening.state.seats[0], evening.state.pile) == (played.seats[0], played.pile)


def test_a_win_can_be_undone():
    evening = at(table("9h", Ana="7h", Ben="* *", options=Options(limit=50)))
    assert "Ben scores 80, and is out. Ana wins!" in evening.say("seven of hearts")
    evening.say("undo")
    assert (evening.moment, evening.held) == ("turn", [1, 2])


def test_a_phone_plays_only_its_own_cards_and_a_late_tap_costs_nothing():
    evening = at(three(), cards="phones")
    assert evening.labels("Ana")[:5] == ["Seven of hearts", "Four of hearts", "Eight of clubs", "Joker", "Draw"]
    assert "Draw" not in evening.labels("Ben") + evening.labels(None)
    assert evening.type("Ana plays the seven of hearts", "Ben") == evening.type("draw", "Ben") == ""
    evening.type("seven of hearts", "Ana")
    evening.type("four of hearts", "Ana")
    assert evening.held == [4, 3, 3]


def test_real_cards_are_refereed_from_the_deal_to_the_count():
    evening = CardEvening(card_host("last-one", ["Ana", "Ben"], cards="real", hand_size=4, limit=50), voice=True)
    dealer = evening.state.dealer
    other = "Ben" if dealer == "Ana" else "Ana"
    assert f"{dealer}, deal 4 cards each" in evening.opening
    evening.say("nine of hearts")
    assert f"{other} has 1 card." in evening.say(f"{other} has one card")
    assert f"{dealer}, read out your 4 cards." in evening.say("nine of clubs")
    evening.say("two queens")
    evening.say("undo")
    assert evening.say("two kings") == "2 more."
    assert f"{dealer} scores 65, and is out. {other} wins!" in evening.say("joker and the five of clubs")


def test_real_cards_that_were_misheard_are_put_right():
    evening = at(table("9h", Ana=4, Ben=4, Cleo=4))
    evening.say("five of hearts")
    assert "I have that" in evening.say("five of hearts")
    assert "Shall I take that back?" in evening.say("no, I said nine of clubs")
    evening.say("yes")
    assert (evening.state.top, evening.held) == (card("9c"), [3, 4, 4])
    assert "had the nine of hearts already" in evening.say("nine of hearts")
    evening.say("yes")
    evening.say("that was Cleo")
    assert (evening.held, evening.state.turn) == ([3, 4, 3], "Ana")
    evening.say("the top card is the king of spades, it's Ben's turn, we're going anticlockwise")
    assert "Ana draws 1 and is skipped. Cleo" in evening.say("two of spades")


def test_somebody_joins_at_the_next_deal_and_leaves_again():
    evening = at(table("9h", Ana="7h", Ben="* 5c"), voice=False)
    evening.send(Newcomer("Dev"))
    assert "Dev starts level with last place, on 45." in evening.type("7h")
    evening.type("Dev is leaving")
    evening.type("yes")
    assert evening.host.game.players == evening.host.party.names == ("Ana", "Ben")
    evening.type("undo")
    assert evening.host.game.players == evening.host.party.names == ("Ana", "Ben", "Dev")
