"""Card moves in an echoing room, where the free transcript is no guide to the list."""

import numpy as np
import pytest

from tests.support.voices import spoken
from voicehost.audio.clock import RATE, samples
from voicehost.games.last_one.sentences import VOCABULARY
from voicehost.hearing.recognizer import Expectation
from voicehost.host.language import Language

LANGUAGE = Language(VOCABULARY, {"Ana": "Ana"}, ["Ana"])
MOVES = Expectation(LANGUAGE.phrases, examples=LANGUAGE.typical)


def hear(whisper, text, voice):
    rng, time = np.random.default_rng(0), np.arange(1, samples(0.4)) / RATE
    tail = rng.normal(size=len(time)) * 10 ** (-3 * time / 0.4)
    sound = np.convolve(np.pad(spoken(text, voice), samples(0.15)), [1, *(0.6 * tail / np.linalg.norm(tail))])
    decoder = whisper.decoder(MOVES)
    decoder.feed((sound + rng.normal(0, sound.std() / 10, len(sound))).astype(np.float32))
    return decoder.finish()


@pytest.mark.parametrize(
    ("move", "voice"),
    [("ace of spades", "slt"), ("nine of clubs", "awb"), ("eight of hearts, make it diamonds", "rms")],
)
def test_a_move_is_found_among_hundreds(whisper, move, voice):
    assert [each.phrase for each in hear(whisper, move, voice)] == [move]


def test_a_breath_of_several_moves_is_transcribed_whole(whisper):
    [utterance] = hear(whisper, "eight of diamonds, last one, make it spades", "rms")
    assert len(utterance.heard.split()) >= 7


@pytest.mark.parametrize("talk", ["You're so lucky", "Who has got the seven of hearts?", "I hate this game"])
def test_the_search_does_not_bend_table_talk_into_a_move(whisper, talk):
    assert not [each for each in hear(whisper, talk, "rms") if each.phrase and each.sure]
