import re
import shutil
import string
import subprocess
from contextlib import closing
from functools import partial

import pytest

from tests.support.engines import TONE, Faulty, SlipsOnce, Sound
from voicehost.audio.clock import seconds
from voicehost.doctor import software
from voicehost.speaking import announcer as announcing
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.engines import PiperVoice, system_voice
from voicehost.speaking.letters import read_letter
from voicehost.speaking.voices import voices_for

LETTER_NAMES = (
    """eI bi: si: di: i: Ef dZi: eItS aI dZeI keI El Em En oU pi: kju: A@ Es ti: ju: vi: dVb@Lju: Eks waI zi:"""
)


@pytest.fixture(scope="module")
def announcer():
    with closing(Announcer([system_voice], warn=pytest.fail)) as announcer:
        yield announcer


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng's phonemes")
def test_all_26_letters_are_read_by_name():
    for letter, name in zip(string.ascii_uppercase, LETTER_NAMES.split(), strict=True):
        line = read_letter(letter, lambda word: False)
        phonemes = subprocess.run(
            ["espeak-ng", "-v", "en-us", "-q", "-x", line], capture_output=True, encoding="utf-8"
        ).stdout
        assert phonemes.splitlines()[0].split()[-1].translate(str.maketrans("", "", "',_|")) == name
        assert line.startswith(f"Letter {letter}, for ")
        assert line.split()[-1].upper().startswith(letter)


def test_the_example_word_never_gives_an_answer_away():
    assert read_letter("B", lambda word: False) == "Letter B, for bravo."
    assert read_letter("I", lambda word: word == "India") == "Letter I, for inside."


def test_each_line_is_rendered_whole(announcer):
    short, long, again = (seconds(len(announcer.render(text))) for text in ("Go.", "One, two, three, four.", "No."))
    assert max(short, again) < 0.7 < 1.2 < long


def test_the_system_s_voice_drops_no_line_and_no_change_of_pace():
    with closing(announcing._Worker(system_voice)) as worker:  # the announcer would hide a failure by trying again
        replies = [worker.render("One, two, three, four.", number % 2, 1) for number in range(100)]
    assert [each for each in replies if isinstance(each, str)] == []
    lengths = [len(each) for each in replies]
    assert lengths == pytest.approx(lengths[:2] * 50, rel=0.03)


@pytest.mark.parametrize("text", ["", "...", "[[slnc 90000]] <break time='90s'/>"])
def test_odd_text_neither_fails_nor_commands_the_engine(announcer, text):
    assert seconds(len(announcer.render(text))) < 8


def test_the_doctor_times_a_line(monkeypatch):
    assert re.search(r"takes \d\.\d\d s for a line", next(software.announcers()).fact)
    monkeypatch.setattr(software, "_SLOW_LINE_SECONDS", 0)
    assert next(software.announcers()).status == "warning"


def speakers(voices, lines=4):
    """Who spoke each line, told by its length, and the warnings."""
    warnings = []
    with closing(Announcer(voices, warnings.append)) as announcer:
        rendered = [announcer.render(f"Line {number}") for number in range(lines)]
    return [
        ("faulty" if len(each) > len(TONE) else "other") if each.any() else "captions" for each in rendered
    ], warnings


def test_a_broken_natural_voice_falls_back_to_the_system_s(tmp_path):
    warnings = []
    with closing(Announcer([partial(PiperVoice, tmp_path), system_voice], warnings.append)) as announcer:
        assert announcer.render("Hello").any()
    assert "the other voice takes over" in warnings[0]


@pytest.mark.parametrize("fault", ["crashes", "is mute"])
def test_captions_carry_on_when_every_voice_has_failed(fault):
    spoke, warnings = speakers([partial(Faulty, fault, 0)])
    assert spoke == ["captions"] * 4
    assert len(warnings) == 1
    assert "follow the captions" in warnings[0]


@pytest.mark.parametrize(("fault", "lines"), [("is mute", 1), ("hangs", 1), ("crashes", 2)])
def test_an_engine_that_speaks_once_or_crashes_now_and_then_loses_no_line(fault, lines):
    assert speakers([partial(Faulty, fault, lines), Sound]) == (["faulty"] * 4, [])


def test_one_slip_at_the_second_line_does_not_cost_a_new_process_for_every_later_one(tmp_path):
    assert speakers([partial(SlipsOnce, tmp_path / "log")], lines=6) == (["faulty"] * 6, [])
    assert (tmp_path / "log").read_text().split() == ["started"] * 2


def test_the_other_voice_takes_over_from_one_that_keeps_hanging(monkeypatch):
    monkeypatch.setattr(announcing, "_LINE_SECONDS", 1.5)
    spoke, warnings = speakers([partial(Faulty, "hangs", 2), Sound], lines=5)
    assert spoke == ["faulty"] * 4 + ["other"]
    assert "it hung" in warnings[0]


def test_an_engine_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(announcing, "_LOADING_SECONDS", 0)
    monkeypatch.setattr(announcing, "_LINE_SECONDS", 0.2)
    assert speakers([partial(Faulty, "hangs", 0)])[0] == ["captions"] * 4


def test_no_voice_is_a_choice():
    assert speakers(voices_for("none", pytest.fail)) == (["captions"] * 4, [])


def test_piper_s_voice_is_fetched_only_when_it_is_asked_for(empty_cache, monkeypatch):
    fetched = []
    monkeypatch.setattr("voicehost.speaking.voices._has_piper", lambda: True)
    monkeypatch.setattr("voicehost.models.install.download", lambda entry: fetched.append(entry.kind))
    assert voices_for(None, pytest.fail) == [system_voice]
    assert fetched == []
    voices_for("natural", lambda _: None)
    assert fetched == ["piper"]
