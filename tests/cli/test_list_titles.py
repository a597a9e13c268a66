"""Which subject a list of the user's belongs to."""

import json

import pytest

from voicehost.cli.main import main


@pytest.fixture
def add(tmp_path):
    def add(text, *flags):
        (path := tmp_path / "new.txt").write_text(text)
        assert main(["wordlists", "add", str(path), *flags]) == 0

    return add


@pytest.fixture
def answers(capsys):
    def answers(name):
        capsys.readouterr()
        assert main(["wordlists", "show", name, "--json"]) == 0
        return json.loads(capsys.readouterr().out)["answers"]

    return answers


@pytest.mark.parametrize("flags", [[], ["--replace"]])
def test_a_list_leaves_alone_another_subject_whose_file_has_its_name(add, answers, home, flags):
    (home / "wordlists").mkdir(parents=True)
    (home / "wordlists" / "loft.txt").write_text("# title: Old toys\nSled\n")
    assert answers("loft") == ["Sled"]
    add("# title: Loft\nCobweb", *flags)
    assert (answers("Old toys"), answers("Loft")) == (["Sled"], ["Cobweb"])


def test_a_list_joins_a_grown_up_subject_by_the_title_that_it_has_been_given(add, answers):
    shipped = answers("Weapons")
    add("# title: Weapons\nWater pistol")
    add("# title: Weapons (grown-up)\nSnarkgun")
    assert (answers("Weapons"), answers("Weapons (grown-up)")) == (["Water pistol"], [*shipped, "Snarkgun"])
