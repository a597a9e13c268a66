"""What is particular to Whisper. test_rounds.py has the rest."""

import numpy as np
import pytest

from tests.support.evening import MEN
from tests.support.voices import spoken
from voicehost.audio.clock import samples
from voicehost.hearing.recognizer import Expectation
from voicehost.hearing.whisper.odds import decide
from voicehost.hearing.whisper.scores import Scores


def test_a_word_that_noise_nearly_drowns_is_not_sure(whisper):
    word = np.pad(spoken("Cody"), 2400)
    din = np.random.default_rng(0).normal(0, 2 * word.std(), len(word)).astype(np.float32)
    for sound, sure in ((word, True), (word + din, False)):
        decoder = whisper.decoder(Expectation(MEN.forms("C"), shouted=True))
        decoder.feed(sound)
        assert any(each.phrase and each.sure for each in decoder.finish()) == sure


def test_a_word_of_any_length_is_heard(whisper):
    """An encoding of 80 frames has the shape of features, and was once encoded twice."""
    for margin in range(0, samples(0.6), samples(0.1)):
        decoder = whisper.decoder(Expectation(MEN.forms("C"), shouted=True))
        decoder.feed(np.pad(spoken("Casper"), margin + 800))
        assert [each.phrase for each in decoder.finish()] == ["Casper"]


@pytest.mark.parametrize("merit", [-3.0, -6.0, -7.0, -8.0, -10.0])
def test_a_sound_with_no_words_in_it_is_an_answer_only_if_it_is_taken_for_one(merit):
    heard = decide(Scores(spoken("Carl"), [], -1.0, {"Carl": merit}), Expectation(("Carl",), shouted=True), "only")
    assert (heard.heard, heard.hunch) == (heard.phrase or "", None)
