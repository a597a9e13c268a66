"""What is particular to Parakeet. test_rounds.py has the rest."""

from itertools import groupby, product

import numpy as np
import pytest

from tests.support.judging import judged, verdicts
from tests.support.rooms import from_across_a_room
from tests.support.voices import VOICES, shouts, spoken, with_buzzer
from voicehost.audio.clock import samples, silence
from voicehost.cardplay.understanding import understand
from voicehost.games.last_one.sentences import VOCABULARY
from voicehost.games.last_word.judging import find_opening
from voicehost.games.last_word.opening import Openings
from voicehost.hearing.ears import Ears
from voicehost.hearing.parakeet.graphs import NEVER, lattice, tree
from voicehost.hearing.parakeet.phrases import said
from voicehost.hearing.recognizer import Expectation
from voicehost.host import Grammar
from voicehost.host import sentences as say
from voicehost.host.conversation import ALWAYS
from voicehost.host.language import Language
from voicehost.wordplay.shelf import library
from voicehost.words.wordlist import Wordlist

LANGUAGE = Language(VOCABULARY, {"Ana": "Ana"}, ["Ana"])
CHANCES = np.random.default_rng(0).dirichlet(np.ones(4), 5)


def by_enumeration(text, symbols):
    """The sum over every path that spells the text."""
    paths = product(range(len(symbols) + 1), repeat=len(CHANCES))
    spelling = (path for path in paths if "".join([*symbols, ""][each] for each, _ in groupby(path)) == text)
    return sum(CHANCES[range(len(path)), path].prod() for path in spelling)


def test_a_tree_sums_every_path_of_every_spelling():
    scores = tree([["abc"], ["ab", "cb"], ["abcabc"], []], "abc").scores(CHANCES)
    assert np.exp(scores[:2]) == pytest.approx(
        [by_enumeration("abc", "abc"), by_enumeration("ab", "abc") + by_enumeration("cb", "abc")]
    )
    assert scores[2:] == pytest.approx([NEVER, NEVER])


def test_a_lattice_sums_every_way_to_cut_a_text():
    pieces = ["a", "b", "ab"]
    scores = lattice(["ab", "bab", "x"], {piece: number for number, piece in enumerate(pieces)}, 2).scores(CHANCES)
    assert np.exp(scores[:2]) == pytest.approx([by_enumeration("ab", pieces), by_enumeration("bab", pieces)])
    assert scores[2] == pytest.approx(NEVER)


@pytest.mark.parametrize(
    ("text", "way"), [("Café", "k@fe"), ("Blorf", "blcrf"), ("Snowdog", "snodcg"), ("R2", "artu"), ("BBC", "bibisi")]
)
def test_any_english_text_is_pronounced(text, way):
    assert way in said(text)


def test_only_other_alphabets_cannot_be_heard(parakeet):
    assert parakeet.cannot_hear(["Gruffalo", "사과", "Zoë", "!!"]) == ["사과", "!!"]


def test_words_that_no_dictionary_has_are_heard(parakeet):
    subject = Wordlist("Creatures", (("Gruffalo",), ("Grindylow",), ("Gremlin",), ("사과",)))
    assert verdicts(judged(parakeet, shouts(["Grindylow", "Gruffalo"]), subject, None)) == [
        ("Grindylow", "valid"),
        ("Gruffalo", "valid"),
    ]


def test_a_round_is_heard_from_across_an_echoing_room(parakeet):
    sound, _ = with_buzzer(shouts(["Calvin", "Christopher", "Charlie"]), 0.3)
    result = judged(parakeet, from_across_a_room(sound, seat=1))
    assert verdicts(result) == [("Calvin", "valid"), ("Christopher", "valid"), ("Charlie", "valid")]


@pytest.mark.parametrize("seat", range(4))
def test_catfish_is_never_calvin(parakeet, seat):
    result = judged(parakeet, from_across_a_room(with_buzzer(shouts(["Carl", "Catfish"]), 0.3)[0], seat))
    assert [each["answer"] for each in result["answers"]] == ["Carl", None]


