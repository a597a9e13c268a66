"""`play --screen`, as a user or a script runs it."""

import json
import re
import socket
import subprocess
from contextlib import contextmanager

import pytest
import segno
from playwright.sync_api import expect

from tests.support.browser import TV, Tab
from tests.support.saves import VOICEHOST
from tests.support.sockets import fetch
from tests.support.voices import spoken
from voicehost.app.screen import qr_text
from voicehost.cli.main import main

expect.set_options(timeout=60_000)


@contextmanager
def serving(*arguments, **options):
    """Yields the process, and what it has printed by the time that it has given the host's link."""
    command = [*VOICEHOST, "play", "--port", "0", *arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, encoding="utf-8", **pipes | options) as process:
        try:
            yield process, read_until(process, "host's own link")
        finally:
            process.kill()


def read_until(process, text):
    lines = []
    for line in process.stdout:
        lines.append(line)
        if text in line:
            return "".join(lines)
    raise AssertionError(f"never printed {text!r}: {lines}")


def host_link(printed):
    return re.findall(r"http://\S+", printed)[-1]


@pytest.mark.posix
def test_the_board_opens_in_the_browser_and_follows_typed_lines(browser, tmp_path, monkeypatch):
    (opener := tmp_path / "opener").write_text('#!/bin/sh\necho "opened $1"\n')
    opener.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(opener))
    with serving("--text", "--screen", stdin=subprocess.PIPE) as (game, printed):
        assert host_link(read_until(game, "opened")) == host_link(printed)
        board = Tab(browser, host_link(printed).partition("#")[0], TV)
        print("my name is Zoë", file=game.stdin, flush=True)
        expect(board.page.locator(".players")).to_contain_text("Zoë")
        expect(board.button("Start")).to_have_count(0)
        game.stdin.close()
        assert game.wait(timeout=60) == 0
        expect(board.page.get_by_role("alert")).to_contain_text("Lost the host")


def test_with_nothing_on_standard_input_the_pages_keep_the_game_alive():
    with serving("--text", "--phones", "--no-browser") as (game, printed):
        invitation = read_until(game, "A TV:")
        assert "█" in invitation and "/join#" in invitation
        address, token = re.fullmatch(r"http://(.*)/#(.*)", host_link(printed)).groups()
        headers = {"Origin": f"http://{address}", "Authorization": f"Bearer {token}"}
        for name in ("Ana", "Ben", "Cleo"):
            assert fetch(address, "/host/seat", json.dumps({"name": name}), **headers).status == 200
            read_until(game, f"{name}, you're")


def test_the_terminals_qr_code_is_the_boards():
    rows = tuple("".join(map(str, row)) for row in segno.make_qr("http://127.0.0.1:8765/join#CODE").matrix)
    halves = {"█": "00", "▀": "01", "▄": "10", " ": "11"}
    lines = qr_text(rows, coloured=False).split("\n")
    drawn = ["".join(halves[sign][half] for sign in line[2:-2]) for line in lines for half in (0, 1)]
    assert tuple(drawn[2 : 2 + len(rows)]) == rows


@pytest.mark.parametrize(
    ("flags", "cure"),
    [(["--port", "BUSY"], "another --port"), (["--port", "70000"], "from 1 to"), (["--address", "tv"], "127.0.0.1")],
)
def test_a_bad_port_or_address_names_its_cure(flags, cure, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        flags = [flag.replace("BUSY", str(busy.getsockname()[1])) for flag in flags]
        assert main(["play", "--text", "--screen", *flags]) == 2
    assert cure in capsys.readouterr().err


def test_the_lobby_meters_and_changes_a_real_microphone(browser, sound_card):
    flags = "--screen", "--no-browser", "--no-voices", "--recognizer", "whisper-base"
    with serving(*flags, env=sound_card.environment) as (_, printed):
        board = Tab(browser, host_link(printed), (1280, 720))
        choice = board.page.get_by_role("combobox", name="Microphone")
        expect(choice).to_have_value("Table USB microphone")
        sound_card.speak(spoken("testing, one two three"))
        expect(choice).to_contain_text("Muted microphone")
        assert max(json.loads(each).get("level") or 0 for each in board.received) > 50
        choice.select_option("Muted microphone")
        while board.state["desk"]["microphone"] != "Muted microphone" or board.state["level"]:
            board.page.wait_for_timeout(50)
        expect(board.page.get_by_role("meter")).to_have_attribute("aria-valuenow", "0")
        assert board.faults() == []
