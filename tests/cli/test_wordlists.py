"""Adding subjects and choosing the deck, from the command line."""

import json
import re
import subprocess

import pytest

from tests.support.saves import VOICEHOST
from voicehost.cli.main import main
from voicehost.storage.learned import Vote, saved_learning
from voicehost.wordplay.shelf import library


@pytest.fixture
def wordlists(capsys):
    def run(*arguments, code=0):
        assert main(["wordlists", *map(str, arguments), "--json"]) == code
        out, run.err = capsys.readouterr()
        return json.loads(out) if out else None

    return run


@pytest.fixture
def own(home):
    (home / "wordlists").mkdir(parents=True)
    return home / "wordlists"


def play(*arguments, rounds=1):
    """The subjects that were dealt, and the messages."""
    command = [*VOICEHOST, "play", "--text", "--players", "Ana,Ben", *map(str, arguments)]
    result = subprocess.run(command, input="\n" * 3 * rounds, capture_output=True, encoding="utf-8", check=True)
    return re.findall(r"Subject: (.*)\.", result.stdout), result.stderr


@pytest.mark.slow
def test_a_dropped_file_is_dealt_first_despite_a_broken_one(own, home):
    (own / "our_cats.txt").write_text("Tom\nTigger")
    (own / "broken.txt").write_text("x" * 500)
    (home / "learned.json").write_text("{")
    dealt, messages = play()
    assert dealt[0] == "Our cats"
    assert "broken.txt, line 1" in messages
    assert "learned.json" in messages


@pytest.mark.slow
def test_wordlists_comes_first_and_packs_choose_the_rest(tmp_path):
    (tmp_path / "cats.txt").write_text("Tom")
    first, second, *_ = play("--wordlists", tmp_path / "cats.txt", "--packs", "sport", rounds=2)[0]
    assert first == "Cats"
    assert "sport" in library()[second].packs


@pytest.mark.parametrize(("difficulty", "for_kids"), [("easy", True), ("hard", False)])
@pytest.mark.slow
def test_difficulty_chooses_the_subjects(difficulty, for_kids):
    dealt, _ = play("--difficulty", difficulty, rounds=2)
    assert {"kids" in library()[title].packs for title in dealt} == {for_kids}


def test_a_subject_with_no_list_is_played_and_kept(wordlists):
    dealt, messages = play("--subject", "things in Uncle Bob's van")
    assert dealt[0] == "Things in Uncle Bob's van"
    assert "the table judges" in messages
    assert wordlists("list", "--packs", "own") == [{"subject": dealt[0], "count": 0, "packs": ["own"]}]
    wordlists("forget", dealt[0], "--all")
    wordlists("show", dealt[0], code=2)


def test_add_imports_every_subject_of_a_table(wordlists, tmp_path, own):
    (tmp_path / "x.csv").write_text("../../Our [b]cats;Animals\nTom;Snark\nTigger;")
    assert [row["count"] for row in wordlists("add", tmp_path / "x.csv", "--pack", "ours")] == [2, 1]
    assert sorted(file.name for file in own.iterdir()) == ["animals.txt", "our-b-cats.txt"]
    assert wordlists("show", "../../Our [b]cats")["answers"] == ["Tom", "Tigger"]
    assert [row["answer"] for row in wordlists("match", "Animals", "snarks", "otter")] == ["Snark", "Otter"]


def test_adding_again_extends_unless_it_replaces(wordlists, tmp_path, own):
    for text, flags, answers in (("Tom", [], ["Tom"]), ("Mog", [], ["Tom", "Mog"]), ("Kit", ["--replace"], ["Kit"])):
        (tmp_path / "x.txt").write_text(text)
        wordlists("add", tmp_path / "x.txt", "--title", "Our cats", *flags)
        assert wordlists("show", "our cats")["answers"] == answers
    wordlists("restore", "our cats")
    assert wordlists("show", "our cats")["answers"] == ["Tom", "Mog"]


@pytest.mark.slow
def test_check_needs_no_model_and_fails_on_a_broken_list(wordlists, own, empty_cache):
    (own / "odd.txt").write_text("Flour\nFlower\nflour")
    found = wordlists("check", "odd")
    assert (found["letters"], found["duplicates"], found["sound_alike"]) == ({"F": 2}, ["flour"], [["Flour", "Flower"]])
    wordlists("check", "odd", "--strict", code=2)
    (own / "bad.txt").touch()
    assert len(wordlists("check", code=2)) == len(library()) + 1
    assert "bad.txt has no answers" in wordlists.err
    assert not empty_cache.exists()


def test_check_says_how_a_list_will_play(tmp_path, capsys):
    (tmp_path / "short.txt").write_text("# title: Short\nPear\nPlum\nFig\n# obscure:\nNoni")
    assert main(["wordlists", "check", str(tmp_path / "short.txt"), "Animals", "--recognizer", "none"]) == 0
    short, animals = capsys.readouterr().out.split("\n\n")
    assert "4 answers (1 obscure)" in short
    assert "It plays with any letter" in short and "enough for 3 rounds" in short
    assert "It plays with the letters A B C" in animals


def test_votes_can_be_reviewed_and_taken_back(wordlists):
    for game in "12":
        votes = [Vote("Animals", "Snark", True, game, 1), Vote("Animals", "Otter", False, game, 1)]
        saved_learning().set_round(game, 1, votes)
    assert wordlists("learned") == [{"subject": "Animals", "added": ["Snark"], "removed": ["Otter"], "doubted": []}]
    assert [row["answer"] for row in wordlists("match", "animals", "snark", "otter")] == ["Snark", None]
    wordlists("forget", "animals", "zebra", code=2)
    wordlists("forget", "animals", "snark", "otter")
    assert [row["answer"] for row in wordlists("match", "animals", "snark", "otter")] == [None, "Otter"]
