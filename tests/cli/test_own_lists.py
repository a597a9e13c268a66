"""No command loses what a user wrote, and a list that the user adds is the one in force."""

import json
import os
import subprocess
import time

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from tests.support.full_disk import limit_files_to
from tests.support.saves import VOICEHOST, SavedEvening, settings_for, voicehost
from voicehost.app import own_lists
from voicehost.cli.main import main
from voicehost.host.messages import Setup
from voicehost.storage.learned import Vote, saved_learning
from voicehost.storage.recent import remember_subjects
from voicehost.wordplay.dealing import LibraryDeck
from voicehost.wordplay.shelf import library
from voicehost.words.files.reading import read_wordlists

BY_HAND = "# Grandad's, do not lose\nTrunk\n\n# under the eaves\nCobweb\n"


@pytest.fixture
def run(capsys):
    def run(*arguments, code=0):
        assert main(["wordlists", *map(str, arguments)]) == code
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def answers(run):
    return lambda name: json.loads(run("show", name, "--json").splitlines()[0])["answers"]


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write


def vote_out(subject, word, own=False):
    for game in "12":
        saved_learning().set_round(game + word, 1, [Vote(subject, word, False, game + word, 1, own)])


def first_subject(*arguments):
    evening = SavedEvening("--players", "Ana,Ben", *map(str, arguments))
    evening.until("subject")
    return evening


def test_every_earlier_version_can_be_brought_back(run, answers, file, home):
    original = file("home/wordlists/Loft.txt", BY_HAND)
    assert 'wordlists restore "Loft" 1' in run("add", "--replace", file("a/Loft.txt", "Sled"))
    run("add", file("b/Loft.txt", "Lamp"))
    run("add", "--replace", file("c/Loft.txt", "Doll"))
    assert [each["version"] for each in json.loads(run("earlier", "loft", "--json"))] == [1, 2, 3]
    run("restore", "loft")
    assert answers("Loft") == ["Sled", "Lamp"]
    run("restore", "loft", 1)
    assert original.read_text() == BY_HAND and answers("Loft") == ["Trunk", "Cobweb"]
    run("restore", "loft", 4)
    assert answers("Loft") == ["Doll"]
    assert "no version 9" in run("restore", "loft", 9, code=2)
    assert "no earlier version" in run("earlier", "Animals", code=2)


def test_two_files_of_one_title_replace_it_together(run, answers, file):
    run("add", file("Loft.txt", "Trunk"))
    run("add", "--replace", file("a/Loft.txt", "Sled"), file("b/Loft.txt", "Lamp"))
    assert answers("Loft") == ["Sled", "Lamp"]
    run("restore", "Loft")
    assert answers("Loft") == ["Trunk"]


@pytest.mark.parametrize("flags", [[], ["--replace"]])
@pytest.mark.posix
@pytest.mark.slow
def test_a_disk_that_fills_up_changes_nothing(run, file, home, flags):
    run("add", file("Loft.txt", "\n".join(f"Box {number}" for number in range(500))))
    before = {path: path.read_bytes() for path in home.rglob("*.txt")}
    command = "wordlists", "add", *flags, str(file("a/Loft.txt", "Sled"))
    result = voicehost(*command, preexec_fn=lambda: limit_files_to(2000))
    assert result.returncode == 2 and "Make room" in result.stderr
    assert {path: path.read_bytes() for path in home.rglob("*.txt")} == before


@pytest.mark.slow
def test_adds_at_the_same_time_all_count(answers, file):
    lists = [[f"Box {letter} {number}" for number in range(3000)] for letter in "xyz"]
    files = [file(f"{at}/Loft.txt", "\n".join(each)) for at, each in enumerate(lists)]
    adds = [subprocess.Popen([*VOICEHOST, "wordlists", "add", each], stdout=subprocess.DEVNULL) for each in files]
    assert [each.wait() for each in adds] == [0, 0, 0]
    assert sorted(answers("Loft")) == sorted(word for each in lists for word in each)


def test_an_add_or_a_paste_leaves_a_file_that_the_user_wrote_as_it_is(run, answers, file, home):
    original = file("home/wordlists/loft.txt", BY_HAND)
    run("add", original)
    assert list(original.parent.iterdir()) == [original]
    run("add", file("Loft.txt", "# from the move\nSled"))
    SavedEvening().send(Setup(subject=("Loft", "# Mum's\nLamp")))
    assert original.read_text() == BY_HAND
    assert sorted(answers("Loft")) == ["Cobweb", "Lamp", "Sled", "Trunk"]
    assert "# from the move\n# Mum's\n" in (original.parent / "loft-2.txt").read_text()


def test_replacing_sets_aside_dropped_files_of_any_name_and_keeps_their_other_subjects(run, answers, file):
    file("home/wordlists/Our Loft.txt", "# title: Loft\nWrong")
    table = file("home/wordlists/house.csv", "Loft,Shed\nWorse,Spade\nWorst,Rake\n")
    assert "Shed, from house.csv, is now in shed.txt" in run("add", "--replace", file("Loft.txt", "Sled"))
    assert (answers("Loft"), answers("Shed")) == (["Sled"], ["Spade", "Rake"])
    run("restore", "Loft")
    assert table.exists() and sorted(answers("Loft")) == ["Worse", "Worst", "Wrong"]


