"""`judge --voices`, `players` and the stored voiceprints."""

import json

import numpy as np
import pytest
import soundfile

from tests.support.voices import shouts, spoken, with_buzzer
from voicehost.audio import files
from voicehost.cli.main import main
from voicehost.hearing.speakers.voices import Voices
from voicehost.host.messages import Forget
from voicehost.host.roster import Roster
from voicehost.storage import voiceprints

ROWS = np.ones((3, 4), np.float32)


@pytest.fixture
def judge(tmp_path):
    files.write(tmp_path / "round.wav", with_buzzer(shouts(["Calvin", "Casper", "Charlie", "Colin"]), 0.5)[0])
    arguments = ["--subject", "mens-names", "--letter", "C", "--recognizer", "whisper-base"]
    return ["judge", str(tmp_path / "round.wav"), *arguments, "--voices", str(tmp_path / "voices")]


def test_judge_names_players_from_any_clips_and_stores_nothing(judge, tmp_path, resemblyzer, capsys):
    for name in ("Ana", "Ben", ".hidden"):
        (tmp_path / "voices" / name).mkdir(parents=True)
    for word in ("one", "seven", "yellow", "table", "window", "happy"):
        soundfile.write(tmp_path / "voices" / "Ana" / f"{word}.flac", spoken(word, "slt"), 16000)
    talk = spoken("Nobody expected the weather to turn so quickly, and we all ran for the house", "rms")
    soundfile.write(tmp_path / "voices" / "Ben" / "talk.ogg", np.repeat(talk, 3)[:, None] * [1, 1], 48000)
    (tmp_path / "voices" / "Ben" / "broken.wav").write_text("not sound")
    assert main([*judge, "--json"]) == 0
    out, err = capsys.readouterr()
    assert [each["player"] for each in json.loads(out)["answers"]] == ["Ben", "Ana", None, "Ben"]
    assert json.loads(out)["last_word"]["player"] == "Ben"
    assert "broken.wav" in err
    assert not voiceprints.path().exists()


def test_a_bad_voices_folder_gets_one_line(judge, tmp_path, capsys):
    folder = tmp_path / "voices"
    for message, next_step in [
        ("No such file", folder.mkdir),
        ("no player's folder", (folder / "Ana").mkdir),
        ("holds no clip", (folder / "Ana" / "1.wav").touch),
        ("1.wav is empty", list),
    ]:
        assert main(judge) == 2
        [line] = capsys.readouterr().err.splitlines()
        assert message in line
        next_step()


def test_players_are_listed_and_forgotten(home, capsys):
    for name in ("Ana", "../Ben", "ANA"):
        voiceprints.save(name, "model", ROWS)
    assert [file.name for file in home.parent.rglob("*") if file.is_file() and file.name != ".lock"] == [
        "voiceprints.json"
    ]
    assert main(["players", "--json"]) == 0
    assert [each["name"] for each in json.loads(capsys.readouterr().out)] == ["../Ben", "Ana"]
    assert main(["players", "forget", "ana"]) == 0
    assert main(["players", "forget", "ana"]) == 2
    assert main(["players", "forget"]) == 2
    assert list(voiceprints.stored()) == ["../Ben"]
    assert main(["players", "forget", "--all"]) == 0
    assert main(["players"]) == 0
    assert "No voice is remembered" in capsys.readouterr().out


def test_another_model_s_prints_are_kept_and_not_used(resemblyzer):
    voiceprints.save("Ana", "another", ROWS)
    roster = Roster.remembered(Voices(resemblyzer), pytest.fail)
    assert roster.voices.names == []
    roster.perform(Forget("Ana"))
    assert list(voiceprints.stored()["Ana"]) == ["another"]


def test_a_newer_store_is_explained_once_and_voices_are_still_learned(home, resemblyzer):
    home.mkdir()
    voiceprints.path().write_text('{"format": 2}')
    warnings = []
    Roster.remembered(Voices(resemblyzer), warnings.append).perform(Forget("Ana"))
    assert len(warnings) == 1
    assert voiceprints.path().read_text() == '{"format": 2}'


def test_forgetting_everybody_deletes_a_damaged_file_too(home):
    home.mkdir()
    voiceprints.path().write_text('{"format": 1, "players": {"Ana": {"model": ["?"]}}}')
    assert voiceprints.stored() == {}
    assert main(["players", "forget", "--all"]) == 0
    assert not list(home.glob("voiceprints*"))


@pytest.mark.parametrize("warmed_up_again", [False, True])
def test_forgetting_one_player_leaves_their_print_in_no_copy(home, warmed_up_again, capsys):
    voiceprints.save("Zoë", "model", ROWS)
    whole = voiceprints.path().read_text()
    voiceprints.path().write_text(whole[:-9])
    (home / ".voiceprints.json.123").write_text(whole)
    voiceprints.save("Ben", "model", ROWS * 2)
    if warmed_up_again:
        voiceprints.save("Zoe\u0308", "model", ROWS)
    assert main(["players", "forget", "Zed"]) == 2
    assert "damaged copy" in capsys.readouterr().err and len(voiceprints.stray_copies()) == 2
    assert main(["players", "forget", "Zoe"]) == 0
    assert [file.name for file in home.glob("*voiceprints*")] == ["voiceprints.json"]
    assert list(voiceprints.stored()) == ["Ben"]
