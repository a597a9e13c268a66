import weakref

import pytest

from voicehost.wordplay.shelf import library
from voicehost.words import checking
from voicehost.words.library import Library
from voicehost.words.matching import Match
from voicehost.words.wordlist import Wordlist, WordlistError


@pytest.fixture
def small(tmp_path):
    (tmp_path / "shipped").mkdir()
    (tmp_path / "own").mkdir()
    (tmp_path / "shipped" / "veg.txt").write_text("# title: Vegetables\n# pack: food, kids\nEggplant\nLeek\n")
    (tmp_path / "shipped" / "wines.txt").write_text("# title: Wines\n# pack: food, grown-up\nLambrusco\n")
    return Library(tmp_path / "shipped")


def test_the_rulebook_s_subjects_are_found_however_they_are_typed():
    for name in ("Men's names", "mens-names", "MENS NAMES", "Men’s names"):
        assert library().find(name).title == "Men's names"
    for name in ("Things at a casino", "Things associated with Australia", "Kitchen utensils"):
        assert library().find(name).title == name


def test_an_unknown_subject_suggests_the_nearest():
    with pytest.raises(WordlistError, match='Did you mean "Kitchen utensils"'):
        library().find("kitchen utensels")


def test_the_library_is_bigger_than_the_box_and_in_packs():
    shipped = library()
    assert len(shipped.in_packs([])) > 230
    assert len(shipped) >= 250
    assert len(shipped.in_packs(["kids"])) >= 30
    assert all(entry.packs for entry in shipped.entries)
    assert not shipped.problems


def test_grown_up_subjects_are_dealt_only_when_asked_for(small):
    def titles(*packs):
        return [entry.title for entry in small.in_packs(packs)]

    assert titles() == titles("food") == titles("Kids") == ["Vegetables"]
    assert titles("grown up") == ["Wines"]
    assert small.single_words("L") == ["Leek"]
    with pytest.raises(WordlistError, match="Choose from: food, grown-up, kids"):
        titles("fod")


@pytest.mark.parametrize(
    ("name", "text", "answers"),
    [
        ("vegetables.txt", "Okra\neggplant | Brinjal", (("Eggplant", "Brinjal"), ("Leek",), ("Okra",))),
        ("more.txt", "# extends: veg\nOkra", (("Eggplant",), ("Leek",), ("Okra",))),
        ("mine.txt", "# replaces: Vegetables\nOkra", (("Okra",),)),
    ],
)
def test_a_user_s_list_extends_or_replaces_a_shipped_one(small, tmp_path, name, text, answers):
    (tmp_path / "own" / name).write_text(text)
    assert small.add_files(tmp_path / "own") == ["Vegetables"]
    assert (small["Vegetables"].answers, small["Vegetables"].packs) == (answers, ("food", "kids", "own"))


def test_a_broken_list_is_left_out(small, tmp_path):
    for name, data in {"bad.txt": b"\0\0\0", "good.txt": b"Okra", ".DS_Store": b"\0", "~$good.xlsx": b"\0"}.items():
        (tmp_path / "own" / name).write_bytes(data)
    assert small.add_files(tmp_path / "own") == ["Good"]
    [problem] = small.problems
    assert "bad.txt is not a text file" in problem


def test_the_subject_s_own_noun_may_be_added_or_left_out():
    subject = Wordlist("Nuts and trees", (("Oak",), ("Brazil nut",), ("Coconut",)))
    assert subject.match("oak trees") == Match("Oak", exact=True)
    assert subject.match("brazil") == Match("Brazil nut", exact=False)
    assert subject.match("coco") is None
    assert Wordlist("Things in a garden", (("Rock",),)).match("rock garden") is None


def test_checking():
    answers = (("Pear",), ("Pears",), ("Flour",), ("Flower",), ("Jon", "John"), ("Siobhan",), ("Niamh",))
    subject = Wordlist("Odd", answers, hints=(("shiv awn", "Siobhan"),))
    assert checking.duplicates(subject) == ["Pears"]
    assert checking.sound_alikes(subject) == [("Flour", "Flower")]
    assert checking.unheard(subject, ["Siobhan", "Niamh"]) == ["Niamh"]


def test_a_list_is_read_once_while_in_play_and_let_go_long_after():
    shelf = library()
    first, *others = list(shelf)[:20]
    played = weakref.ref(shelf[first])
    assert shelf[first] is played()
    for title in others:
        assert shelf[title].answers
    assert played() is None
