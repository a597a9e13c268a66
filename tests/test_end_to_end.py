"""The installed command in real processes, with no model or device. Other systems and old libraries run these too."""

import http.client
import json
import re
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from websockets.sync.client import connect

from tests.support.saves import VOICEHOST, voicehost

pytestmark = pytest.mark.slow


def run(*arguments, typed=""):
    done = subprocess.run([*VOICEHOST, *arguments], input=typed.encode(), capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


@pytest.fixture(autouse=True)
def home(home, monkeypatch):
    monkeypatch.setenv("VOICEHOST_HOME", str(home := home / "Zoë's 游戏"))
    return home


@pytest.fixture
def start():
    """Starts a typed game, and returns its process once it has said a line with `until` in it."""
    with ExitStack() as stack:

        def start(*arguments, typed="", until):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            game = stack.enter_context(subprocess.Popen([*VOICEHOST, "play", "--text", *arguments], **pipes))
            stack.callback(game.kill)
            game.stdin.write(typed.encode())
            game.stdin.flush()
            assert any(until in line.decode() for line in game.stdout), game.stderr.read()
            return game

        yield start


@pytest.mark.parametrize(
    ("game", "typed", "outcome"),
    [
        ("last-word --subject Countries --players Zoë,Łucja", "skip\n\n", "Letter "),
        ("last-one --players Zoë --seed 1", "skip\npass\ndraw\n", "You get"),
        ("last-hand-standing --players Zoë --seed 1", "skip\n" + "pass\n" * 60, "Robo wins!"),
    ],
    ids=["last-word", "last-one", "last-hand-standing"],
)
def test_each_game_plays_with_accents_in_names_and_paths(game, typed, outcome, home):
    said = run("play", "--text", *game.split(), typed=typed)
    assert outcome in said and "Zoë" in said
    assert (home / "games.db").is_file()


def test_names_typed_with_accents_are_seated():
    assert "Łucja, you're blue" in run("play", "--text", typed="Zoë\r\nŁucja\r\n")


def test_a_list_is_added_from_a_path_with_accents_and_played(tmp_path):
    (file := tmp_path / "Pâtisserie de Zoë.txt").write_bytes("Éclair\r\nEccles cake\r\nEgg tart\r\n".encode())
    run("wordlists", "add", str(file))
    assert "Éclair" in run("wordlists", "show", "Pâtisserie de Zoë")


def test_two_hosts_keep_to_their_own_games_and_a_killed_one_resumes(start):
    first = start("last-one", "--players", "Zoë", "--seed", "1", typed="skip\npass\ndraw\n", until="You get")
    second = run("play", "--text", "last-one", "--players", "Ben", "--seed", "1", typed="skip\npass\ndraw\n")
    assert "Zoë" not in second
    assert "Zoë" not in run("play", "--text", "--resume")  # hers is still being played
    first.kill()
    first.wait()
    assert "Zoë" in run("play", "--text", "last-one", "--resume", "--players", "Zoë")


def test_the_board_is_served_after_dropped_connections_and_nothing_is_printed(start):
    game = start("--screen", "--no-browser", "--port", "0", "--players", "Zoë,Ben", until="Host:")
    port = int(re.search(rb":(\d+)/", game.stderr.readline())[1])
    for request in [b"", b"GET / HT", f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode()] * 10:
        with socket.create_connection(("127.0.0.1", port)) as dropped:
            linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)  # so that closing resets it
            dropped.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            dropped.sendall(request)
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as page:
        page.request("GET", "/pages/board.js")
        assert page.getresponse().getheader("content-type").startswith("text/javascript")
    with connect(f"ws://127.0.0.1:{port}/live", origin=f"http://127.0.0.1:{port}", proxy=None) as board:
        board.send(json.dumps({"page": "board", "token": "", "code": ""}))
        assert any("Zoë" in str(json.loads(message)) for message in board)
    busy = voicehost("play", "--text", "--screen", "--port", str(port), timeout=60)
    assert busy.returncode == 2 and "Choose another --port" in busy.stderr and "Unknown" not in busy.stderr
    game.kill()
    assert b"Traceback" not in game.stderr.read()
