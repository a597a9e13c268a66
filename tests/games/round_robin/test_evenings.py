"""As `voicehost play` sets it up, with the other games and the saves."""

import json

import pytest

from tests.support.saves import SavedEvening
from voicehost.cli.main import main
from voicehost.host import messages

GAME = ("round-robin", "--text", "--subject", "Fruit")


def test_a_game_is_resumed_with_its_ring_its_bots_and_its_undo():
    evening = SavedEvening(*GAME, "--players", "Ana,Ben", "--bots", "1")
    evening.until("round")
    evening.type("Fig")
    state = evening.crash()
    resumed = SavedEvening("--text", "--resume")
    assert resumed.lines[-2:] == ["Subject: Fruit. Gone: F.", "Ben."] and resumed.host.game.state == state
    assert [seat.bot for seat in resumed.host.party.seats] == [False, False, True]
    assert resumed.type("undo") == "I've taken back Fig."
    resumed.crash()


def test_history_counts_a_win_but_not_a_game_alone(capsys):
    for players in ("Ana,Ben", "Ana"):
        evening = SavedEvening(*GAME, "--players", players, "--rounds", "1")
        evening.until("round")
        evening.type("")
        evening.crash()
    assert main(["history", "--json"]) == 0
    leaders = json.loads(capsys.readouterr().out)["leaderboard"]
    assert [(each["name"], each["wins"], each["played"]) for each in leaders] == [("Ben", 1, 1), ("Ana", 0, 1)]
    main(["history"])
    assert "Played alone. Fruit: 0 of" in capsys.readouterr().out


def test_it_is_offered_when_only_one_person_joins():
    evening = SavedEvening("--text")
    evening.type("Ana")
    assert evening.type("start").endswith("Shall we play Round Robin, which you can play alone?")
    evening.type("yes")
    evening.until("round")
    assert evening.board.alone
    evening.crash()


def test_the_lobby_s_start_button_offers_it_too():
    evening = SavedEvening("--text", "--screen")
    evening.send(messages.Setup(players=("Ana",), start=True))
    assert "choose Round Robin" in evening.host.view().lobby.problem


def test_a_list_that_was_pasted_for_one_word_game_is_played_in_the_other():
    evening = SavedEvening("--text", "--screen")
    evening.send(messages.Setup(players=("Ana", "Ben"), subject=("Our pets", "Biscuit\nMilo\nRex")))
    evening.send(messages.Setup(game="round-robin", start=True))
    evening.until("round")
    assert [place.letter for place in evening.board.ring] == ["B", "M", "R"]
    evening.crash()


def test_teams_play_without_names():
    evening = SavedEvening(*GAME, "--no-names", "--teams", "3", "--rounds", "1")
    evening.until("round")
    assert evening.type("Fig") == "Owls."
    for _ in range(2):
        evening.until("round")
        evening.type("")
    assert "The Foxes win!" in evening.lines
    evening.crash()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--clues"], "list with definitions"),
        (["--time-for", "Zed=20"], "Ana=20"),
        (["--turn-time", "0"], "3 to 120"),
        (["--players", ",".join(f"P{number}" for number in range(31))], "1 to 30 players"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_cure(flags, cause, capsys):
    assert main(["play", *GAME, "--players", "Ana", *flags]) == 2
    assert cause in capsys.readouterr().err


def test_simulate_seats_a_whole_class(capsys):
    assert main(["simulate", "round-robin", "--players", "30", "--games", "1", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["wins"]) == 30
