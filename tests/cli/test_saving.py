"""Saved games and `history`, with real processes that are killed, crowded and starved of disk."""

import json
import re
import shlex
import signal
import subprocess
from contextlib import contextmanager

import pytest

from benchmarks.kills import kill_many
from tests.support.evening import NAMES
from tests.support.full_disk import files_limited_to, limit_files_to
from tests.support.saves import VOICEHOST, SavedEvening, voicehost
from voicehost.cli.main import main
from voicehost.storage.games import GameFile

pytestmark = pytest.mark.slow

# Blank lines end each wait. The vote is for the learned words.
GAME = "skip\n\nAna: Cuthbert\n\nyes\n\n\nBen: Carl\n\n\n\nAna: Cory\n\n"


@pytest.fixture
def play(tmp_path):
    (tmp_path / "names.txt").write_text("\n".join(NAMES))
    return ["play", "--text", "--players", "Ana,Ben", "--track", "2", "--subject", str(tmp_path / "names.txt")]


@contextmanager
def running(arguments, typed, until):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*VOICEHOST, *arguments], encoding="utf-8", **pipes) as process:
        try:
            print(typed, file=process.stdin, flush=True)
            assert any(until in line for line in process.stdout)
            yield process
        finally:
            process.kill()


def history(capsys):
    assert main(["history", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.posix
def test_kills_lose_no_announced_move(tmp_path):
    totals = kill_many(4, seed=1, folder=tmp_path)
    assert totals["moves"] > 0
    assert totals["kills that lost an announced move"] == totals["resumed from another state"] == 0
    assert totals["files set aside"] == 0


@pytest.mark.posix
def test_after_ctrl_c_one_script_plays_as_ever_and_another_resumes(play, capsys):
    with running(play, "skip\n\nBen: Carl\n", until="Ben needs one more") as game:
        game.send_signal(signal.SIGINT)
        assert "play --resume" in game.stdout.read()
    assert "Ana wins!" in voicehost(*play, typed=GAME).stdout
    resumed = voicehost("play", "--text", typed="yes\n\nBen: Cody\n\n").stdout
    assert re.search("interrupted.*The score: Ben 1.*Ben wins!", resumed, re.DOTALL)
    assert [game["winners"] for game in history(capsys)["games"]] == [["Ben"], ["Ana"]]


def test_hosts_that_start_at_once_keep_a_game_each(home, capsys):
    command = [*VOICEHOST, "play", "last-hand-standing", "--text", "--bots", "3", "--players"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    hosts = [subprocess.Popen([*command, name], encoding="utf-8", **pipes) for name in ("Ana", "Ana", "Ben")]
    for host in hosts:
        print("\n" * 150, file=host.stdin, flush=True)
    for host in hosts:
        out, err = host.communicate()
        assert (host.returncode, err, "interrupted" in out) == (0, "", False)
    assert [game["finished"] for game in history(capsys)["games"]] == [True] * 3
    assert not list(home.glob("*damaged*"))


def assert_warned_once_and_won(result):
    assert (result.returncode, "Ana wins!" in result.stdout) == (0, True), result.stderr
    [warning] = result.stderr.splitlines()
    assert re.match("Cannot save in .*Play goes on", warning)


@pytest.mark.posix
def test_where_no_file_may_grow_there_is_one_warning_and_a_winner(play):
    assert_warned_once_and_won(voicehost(*play, "--remember", typed=GAME, preexec_fn=lambda: limit_files_to(0)))


@pytest.mark.parametrize("spoil", ["{ cat /dev/zero >filler 2>&-; true; }", "mount -o remount,ro,bind ."])
@pytest.mark.posix
def test_a_full_or_read_only_disk_keeps_its_history_and_stops_no_game(spoil, play, home, tmp_path):
    if subprocess.run("unshare -rm mount -t tmpfs tmpfs /tmp", shell=True, capture_output=True).returncode:
        pytest.skip("this system does not let us mount a small disk of our own")
    SavedEvening("last-one", "--players", "Cleo").crash()
    earlier = home.rename(tmp_path / "earlier")
    home.mkdir()
    steps = [
        f"mount -t tmpfs -o size=256k tmpfs {home} && cd {home} && cp -r {earlier}/games.db .",
        spoil,
        shlex.join([*VOICEHOST, *play]),
        shlex.join([*VOICEHOST, "history"]),
    ]
    command = ["unshare", "-rm", "sh", "-c", " && ".join(steps)]
    result = subprocess.run(command, input=GAME, capture_output=True, encoding="utf-8")
    assert_warned_once_and_won(result)
    assert "Last One: Cleo and Robo (bot)" in result.stdout


@pytest.mark.posix
def test_saving_catches_up_when_there_is_room_again():
    evening = SavedEvening("last-one", "--players", "Ana,Ben", "--seed", "1")
    evening.type("skip")
    with files_limited_to(0):
        evening.type("draw")
    evening.type("draw")
    assert len(evening.warnings) == 1
    [saved] = GameFile().games()
    assert [len(seat["hand"]) for seat in saved.state["seats"]] == [len(seat.hand) for seat in evening.state.seats]


def test_with_no_games_history_says_so_and_makes_no_file(home, capsys):
    assert history(capsys) == {"games": [], "leaderboard": []}
    assert main(["history"]) == 0
    assert main(["play", "--text", "--resume"]) == 2
    assert "No game" in capsys.readouterr().out
    assert not home.exists()


def test_the_leaderboard_counts_people_in_finished_games(play, capsys):
    for players, winner in (("Ana,Ben,Cleo,Dev", "Cleo"), ("ana,Ben", "ana"), ("Ben,Eve", None)):
        teams = ["--teams", "Ana+Cleo,Ben+Dev"] * (winner == "Cleo")
        evening = SavedEvening(*play[1:], "--players", players, "--track", "1", *teams)
        evening.type("no")
        evening.round(*[("Carl", {"speaker": winner})] * bool(winner))
        evening.crash()
    leaders = [(each["name"], each["wins"], each["played"]) for each in history(capsys)["leaderboard"]]
    assert leaders == [("ana", 2, 2), ("Cleo", 1, 1), ("Dev", 0, 1), ("Ben", 0, 2)]
    assert main(["history"]) == 0
    assert re.search(r"Won by Ana and Cleo.*Unfinished.*Leaderboard.* 2 +2  ana\n", capsys.readouterr().out, re.DOTALL)
