"""Last Word as its flags and the lobby set it up, with the shipped library."""

import pytest

from tests.support.evening import Evening
from tests.support.saves import every_series
from voicehost.host.evening import Host
from voicehost.host.messages import Setup
from voicehost.host.party import Party
from voicehost.storage.recent import recent_subjects
from voicehost.wordplay.shelf import Shelf


@pytest.fixture
def lobby():
    evening = Evening(host=Host(every_series(warn=pytest.fail)[:1], "last-word", Party(), lobby=True))
    evening.send(Setup(players=("Ana", "Ben")))
    return evening


def test_a_pasted_list_is_dealt_first_and_kept(lobby):
    assert (
        lobby.send(Setup(subject=("Our street", "- Post box\n- Pub\n- Pond")))
        == "Our street is in the deck, with 3 answers."
    )
    lobby.send(Setup(choices=(("packs", "food"),), start=True))
    assert "Pub! Whose?" in lobby.round("pub")
    assert Shelf().find("our street").forms() == ("Post box", "Pub", "Pond")
    lobby.host.close()
    assert recent_subjects() == ["Our street"]


@pytest.mark.parametrize(
    ("title", "text", "problem"), [("?", "Pub", "a title"), ("Long", "x" * 5000, "The list, line")]
)
def test_a_list_that_cannot_be_read_is_refused_in_words(lobby, title, text, problem):
    assert problem in lobby.send(Setup(subject=(title, text)))
    assert Shelf().own == []


def test_the_lobby_s_packs_make_the_deck(lobby):
    lobby.send(Setup(choices=(("packs", "food,nature"),), start=True))
    library = Shelf().library
    assert {card.subject for card in lobby.host.game.state.cards} == {
        e.title for e in library.in_packs(["food", "nature"])
    }