def test_each_subject_of_one_command_finds_the_folder_as_the_earlier_ones_left_it(run, answers, file, home):
    file("home/wordlists/house.csv", "Loft,Shed\nWorse,Spade\nWorst,Rake\n")
    texts = ["# replaces: Loft\nSled", "# title: Shed\nHoe", "# title: Den\nSofa", "# extends: Den\nLamp"]
    run("add", *(file(f"{number}.txt", text) for number, text in enumerate(texts)))
    assert sorted(path.name for path in (home / "wordlists").iterdir()) == ["den.txt", "loft.txt", "shed.txt"]
    assert [*map(answers, ["Loft", "Shed", "Den"])] == [["Sled"], ["Spade", "Rake", "Hoe"], ["Sofa", "Lamp"]]


def test_a_list_that_is_added_overrules_older_votes(run, answers, file):
    vote_out("Pets", "Rock")
    vote_out("Pets", "Cat", own=True)
    saved_learning().set_round("3", 1, [Vote("Pets", "Snark", True, "3", 1)])
    said = run("add", "--replace", file("Pets.txt", "Cat\nRock\nYak"))
    assert "3 answers" in said and "overrules the earlier votes on Rock, Cat, Snark" in said
    assert answers("Pets") == ["Cat", "Rock", "Yak"]
    vote_out("Pets", "Rock", own=True)
    assert answers("Pets") == ["Cat", "Yak"]
    run("restore", "Pets")
    assert "Snark" in answers("Pets")


@pytest.mark.parametrize("on_own_list", [False, True])
def test_so_does_one_that_is_dropped_in_or_edited(run, answers, file, on_own_list):
    vote_out("Animals", "Otter", on_own_list)
    vote_out("Animals", "Zebra", on_own_list)
    written = time.time() + (5 if on_own_list else -5000)  # a copy keeps its original's date
    os.utime(file("home/wordlists/Animals.txt", "Otter"), (written, written))
    assert "Otter" in answers("Animals") and "Zebra" not in answers("Animals")
    assert json.loads(run("learned", "--json"))[0]["removed"] == ["Zebra"]


def test_votes_on_a_one_off_file_and_on_the_shipped_list_stay_apart(run, answers, file):
    vote_out("Pets", "Cat")
    file("home/wordlists/pets.txt", "Cuttlefish")
    shipped, once = answers("Pets"), file("pets.txt", "Cat\nCow")
    evening = first_subject("--subject", once, "--subject", once)
    evening.round("Cat", "Cuttlefish", ("Cxyz", {"speaker": "Ana"}))
    assert [word.verdict for word in evening.board.words] == ["valid", "unlisted", "unlisted"]
    evening.type("yes")
    assert answers("Pets") == shipped
    assert answers(once) == ["Cat", "Cow", "Cxyz"]


def test_so_do_votes_on_a_list_that_replaces_a_shipped_one_for_an_evening(answers, file):
    shipped = answers("Pets")
    evening = first_subject("--wordlists", file("x.txt", "# replaces: Pets\nCat"))
    evening.round(("Cxyz", {"speaker": "Ana"}))
    evening.type("yes")
    assert saved_learning().votes and answers("Pets") == shipped


def test_a_harmless_list_does_not_join_a_grown_up_one(run, answers, file):
    grown_up = answers("Weapons")
    saved_learning().set_round("1", 1, [Vote("Weapons", "Zweihander", True, "1", 1)])
    assert "joins" not in run("add", file("Weapons.txt", "Water pistol\nFoam sword"))
    assert json.loads(run("list", "--packs", "own", "--json")) == [{"subject": "Weapons", "count": 2, "packs": ["own"]}]
    assert first_subject().board.subject == "Weapons"
    said = run("add", file("more.txt", "# extends: Weapons\nSnarkgun"))
    assert f"adds 1 to its {len(grown_up)} answers" in said
    assert answers("Weapons (grown-up)") == [*grown_up, "Snarkgun", "Zweihander"]
    assert answers("Weapons") == ["Water pistol", "Foam sword"]


def test_one_that_says_extends_does_and_is_dealt_only_on_request(run, file):
    assert "only when you ask" in run("add", file("x.txt", "# extends: Weapons\nSnarkgun"))
    assert first_subject("--packs", "own").board.subject == "Weapons"
    assert "Weapons" not in [card.subject for card in first_subject().state.cards]


def test_a_list_that_joins_a_shipped_one_says_so_and_is_dealt_first_though_that_was_just_played(run, file, home):
    remember_subjects(["Animals"], 10)
    os.utime(home / "recent-subjects.json", (time.time() - 60,) * 2)
    count = len(library()["Animals"].answers)
    said = run("add", file("Animals.txt", "Otter\nSnark"))
    assert f"joins the shipped Animals, and adds 1 to its {count} answers: {count + 1} in all" in said
    assert first_subject().board.subject == "Animals"


