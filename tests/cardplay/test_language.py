"""Sentences as people say and type them, and as a recogniser spells them."""

from pathlib import Path

import pytest

from tests.support.cards import card, tool
from voicehost.cardplay import sentences as shared
from voicehost.cardplay.understanding import understand
from voicehost.games.last_hand_standing import sentences as hand
from voicehost.games.last_one import sentences as one
from voicehost.hearing.recognizer import Utterance
from voicehost.host.language import Language
from voicehost.host.party import Party

PARTY = Party(["Ana", "Ben", "Mary Jane", "Jack", "Zoë (2) {x}|[y]"])
ONE, HAND = (Language(each.VOCABULARY, PARTY.spoken, PARTY.names) for each in (one, hand))
FRAGMENTS = (
    "Ben",
    "no, I said",
    "no",
    "that's all",
    "I play a king",
    "me",
    "thumb",
    "my one and my two",
    "makes four",
)  # mere parts of sentences
SEVEN = [(one.CARD, {"card": card("7h")})]
THUMB = [(hand.USE, {"tool": "knife", "target": "Ben", "finger": 1})]
SUM = [(hand.SUM, {"a": 3, "op": "+", "b": 1, "number": 4})]


def read(language, text):
    return [(call.intent, dict(call.slots)) for call in language.parse(text)]


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        *((text, SEVEN) for text in ("Seven of hearts.", "7 of Hearts", "7h", "7♥", "seven hearts", "7 of heart")),
        *((text, SEVEN) for text in ("um, I'll play the seven of hearts", "OK, it's the 7 of hearts!")),
        ("for of diamonds", [(one.CARD, {"card": card("4d")})]),
        ("as", [(one.CARD, {"card": card("As")})]),
        ("10s", [(one.CARD, {"card": card("10s")})]),
        ("Jack of clubs", [(one.CARD, {"card": card("Jc")})]),
        ("Eight of clubs, change it to spades", [(one.CARD, {"card": card("8c")}), (one.SUIT, {"suit": "spades"})]),
        ("joker as the 4 of diamonds", [(one.CARD, {"card": card("*")}), (one.AS, {"face": card("4d")})]),
        ("3h and 7h, last one!", [(one.CARD, {"card": card("3h")}), *SEVEN, (one.LAST_ONE, {})]),
        ("Anna plays the seven of hearts", [(shared.PLAYER, {"name": "Ana"}), *SEVEN]),
        ("no, I said seven of hearts", [(shared.I_SAID, {}), *SEVEN]),
        ("two kings and an ace", [(one.RANK, {"copies": 2, "ranks": 13}), (one.RANK, {"rank": 1})]),
        ("a hundred and five points", [(one.POINTS, {"points": 105})]),
        ("What is on top?", [(one.TOP, {})]),
        ("Who's turn is it?", [(shared.WHOSE_TURN, {})]),
        ("what does an eight do", [(one.EXPLAIN, {"rank": 8})]),
        ("Mary has 5 cards", [(shared.SET_HAND, {"name": "Mary Jane", "held": 5})]),
        *((talk, []) for talk in ("I wish I had the seven of hearts", "it's a draw, I think", "", "the", "{card}")),
    ],
)
def test_last_one(text, calls):
    assert read(ONE, text) == calls


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        *((text, SUM) for text in ("Three plus one makes four.", "3+1=4", "3 and 1 is 4", "three plus won makes for")),
        ("(6 - 5) x 2 = 2", [(hand.SUM, {"a": 6, "op": "−", "b": 5, "next": "×", "c": 2, "number": 2})]),
        ("I make four with my one", [(hand.MAKE, {"number": 4, "first": tool("1")})]),
        ("make 4 with my red 1 and white 2", [(hand.MAKE, {"number": 4, "first": tool("k1"), "second": tool("w2")})]),
        *((text, THUMB) for text in ("Knife Ben's thumb!", "cut off Bens thumb", "I use my knife on Ben's thumb")),
        *(
            (text, THUMB)
            for text in ("a knife for Ben's thumb", "knife Ben in the thumb", "knife blue's finger one", "knife Ben 1")
        ),
        ("heel my pinkie", [(hand.USE, {"tool": "bandage", "me": True, "finger": 5})]),
        ("stun gun on Clio", []),
        ("trap Mary Jane", [(hand.USE, {"tool": "trap", "target": "Mary Jane"})]),
        ("I rolled a 6", [(hand.ROLLED, {"die": 6})]),
        ("pass the knife, would you", []),
    ],
)
def test_last_hand_standing(text, calls):
    assert read(HAND, text) == calls


@pytest.mark.parametrize("language", [ONE, HAND], ids=["last-one", "last-hand-standing"])
def test_every_phrase_listened_for_and_every_example_is_understood(language):
    assert [phrase for phrase in language.phrases if not language.parse(phrase)] == []
    for saying in language.vocabulary.intents:
        assert saying in [call.intent for call in language.parse(saying.example)] or saying.example in FRAGMENTS


@pytest.mark.parametrize(("page", "language"), [("last-one", ONE), ("last-hand-standing", HAND)])
def test_the_manual_has_a_row_for_each_saying(page, language):
    manual = (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text("utf-8")
    rows = [f'| "{each.example}" |' for each in language.vocabulary.intents if each.example not in FRAGMENTS]
    assert [row for row in rows if row not in manual] == []


@pytest.mark.parametrize(
    ("heard", "details", "meant", "sure"),
    [
        ("7 of hearts", {"phrase": "seven of hearts"}, "7h", True),
        ("seven of arts", {"phrase": "seven of hearts"}, "7h", True),
        ("I'll put down the seven of hearts", {}, "7h", True),
        ("seven of arts", {"phrase": "seven of hearts", "sure": False}, "7h", False),
        ("seven of arts", {"hunch": "seven of hearts"}, "7h", False),
        ("five of hearts", {"phrase": "nine of hearts"}, "9h", False),
        ("who has got the seven of hearts", {"phrase": "seven of hearts"}, None, None),
        ("Oh no", {"phrase": "no"}, None, None),
        ("more crisps anybody", {"hunch": "seven of hearts"}, None, None),
    ],
)
def test_the_transcript_and_the_phrase_are_two_witnesses(heard, details, meant, sure):
    found = understand(ONE, Utterance(0, 1, heard, **details))
    assert (found and (found.commands[0].slots["card"], found.sure)) == (meant and (card(meant), sure))


def test_a_sentence_that_is_not_listed_beats_the_nearest_that_is():
    found = understand(HAND, Utterance(0, 1, "I make two with my trap two", "I make two with my three"))
    assert (found.commands[0].slots["first"], found.sure) == (tool("t2"), True)
