"""`judge -`, and long recordings."""

import json
import subprocess

import numpy as np
import pytest

from tests.support.saves import VOICEHOST
from tests.support.voices import shouts, with_buzzer
from voicehost.audio import files
from voicehost.audio.clock import samples, seconds
from voicehost.cli.main import main

pytestmark = pytest.mark.slow

JUDGE = ["judge", "-", "--subject", "Men's names", "--letter", "C", "--json"]


def raw(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


@pytest.mark.parametrize("told", [False, True])
def test_the_verdict_comes_while_the_input_is_still_open(told):
    sound, onset = with_buzzer(shouts(["Calvin", "Casper", "Charlie"]), -0.2)
    command = [*VOICEHOST, *JUDGE, *["--buzz", str(seconds(onset))] * told]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as judge:
        data = raw(sound[: onset + samples(0.3)])
        for start in range(0, len(data), 1001):  # which parts samples
            judge.stdin.write(data[start : start + 1001])
        result = json.loads(judge.stdout.readline())
        assert judge.wait() == 0
    assert result["last_word"] == {"answer": "Casper", "player": None, "sure": True}
    assert (result["file"], result["buzz"]) == ("-", pytest.approx(seconds(onset), abs=0.002))


@pytest.mark.parametrize(("words", "last_word"), [(["Calvin"], "Calvin"), ([], None)])
def test_without_a_buzzer_the_input_s_end_is_the_round_s(words, last_word):
    data = raw(shouts(words)) + b"\0" if words else b""
    done = subprocess.run([*VOICEHOST, *JUDGE], input=data, capture_output=True, check=True)
    assert (json.loads(done.stdout)["last_word"] or {}).get("answer") == last_word


@pytest.mark.parametrize("arguments", [["judge", "-"], ["judge", "-", "round.wav", "--subject", "Animals"]])
def test_it_takes_one_round_and_a_subject(arguments, capsys):
    assert main(arguments) == 2
    assert "takes one round and its --subject" in capsys.readouterr().err


def test_a_long_recording_shows_progress_beside_its_verdict(tmp_path, capsys):
    files.write(tmp_path / "long.wav", np.pad(shouts(["Calvin"]), (samples(31), samples(1))))
    assert main(["judge", str(tmp_path / "long.wav"), *JUDGE[2:]]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["last_word"]["answer"] == "Calvin"
    assert "long.wav:   0%" in err
