"""The command line, as a user or a script runs it."""

import json
import os
import re
import select
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.evening import NAMES
from tests.support.saves import VOICEHOST
from voicehost.cli.main import main

pytestmark = pytest.mark.slow

RULEBOOK = Path(__file__).parents[1] / "fixtures" / "rulebook-example.flac"
WHISPER = ["--recognizer", "whisper-base"]


@pytest.fixture
def names(tmp_path):
    (tmp_path / "names.txt").write_text("\n".join(NAMES))
    return str(tmp_path / "names.txt")


def voicehost(*arguments, typed=""):
    return subprocess.run([*VOICEHOST, *arguments], input=typed, capture_output=True, encoding="utf-8", check=False)


def test_the_rulebook_s_example_gives_chico_with_catfish_flagged(capsys):
    assert main(["judge", str(RULEBOOK), "--subject", "Men's names", "--letter", "c", "--json", *WHISPER]) == 0
    result = json.loads(capsys.readouterr().out)
    names = ["Carl", "Calvin", "Cory", "Casper", "Cody", "Carmine", "Chico"]
    assert [(each["answer"], each["verdict"]) for each in result["answers"]] == [
        *((name, "valid") for name in names),
        (None, "unlisted"),
    ]
    assert result["answers"][-1]["heard"] == "catfish"
    assert result["last_word"] == {"answer": "Chico", "player": None, "sure": False}


def test_a_bad_file_does_not_keep_the_others_from_their_timeline(tmp_path, capsys):
    (tmp_path / "empty.wav").touch()
    arguments = [str(tmp_path / "empty.wav"), str(RULEBOOK), "--subject", "mens-names", "--buzz", "2.3", *WHISPER]
    assert main(["judge", *arguments]) == 2
    out, err = capsys.readouterr()
    assert re.search(r"Calvin +valid.*BUZZER.*Cory +late.*Last word: Calvin\n", out, re.DOTALL)
    assert "empty.wav is empty" in err
    assert "Listening with Whisper" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "--players", "Ana"], "2 to 40 players, not 1"),
        (["play", "--players", ",".join(["Sam"] * 41)], "2 to 40 players, not 41"),
        (["play", "--players", "Ana,ana"], "ana is taken"),
        (["play", "--players", "Ana,Skip"], "one of my commands"),
        (["play", "--players", "Ana,Ben", "--head-start", "Cleo=2"], "one of --players"),
        (["play", "--timer", "9-3"], "short, medium, long"),
        (["play", "--teams", "9"], "2 to 8"),
        (["play", "--players", "Ana,Ben,Cleo", "--teams", "Ana,Ben"], "each of --players once"),
        (["play", "--players", "A,B,C,D", "--teams", "A+B+C,D"], "as equal as possible"),
        (["play", "--subjects", "open", "--subject", "Animals"], "each player needs a subject"),
        (["judge", str(RULEBOOK), "--holds", "Animals"], "as in Ana=Animals"),
        (["judge", str(RULEBOOK), "--subject", "Animals", "--jump-start"], "needs --holds"),
        (["play", "--track", "0"], "from 1 to"),
        (["play", "--subject", "animls"], 'Did you mean "Animals"'),
        (["judge", "missing.wav", "--subject", "Animals"], "No such file"),
        (["judge", __file__, "--subject", "Animals"], "not audio"),
        (["judge", str(RULEBOOK), "--subject", "Animals", "--letter", "CH"], "one letter"),
        (["judge", str(RULEBOOK), "--subject", "Animals", "--buzz", "nan"], "--buzz takes"),
        (["judge", str(RULEBOOK), "--subject", "Animals", "--recognizer", "siri"], "Use parakeet, whisper, vosk"),
        (["models", "download", "siri"], "Choose from"),
    ],
)
def test_bad_input_gets_one_line_with_the_cure(arguments, message, capsys):
    assert main(arguments) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.skipif(sys.platform != "linux", reason="hides the devices through ALSA")
def test_no_microphone_points_to_the_demo(no_devices):
    result = voicehost("play")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "voicehost demo" in result.stderr


