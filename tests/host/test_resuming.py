"""Saving each move, and going on after a crash."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.support.cards import last_hand_table
from tests.support.evening import NAMES, RoomEvening
from tests.support.saves import SavedEvening, saving_host
from voicehost.app.games import GAMES
from voicehost.errors import UserError
from voicehost.host.messages import Phones, Say, Typed, Waited
from voicehost.rules.simulation import bots_game
from voicehost.storage.games import GameFile
from voicehost.storage.learned import Outcome, saved_learning
from voicehost.storage.plain import as_json, as_type
from voicehost.wordplay.rules.answers import Answer


@pytest.fixture
def names(tmp_path):
    (tmp_path / "Our names.txt").write_text("\n".join(NAMES))
    return tmp_path / "Our names.txt"


@pytest.fixture
def started(names):
    evening = SavedEvening("--players", "Ana,Ben", "--subject", str(names), "--track", "3", "--timer", "short")
    evening.round(("Carl", {"speaker": "Ben"}))
    return evening


def statuses():
    return [game.status for game in GameFile().games()]


def rewritten(evening, state):
    """The evening's saved game, as if it had reached that state."""
    evening.crash()
    file = GameFile()
    file.save(replace(file.games()[-1], state=state, status="playing"))
    file.close()


def test_a_move_is_in_the_file_before_its_line_leaves_the_host():
    evening = SavedEvening("last-one", "--players", "Ana,Ben", "--seed", "1")
    evening.type("skip")
    before = evening.state
    actions = evening.host.step(Typed("draw"))
    assert any(isinstance(action, Say) for action in actions)
    assert as_type(GameFile().games()[0].state, type(before)) == evening.state != before


def test_an_interrupted_round_is_replayed_with_a_new_letter():
    first = SavedEvening("--players", "Ana,Ben", "--subject", "Animals")
    first.until("round")
    before = first.crash()
    second = SavedEvening()
    assert second.lines[0] == "A game of Last Word with Ana and Ben was interrupted."
    assert "cut short" in second.hear("yes", "yes")
    second.until("round")
    assert second.board.subject == "Animals"
    assert second.board.letter != before.letter


def test_a_resumed_game_keeps_its_score_list_and_house_rules_to_its_end(started):
    started.crash()
    evening = SavedEvening("--resume")
    assert evening.positions == {"Ana": 0, "Ben": 1}
    assert "skip" not in " ".join(evening.lines)
    assert "Carl has won already." in evening.round(("Carl", {"speaker": "Ben"}))
    for word in ("Cory", "Cody"):
        assert f"{word}!" in evening.round((word, {"speaker": "Ben"}))
    evening.until("over")
    evening.type("play again")
    assert (evening.state.track, evening.state.timer.longest) == (3, 12)
    assert [(game.status, game.winners) for game in GameFile().games()] == [("finished", ("Ben",)), ("playing", ())]


def test_a_list_that_has_gone_is_left_to_the_table(started, names):
    started.crash()
    names.unlink()
    evening = SavedEvening("--resume")
    assert "Our names.txt" in evening.warnings[0]
    evening.until("round")


def test_a_win_that_is_taken_back_can_be_resumed(started):
    for word in ("Cory", "Cody"):
        started.round((word, {"speaker": "Ben"}))
    assert statuses() == ["finished"]
    started.type("undo")
    started.crash()
    assert SavedEvening("--resume").positions["Ben"] == 2


def test_a_point_can_be_taken_back_after_a_restart(started):
    started.crash()
    evening = SavedEvening("--resume")
    assert "taken back Ben's point" in evening.type("undo")
    assert evening.positions == {"Ana": 0, "Ben": 0}


def test_the_latest_calls_can_be_taken_back_after_a_restart():
    first, states = SavedEvening("last-one", "--players", "Ana,Ben", "--seed", "1"), []
    first.type("skip")
    for _ in range(4):
        states.append(first.state)
        first.type("draw")
    first.crash()
    second = SavedEvening("--resume")
    for state in states[:0:-1]:
        second.type("undo")
        assert Counter(second.state.stock) == Counter(state.stock)  # shuffled, as the drawn card was seen
        assert replace(second.state, stock=state.stock, shuffles=state.shuffles) == state
    assert "nothing to undo" in second.type("undo")


