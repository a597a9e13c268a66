"""The files that the first release wrote must open whole in every later one. Never change them: add a folder."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.saves import SavedEvening
from voicehost.errors import UserError
from voicehost.games.last_word.recordings import setting_beside
from voicehost.games.round_robin.bests import Best, Bests
from voicehost.host.history import History
from voicehost.storage import settings, voiceprints
from voicehost.storage.games import GameFile
from voicehost.storage.learned import Outcome, saved_learning
from voicehost.storage.plain import as_json, as_whole
from voicehost.storage.recent import recent_subjects
from voicehost.storage.taught import taught_lines
from voicehost.wordplay.shelf import Shelf
from voicehost.words.wordlist import Wordlist

IRISH = (("Cian",), ("Colm",), ("Conor", "Connor"), ("Cormac",), ("Caoimhe",))
HINTS = (("queeva", "Caoimhe"),)


@pytest.fixture(autouse=True)
def samples(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1", home)
    yield
    assert not list(home.glob("*damaged*"))


def assert_holds(now, then):
    """Fields may have been added since, but none may have been lost or changed."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_holds(*(sorted(each) if name == "meanings" else each for each in (now[name], value)))
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def test_every_saved_game_is_read_whole(home):
    with closing(sqlite3.connect(home / "games.db")) as connection:
        records = [json.loads(record) for (record,) in connection.execute("SELECT record FROM games ORDER BY rowid")]
    games = ["last-word", "last-word", "last-one", "last-hand-standing", "last-word", "last-one"]
    assert [record["game"] for record in records] == games
    assert_holds(json.loads(as_json(GameFile().games())), records)


@pytest.mark.parametrize(
    ("number", "line"),
    [(2, "play it again with a new letter"), (3, "six of hearts"), (4, "Ben's ring finger")],
)
def test_each_unfinished_game_is_played_on_from_its_whole_state(number, line, monkeypatch):
    stored, states = GameFile().games()[number - 1].state, []
    set_state = History._set
    monkeypatch.setattr(History, "_set", lambda history, state: (states.append(state), set_state(history, state)))
    evening = SavedEvening("--resume", str(number))
    evening.wait()
    assert_holds(json.loads(as_json(states[0])), stored)
    assert line in " ".join(evening.lines[2:])
    assert evening.state != states[0]


@pytest.mark.parametrize(("number", "line"), [(5, "taken back Dev's point"), (6, "Taken back: Cleo draws")])
def test_a_saved_undo_step(number, line):
    assert line in SavedEvening("--resume", str(number)).type("undo")


def test_settings():
    devices = {"mic": "Røde", "wake-speaker": True, "voice": "system"}
    assert settings.saved() == devices | {"timer": "8-20", "packs": ["food", "kids"], "hand-size": 4}


def test_voiceprints():
    [(name, models)] = voiceprints.stored().items()
    assert (name, list(models)) == ("Zoë", ["resemblyzer"])
    assert models["resemblyzer"].tolist() == [[1] + [0] * 255, [1 / 16] * 256]


def test_learned_words():
    learned = saved_learning()
    assert learned.subjects == ["Our street"]
    assert [(vote.game, vote.round) for vote in learned.votes] == [("one", 1), ("one", 1), ("two", 4)]
    assert [*map(learned.outcome, learned.titles())] == [Outcome(added=("Postbox",)), Outcome(removed=("Bat",))]


def test_recent_subjects():
    assert recent_subjects() == ["Birds", "Irish names"]


def test_taught_rules():
    assert taught_lines() == ["First to 7 wins."]


def test_a_wordlist():
    assert Shelf().find("Irish names") == Wordlist("Irish names", IRISH, ("people", "family", "own"), HINTS)


def test_a_recorded_round(home):
    """tests/test_fixtures.py opens one with its sound."""
    setting, names = setting_beside(home / "round.wav"), Wordlist("Irish names", IRISH[2::2], hints=HINTS)
    assert setting.hands == {"Ana": names, "Ben": Wordlist("Birds", (("Crow",),))}
    assert (setting.subject, setting.letter, setting.buzz, setting.jump_start) == (names, "C", 72000, False)


@pytest.mark.parametrize("number", range(1, 6))
def test_games_that_the_first_release_saved_in_mid_play_undo_as_they_did_there(number, home):
    """Each sample comes with the score that its own release gave after an undo."""
    samples = Path(__file__).parents[1] / "fixtures" / "format-1-mid-play"
    shutil.copy(samples / "games.db", home)
    saved = GameFile().games()[number - 1]
    evening = SavedEvening("--resume", str(number))
    history = evening.host.game.history
    assert "can't read" not in " ".join(evening.lines)
    assert len(history.steps) == len(saved.notes["undo"]) > 0
    assert_holds(json.loads(as_json(evening.host.game.saved())), saved.notes)
    assert_holds(json.loads(as_json(as_whole(saved.state, type(history.state)))), saved.state)
    evening.type("undo")
    assert json.loads((samples / "scores-after-undo.json").read_bytes())[number - 1] in evening.type("score")


def test_undo_steps_that_cannot_be_read_are_not_dropped_in_silence():
    saved = GameFile().games()[5]
    saved.notes["undo"][0]["state"]["renamed"] = 1
    with closing(GameFile()) as file:
        file.save(saved)
    assert "can't be undone" in " ".join(SavedEvening("--resume", "6").lines)


def test_a_later_version_of_a_game_s_state_is_refused_and_kept():
    with closing(GameFile()) as file:
        file.save(replace(file.games()[2], version=2))
    with pytest.raises(UserError, match="its version is 2"):
        SavedEvening("--resume", "3")
    assert GameFile().games()[2].version == 2


def test_a_game_of_round_robin_and_its_bests_are_read_whole(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1-round-robin", home, dirs_exist_ok=True)
    saved = GameFile().games()[1]
    evening = SavedEvening("--resume")
    game = evening.host.game
    assert_holds(json.loads(as_json(game.state)), saved.state)
    assert_holds(json.loads(as_json(game.saved())), saved.notes)
    assert evening.lines[-2:] == ["Subject: Fruit. Gone: D, F, P, Q.", "Ana."]
    assert Bests(pytest.fail).score(Best("ana", "Fruit", clues=False)) == 2
