"""The card games from the command line."""

import re
import subprocess
from collections import Counter

import pytest
from rich.console import Console

from tests.support.card_evening import at
from tests.support.cards import last_hand_table, last_one_table
from tests.support.saves import VOICEHOST
from voicehost.app.games import GAMES
from voicehost.cli.main import main
from voicehost.games.last_hand_standing.rules.cards import DECK
from voicehost.terminal.board import board


def piped(flags, typed):
    command = [*VOICEHOST, "play", "--text", "--seed", "1", *flags.split()]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True)


@pytest.mark.slow
def test_one_person_plays_bots_to_the_end_through_a_pipe():
    played = piped("last-hand-standing --players Ana", "skip\nwhat can I play\n" + "pass\n" * 60)
    assert "Robo wins!" in played.stdout and played.stderr == ""


def test_a_line_typed_during_the_rules_goes_to_the_game():
    said = piped("last-one --players Ana", "what does a jack do?\n").stdout
    assert said.index("Get rid of your cards") < said.index("A jack skips") and "didn't get that" not in said


@pytest.mark.slow
def test_another_game_can_be_chosen_during_the_rules_and_the_first_is_not_offered_again():
    said = piped("--players Ana,Ben", "let's play Last One\nskip\nquit\nyes\n").stdout
    assert "Last One it is!" in said and "Round 1." in said and "Subject:" not in said
    assert "interrupted" not in piped("--players Ana,Ben", "").stdout


def test_the_suggested_way_to_ask_for_another_game_works():
    assert "Which one" in piped("--players Ana,Ben", "let's play another game\n").stdout


def test_undo_reads_back_a_draw_without_the_card():
    said = piped("last-one --players Ana", "skip\npass\ndraw\nundo\n").stdout
    assert "You get" in said and "You get" not in next(line for line in said.splitlines() if "Taken back" in line)


def test_a_call_that_nobody_owns_is_dropped_aloud():
    typed = "skip\nseven of hearts\nfour of hearts\nfive of hearts\n\n\n"
    said = piped("last-one --players Ana,Ben,Cleo --cards real", typed).stdout
    assert said.index("Who played the five of hearts?") < said.index("Then I'll leave it.")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("last-one --players A,B,C,D,E,F --hand-size 9", "no stock"),
        ("last-one --players Ana,Ben --bots 5", "fewer bots"),
        ("last-one --players A,B,C,D,E,F,G", "not 7"),
        ("last-one --limit 0", "from 1 to 1000"),
        ("last-hand-standing --answer-time -3", "from 1 to 30"),
        ("last-hand-standing --players Ana --cards real", "two people"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(flags, cause, capsys):
    assert main(["play", "--text", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


def drawn(evening):
    console = Console(width=90, color_system=None)
    with console.capture() as capture:
        console.print(board(GAMES[evening.host.view().game], evening.host.view(), "", None, None, 90))
    return capture.get().replace("\u00a0", " ")


@pytest.mark.parametrize(("cards", "is_shown"), [("aloud", True), ("phones", False)])
def test_the_terminal_shows_the_table_and_only_open_hands(cards, is_shown):
    evening = at(last_one_table("9h", Ana="* 7c Kd", Robo="5c 6c", Ben="2s"), bots=["Robo"], cards=cards)
    evening.say("joker as the four of hearts")
    text = drawn(evening)
    assert "Joker as 4♥" in text and "Ana attacks Robo for 4" in text and "5♣" not in text
    assert ("K♦" in text) == is_shown
    evening = at(last_hand_table(3, Ana="w1 k2", Ben="b4"), cards=cards)
    evening.say("I make four")
    text = drawn(evening)
    assert "3 + 1 = 4" in text and "1 2 3 _ 5" in text
    assert ("bandage 4" in text) == is_shown


def test_the_printout_holds_the_whole_deck_and_overwrites_nothing(tmp_path, capsys):
    path = tmp_path / "deck.html"
    assert main(["printout", str(path)]) == main(["printout", str(path)]) == 0
    assert Counter(re.findall(r'aria-label="([a-z ]+ \d)"', path.read_text("utf-8"))) == Counter(map(str, DECK))
    path.write_text("my notes")
    assert main(["printout", str(path)]) == main(["printout", str(path / "x.html")]) == 2
    assert path.read_text() == "my notes" and "exists already" in capsys.readouterr().err
