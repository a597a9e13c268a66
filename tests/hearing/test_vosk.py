"""The real Vosk library with a real Korean model, on synthetic words that this model is able to hear."""

import shutil
import struct

import numpy as np
import pytest

from tests.support.evening import RoomEvening
from tests.support.voices import shouts, spoken, with_buzzer
from voicehost.audio.clock import samples
from voicehost.cli.main import main
from voicehost.games.last_word.judging import judge
from voicehost.hearing.recognizer import Expectation
from voicehost.host.messages import Typed
from voicehost.wordplay.verdict import report
from voicehost.words.wordlist import Wordlist

pytestmark = pytest.mark.slow

LION, PERSON, FATHER, SEOUL = "사자", "사람", "아버지", "서울"
WORDS = Wordlist("Words", ((LION,), (PERSON,), (FATHER,), ("학교",), ("zzqx",)))


def judged(vosk, words, margin, subject=WORDS):
    sound, _ = with_buzzer(shouts(words, voices=["ko"]), margin)
    return report(judge(lambda: [sound], vosk, subject))


def test_a_round(vosk):
    result = judged(vosk, [LION, FATHER, LION, PERSON], margin=0.3)
    assert [(each["answer"], each["verdict"]) for each in result["answers"]] == [
        (LION, "valid"),
        (FATHER, "valid"),
        (LION, "repeat"),
        (PERSON, "valid"),
    ]
    assert result["last_word"]["answer"] == PERSON


def test_a_late_word(vosk):
    assert judged(vosk, [LION, FATHER], margin=-0.15)["last_word"]["answer"] == LION


def test_the_grammar_does_not_bend_another_word_into_a_sure_answer(vosk):
    result = judged(vosk, [FATHER], 0.3, Wordlist("Words", (("어머니",), ("아이",))))
    assert not (result["last_word"] and result["last_word"]["sure"])


def test_word_times_start_again_for_each_stretch_and_split_a_run(vosk):
    expectation = Expectation((FATHER, PERSON), shouted=True)
    sound = np.pad(shouts([FATHER, PERSON], gap=0.1, voices=["ko"]), (0, 2000))
    vosk.decoder(expectation).feed(sound)  # abandoned
    for _ in range(2):
        decoder = vosk.decoder(expectation)
        for start in range(0, len(sound), 320):
            decoder.feed(sound[start : start + 320])
        first, second = decoder.finish()
        assert (first.phrase, second.phrase) == (FATHER, PERSON)
        assert first.end == pytest.approx(samples(0.5) + len(spoken(FATHER, "ko")), abs=samples(0.12))


def test_words_outside_the_vocabulary_are_built_from_parts_or_reported(vosk):
    assert vosk.cannot_hear([LION, "고양이바나나", "zzqx"]) == ["zzqx"]


@pytest.mark.parametrize("phrases", [(), ("zzqx",), ('"', "[]", "\\", "a\0b", "[unk]")])
def test_an_empty_or_odd_grammar_does_not_kill_the_process(vosk, phrases):
    decoder = vosk.decoder(Expectation(phrases))
    decoder.feed(np.pad(spoken(FATHER, "ko"), 2400))
    assert [(each.heard, each.phrase) for each in decoder.finish()] == [(FATHER, None)]


def test_a_whole_game_with_a_player_named_by_voice(vosk, announcer):
    subject = Wordlist("Words", ((LION,), ("사qzx",)))
    evening = RoomEvening(vosk, announcer, players=("Ana", PERSON), subjects=(subject,), track=1, seconds=3)
    evening.send(Typed("skip"))
    evening.until_line("Letter ")
    evening.say(LION, "ko", after=1)
    evening.until_line(f"{LION}! Whose?")
    evening.say(PERSON, "ko", after=1)
    evening.until_line(f"{PERSON} wins!")
    assert "lacks 1 of the round's answers" in evening.notices[0]


def test_a_model_with_a_static_graph_is_said_to_take_no_grammar(korean_folder, tmp_path, capsys):
    folder = shutil.copytree(korean_folder, tmp_path / "Zoë's", ignore=shutil.ignore_patterns("*.fst"))
    # An OpenFst file of one state, whose one arc spells nothing.
    header = struct.pack("<ii6si8siiQqqq", 2125659606, 6, b"vector", 8, b"standard", 2, 0, 3, 0, 1, 1)
    (folder / "graph" / "HCLG.fst").write_bytes(header + struct.pack("<fqiifi", 0, 1, 1, 0, 0, 0))
    (folder / "graph" / "words.txt").write_bytes(f"<eps> 0\n{LION} 1\n".encode())
    (tmp_path / "words.txt").write_bytes(f"{LION}\n{FATHER}\n".encode())
    (folder / "graph" / "phones" / "word_boundary.int").unlink()
    recording = "tests/fixtures/rulebook-example.flac"
    assert main(["judge", recording, "--subject", str(tmp_path / "words.txt"), "--recognizer", str(folder)]) == 0
    assert "cannot be told which words to expect" in capsys.readouterr().err
