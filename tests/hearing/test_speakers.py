"""The real voice models, on flite's synthetic voices."""

import numpy as np
import pytest

from tests.support.rooms import from_across_a_room
from tests.support.voices import VOICES, shouts, spoken
from voicehost.audio.clock import samples, silence
from voicehost.hearing.recognizer import Utterance
from voicehost.hearing.speakers.labelling import labelled
from voicehost.hearing.speakers.material import pieces_of
from voicehost.hearing.speakers.voices import Voices

pytestmark = pytest.mark.slow

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WORDS = ("Calvin", "Casper", "Charlie", "Christopher", "Colin", "Carmine")
GUEST = "kal16"


@pytest.fixture(params=["resemblyzer", "campplus"])
def encoder(request):
    return request.getfixturevalue(request.param)


def table(encoder, players=VOICES):
    voices = Voices(encoder)
    for voice in players:
        voices.enrol(voice, [shouts(DAYS, voices=[voice])])
    return voices


def test_players_are_named_and_a_guest_is_not(encoder):
    voices = table(encoder)
    for voice in VOICES:
        named = [voices.identify(spoken(word, voice)) for word in WORDS]
        assert set(named) <= {voice, None}
        assert named.count(voice) >= 5
    assert [voices.identify(spoken(word, GUEST)) for word in WORDS].count(None) >= 5


def test_a_player_without_a_print_is_asked_about_and_then_learned(encoder):
    voices = table(encoder, VOICES[:2])
    assert {voices.identify(spoken(word, "awb"), VOICES) for word in WORDS} == {None}
    for number, day in enumerate(DAYS):
        voices.learn("awb", spoken(day, "awb"), number)
    assert [voices.identify(spoken(word, "awb"), VOICES) for word in WORDS].count("awb") >= 5
    for number in range(len(DAYS)):
        voices.unlearn("awb", number)
    assert not voices.knows("awb")


def test_only_those_at_the_table_are_named_and_as_the_table_spells_them(resemblyzer):
    voices = table(resemblyzer)
    assert voices.identify(spoken("Calvin", "slt"), ["rms", "awb"]) is None
    assert voices.identify(spoken("Calvin", "slt"), ["rms", "SLT"]) == "SLT"


@pytest.mark.parametrize(
    "sound",
    [silence(0), silence(100), silence(8000), np.random.default_rng(0).normal(0, 0.1, 8000).astype(np.float32)],
    ids=["empty", "tiny", "silent", "hiss"],
)
def test_what_is_no_voice_is_nobody(encoder, sound):
    voices = table(encoder, VOICES[:2])
    assert voices.identify(sound) is None
    voices.enrol("nobody", [sound])
    assert not voices.knows("nobody")


def test_a_clip_is_cut_into_its_words():
    assert len(pieces_of(shouts(["one", "two", "three", "four"]))) == 4
    assert pieces_of(np.random.default_rng(0).normal(0, 0.01, samples(5)).astype(np.float32)) == []
    assert len(pieces_of(spoken("the quick brown fox jumps over the lazy dog"))) >= 3


def test_a_long_recording_is_labelled_as_it_streams(resemblyzer):
    words = [spoken("Calvin", "slt"), spoken("Casper", "rms")]
    starts = [samples(1), samples(31) + len(words[0])]
    sound = np.concatenate([silence(samples(1)), words[0], silence(samples(30)), words[1]])
    heard = [Utterance(start, start + len(word), "") for start, word in zip(starts, words, strict=True)]
    result = labelled(heard[::-1], np.array_split(sound, 2), table(resemblyzer))
    assert [each.speaker for each in result] == ["rms", "slt"]


def at(seat, word, voice):
    return from_across_a_room(np.pad(spoken(word, voice), (samples(0.03), samples(0.08))), seat)


def twins(encoder, seats):
    voices = Voices(encoder)
    for name, seat, days in zip(("Ana", "Ben"), seats, (DAYS[:5], DAYS[2:]), strict=True):
        voices.enrol(name, [at(seat, day, "slt") for day in days])
    return voices


def test_two_players_with_one_voice_are_told_apart_by_their_seats(encoder):
    voices = twins(encoder, seats=(1, 2))
    for name, seat in (("Ana", 1), ("Ben", 2)):
        named = [voices.identify(at(seat, word, "slt")) for word in WORDS]
        assert set(named) <= {name, None}
        assert named.count(name) >= 4


def test_on_one_spot_they_are_asked_about(encoder):
    voices = twins(encoder, seats=(1, 1))
    assert {voices.identify(at(1, word, "slt")) for word in WORDS} == {None}


def test_players_who_swap_chairs_are_not_taken_for_each_other(encoder):
    voices = Voices(encoder)
    for seat, voice in enumerate(("slt", "rms")):
        voices.enrol(voice, [at(seat, day, voice) for day in DAYS])
    assert "rms" not in [voices.identify(at(1, word, "slt")) for word in WORDS]


def test_a_stored_print_has_no_seat_and_still_names_its_owner(encoder):
    before, voices = table(encoder), Voices(encoder)
    for voice in VOICES:
        voices.restore(voice, before.print_of(voice).astype(np.float16).astype(np.float32))
    for voice in VOICES:
        assert [voices.identify(spoken(word, voice)) for word in WORDS].count(voice) >= 4


def test_the_released_prints_belong_to_today_s_models(resemblyzer, campplus):
    assert (resemblyzer.name, campplus.name) == ("resemblyzer-ac6ec783", "campplus-d1948fcd")
