"""Every store meets damage, a newer format and a full disk in the same way."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from tests.support.full_disk import files_limited_to
from tests.support.saves import SavedEvening, voicehost
from voicehost.cli.main import main
from voicehost.storage import settings, voiceprints
from voicehost.storage.games import GameFile
from voicehost.storage.learned import saved_learning
from voicehost.storage.recent import recent_subjects, remember_subjects
from voicehost.storage.saved_game import SavedGame
from voicehost.storage.trouble import StoreError

GAME = SavedGame("", "last-one", "Last One", 1, 2, "stopped", (), (), "", {}, {})


def save_game(name):
    with closing(GameFile()) as file:
        file.save(replace(GAME, id=name))


# For each file: how to add a name to it, and the names in it.
STORES = {
    "games.db": (save_game, lambda: [game.id for game in GameFile().games()]),
    "settings.toml": (lambda name: settings.remember({name: 1}), lambda: list(settings.saved())),
    "voiceprints.json": (lambda name: voiceprints.save(name, "m", np.ones((1, 4))), lambda: list(voiceprints.stored())),
    "learned.json": (lambda name: saved_learning().add_subject(name), lambda: saved_learning().subjects),
    "recent-subjects.json": (lambda name: remember_subjects([name], 99), recent_subjects),
}
each_store = pytest.mark.parametrize("name", STORES)


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def make_newer(path):
    STORES[path.name][0]("a")
    if path.suffix == ".db":
        execute(path, "PRAGMA user_version = 2")
    else:
        path.write_text(path.read_text().replace('"format": 1', '"format": 2').replace("format = 1", "format = 2"))
    return path.read_bytes()


@each_store
@pytest.mark.parametrize("read_first", [True, False])
def test_each_damaged_file_is_set_aside_and_a_new_one_begun(name, read_first, home, caplog):
    add, names = STORES[name]
    home.mkdir()
    for damage in (b"\0" * 5000, bytes(range(256))):
        (home / name).write_bytes(damage)
        assert not read_first or names() == []
        add("a")
        assert names() == ["a"]
    assert {file.read_bytes() for file in home.glob(f"{name}.damaged-*[0-9]")} == {b"\0" * 5000, bytes(range(256))}
    assert caplog.text.count("set aside") == 2


@each_store
def test_a_newer_file_is_refused_and_left_as_it_is(name, home):
    add, names = STORES[name]
    newer = make_newer(home / name)
    for use in (names, lambda: add("b")):
        with pytest.raises(StoreError, match=f"{name} is from a newer voicehost.*Upgrade"):
            use()
    assert (home / name).read_bytes() == newer


@each_store
@pytest.mark.posix
def test_a_failed_write_leaves_what_was_there(name, home):
    add, names = STORES[name]
    add("a")
    with files_limited_to(10), pytest.raises(StoreError, match="Cannot save in"):
        add("b")
    assert names() == ["a"]
    assert not list(home.glob("*damaged*"))


@each_store
def test_writers_at_once_lose_nothing(name):
    add, names = STORES[name]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, "abcdefgh"))
    assert sorted(names()) == list("abcdefgh")


@pytest.mark.slow
def test_a_game_is_played_past_newer_files_with_one_warning_each(home, capsys):
    newer = {name: make_newer(home / name) for name in STORES}
    result = voicehost("play", "--text", "--players", "Ana,Ben", typed="skip\n\n\n")
    assert (result.returncode, "BUZZ" in result.stdout) == (0, True)
    assert [result.stderr.count(name) for name in STORES] == [1, 1, 0, 1, 1]  # --text uses no voices
    for command in (["history"], ["play", "--text", "--resume"], ["players"], ["settings"], ["wordlists", "learned"]):
        assert main(command) == 2
        assert "newer voicehost" in capsys.readouterr().err
    assert {name: (home / name).read_bytes() for name in STORES} == newer


def test_one_damaged_game_does_not_cost_the_others(home):
    for name in "abc":
        save_game(name)
    execute(home / "games.db", "UPDATE games SET record = replace(record, 'One', 'Two') WHERE id = 'b'")
    for _ in range(2):
        assert [game.id for game in GameFile().games()] == ["a", "c"]
    assert len(list(home.glob("games.db.damaged-*[0-9]"))) == 1


def test_another_program_s_database_is_set_aside(home):
    home.mkdir()
    execute(home / "games.db", "CREATE TABLE recipes (name)")
    save_game("a")
    assert len(list(home.glob("games.db.damaged-*[0-9]"))) == 1


def test_a_file_that_has_lost_its_list_of_tables_is_not_taken_for_a_new_one(home):
    save_game("a")
    data = (home / "games.db").read_bytes()
    (home / "games.db").write_bytes(damaged := data[:103] + bytes(2) + data[105:])
    save_game("b")
    assert [file.read_bytes() for file in home.glob("games.db.damaged-*[0-9]")] == [damaged]


@pytest.mark.posix  # Windows does not let an open file be deleted
def test_a_file_that_is_deleted_in_mid_game_is_made_again(home):
    evening = SavedEvening("last-one", "--players", "Ana,Ben", "--seed", "1")
    for file in home.glob("games.db*"):
        file.unlink()
    evening.type("skip")
    assert (len(GameFile().games()), evening.warnings) == (1, [])