def test_a_restart_does_not_cast_a_vote_again_and_its_undo_still_unlearns_it(started):
    started.type("challenge")
    started.type("no")
    assert saved_learning().outcome("Our names") == Outcome(doubted=("Carl",))
    started.until("subject")
    started.crash()
    evening = SavedEvening("--resume")
    assert saved_learning().outcome("Our names") == Outcome(doubted=("Carl",))
    evening.type("undo")
    assert saved_learning().votes == []


def test_a_game_that_is_declined_is_not_offered_again_and_not_lost(started):
    state = started.crash()
    evening = SavedEvening()
    assert "First player" in evening.type("n")
    assert evening.host.party.seats == ()
    assert SavedEvening().moment == "lobby"
    assert SavedEvening("--resume", "1").state.last == state.last


def test_silence_starts_a_new_game_and_the_offer_stands(started):
    started.crash()
    evening = SavedEvening()
    assert evening.wait() == "Say resume, or new game."
    assert "Welcome" in evening.wait()
    assert SavedEvening().moment == "resume"


@pytest.mark.parametrize("line", [Typed("Cleo"), Waited(), Waited(script_over=True)])
def test_a_script_s_first_line_does_what_it_would_have_done_with_no_saved_game(line, started):
    live = SavedEvening()
    started.crash()
    offered = SavedEvening()
    assert (live.moment, offered.moment) == ("lobby", "resume")
    live.send(line)
    offered.send(line)
    assert offered.lines[2:] == live.lines
    assert statuses() == ["playing"]


@pytest.mark.parametrize(
    ("arguments", "offered"),
    [(["--players", "ben,Cleo"], True), (["--players", "Cleo,Dev"], False), (["last-one"], False)],
)
def test_another_game_or_other_players_are_not_asked(arguments, offered, started):
    started.crash()
    assert (SavedEvening(*arguments).moment == "resume") == offered


def test_a_game_that_another_host_is_playing_or_offering_is_not_resumed(started):
    with pytest.raises(UserError, match="another host"):
        SavedEvening("--resume")
    started.crash()
    one, other = SavedEvening(), SavedEvening()
    assert (one.moment, other.moment) == ("resume", "lobby")


def test_a_phone_can_answer_and_bots_and_colours_return():
    first = SavedEvening("last-one", "--players", "Ana,Red", "--bots", "2", "--cards", "phones")
    first.send(Phones(("Ana", "Red")))
    first.type("skip")
    state = first.crash()
    second = SavedEvening()
    second.send(Phones(("Ana", "Red")))
    assert second.host.view("Red").title == "Last One"
    second.type(second.host.view("Red").buttons[0].says, "Red")
    assert (second.state, second.host.party.seats) == (state, first.host.party.seats)
    assert [seat.hand is None for seat in second.host.view("Red").board.seats] == [True, False, True, True]


def test_a_tool_that_was_noted_for_later_is_not_lost():
    table = last_hand_table(3, Ana="w1", Ben="w2", Cleo="k5", phase="tools", deadly=5)
    rewritten(SavedEvening("last-hand-standing", "--players", "Ana,Ben,Cleo"), table)
    first = SavedEvening("--resume")
    assert "Noted, Cleo" in first.type("Cleo, knife Ben's ring finger")
    first.crash()
    second = SavedEvening("--resume")
    second.wait()
    assert 4 not in second.state.seats[1].fingers


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_every_kind_of_moment_is_stored_whole_and_can_be_played_on(name):
    moments = {}
    for _, _, state in bots_game(GAMES[name].rules, ("Ana", "Ben", "Cleo"), 1, 0):
        moments[state.phase] = state
        moments |= {seat.call: state for seat in state.seats} if name == "last-one" else {}
    evening = SavedEvening(name, "--players", "Ana,Ben,Cleo")
    for state in moments.values():
        assert as_type(json.loads(as_json(state)), type(state)) == state
        rewritten(evening, state)
        evening = SavedEvening("--resume")
        evening.send(Phones(evening.host.party.people))
        for _ in range(6):
            evening.wait()
        assert GAMES[name].rules.winners(state) or evening.state != state


def test_what_hearing_gives_can_be_stored():
    call = Answer("Caf\udce9", frozenset(["a"]), np.int64(7), close=np.True_)
    assert as_type(json.loads(as_json(call)), Answer) == call


def test_resuming_by_voice(started, whisper, announcer):
    started.crash()
    evening = RoomEvening(whisper, announcer, host=saving_host(warn=pytest.fail)[0])
    evening.until_line("Shall we resume")
    evening.say("Resume the game")
    evening.until_line("The score: Ben 1", finished=False)
