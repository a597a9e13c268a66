"""The user's own lists in the lobby, in Chromium."""

import pytest

from voicehost.host.messages import Setup
from voicehost.wordplay.shelf import Shelf

GLOSSARY = "Week 4 words\n\n1. orbit (noun) - a path[1]\n2. prey: what is hunted\n#Alive\n3. <i>lava</i> - hot rock"
BY_HAND = "# Grandad's\nTrunk\n\nCobweb\n"


@pytest.fixture
def lobby(browser, living_room, as_played, home):
    (home / "wordlists").mkdir(parents=True)
    (home / "wordlists" / "loft.txt").write_text(BY_HAND)
    (home / "wordlists" / "more.csv").write_text("Animals,Sheds\nSnark,Lean-to\nJubjub,Bothy\n")
    room = living_room(as_played(), browser, phones=False)
    room.evening.send(Setup(players=("Ana", "Ben")))
    board = room.board(as_host=True, size=(1366, 700))
    return room, board, board.page.locator("dialog.lists")


def test_a_paste_is_shown_as_understood_and_corrected_before_it_is_saved(lobby):
    room, board, dialog = lobby
    text, shown = dialog.locator("textarea"), dialog.locator(".answers li").all_text_contents
    room.press(board, "Add a subject of your own…")
    text.fill(GLOSSARY)
    room.until(lambda: shown() == ["orbit", "prey", "<i>lava</i>"])
    for expected in ("Week 4 words3 answers", 'Line 5: "#Alive" is left out', "Set aside as footnotes[1]"):
        assert expected in board.text
    assert board.faults() == []
    board.picture("lists-paste")
    board.page.keyboard.press("Escape")
    room.press(board, "Add a subject of your own…")
    assert text.input_value() == GLOSSARY and len(Shelf().own) == 3

    room.press(board, "Correct it…")
    room.sees(board, "Correct the list")
    text.fill(text.input_value().replace("<i>lava</i>", "lava | magma"))
    dialog.get_by_label("Title").fill("Science")
    room.until(lambda: "lava / magma" in shown())
    board.picture("lists-correct")
    room.press(board, "Put back #Alive")
    room.until(lambda: "#Alive" in shown())
    room.press(board, "Add subject")
    room.until(lambda: not dialog.is_visible())
    saved = Shelf().find("Science")
    assert saved.answers == (("orbit",), ("prey",), ("lava", "magma"), ("#Alive",))
    assert dict(saved.definitions)["lava"] == "hot rock"

    room.press(board, "Add a subject of your own…")
    text.fill("Name\tTown\nZorbia\tQuill\nYland\tPell")
    room.until(lambda: shown() == ["Zorbia", "Yland"])
    board.picture("lists-doubt")
    room.press(board, "Add subject")
    room.sees(board, "Give the subject a title.")
    room.press(board, "Make each a subject")
    room.press(board, "Add 2 subjects")
    room.until(lambda: not dialog.is_visible())
    assert Shelf().find("Town").forms() == ("Quill", "Pell") and board.errors == []


def test_lists_are_seen_edited_and_removed_and_the_next_game_knows(lobby, home):
    room, board, dialog = lobby
    titles = dialog.locator(".shelf bdi").all_text_contents
    room.press(board, "Your lists…")
    room.until(lambda: titles() == ["Animals", "Loft", "Sheds"])
    assert "Added to the built-in list: Snark, Jubjub" in board.text

    room.press(board, "Remove Loft")
    room.until(lambda: titles() == ["Animals", "Sheds"])
    assert board.faults() == []
    board.picture("lists-overview")
    room.press(board, "Undo")
    room.until(lambda: "Loft" in titles())
    assert (home / "wordlists" / "loft.txt").read_text() == BY_HAND

    room.press(board, "Edit Loft")
    room.sees(board, "Edit your list")
    assert dialog.locator("textarea").input_value() == "# Grandad's\nTrunk\nCobweb\n"
    dialog.locator("textarea").fill("Trunk\nSled")
    room.press(board, "Save")
    room.sees(board, "Trunk, Sled")
    room.press(board, "Remove Sheds")
    room.until(lambda: titles() == ["Animals", "Loft"])
    room.press(board, "Close")
    room.press(board, "Start")
    room.until(lambda: room.host.game)
    assert [card.subject for card in room.host.game.state.cards if card.first] == ["Animals", "Loft"]
    assert board.errors == []
