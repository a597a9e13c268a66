"""The wheel, unpacked outside the checkout: as it is, without a game, and with the manual's example game."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, Tab, chromium

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
GAMES = {"last-word": "Letter ", "last-one": "Round 1.", "last-hand-standing": "rolls"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture
def site(wheel, tmp_path, empty_cache, monkeypatch):
    with zipfile.ZipFile(wheel) as zipped:
        zipped.extractall(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", os.fspath(tmp_path / "site"))
    return tmp_path / "site" / "voicehost"


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def python(*arguments, typed=""):
    return subprocess.run([sys.executable, *arguments], input=typed, capture_output=True, encoding="utf-8", check=False)


def play(*arguments, typed="skip\n\n"):
    return python("-m", "voicehost", "play", "--text", *arguments, typed=typed)


def add_the_example(site):
    manual = (ROOT / "docs" / "add-a-game.md").read_text("utf-8")
    for code, name in re.findall(r"```\w+\n((?:#|//|/\*) (\S+).*?)```", manual, re.DOTALL):
        (file := site / "games" / "twenty_one" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(code, "utf-8")
    return site / "games" / "twenty_one"


def test_it_plays_and_holds_every_file(site):
    assert "site" in python("-c", "from voicehost import paths; print(ascii(paths.shipped('wordlists')))").stdout
    assert "Letter " in play("--players", "Ana,Ben").stdout
    assert "whisper-base" in python("-m", "voicehost", "models").stdout
    ours, packed = (
        {file.relative_to(root) for suffix in ("html", "css", "js", "svg", "npz") for file in root.rglob(f"*.{suffix}")}
        for root in (ROOT / "voicehost", site)
    )
    assert packed == ours and len(ours) > 40


@pytest.mark.parametrize("missing", GAMES)
def test_without_one_game_s_folder_the_others_play_and_it_is_refused(site, missing):
    shutil.rmtree(site / "games" / missing.replace("-", "_"))
    for game, line in GAMES.items():
        played = play(game, "--players", "Ana,Ben", "--seed", "1", "--screen", "--no-browser", "--port", "0")
        assert (played.returncode, line in played.stdout) == ((2, False) if game == missing else (0, True))
        assert "Traceback" not in played.stderr
    assert "Welcome to" in play("--players", "Cleo,Dev").stdout


def test_the_example_game_is_played_saved_upgraded_and_simulated(site):
    folder = add_the_example(site)
    said = play("twenty-one", "--players", "Ana,Ben", typed="skip\nadd two\nplus three\n1\n").stdout
    assert "Host: 2.\nHost: Ben?\nHost: 5.\nHost: Ana?\nHost: 6." in said
    assert "100 of 100 finished" in python("-m", "voicehost", "simulate", "twenty-one").stdout

    for file in folder.glob("*.py"):
        file.write_text(re.sub(r"(?<=[. ])total(?=[ :=}])(?! is)", "sum", file.read_text("utf-8")), "utf-8")
    refused = play("--resume")
    assert refused.returncode == 2 and 'nothing reads its "total"' in refused.stderr

    with (folder / "__init__.py").open("a") as file:
        file.write("import dataclasses\n")
        file.write("GAME = dataclasses.replace(GAME, upgrades=(lambda state: state.update(sum=state.pop('total')),))\n")
    said = play("--resume", typed="undo\nscore\n" + "3\n" * 6 + "1\n").stdout
    assert re.search("total is 6.*taken back Ana's move.*total is 5.*past 21.*Ben wins!", said, re.DOTALL)


def test_the_example_game_has_a_board_on_the_tv(site, browser):
    add_the_example(site)
    command = [sys.executable, "-m", "voicehost", "play", "twenty-one", "--text", "--players", "Ana,Ben", "--screen"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--no-browser", "--port", "0"], encoding="utf-8", **pipes) as game:
        try:
            board = Tab(browser, game.stderr.readline().split()[-1], TV)
            print("skip\nadd three", file=game.stdin, flush=True)
            expect(board.page.locator(".total")).to_have_text("3", timeout=60_000)
            expect(board.page.locator(".total")).to_have_css("color", "rgb(255, 207, 63)")
            assert "Ben's turn" in board.text and board.faults() == []
            board.picture("twenty-one")
        finally:
            game.kill()
