"""No pair and no winning word twice, and any letter for a short list."""

from itertools import product

import pytest

from tests.support.evening import DECK, Evening, subject_of
from voicehost.audio.clock import samples
from voicehost.games.last_word import terminal
from voicehost.games.last_word.rules import moves
from voicehost.games.last_word.rules.play import apply
from voicehost.games.last_word.rules.state import State
from voicehost.hearing.live import Buzzed
from voicehost.host.messages import Phones, Show
from voicehost.wordplay.rules.deck import Card
from voicehost.wordplay.shelf import library
from voicehost.words.wordlist import Wordlist

WORDS = "Pear Plum Peach Papaya Pineapple Apple Fig Kiwi Lime Mango"
FRUIT = Wordlist("Our fruit", (*((word,) for word in WORDS.split()), ("Orange", "Satsuma")))


def counts(letters, each=5):
    return tuple((letter, each) for letter in letters)


def new_state(subjects, seed=1, **rules):
    state = State(seed, tuple(map(Card, subjects)), **rules)
    for name in ("Ana", "Ben"):
        state, _ = apply(state, moves.Join(name))
    return state


def pairs_played(lists, rounds, **rules):
    state, pairs = new_state(lists, **rules), []
    for _ in range(rounds):
        state, _ = apply(state, moves.Deal())
        cards = [state.card] if state.card else [player.card for player in state.players]
        state, _ = apply(state, moves.Turn(tuple(lists[card.subject] for card in cards)))
        if state.phase == "opening":
            state, _ = apply(state, moves.Open("Ana"))
        pairs.append((state.playing.subject, state.playing.letter))
        state, _ = apply(state, moves.Buzz(()))
    return pairs


@pytest.mark.parametrize(("seed", "difficulty"), list(product(range(4), ("easy", "normal", "hard"))))
def test_no_pair_returns_while_another_is_left(seed, difficulty):
    lists = {"Few": (*counts("ABC"), ("P", 50), ("Z", 4)), "Many": counts("ABCDEFGHIJ")}
    pairs = pairs_played(lists, 18, seed=seed, difficulty=difficulty)
    assert set(pairs[:14]) == {*product(["Few"], "ABCP"), *product(["Many"], "ABCDEFGHIJ")}
    assert len(set(pairs[14:])) == 4


@pytest.mark.parametrize("mode", ["open", "hidden"])
def test_nor_where_each_holds_a_subject(mode):
    lists = dict.fromkeys("XY", counts("ABCDEFGH"))
    assert len(set(pairs_played(lists, 8, mode=mode))) == 8


def test_a_short_list_takes_its_turn_beside_a_long_one():
    pairs = pairs_played({"Short": counts("ABC"), "Long": counts("ABCD")}, 12)
    assert pairs.count(("Short", None)) == 6
    assert {letter for subject, letter in pairs if subject == "Long"} == set("ABCD")


@pytest.mark.parametrize(
    ("answers", "rule", "any_letter"),
    [
        (counts("ABCDEFGHIJKLMNOPQRST", 1), "auto", True),
        (counts("ABC", 9), "auto", True),
        (counts("ABCD"), "auto", False),
        ((), "auto", False),
        (counts("ABCDEFGHIJ"), "any", True),
        (counts("AB"), "one", False),
    ],
)
@pytest.mark.parametrize("mode", ["shared", "open"])
def test_when_any_letter_is_played(answers, rule, any_letter, mode):
    lists = {"Ours": answers} | ({"Long": counts("ABCDEFGH")} if mode == "open" else {})
    [(_, letter)] = pairs_played(lists, 1, letter_rule=rule, mode=mode)
    assert (letter is None) == any_letter


def test_pairs_are_remembered_for_the_next_game_and_winning_words_are_not():
    subject = Wordlist("Made up", tuple((letter + "o" * n + "mph",) for letter in "BDGT" for n in range(1, 6)))
    evening, letters = Evening(subjects=[subject], track=1, letters="auto"), []
    for _ in range(8):
        evening.until("round")
        letters.append(evening.board.letter)
        assert "wins!" in evening.round((f"{letters[-1]}omph", {"speaker": "Ana"})) + evening.wait()
        evening.until("over")
        evening.type("play again")
    assert sorted(letters[:4]) == sorted(letters[4:]) == list("BDGT")


@pytest.fixture
def short():
    evening = Evening(subjects=[FRUIT], letters="auto", track=30)
    evening.round(("Fig", {"speaker": "Ana"}), ("Orange", {"speaker": "Ben"}))
    return evening


