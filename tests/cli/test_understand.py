import json

import pytest
import soundfile

from benchmarks import sayings
from tests.support.voices import spoken
from voicehost.cli.main import main


def understood(capsys, at, *arguments):
    assert main(["understand", "--at", at, "--players", "Mum,Ben,Jo", *map(str, arguments), "--json"]) == 0
    return [(each["intent"], each["about"]) for each in map(json.loads, capsys.readouterr().out.splitlines())]


@pytest.mark.parametrize(
    ("at", "saying", "intent", "about"),
    [
        ("vote", "absolutely not", "no", None),
        ("vote", "I don't see why not", "yes", None),
        ("vote", "yeah, no, that's rubbish", "no", None),
        ("vote", "no way, that doesn't count", "no", None),
        ("vote", "dunno", None, None),
        ("vote", "no idea", None, None),
        ("who", "not Ben, Jo", "player", "Jo"),
        ("who", "I think it was Mummy", "player", "Mum"),
        ("who", "the green one", "player", "Jo"),
        ("who", "Ben or Jo", None, None),
        ("names", "call me Ana", "join", "Ana"),
        ("names", "this is Grandma", "join", "Grandma"),
        ("names", "hang on", "pause", None),
        ("names", "nah", None, None),
        ("between", "too hard", "skip", None),
        ("between", "we had to skip lunch", None, None),
        ("between", "who's winning?", "score", None),
        ("between", "what could we have said?", "missed", None),
        ("won", "let's have another go", "again", None),
    ],
)
def test_sayings(capsys, at, saying, intent, about):
    assert understood(capsys, at, saying) == [(intent, about)]


def test_the_sayings_that_nothing_was_fitted_on():
    counts = sayings.measure(sayings.rows_in(sayings.SAYINGS / "test.tsv"))
    assert counts["requests, right"] >= 0.9 * counts["requests"] and counts["reversed"] == 0
    assert counts["remarks, right"] >= 0.95 * counts["remarks"]


def test_recordings(capsys, tmp_path, parakeet):
    files = [tmp_path / "no.wav", tmp_path / "yes.wav"]
    for file, text in zip(files, ["I really don't think so", "Go on then, give it to her"], strict=True):
        soundfile.write(file, spoken(text), 16000)
    assert understood(capsys, "vote", "--audio", *files) == [("no", None), ("yes", None)]


def test_nothing_to_understand(capsys):
    assert main(["understand", "--at", "vote"]) == 2
    assert "Give sayings or --audio" in capsys.readouterr().err
