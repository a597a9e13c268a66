"""Words that the table votes on, subjects that it makes up, and hints."""

import json

import pytest

from tests.support.evening import MEN, Evening
from voicehost.errors import UserError
from voicehost.host import messages
from voicehost.storage.learned import Learned, Outcome, Vote, saved_learning
from voicehost.wordplay.subjects import Subjects
from voicehost.words.wordlist import Wordlist


def new_evening():
    return Evening(learned=saved_learning())


def outcome(title=MEN.title):
    return saved_learning().outcome(title)


def voted_in():
    evening = new_evening()
    assert "isn't on my list" in evening.round("Carl", "Cuthbert")
    evening.type("yes")
    evening.type("Ben")
    return evening


def vote_down():
    evening = new_evening()
    evening.round("Carl", "Chris")
    for line in ("Ben", "challenge", "no", "Ana"):
        evening.type(line)
    return evening


def test_a_word_voted_in_counts_from_then_on():
    assert "Cuthbert has won already." in voted_in().round("Cuthbert")
    assert "Cuthbert! Whose?" in new_evening().round("cuthberts")


def test_undo_unlearns_it_unless_the_undo_is_overruled():
    evening = voted_in()
    evening.type("undo")
    assert outcome() == Outcome()
    evening.type("objection")
    evening.type("no")
    assert outcome().added == ("Cuthbert",)


def test_a_challenge_unlearns_it():
    evening = voted_in()
    evening.type("challenge")
    evening.type("no")
    assert outcome() == Outcome()


def test_a_listed_word_goes_with_its_aliases_when_voted_down_in_two_games():
    evening = vote_down()
    evening.round("Chris")
    for line in ("Ben", "challenge", "no"):
        evening.type(line)
    assert outcome() == Outcome(doubted=("Christopher",))
    evening = vote_down()
    assert outcome() == Outcome(removed=("Christopher",))
    assert "isn't on my list" in new_evening().round("Chris")
    evening.type("undo")
    assert outcome() == Outcome(doubted=("Christopher",))


@pytest.mark.parametrize("details", [{"close": True}, {"sure": False}])
def test_a_vote_on_timing_or_hearing_teaches_nothing(details):
    evening = new_evening()
    evening.round(("Carl", {"phrase": "Carl", **details}))
    evening.type("no")
    assert outcome() == Outcome()


def test_a_new_subject_by_voice_is_judged_by_the_table_and_grows():
    evening, title = new_evening(), "Things in Grandma's attic"
    evening.until("subject")
    said = evening.hear("New subject, things in Grandma's attic.", "new subject")
    assert said == f"I have no list for that, so you be the judges. Subject: {title}."
    evening.until("round")
    word = f"{evening.board.letter}oxes"
    assert "isn't on my list" in evening.round(word)
    evening.type("yes")
    assert (saved_learning().subjects, outcome(title).added) == ([title], (word,))


def test_a_new_subject_by_key_can_be_undone():
    evening = new_evening()
    evening.until("subject")
    assert evening.type("n") == "What's the new subject?"
    assert "Subject: Cheeses." in evening.type("cheeses")
    assert evening.type("undo") == "I've taken back the new subject."
    assert evening.wait(3) == "Subject: Men's names."
    assert saved_learning().subjects == []


def test_a_growing_list_is_not_stuck_on_its_first_letter():
    learned = Learned()
    learned.set_round("game", 1, [Vote("Attic", "Trunk", True, "game", 1)])
    subjects = Subjects({}, learned)
    assert subjects["Attic"].forms() == ("Trunk",)
    assert subjects.letters(subjects["Attic"]) == ()


def test_a_hint_is_listened_for_and_stands_for_its_answer():
    evening = Evening(subjects=[Wordlist("Names", (("Caoimhe",),), hints=(("queeva", "Caoimhe"),))])
    assert "Caoimhe! Whose?" in evening.round(("keeva", {"phrase": "queeva"}), "queeva")
    assert [(word.text, word.verdict) for word in evening.board.words] == [("Caoimhe", "valid"), ("Caoimhe", "repeat")]
    listened = [each.expectation for each in evening.actions if isinstance(each, messages.Listen)]
    assert [each.phrases for each in listened if each.shouted] == [("Caoimhe", "queeva")]


def test_two_games_at_once_lose_no_votes():
    one, other = saved_learning(), saved_learning()
    one.set_round("one", 1, [Vote("Attic", "Trunk", True, "one", 1)])
    other.set_round("other", 1, [Vote("Attic", "Doll", True, "other", 1)])
    assert outcome("Attic").added == ("Trunk", "Doll")


def test_a_newer_release_s_votes_are_never_overwritten(home):
    evening = new_evening()
    home.mkdir()
    (home / "learned.json").write_text('{"format": 2}')
    evening.round("Cuthbert")
    evening.type("yes")
    evening.type("nobody")
    assert "Cuthbert! Whose?" in evening.round("Cuthbert")
    assert json.loads((home / "learned.json").read_text()) == {"format": 2}
    with pytest.raises(UserError, match="Upgrade"):
        saved_learning()