def test_a_short_list_is_played_with_any_letter(short):
    assert "Any letter." in short.lines
    assert short.positions == {"Ana": 0, "Ben": 1, "Cleo": 0}
    assert (short.board.letter, short.board.any_letter) == (None, True)
    assert "Any letter" in terminal.draw(short.board, short.host.view()).renderables[0].plain


@pytest.mark.parametrize("again", ["Orange", "oranges", "Satsuma"])
def test_a_word_that_has_won_does_not_count_again_in_any_form(short, again):
    assert "has won already. Fig!" in short.round(("Fig", {"speaker": "Ana"}), (again, {"speaker": "Ben"}))
    assert [word.verdict for word in short.board.words] == ["valid", "has_won"]
    assert short.type(f"I said {again}").startswith(f"{short.board.words[1].text} has won already.")
    assert short.positions == {"Ana": 1, "Ben": 1, "Cleo": 0}


def test_a_word_whose_win_was_taken_back_counts_again(short):
    short.type("undo")
    assert "Orange!" in short.round(("Orange", {"speaker": "Cleo"}))


def test_a_winning_word_still_counts_for_another_subject():
    evening = Evening(subjects=[FRUIT, Wordlist("Colours", (("Orange",), ("Red",)))], letters="auto")
    for _ in range(2):
        evening.round(("Orange", {"speaker": "Ben"}))
    assert evening.positions["Ben"] == 2


def test_a_winning_word_is_no_hint_and_once_all_have_won_they_count_again():
    evening = Evening(subjects=[Wordlist("Pair", (("Salt",), ("Pepper",)))], letters="auto")
    evening.round(("Salt", {"speaker": "Ana"}))
    evening.until("round")
    evening.hear("give us a hint")
    assert Show("Hint: Pep…") in evening.actions
    evening.round(("Pepper", {"speaker": "Ana"}))
    evening.round(("Salt", {"speaker": "Ana"}))
    assert "Every word has won, so they all count again." in evening.lines
    assert "Salt has won already." in evening.round(("Salt", {"speaker": "Ana"}))
    assert evening.positions["Ana"] == 3


def test_any_letter_can_be_asked_for_and_taken_back():
    evening = Evening(subjects=[library()["Animals"]], letters="auto")
    evening.until("subject")
    assert "Any letter will do" in evening.hear("any letter", "any letter")
    evening.round(("Zebra", {"speaker": "Ana"}))
    assert evening.board.any_letter
    evening.type("back to letters")
    evening.until("round")
    assert evening.board.letter


def test_a_mistyped_name_does_not_spoil_a_word(short):
    short.until("round")
    short.type("Zzz: Kiwi")
    assert [(word.text, word.verdict) for word in short.board.words] == [("Kiwi", "valid")]


@pytest.mark.parametrize("mode", ["open", "hidden"])
@pytest.mark.parametrize("how", ["voice", "keyboard", "phone"])
def test_a_round_is_opened_with_any_letter(mode, how):
    evening = Evening(mode=mode, subjects=DECK, letters="auto")
    evening.send(Phones(("Ana", "Ben", "Cleo")))
    evening.until("opening")
    subject = subject_of(evening.host, "Ben")
    assert evening.board.any_letter and not evening.button("New letter")
    word = subject.forms()[-1]
    if how == "voice":
        evening.hear(f"{subject.title}, {word}")
    else:
        evening.answer(word, "Ben") if how == "phone" else evening.type(f"Ben: {word}")
    evening.send(Buzzed(evening.now + samples(2)))
    assert evening.positions["Ben"] == 1


def test_a_jump_start_s_winning_word_does_not_count_again():
    evening = Evening(players=("Ana", "Ben"), mode="open", subjects=DECK[:2], letters="auto")
    word = None
    for _ in range(2):
        evening.until("opening")
        word = word or subject_of(evening.host, "Ben").forms()[0]
        evening.type("Ana: jump start")
        evening.type(f"Ben: {word}")
        said = evening.send(Buzzed(evening.now + samples(2)))
    assert f"{word} has won already." in said
    assert evening.positions == {"Ana": 2, "Ben": 1}


def test_with_any_letter_a_silent_table_is_offered_no_new_one():
    evening = Evening(mode="open", subjects=DECK, letters="auto")
    evening.until("opening")
    evening.until("paused")
    assert not any("new letter" in line or "None" in line for line in evening.lines)
