"""The shell around the games: seats, the lobby, views and votes by phone."""

import pytest

from tests.support.evening import DECK, Evening
from voicehost.host.messages import Newcomer, Phones, Setup
from voicehost.host.party import Party
from voicehost.rules.interface import IllegalMove

ALL = ("Ana", "Ben", "Cleo")


def test_names_and_colours_never_clash():
    party = Party(["Ana", "Red"])
    assert [(seat.name, seat.colour) for seat in party.seats] == [("Ana", "blue"), ("Red", "red")]
    for name in ("ana", "Blue"):
        with pytest.raises(IllegalMove, match="taken"):
            party.seat(name)


def test_the_lobby_takes_names_from_everywhere_and_waits_to_be_started():
    evening = Evening(players=(), lobby=True, subjects=DECK)
    assert evening.send(Setup(players=("Ana", "Ben"))) == "Ana, you're red. Ben, you're blue."
    evening.send(Newcomer("Cleo"))
    evening.hear("Dev")
    assert evening.wait(3600) + evening.wait(3600) == ""
    evening.send(Setup(choices=(("subjects", "open"), ("teams", "2"), ("track", "3"), ("cards", "real")), start=True))
    evening.until("opening")
    assert (evening.board.track, evening.host.view().lobby) == (3, None)
    assert [pawn.members for pawn in evening.board.pawns] == [("Ana", "Cleo"), ("Ben", "Dev")]
    assert evening.send(Setup(players=("Eve", "Flo"), start=True)) == ""


@pytest.mark.parametrize(
    ("setup", "problem"),
    [
        (Setup(game="chess"), "don't know that game"),
        (Setup(players=("Ana", "ANA")), "taken"),
        (Setup(players=("Ana",), start=True), "2 to 40"),
        (Setup(choices=(("track", "-1"),)), "no choice"),
        (Setup(players=ALL, choices=(("teams", "4"),), start=True), "at least 4"),
        (Setup(players=ALL, choices=(("subjects", "open"),), start=True), "too few subjects"),
    ],
)
def test_what_the_lobby_refuses_is_said_and_shown(setup, problem):
    evening = Evening(players=(), lobby=True)
    assert problem in evening.send(setup)
    assert problem in evening.host.view().lobby.problem


def test_a_rematch_keeps_head_starts_and_goes_on_through_the_deck():
    evening, played = Evening(subjects=DECK, track=2, head_start=["ana=1"]), []
    for _ in DECK:
        evening.until("round")
        assert evening.positions == {"Ana": 1, "Ben": 0, "Cleo": 0}
        played.append(evening.board.subject)
        evening.round(("Cxyz", {"speaker": "Ana"}))
        evening.type("yes")
        evening.until("over")
        evening.type("play again")
    assert len(set(played)) == len(DECK)


def test_a_phone_s_newcomer_waits_for_the_round_to_end():
    evening = Evening()
    evening.until("round")
    assert evening.send(Newcomer("Dev")) == ""
    evening.round()
    assert "Dev joins us" in evening.wait()
    assert "Dev" in evening.positions


def test_undo_brings_a_leaver_back_to_their_seat():
    evening = Evening()
    evening.until("subject")
    seats = evening.host.view().seats
    for line in ("Ana is leaving", "yes", "undo"):
        evening.type(line)
    assert evening.host.view().seats == seats


def test_a_view_stays_the_same_object_until_it_changes():
    evening = Evening()
    evening.until("round")
    view = evening.host.view("Ana")
    evening.wait(0.02)
    evening.hear("oh come on")
    assert evening.host.view("Ana") is view
    evening.hear("Carl")
    assert evening.host.view("Ana").board.words


def test_every_button_is_understood():
    def asked_who():
        evening = Evening()
        evening.round("Carl")
        return evening

    buttons = asked_who().host.view("Ben").buttons
    assert {"That was me", "Ana", "Nobody", "Challenge"} <= {button.label for button in buttons}
    assert all(asked_who().type(button.says, "Ben") for button in buttons)


def challenged(phones, players=ALL):
    evening = Evening(players=players)
    evening.send(Phones(phones))
    evening.round(("Carl", {"speaker": "Ben"}), ("Chico", {"speaker": "Ana"}))
    evening.type("challenge", "Ben")
    return evening


def test_each_phone_has_one_vote_and_a_majority_ends_the_poll():
    evening = challenged(ALL)
    assert evening.type("no", "Ben") + evening.type("no", "Ben") + evening.hear("no", "no") == ""
    assert evening.host.view().poll.waiting == ("Ana", "Cleo")
    assert evening.type("no", "Cleo").startswith("0 for, 2 against. Chico is out.")
    assert evening.host.view().poll is None


def test_on_a_tie_or_silence_the_list_decides():
    evening = challenged(ALL)
    evening.type("no", "Ben")
    evening.type("yes", "Ana")
    assert evening.wait() == "A tie, 1 all. Chico stands."
    evening = challenged(ALL)
    assert evening.wait() + evening.wait() == "Yes or no: does Chico count?Chico stands."


def test_a_player_without_a_phone_votes_aloud():
    evening = challenged(("Ana", "Ben"))
    evening.type("yes", "Ana")
    evening.type("no", "Ben")
    assert evening.hear("no", "no").startswith("1 for, 2 against.")


def test_a_phone_acts_for_its_own_seat_and_adds_no_subject():
    evening = Evening()
    evening.until("subject")
    assert evening.type("new subject rude words", "Ben") == ""
    assert "That's Ben's skip" in evening.type("Ana skips", "Ben")


def test_that_was_me():
    evening = Evening()
    evening.round(("Carl", {"speaker": "Ana"}))
    evening.type("that was me", "Cleo")
    assert evening.positions == {"Ana": 0, "Ben": 0, "Cleo": 1}


def test_a_winner_who_goes_home_has_still_won():
    evening = Evening(track=1)
    evening.round(("Carl", {"speaker": "Ana"}))
    evening.until("over")
    for line in ("Ana is leaving", "yes", "new player", "Dev", "", "that was Dev"):
        evening.type(line)
    assert (evening.moment, evening.host.view().winners) == ("over", ("Ana",))
    evening.type("play again")
    assert evening.positions == {"Ben": 0, "Cleo": 0, "Dev": 0}


def test_a_rematch_typed_straight_after_the_winning_word_is_kept():
    evening = Evening(subjects=DECK, track=1)
    evening.round(("Cxyz", {"speaker": "Ana"}))
    evening.type("yes")
    assert evening.moment == "challenge"
    assert "Ana wins!" in evening.type("play again")
    assert evening.positions["Ana"] == 0 and not evening.host.view().winners
