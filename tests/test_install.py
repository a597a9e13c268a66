"""What a user may expect of an installed voicehost."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.offline import NetworkWatch
from tests.support.saves import VOICEHOST
from voicehost import __version__
from voicehost.cli.main import main
from voicehost.models.catalogue import catalogue

pytestmark = pytest.mark.slow


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"voicehost {__version__}\n"


def test_each_model_s_licence_is_published():
    rows = (Path(__file__).parents[1] / "docs" / "licences.md").read_text("utf-8").splitlines()
    for entry in catalogue():
        assert any(f"`{entry.name}`" in row and f"| {entry.licence} |" in row for row in rows), entry.name


@pytest.mark.parametrize("no_color", ["", "1"])
@pytest.mark.posix
def test_no_color_is_obeyed_by_the_board_and_the_qr_code(no_color):
    ours, theirs = os.openpty()
    command = [*VOICEHOST, "play", "--text", "--players", "Ana,Ben", "--phones", "--no-browser", "--port", "0"]
    environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": no_color}
    screen = b""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=theirs, stderr=theirs, env=environment) as game:
        os.close(theirs)
        with suppress(OSError):
            while not ("▀".encode() in screen and b"blue" in screen.rpartition("▀".encode())[2]):
                screen += os.read(ours, 1 << 16)
        game.kill()
    os.close(ours)
    assert b"blue" in screen
    assert bool(re.search(rb"\x1b\[(\d+;)*([349][0-8]|10[0-7])[;m]", screen)) == (not no_color)


@pytest.mark.parametrize("game", ["last-word", "last-one", "last-hand-standing"])
def test_a_typed_game_with_its_board_opens_no_outside_connection(game, tmp_path):
    environment = dict(os.environ)
    watch = NetworkWatch(tmp_path, environment)
    command = [*VOICEHOST, "play", game, "--text", "--players", "Ana,Ben", "--screen", "--no-browser", "--port", "0"]
    played = subprocess.run(
        command, input="skip\n\n\nquit\nyes\n" * 3, env=environment, encoding="utf-8", capture_output=True
    )
    assert "Thanks for playing" in played.stdout
    assert watch.processes and watch.attempts == []


def test_the_watch_would_notice_a_connection(tmp_path):
    environment = dict(os.environ)
    watch = NetworkWatch(tmp_path, environment)
    only_the_event = "import sys; sys.audit('socket.connect', None, ('models.invalid', 443))"
    subprocess.run([sys.executable, "-c", only_the_event], env=environment, capture_output=True, check=False)
    assert watch.attempts == ["socket.connect models.invalid"]
