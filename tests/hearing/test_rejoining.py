"""The pieces of a call in two parts, with a scripted second hearing, as no sound gives these readings reliably."""

from voicehost.hearing.pieces.rejoining import Rejoining
from voicehost.hearing.recognizer import Expectation, Utterance

TITLE = Utterance(0, 8000, "Release", "Movies", sure=False)
WORD = Utterance(16000, 24000, "airplane", "Airplane")


def after_the_title(whole, more_to_come=False):
    rejoining = Rejoining(lambda burst, start, until: [whole], Expectation(("Movies", "Airplane")))
    return rejoining.recut([TITLE], 9000, more_to_come), rejoining.recut([WORD], 25000, False)


def test_a_whole_call_replaces_a_doubtful_piece_that_was_held_back():
    whole = Utterance(0, 24000, "Movies airplane", "Movies, airplane")
    assert after_the_title(whole, more_to_come=True) == ([], [whole])


def test_a_reading_that_passes_over_the_title_is_not_taken():
    assert after_the_title(Utterance(0, 24000, "Please airplane", "Airplane")) == ([TITLE], [WORD])