def heard(parakeet, expectation, sound):
    ears = Ears(parakeet)
    ears.expect(expectation)
    return ears.feed(from_across_a_room(np.pad(sound, samples(1)), seat=0, echo=0.6)) + ears.flush()


@pytest.mark.parametrize(
    ("text", "is_a_move"),
    [
        ("nine of clubs", True),
        ("eight of diamonds, last one, make it spades", True),
        ("draw", True),
        ("Ana, seven of hearts", True),
        ("Who has got the seven of hearts?", False),
        ("Pass the chips", False),
    ],
)
def test_moves_are_told_from_remarks(parakeet, text, is_a_move):
    [utterance] = heard(
        parakeet, Expectation(LANGUAGE.phrases, examples=LANGUAGE.typical, callers=("Ana",)), spoken(text)
    )
    meant = understand(LANGUAGE, utterance)
    assert (meant.commands if meant and meant.sure else None) == (LANGUAGE.parse(text) if is_a_move else None)


@pytest.mark.parametrize("shouted", [False, True])
def test_with_nothing_expected_there_is_still_a_transcript(parakeet, shouted):
    [utterance] = heard(parakeet, Expectation((), shouted=shouted), spoken("banana"))
    assert (utterance.heard, utterance.phrase) == ("banana", None)


def test_a_quiet_room_is_never_encoded(parakeet, monkeypatch):
    monkeypatch.setattr(parakeet.model, "encode", pytest.fail)
    assert heard(parakeet, Expectation(("Carl",), shouted=True), silence(samples(5))) == []


def test_table_talk_opens_no_round(parakeet):
    hands = {title: library().find(title) for title in ("Jobs", "Men's names", "Things in a garden", "Drinks")}
    for remark in ("She says the bus was late again today", "About a quarter past seven, I think", "Shut the door"):
        sound = from_across_a_room(np.pad(spoken(remark), samples(1)), seat=0)
        assert find_opening([sound], parakeet, Openings(hands, "C")) is None


def test_a_word_that_stays_unclear_does_not_undo_the_answer_before_it(parakeet):
    mumble = spoken("Wednesday")[::-1].copy()
    sound = np.concatenate([silence(samples(0.5)), spoken("Carl"), silence(samples(0.25)), mumble])
    assert verdicts(judged(parakeet, from_across_a_room(with_buzzer(sound, 0.4)[0], seat=2)))[0] == ("Carl", "valid")


@pytest.mark.parametrize(
    "talk", ["Somebody left the garden furniture outside all winter", "Ha ha ha ha", "What was that for, then?"]
)
def test_talk_and_laughter_are_not_the_longest_answer(parakeet, talk):
    subject = Wordlist("Countries", (("Central African Republic",), ("Costa Rica",), ("Chad",)))
    result = judged(parakeet, from_across_a_room(shouts([talk]), seat=3), subject)
    assert [each for each in result["answers"] if each["verdict"] == "valid"] == []


def commands_heard(parakeet, sound, commands=(say.START, say.SKIP, *ALWAYS), seed=0):
    grammar = Grammar(commands, {})
    ears = Ears(parakeet)
    ears.expect(grammar.expectation)
    sound = np.pad(sound, samples(1))
    heard = ears.feed(sound + np.random.default_rng(seed).normal(0, 8e-4, len(sound)).astype(np.float32))
    return [said and said.intent for said in map(grammar.heard, heard)]


@pytest.mark.parametrize("voice", VOICES)
def test_resume_ends_a_pause_though_parakeet_transcribes_it_wrongly(parakeet, voice):
    paused = (say.RESUME, say.SCORE, say.HELP, say.QUIT)
    assert [commands_heard(parakeet, spoken("resume", voice), paused, seed) for seed in range(4)] == [[say.RESUME]] * 4


def test_stop_is_never_start(parakeet):
    heard = [command for voice in VOICES for command in commands_heard(parakeet, spoken("stop", voice))]
    assert set(heard) - {None} == {say.QUIT}


def test_a_scrap_of_a_voice_is_not_heard_as_a_word(parakeet):
    assert commands_heard(parakeet, spoken("no")[samples(0.1) : samples(0.19)]) == []
