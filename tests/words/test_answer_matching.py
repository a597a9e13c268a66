"""The looser ways in which an answer is shouted."""

import subprocess
import sys

import pytest

from tests.support.evening import Evening
from voicehost.games.last_word.opening import Openings
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host.messages import Show
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.rules.answers import verdicts
from voicehost.wordplay.shelf import library
from voicehost.words.matching import Match
from voicehost.words.wordlist import Wordlist


def listing(*forms, title="Things we like"):
    return Wordlist(title, tuple((form,) for form in forms))


def judged(subject, letter, *texts):
    utterances = [Utterance(n * 30000, n * 30000 + 9000, text) for n, text in enumerate(texts)]
    calls = [call for _, call in Referee(subject, letter, utterances=utterances).answers()]
    return list(zip((call.word for call in calls), verdicts(calls), strict=True))


@pytest.mark.parametrize(
    ("heard", "listed"),
    [
        ("running", "Run"),
        ("ran", "Running"),
        ("to swim", "Swimming"),
        ("knit", "Knitting"),
        ("vlogging", "Vlog"),
        ("wash the dishes", "Washing the dishes"),
        ("washing dishes", "Wash the dishes"),
        ("lost my key", "Losing your keys"),
        ("ice skate", "Ice skating"),
        ("tea leaves", "Tea leaf"),
        ("selfies", "Selfie"),
        ("wellies", "Welly"),
        ("world war one", "World War I"),
        ("world war 2", "WWII"),
        ("Elizabeth the first", "Elizabeth I"),
        ("Louis the eighteenth", "Louis XVIII"),
        ("celery, celery!", "Celery"),
        ("ice cream, um, ice cream", "Ice cream"),
        ("out out out", "Out"),
        ("is it celery?", "Celery"),
        ("I think it's a cat", "Cat"),
        ("knitting, maybe", "Knit"),
        ("my brother", "Brother"),
    ],
)
def test_another_form_counts_whether_typed_or_spoken(heard, listed):
    subject = listing(listed)
    assert subject.match(heard) == Match(listed, exact=True)
    assert Referee(subject, None).expectation().matcher.match(heard) == Match(listed, exact=True)


@pytest.mark.parametrize(
    "pair",
    [
        "saw/See",
        "rose/Rising",
        "better/Good",
        "went/Go",
        "runner/Run",
        "herring/Her",
        "cola/Colon",
        "nerves/Nerf",
        "Alexis/Alex",
        "world war one/World War II",
        "my turn/Turn",
        "cat dog/Cat",
    ],
)
def test_a_different_word_does_not(pair):
    one, other = pair.split("/")
    assert (listing(other).match(one), listing(one).match(other)) == (None, None)


def test_in_a_list_of_things_a_noun_is_no_verb():
    animals, weather = library()["Animals"], library()["Weather"]
    assert [animals.match(word) for word in ("fishing", "kidding", "badgered")] == [None] * 3
    assert Referee(animals, "F").expectation().matcher.match("fishing") is None
    assert weather.match("drizzling").exact


def test_a_listed_state_is_not_its_noun():
    assert listing("Pumped").match("pump") is None


def test_what_is_more_often_talk_is_put_to_the_table():
    subject = listing("Think", "Out")
    assert [subject.match(text) for text in ("thinking", "is it out?")] == [Match("Think", False), Match("Out", False)]


def test_commands_are_not_matched_so_loosely():
    assert [Expectation(("skip",)).matcher.match(text) for text in ("skipping", "is it skip")] == [None, None]


def test_another_form_is_a_repeat_unless_it_is_listed_apart():
    subject = listing("Run", "Row", "Rowing")
    found = [verdict for _, verdict in judged(subject, "R", "run", "running", "row", "rowing")]
    assert found == ["valid", "repeat", "valid", "valid"]


def test_a_listed_word_is_never_talk():
    words = ("Out", "Oh no", "Okay", "One", "Ouch", "Out of the way please")
    assert judged(listing(*words), "O", *words) == [(word, "valid") for word in words]


def test_a_lone_unlisted_word_with_the_letter_is_flagged():
    heard = ("out", "oh", "is it offside?", "is it time?", "is it on?", "up")
    assert judged(listing("Own goal"), "O", *heard) == [("Out", "unlisted"), ("Offside", "unlisted")]


def test_a_listed_word_is_no_request():
    evening = Evening(subjects=[listing("Pardon", "Pause", "Plea", "Police", "Prison")])
    evening.until("round")
    for word in ("pardon", "pause"):
        evening.type(word)
    assert [(word.text, word.verdict) for word in evening.board.words] == [("Pardon", "valid"), ("Pause", "valid")]
    assert not any(isinstance(action, Show) for action in evening.actions)


def test_a_listed_small_word_opens_a_round():
    openings = Openings({"Ana": listing("Can", "Crate", title="Containers")}, "C")
    assert openings.hear(Utterance(0, 20000, "containers, can")).words[0].phrase == "Can"


def test_the_lemmatiser_is_not_loaded_until_a_word_needs_it():
    code = "import sys, voicehost.wordplay.shelf as shelf; shelf.library(); print('lemminflect' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