def test_the_demo_reaches_a_winner_without_a_sound_device(no_devices):
    result = voicehost("demo", "--fast", *WHISPER)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count(": valid") >= 3
    assert " wins!" in result.stdout


def test_a_scripted_text_game(no_devices, names):
    script = ["Ana", "[red]Ben\x1b[2J", "start", "skip", "", "Ana: Carl", "Catfish", "", "no", "", "", "Chico", "", "1"]
    result = voicehost("play", "--text", "--subject", names, "--track", "2", "--timer", "60", typed="\n".join(script))
    assert (result.returncode, result.stderr) == (0, "")
    assert "Ana reaches the finish" in result.stdout
    assert "\x1b" not in result.stdout


def test_a_scripted_game_of_open_subjects_in_teams(no_devices):
    arguments = ["--subjects", "open", "--teams", "2", "--players", "Ana,Ben,Cleo", "--track", "2"]
    result = voicehost("play", "--text", *arguments, typed="skip\n\nCleo: jump start\n\n\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert "The Foxes win!" in result.stdout


@pytest.mark.parametrize("verdict", [None, "", "[]", '{"format": 1, "buzz": "soon"}', '{"format": 2}'])
def test_judge_says_when_it_cannot_tell_how_a_round_was_played(verdict, tmp_path, capsys):
    sound = tmp_path / f"round{RULEBOOK.suffix}"
    sound.write_bytes(RULEBOOK.read_bytes())
    if verdict is not None:
        sound.with_suffix(".json").write_text(verdict)
    assert main(["judge", str(sound)]) == 2
    assert re.search("Give --subject|Upgrade voicehost", capsys.readouterr().err)


def test_a_seed_repeats_the_game():
    first, second = (voicehost("play", "--text", "--players", "Ana,Ben", "--seed", "3", typed="\n" * 8) for _ in "12")
    assert first.stdout.partition("Subject:")[2] == second.stdout.partition("Subject:")[2]
    assert first.stdout.count("Letter ") >= 2


@pytest.mark.posix
def test_the_live_board_in_a_terminal(names):
    ours, theirs = os.openpty()
    arguments = ["play", "--text", "--players", "[bold]Ana,Ben", "--subject", names, "--timer=60", "--letters=one"]
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "env": os.environ | {"TERM": "xterm"}}

    def wait_for(pattern):
        screen = b""
        while not re.search(pattern, re.sub(r"\x1b\[[0-9;?]*\w", "", screen.decode(errors="ignore"))):
            assert select.select([ours], [], [], 30)[0]
            screen += os.read(ours, 1 << 16)

    with subprocess.Popen([*VOICEHOST, *arguments], **terminal) as game:
        try:
            wait_for(r"\[bold\]Ana +red +●·{7} 0/7")
            wait_for(r"Names +C")
            os.write(ours, b"Carx\x7fl\rDavid\r")
            wait_for(r"✗ David  wrong letter")
            wait_for(r"✓ Carl  valid")
            os.write(ours, b"q\ry\r")
            wait_for("Thanks for playing")
            assert game.wait(timeout=30) == 0
        finally:
            game.kill()


def test_wordlists_as_json(names, capsys):
    for arguments in (["list"], ["show", names], ["match", names, "karl", "catfish"]):
        assert main(["wordlists", *arguments, "--json"]) == 0
    listing, shown, matched = map(json.loads, capsys.readouterr().out.splitlines())
    assert all(row["count"] > 50 and row["subject"] for row in listing)
    assert shown == {"subject": "Names", "answers": list(NAMES)}
    assert matched == [{"heard": "karl", "answer": "Carl"}, {"heard": "catfish", "answer": None}]


def test_a_saved_recogniser_is_used_and_named(capsys):
    assert main(["models", "use", "whisper-base"]) == 0
    assert main(["wordlists", "check", "Colours"]) == 0
    assert "Listening with Whisper (whisper-base)." in capsys.readouterr().err


def test_no_command_lists_the_commands(capsys):
    assert main([]) == 2
    assert "Host a game." in capsys.readouterr().err
