"""Opening calls among the shipped subjects, from transcripts."""

from functools import cache

import pytest

from voicehost.audio.clock import samples
from voicehost.games.last_word.opening import Openings
from voicehost.hearing.recognizer import Utterance
from voicehost.wordplay.shelf import library
from voicehost.words.spelling import words_in
from voicehost.words.titles import title

TITLES = (
    "Men's names",
    "Women's names",
    "Things at a casino",
    "Things associated with Australia",
    "Kitchen utensils",
    "Capital cities",
    "Parts of the body",
    "Fruit and vegetables",
)


@cache
def hands():
    shelf = library()
    return {name: shelf[name] for name in TITLES}


def opened(*pieces, gap=0.4):
    openings, result = Openings(hands(), "C"), None
    for number, piece in enumerate(pieces):
        assert result is None or not result.on_letter
        start = samples(number * (1 + gap))
        heard, phrase = piece if isinstance(piece, tuple) else (piece, None)
        result = openings.hear(Utterance(start, start + samples(1), heard, phrase, sure=not phrase))
    return result


@pytest.mark.parametrize(
    ("said", "subject", "word"),
    [
        (["Men's names, Carl!"], "Men's names", "Carl"),
        (["Men's names", "um", "Karl"], "Men's names", "Carl"),
        (["boys names Calvin"], "Men's names", "Calvin"),
        (["names, Caroline"], "Women's names", "Caroline"),
        (["Men's games, Cody"], "Men's names", "Cody"),
        (["casino cards"], "Things at a casino", "Cards"),
        (["Oh, I've got stuff in a casino: chips"], "Things at a casino", "Chips"),
        (["Things associated", "with Australia", "Canberra"], "Things associated with Australia", "Canberra"),
        (["Aussie things, crocodile"], "Things associated with Australia", "Crocodile"),
        (["Australian stuff, a crocodile"], "Things associated with Australia", "Crocodile"),
        (["Oh stuff", "croupier"], "Things at a casino", "Croupier"),
        (["utensils, can opener"], "Kitchen utensils", "Can opener"),
        (["Capital cities", "Cairo"], "Capital cities", "Cairo"),
        (["capitals, Canberra"], "Capital cities", "Canberra"),
        (["body parts, chin"], "Parts of the body", "Chin"),
        (["veggies carrot"], "Fruit and vegetables", "Carrot"),
        (["casino", "kitchen, colander"], "Kitchen utensils", "Colander"),
        (["Men's names", ("Goalie", "Cody")], "Men's names", "Cody"),
    ],
)
def test_a_title_may_be_shortened_reworded_misheard_or_broken_up(said, subject, word):
    call = opened(*said)
    assert (call.player, call.words[0].phrase, call.on_letter, call.rival) == (subject, word, True, None)


@pytest.mark.parametrize(
    "said",
    [["Carl"], ["Capital cities"], ["things, cards"], ["casino, come on"], ["we went to a casino called Rex"], ["..."]],
)
def test_talk_opens_nothing(said):
    assert opened(*said) is None


def test_a_long_pause_parts_the_subject_from_the_word():
    assert opened("casino", "cards", gap=4) is None


def test_words_in_the_same_breath_follow_the_opening_word():
    words = opened("Men's names Carl Calvin Cody").words
    assert [(each.phrase, each.speaker) for each in words] == [
        ("Carl", "Men's names"),
        ("Calvin", None),
        ("Cody", None),
    ]
    assert words[0].end < words[1].end < words[2].end == samples(1)


def test_a_call_that_fits_two_subjects_equally_says_so():
    assert opened("names, Cxqzt").rival


def test_every_shipped_title_is_known_by_each_of_its_short_forms():
    for text in library():
        assert all(title(text).likeness(words_in(form)) >= 90 for form in title(text).spoken), text