@pytest.mark.parametrize("title", [None, "Animals", "Our street"])
def test_a_list_pasted_after_a_game_is_dealt_first(file, title):
    for name in ("Loft", "Shed", "Cellar"):
        file(f"home/wordlists/{name}.txt", "Cobweb")
    evening = first_subject("--track", 1)
    title = title or evening.board.subject
    evening.until("round")
    evening.round((f"{evening.board.letter}xyz", {"speaker": "Ana"}))
    evening.type("yes")
    evening.until("over")
    evening.send(Setup(subject=(title, "Snark"), start=True))
    evening.until("subject")
    assert evening.board.subject == title


@pytest.mark.timeout(120)
@pytest.mark.slow
def test_empty_formatted_cells_and_far_columns_cost_a_workbook_nothing(tmp_path):
    book, words = openpyxl.Workbook(), [f"Box {number}x" for number in range(20_000)]
    for row, word in enumerate(["Loft", *words], 1):
        book.active.cell(row, 2, word)
        book.active.cell(row, 16_384).fill = PatternFill("solid", start_color="FFFF00")
        book.active.cell(row, 16_000, "Shed" if row == 1 else word)
    book.active.cell(1_048_576, 16_384).fill = PatternFill("solid", start_color="FFFF00")
    book.save(tmp_path / "house.xlsx")
    read = read_wordlists(tmp_path / "house.xlsx")
    assert [(each.title, list(each.answer_of)) for each in read] == [("Loft", words), ("Shed", words)]


def test_nor_do_they_count_against_its_export(file):
    padded = "".join(f"Box {number}x{',' * 16_383}\n" for number in range(200))
    assert len(read_wordlists(file("Loft.csv", padded))[0].answers) == 200


def test_add_shows_what_it_understood(run, file):
    said = run("add", file("x.txt", "Week 4\n\n1. orbit (noun) - a path[1]\n2. prey: what is hunted\n3. Orbit\n"))
    assert said.startswith("Added Week 4: 2 answers, in ") and said.splitlines()[1:] == [
        "  orbit; prey",
        "  Definitions, kept for clues: 2, as in orbit = a path",
        "  Set aside as footnotes: [1]",
        "  Set aside as notes: (noun)",
        "  Set aside as repeats: Orbit",
    ]
    assert "orbit = a path\n" in run("show", "Week 4")


def test_a_title_joins_the_parts_of_a_file(run, answers, file):
    run("add", "--title", "Odds", file("x.yaml", "Birds:\n- Robin\nTools:\n- Rake"))
    assert answers("Odds") == ["Robin", "Rake"]


def test_a_removed_list_can_be_brought_back_and_its_table_s_other_subjects_stay(run, answers, file):
    table = file("home/wordlists/house.csv", "Lofts,Sheds\nTrunk,Spade\nSled,Rake\n")
    assert 'wordlists restore "Lofts" 1' in run("remove", "lofts")
    assert "no subject" in run("show", "Lofts", code=2) and answers("Sheds") == ["Spade", "Rake"]
    run("restore", "Lofts")
    assert table.exists() and answers("Lofts") == ["Trunk", "Sled"]
    assert 'You have no list of "Animals"' in run("remove", "Animals", code=2)


def edit(was, title, change):
    reading = own_lists.answer({"do": "open", "title": was})
    text = change(reading["subjects"][0]["text"]) + reading["as_written"]
    reply = own_lists.answer({"do": "edit", "was": was, "title": title, "text": text})
    return [each["title"] for each in reply["lists"]]


def test_an_edit_keeps_the_earlier_version_and_the_list_s_place_beside_the_shipped_one(run, answers, file):
    shipped, by_hand = answers("Animals"), file("home/wordlists/Animals.txt", "Snark,  Jubjub")
    file("home/wordlists/p.txt", "# replaces: Pets\n# pack: home\nRock")
    edit("Animals", "Animals", lambda text: text.replace("Snark", "Boojum"))
    edit("Pets", "Pets", lambda text: f"{text}Stick")
    assert (answers("Animals"), answers("Pets")) == ([*shipped, "Boojum", "Jubjub"], ["Rock", "Stick"])
    assert "home" in run("packs")
    run("restore", "Animals")
    assert by_hand.read_text() == "Snark,  Jubjub"


def test_a_list_that_is_given_another_s_title_joins_it(answers, file):
    file("home/wordlists/a.txt", "# replaces: Pets\nRock")
    file("home/wordlists/Loft.txt", "Trunk")
    assert edit("Pets", "Loft", str) == ["Loft"]
    assert sorted(answers("Loft")) == ["Rock", "Trunk"] and "Cat" in answers("Pets")


def test_the_next_game_deals_a_list_as_it_is_by_then(file):
    file("home/wordlists/Loft.txt", "Trunk")
    deck = LibraryDeck(settings_for().options, pytest.fail)
    deck.paste("Cellar", "Coal")
    assert {card.subject for card in deck.cards("own")} == {"Loft", "Cellar"}
    edit("Loft", "Loft", lambda text: "Sled")
    own_lists.answer({"do": "remove", "title": "Cellar"})
    assert [card.subject for card in deck.cards("own")] == ["Loft"] and deck.subjects["Loft"].forms() == ("Sled",)
