"""Lists that include others, and obscure answers."""

import json

import pytest

import voicehost
from voicehost.cli.main import main
from voicehost.games.last_word.recordings import setting_beside
from voicehost.hearing.recognizer import Utterance
from voicehost.storage.learned import Learned, Vote
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.shelf import library
from voicehost.wordplay.subjects import Subjects
from voicehost.words.library import Library

SHIPPED = {
    "Animals": "# includes: Dogs\nBat\nBear\nBee\nBison\nRabbit\n# obscure:\nBinturong | Bearcat\nOkapi",
    "Dogs": "# includes: Pets\nBeagle\nBoxer\nShih tzu (sounds like sheet zoo)",
    "Pets": "# includes: Animals; Dogs\nRabbit | Bunny\nGerbil",
    "Spirits": "# pack: grown-up\n# includes: Wines; Pets\nVodka",
    "Wines": "# pack: grown-up\nMerlot",
}


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shipped").mkdir()
    for title, text in SHIPPED.items():
        (tmp_path / "shipped" / f"{title}.txt").write_text(f"# title: {title}\n{text}")
    return Library(tmp_path / "shipped")


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "mine.txt").write_text(text)
        return tmp_path / "mine.txt"

    return write


def test_included_answers_count_through_any_chain_or_cycle(shelf):
    animals = shelf["Animals"]
    assert [animals.match(word).phrase for word in ("beagles", "gerbil", "sheet zoo")] == [
        "Beagle",
        "Gerbil",
        "Shih tzu",
    ]
    assert shelf["Pets"].match("okapi").phrase == "Okapi"
    assert animals.answer_of["Bunny"] == "Rabbit"
    assert len(animals.answers) == 7


def test_the_recogniser_listens_for_included_and_obscure_answers(shelf):
    referee = Referee(shelf["Animals"], "B", utterances=[Utterance(0, 9000, "beagle", "Beagle")])
    assert {"Beagle", "Bunny", "Binturong"} < set(referee.expectation().phrases)
    assert [call.listed for _, call in referee.answers()] == [True]


def test_they_make_no_letter_playable_and_are_no_hints(shelf):
    animals = shelf["Animals"]
    assert animals.answers_per_letter() == {"B": 4, "R": 1}
    assert Subjects(shelf).examples(animals, "B") == ["Bat", "Bee", "Bear", "Bison"]


@pytest.mark.parametrize("answer", ["binturong", "Bearcat", "Beagle"])
def test_naming_an_answer_in_one_s_own_list_makes_it_everyday(shelf, file, answer):
    shelf.add_files(file(f"# extends: Animals\n{answer}"))
    assert shelf["Animals"].playable_letters() == ["B"]
    assert shelf["Animals"].everyday("O") == ()


def test_one_s_own_list_can_make_an_answer_obscure(shelf, file):
    shelf.add_files(file("# extends: Animals\n# obscure:\nbison"))
    assert shelf["Animals"].everyday("B") == ("Bat", "Bear", "Bee")


def test_a_change_to_an_included_subject_reaches_those_that_include_it(shelf, file):
    assert shelf["Animals"].match("cockapoo") is None
    shelf.add_files(file("# extends: Dogs\nCockapoo"))
    assert shelf["Animals"].match("cockapoo").phrase == "Cockapoo"


def test_an_included_answer_can_be_voted_out(shelf):
    assert shelf["Animals"].amended([], ["Boxer"]).match("boxer") is None


def test_a_list_with_votes_is_put_together_once_until_the_next_vote(shelf):
    subjects = Subjects(shelf, learned := Learned())
    learned.set_round("game", 1, [Vote("Animals", "Snark", True, "game", 1)])
    assert subjects["Animals"] is subjects["Animals"]
    learned.set_round("game", 2, [Vote("Animals", "Boojum", True, "game", 2)])
    assert all(map(subjects["Animals"].match, ("snark", "boojum", "beagle")))


def test_a_family_list_never_gains_grown_up_answers(shelf, file):
    mine = shelf.find(str(file("# includes: Spirits, Dogs\nTom")))
    assert [bool(mine.match(word)) for word in ("vodka", "merlot", "boxer")] == [False, False, True]
    assert mine.doubts == (
        'Mine includes "Spirits", which is grown-up and so left out. To allow it, add `# pack: grown-up`.',
    )
    assert shelf.find(str(file("# pack: grown-up\n# includes: Spirits\nTom"))).match("merlot").phrase == "Merlot"


def test_a_grown_up_list_keeps_what_it_includes_when_a_user_takes_that_title(shelf, file):
    shelf.add_files(file("# title: Wines\nGrape juice"))
    assert shelf["Spirits"].match("merlot").phrase == "Merlot"


def test_a_file_that_is_played_alone_may_include_its_namesake(shelf, file):
    shelf.add_files(file("# title: Dogs\n# includes: Dogs\nRex"), shelf.add_alone)
    assert shelf["Dogs"].everyday() == ("Rex",)
    assert shelf["Dogs"].match("boxer").phrase == "Boxer"


def test_an_unknown_title_is_named_with_the_nearest(file, capsys):
    path = file("# title: Ours\n# includes: Dog breds; Birds\nRex")
    message = 'Ours includes "Dog breds", but there is no such subject. Did you mean "Dog breeds"?'
    assert main(["wordlists", "match", str(path), "robin", "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)[0]["answer"], message in " ".join(err.split())) == ("Robin", True)
    with pytest.warns(UserWarning, match="Dog breds"):
        ours = voicehost.load_wordlist(path)
    assert ours.match("robins") == "Robin"
    assert "Robin" in ours.answers


def test_a_verdict_s_list_file_keeps_its_includes(file, tmp_path):
    verdict = {"subject": "Mine", "subject_file": file("# includes: Birds\nRex").name, "letter": "R", "buzz": None}
    (tmp_path / "round.json").write_text(json.dumps(verdict))
    assert setting_beside(tmp_path / "round.wav").subject.match("robin").phrase == "Robin"


def test_every_shipped_include_is_found():
    shipped = library()
    assert [problem for entry in shipped.entries for problem in shipped.included_by(entry).problems] == []
