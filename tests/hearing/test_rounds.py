"""Real recognisers on synthetic speech, through the path that `judge` and live play share."""

import numpy as np
import pytest

from tests.support.judging import judged, verdicts
from tests.support.voices import shouts, spoken, with_buzzer
from voicehost.audio.clock import samples, seconds
from voicehost.hearing.ears import Ears
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.words.wordlist import Wordlist

pytestmark = pytest.mark.slow

ANIMALS = Wordlist("Animals", (("Cat",), ("Camel",), ("Catfish",), ("Cow",), ("Polar bear",), ("Pig",), ("Bear",)))
STEADY_TONE = np.sin(2 * np.pi * 1000 * np.arange(12000) / 16000).astype(np.float32) / 2


@pytest.fixture(params=["parakeet", "whisper"])
def recognizer(request):
    return request.getfixturevalue(request.param)


def test_every_verdict(recognizer):
    sound, _ = with_buzzer(
        shouts(["Carl", "David", "Christopher", "Carl", "Calvin", "Chris", "Catfish", "Casper"]), -0.3
    )
    result = judged(recognizer, sound)
    assert verdicts(result) == [
        ("Carl", "valid"),
        ("David", "wrong_letter"),
        ("Christopher", "valid"),
        ("Carl", "repeat"),
        ("Calvin", "valid"),
        ("Chris", "repeat"),
        ("catfish", "unlisted"),
        ("Casper", "late"),
    ]
    assert result["last_word"] == {"answer": "Calvin", "player": None, "sure": False}


@pytest.mark.parametrize("tone", [None, STEADY_TONE, STEADY_TONE * 0], ids=["ours", "steady", "none"])
@pytest.mark.parametrize(("margin", "last_word"), [(0.15, "Casper"), (-0.15, "Calvin")])
def test_a_word_must_end_before_the_buzzer(recognizer, tone, margin, last_word):
    sound, onset = with_buzzer(shouts(["Calvin", "Casper"]), margin, tone)
    result = judged(recognizer, sound, buzz=None if tone is None else onset)
    assert result["buzz"] == pytest.approx(seconds(onset), abs=0.002)
    assert result["last_word"] == {"answer": last_word, "player": None, "sure": True}


def test_other_forms_of_an_answer_are_heard_as_it(parakeet):
    subject = Wordlist("Things we like", (("Run",), ("Knitting",), ("Celery",), ("World War I",), ("Out",), ("Row",)))
    result = judged(parakeet, shouts(["running", "knit", "is it celery?", "world war one", "out"], 0.8), subject, None)
    assert verdicts(result) == [(word, "valid") for word in ("Run", "Knitting", "Celery", "World War I", "Out")]


def test_a_word_cut_by_the_buzzer_is_late_rather_than_a_shorter_word(recognizer):
    for share in (0.4, 0.5, 0.6):
        sound, _ = with_buzzer(shouts(["Catfish"]), -share * seconds(len(spoken("Catfish"))))
        result = judged(recognizer, sound, ANIMALS)
        assert ([answer["verdict"] for answer in result["answers"]], result["last_word"]) == (["late"], None)


@pytest.mark.parametrize("margin", [0.03, 0.0, -0.02])
def test_a_word_on_the_buzzer_is_too_close_to_call(recognizer, margin):
    sound, _ = with_buzzer(shouts(["Calvin", "Cody"]), margin)
    assert judged(recognizer, sound)["last_word"]["sure"] is False


def test_answers_on_each_other_s_heels_are_split(recognizer):
    result = judged(recognizer, shouts(["Calvin", "Casper", "Charlie"], gap=0.06))
    assert verdicts(result) == [("Calvin", "valid"), ("Casper", "valid"), ("Charlie", "valid")]


def test_a_word_in_time_survives_a_late_one_right_behind_it(recognizer):
    sound, _ = with_buzzer(shouts(["Calvin", "Charlie"], gap=0.08), 0.15 - seconds(len(spoken("Charlie", "slt"))))
    assert judged(recognizer, sound)["last_word"]["answer"] == "Calvin"


def test_an_answer_of_two_words_stays_whole(recognizer):
    assert verdicts(judged(recognizer, shouts(["Polar bear"]), ANIMALS, None)) == [("Polar bear", "valid")]


def test_a_longer_word_is_not_the_listed_word_inside_it(recognizer):
    cats = Wordlist("Cats", (("Cat",), ("Cougar",)))
    assert verdicts(judged(recognizer, shouts(["Catfish"]), cats)) == [("catfish", "unlisted")]


def test_table_talk_and_noise_are_no_answers(recognizer):
    noise = np.random.default_rng(1).normal(0, 0.1, samples(0.5)).astype(np.float32)
    talk = shouts(["Come on!", "I think Carl went to get the drinks", "Oh no"])
    assert verdicts(judged(recognizer, np.concatenate([talk, np.pad(noise, 8000)]))) == []


def test_a_long_sentence_is_never_taken_for_a_short_phrase(recognizer):
    ears = Ears(recognizer)
    ears.expect(Expectation(("I'm leaving", "skip")))
    mumble = shouts(["I'm going over the hill for a bit of a look at it"])[::-1].copy()
    assert [each.phrase for each in ears.feed(np.pad(mumble, 9000)) if each.phrase] == []


def test_a_second_listen_finds_only_the_word_that_was_said(recognizer):
    ears = Ears(recognizer)
    ears.expect(Expectation(("yes", "no")))
    sound = shouts(["Casper"])
    ears.feed(np.pad(sound, (0, 9000)))
    said = Utterance(samples(0.5), len(sound), "")
    assert ears.listen_again(said, Expectation(("Casper",))).phrase == "Casper"
    assert ears.listen_again(said, Expectation(("Chico",))).phrase is None


def test_special_tokens_in_a_list_are_only_text(recognizer):
    subject = Wordlist("Odd", (("<|endoftext|>",), ("Casper",)))
    assert verdicts(judged(recognizer, shouts(["Casper"]), subject, None)) == [("Casper", "valid")]


def test_words_that_overlap_are_both_heard(recognizer):
    first, second = spoken("Christopher", "rms"), spoken("Calvin", "slt")
    start = len(first) - samples(0.12)
    sound = np.pad(first, (0, start + len(second) - len(first))) + np.pad(second, (start, 0))
    result = judged(recognizer, with_buzzer(np.pad(sound, (samples(0.5), 0)), 0.3)[0])
    assert verdicts(result) == [("Christopher", "valid"), ("Calvin", "valid")]
    assert result["answers"][1]["end"] == pytest.approx(0.5 + seconds(len(sound)), abs=0.06)


@pytest.mark.parametrize("gain", [0.01, 1.9])
def test_the_microphone_s_gain_does_not_matter(recognizer, gain):
    sound, _ = with_buzzer(shouts(["Calvin", "Casper"]), 0.3)
    assert verdicts(judged(recognizer, sound * gain)) == [("Calvin", "valid"), ("Casper", "valid")]


def test_a_recording_of_nothing_but_the_word_is_judged(recognizer):
    assert judged(recognizer, spoken("Casper"))["last_word"] == {"answer": "Casper", "player": None, "sure": True}
