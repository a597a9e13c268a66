import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehost.words.matching import Match, Matcher
from voicehost.words.spelling import initial, printable
from voicehost.words.talk import is_talk

LISTED = "Carl,Chico,Cat,House,Australia,Pear,Ant,Knife,Mouse,Chips,Crème brûlée,St. Louis,R&B,Seven Up,Nigeria"
MATCHER = Matcher([*LISTED.split(","), "The Hague", "Ice cream", "Cherry", "Hippopotamus", "Well"])


@pytest.mark.parametrize(
    ("heard", "answer"),
    [
        ("um, Carl!", "Carl"),
        ("how about a cat", "Cat"),
        ("cats", "Cat"),
        ("knives", "Knife"),
        ("mice", "Mouse"),
        ("cherries", "Cherry"),
        ("chip", "Chips"),
        ("cheeko", "Chico"),
        ("creme brulee", "Crème brûlée"),
        ("saint louis", "St. Louis"),
        ("r and b", "R&B"),
        ("7-Up", "Seven Up"),
        ("hague", "The Hague"),
        ("icecream", "Ice cream"),
        ("hipopotamas", "Hippopotamus"),
        ("well", "Well"),
    ],
)
def test_forms_of_an_answer_reach_it(heard, answer):
    assert MATCHER.match(heard).phrase == answer


@pytest.mark.parametrize("heard", ["horse", "Austria", "bear", "plant", "catfish", "Niger", "Kyle", "", "?!"])
def test_other_words_do_not(heard):
    assert MATCHER.match(heard) is None


@pytest.mark.parametrize(
    ("heard", "listed"),
    [
        ("pair", "Pear"),
        ("flour", "Flower"),
        ("nights", "Knight"),
        ("polar bare", "Polar bear"),
        ("colour", "Color"),
        ("theater", "Theatre"),
        ("pajamas", "Pyjamas"),
        ("cups of tea", "Cup of tea"),
        ("mothers in law", "Mother-in-law"),
        ("field mice", "Field mouse"),
        ("walk a dog", "Walk the dog"),
        ("rock and roll", "Rock 'n' roll"),
        ("R 'n' B", "R&B"),
        ("tee vee", "TV"),
        ("t v", "T.V."),
        ("CDs", "CD"),
        ("wall street", "Wall St."),
        ("C plus plus", "C++"),
        ("c sharp", "C#"),
        ("first aid kit", "1st aid kit"),
        ("4th of July", "Fourth of July"),
        ("nineteen eighty-four", "1984"),
        ("a hundred and one dalmatians", "One hundred and one Dalmatians"),
        ("one hundred and one dalmatians", "101 Dalmatians"),
        ("twenty thousand leagues", "20,000 Leagues"),
        ("Henry the eighth", "Henry VIII"),
        ("james bond double oh seven", "James Bond 007"),
        ("mercury", "Mercury (planet)"),
    ],
)
def test_the_same_thing_said_or_written_another_way_is_exact(heard, listed):
    assert Matcher([listed]).match(heard) == Match(listed, exact=True)


@pytest.mark.parametrize(
    ("heard", "listed"),
    [
        ("kangeroo", "Kangaroo"),
        ("zukini", "Zucchini"),
        ("pinapple", "Pineapple"),
        ("tomatoe", "Tomato"),
        ("giraf", "Giraffe"),
        ("lettus", "Lettuce"),
        ("arty choke", "Artichoke"),
        ("spatchula", "Spatula"),
        ("polar baer", "Polar bear"),
    ],
)
def test_a_recogniser_s_misspelling_reaches_the_answer(heard, listed):
    assert Matcher([listed]).match(heard).phrase == listed


@pytest.mark.parametrize(
    "pair",
    [
        "desert/Dessert",
        "diner/Dinner",
        "super/Supper",
        "monkey/Money",
        "Iceland/Ireland",
        "Slovakia/Slovenia",
        "Gambia/Zambia",
        "news/New",
        "painter/Printer",
        "conversation/Conservation",
        "green bear/Green bean",
        "North Carolina/South Carolina",
        "hot dog/Dog",
        "C/C++",
        "Connor/Condor",
        "liger/Logger",
        "gilet/Gimlet",
        "knit cap/Kneecap",
    ],
)
def test_a_different_real_word_does_not_match_either_way(pair):
    one, other = pair.split("/")
    assert (Matcher([other]).match(one), Matcher([one]).match(other)) == (None, None)


def test_a_homophone_that_fits_the_letter_gets_the_benefit():
    matcher = Matcher(["Carl", "Karl", "Kangaroo"])
    assert matcher.match("Karl", "C").phrase == "Carl"
    assert matcher.match("Carl", "K").phrase == "Karl"
    assert matcher.match("kangaroo", "C").phrase == "Kangaroo"


def test_the_letter_is_judged_by_spelling_after_any_article():
    assert [initial(text) for text in ("The Hague", "éclair", "a cat", "A", "7 Up")] == list("HECAS")


@pytest.mark.parametrize("text", ["Come on!", "ha ha ha", "Hahaha", "oh no", "can you pass the chips", "hmm"])
def test_table_talk(text):
    assert is_talk(text)


@pytest.mark.parametrize("text", ["Catfish", "um, catfish", "cup of tea", "go kart"])
def test_not_table_talk(text):
    assert not is_talk(text)


@given(st.text())
def test_any_text_is_safe_to_match_and_show(text):
    match = MATCHER.match(text, "C")
    assert match is None or isinstance(match.phrase, str)
    assert printable(text).isprintable()
