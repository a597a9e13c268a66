"""The host as company: it follows people's own words, says little, notices things and suits children."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.evening import DECK, MEN, Evening
from tests.support.saves import SavedEvening
from voicehost.audio import sounds
from voicehost.audio.clock import samples
from voicehost.host import Said, messages
from voicehost.host import sentences as say
from voicehost.host.own_words import OwnWords
from voicehost.wordplay.rules.deck import Card, card_at


def point(evening, name, word="Carl"):
    return evening.round((word, {"speaker": name}), buzz_after=2)


def points(evening, *names):
    """Each with another word, as none wins twice."""
    words = ("Carl", "Cory", "Casper", "Chico", "Colin")
    return [point(evening, name, word) for name, word in zip(names, words, strict=True)]


def at_the_subject(**options):
    evening = Evening(**options)
    evening.until("subject")
    return evening


def test_a_vote_and_a_speaker_in_people_s_own_words():
    evening = Evening()
    assert "Does it count?" in evening.round("Catfish")
    assert evening.hear("dunno") == ""
    assert "Whose?" in evening.hear("I don't see why not")
    evening.hear("not Ana, Ben")
    assert evening.positions == {"Ana": 0, "Ben": 1, "Cleo": 0}
    assert evening.round("Cactus") == "Does Cactus count?"


def test_a_vote_that_both_readings_agree_on_need_not_be_sure():
    evening = Evening()
    evening.round("Catfish")
    assert evening.hear("ha ha", "nah", sure=False) == ""
    assert "No word counts" in evening.hear("no", "no", sure=False)


@pytest.mark.parametrize(("reply", "subjects"), [("yes", 2), ("no", 1)])
def test_what_is_half_understood_gets_one_question(monkeypatch, reply, subjects):
    evening = at_the_subject(subjects=DECK)
    with monkeypatch.context() as patch:
        patch.setattr(OwnWords, "read", lambda *_, **__: replace(Said.of(say.SKIP), sure=False))
        assert evening.hear("hmm that one is odd", speaker="Ana") == "Skip this one?"
    evening.hear(reply, reply, speaker="Ana")
    if evening.moment == "who":
        evening.type("Ana")
    assert len({line for line in evening.lines if line.startswith("Subject:")}) == subjects


def test_a_name_is_corrected_by_spelling_and_changed_in_mid_game():
    evening = Evening(players=())
    assert "Joe, you're red" in evening.hear("I'm Joe")
    assert "Joe is now Jo" in evening.hear("no, it's J O")
    evening.hear("call me Ana")
    evening.hear("start", "start")
    point(evening, "Ana")
    assert "Ana is now Annie" in evening.hear("change Ana to Annie")
    assert evening.positions == {"Jo": 0, "Annie": 1}
    evening.type("undo")
    assert evening.positions == {"Jo": 0, "Annie": 0}


def test_a_question_in_mid_round_is_no_answer():
    evening = Evening()
    evening.until("round")
    evening.hear("what's the letter?")
    assert evening.board.words == ()
    assert evening.actions[-1] == messages.Show("Men's names. Letter C.")


def test_the_score_is_given_only_when_the_race_changes():
    evening = Evening(track=5)
    assert points(evening, "Ana", "Ana", "Ana", "Ben", "Ana") == [
        "Carl! Ana leads with 1. First to 5 wins.",
        "Cory! Ana takes it.",
        "Casper! One for Ana. 3 in a row!",
        "Chico! Well done, Ben.",
        "Colin! Ana needs one more!",
    ]


def test_a_comeback_and_a_steal():
    evening = Evening()
    *_, level, ahead = points(evening, "Ana", "Ana", "Ben", "Ben", "Ben")
    assert (level, ahead) == ("Chico! Ben levels!", "Colin! Ben leads with 3. What a comeback!")
    assert "Stolen from Ana!" in evening.round(
        ("Calvin", {"speaker": "Ana"}), ("Cody", {"speaker": "Cleo"}), buzz_after=0.8
    )


def test_missed_answers_and_a_hint():
    evening = at_the_subject()
    assert evening.hear("give us a hint").startswith("For instance, ")
    point(evening, "Ana")
    missed = evening.hear("what could we have said?")
    assert sum(f" {name}" in missed for name in MEN.forms("C")) == 3 and "Carl" not in missed


def test_slower_and_faster():
    evening = at_the_subject()
    for text in ("can you slow down", "faster", "faster"):
        evening.type(text)
    assert [each for each in evening.actions if isinstance(each, messages.SetPace)] == [
        *map(messages.SetPace, (0.85, 1.0, 1.15))
    ]


def test_only_a_good_word_dings():
    evening = Evening()
    evening.round("Carl", "Carl", "David", "Catfish", "Cody")
    assert evening.actions.count(messages.Ding()) == 2


def test_the_ticks_tell_nothing_of_the_time_left():
    short, long = sounds.tension(samples(5)), sounds.tension(samples(25))
    assert np.array_equal(short, long[: len(short)])
    assert np.count_nonzero(long[-len(short) :]) > 1.5 * np.count_nonzero(short)


def test_a_household_is_taught_the_rules_once():
    nights = []
    for _ in range(2):
        evening = SavedEvening("--players", "Ana,Ben")
        if evening.moment == "resume":
            evening.type("no")
        evening.until("round")
        nights.append(any("Shout words" in line for line in evening.lines))
    assert nights == [True, False]


def test_saying_that_children_are_playing():
    evening = at_the_subject(timer="medium")
    usual = evening.host.game.state.timer
    assert "Who gets a head start?" in evening.hear("we've got little kids playing")
    evening.hear("Cleo", "Cleo")
    evening.type("nobody")
    assert evening.positions == {"Ana": 0, "Ben": 0, "Cleo": 2}
    assert evening.host.game.state.timer != usual


def test_a_rude_word_is_never_said_shown_or_put_to_the_vote():
    evening = Evening()
    evening.round(("Carl", {"speaker": "Ana"}), ("cocksucker", {"speaker": "Ben"}))
    evening.type("I said cocksucker")
    evening.type("what did you hear")
    assert evening.positions["Ana"] == 1
    assert "sucker" not in f"{evening.lines} {evening.host.view()}".lower()


def test_the_grown_up_pack_lets_the_table_vote_on_it():
    evening = Evening(subjects=[replace(MEN, packs=("grown-up",))])
    assert "Cocksucker isn't on my list" in evening.round("cocksucker")


def test_the_deck_opens_easily_and_every_fifth_subject_is_silly():
    cards = tuple(Card(str(number), easy=number % 4 == 1, silly=number % 10 == 0) for number in range(100))
    dealt = [card_at(cards, 7, number) for number in range(25)]
    assert all(card.easy for card in dealt[:3])
    assert [number for number, card in enumerate(dealt) if card.silly] == [3, 8, 13, 18, 23]


def test_a_yell_that_passes_for_a_vote_is_ignored():
    evening = Evening()
    evening.round("Catfish")
    assert evening.hear("yeah", "yeah", garbled=True) == evening.hear("right", sure=False, garbled=True) == ""
