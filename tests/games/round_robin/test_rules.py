import random
from dataclasses import replace

import pytest

from voicehost.games.round_robin import rules
from voicehost.games.round_robin.rules import moves
from voicehost.games.round_robin.rules.moves import Deal, Join, Leave, Say, Strike, TimeUp
from voicehost.games.round_robin.rules.state import Player, Tile
from voicehost.rules.interface import IllegalMove
from voicehost.rules.simulation import playthrough

DEAL = Deal(tuple(map(Tile, "ABC")))
CLUES = Deal(tuple(Tile(word[0], word=word, definition=f"Clue {word}") for word in ("Atom", "Acid", "Base")))


def new(names="Ana Ben Cleo", **fields):
    return replace(rules.new(names.split(), 1), **fields)


def play(state, *steps):
    """A letter stands for a word with it, from whoever's turn it is."""
    for step in steps:
        state, _ = rules.apply(state, Say(state.turn, f"{step}-word", step) if isinstance(step, str) else step)
    return state


def test_a_good_word_closes_its_letter_and_the_turn_passes():
    state = play(new(), DEAL, "B")
    assert (state.turn, state.open_letters) == ("Ben", ("A", "C"))
    for move in (Say("Ben", "Bat", "B"), Say("Ben", "Zoo", "Z"), Say("Ana", "Ant", "A")):
        with pytest.raises(IllegalMove):
            rules.apply(state, move)


def test_a_refused_word_leaves_the_turn_and_the_letter():
    state = play(new(), DEAL, Say("Ana", "Bus", "B", counts=False))
    assert (state.turn, state.open_letters) == ("Ana", ("A", "B", "C"))


def test_the_last_one_in_wins_the_round_and_the_first_turn_passes_left():
    state = play(new(), DEAL, TimeUp(), "A", TimeUp())
    assert (state.won, state.winner) == (("Ben",), None)
    assert play(state, DEAL).standing == ("Ben", "Cleo", "Ana")


def test_the_first_to_three_rounds_wins():
    state = play(new("Ana Ben"), *[DEAL, TimeUp()] * 4)
    assert state.won == ("Ben", "Ana", "Ben", "Ana") and not rules.winners(state)
    assert rules.winners(play(state, DEAL, TimeUp())) == ("Ben",)


def test_when_the_letters_run_out_those_still_in_go_on_with_less_time():
    state, times = play(new(), DEAL, TimeUp()), []
    for _ in range(4):
        subject, state = state.ring.subject, play(state, "A", "B", "C", DEAL)
        times.append(state.seconds_for("Ben"))
        assert sorted(state.standing) == ["Ben", "Cleo"] and state.ring.subject != subject
    assert times == [8, 6, 4, 4]
    assert play(state, TimeUp(), DEAL).seconds_for("Ben") == 10


def test_one_player_may_have_a_time_of_their_own():
    state = play(new(), moves.GiveTime("Ben", 20), DEAL, "A", "B", "C", DEAL)
    assert [state.seconds_for(name) for name in ("Ana", "Ben")] == [8, 18]


def test_a_word_that_falls_opens_its_letter_and_takes_back_what_followed():
    won = play(new("Ana Ben", rounds=1), DEAL, "A", TimeUp())
    assert won.winner == "Ana"
    state = play(won, Strike())
    assert (state.standing, state.won, state.open_letters) == (("Ana", "Ben"), (), ("A", "B", "C"))
    with pytest.raises(IllegalMove, match="no word"):
        play(state, Strike())


def test_the_word_that_closed_the_ring_can_fall():
    state = play(new(), DEAL, "A", "B", "C", Strike())
    assert (state.turn, state.open_letters, state.seconds_for("Cleo")) == ("Cleo", ("C",), 10)


def test_any_member_takes_a_team_s_turn_and_all_of_them_win():
    players = tuple(Player(name, team) for name, team in zip("ABCD", ["Foxes", "Owls"] * 2, strict=True))
    state = play(new(players=players, rounds=1), DEAL)
    assert [bool(rules.legal_moves(state, name)) for name in "ABCD"] == [True, False, True, False]
    assert rules.winners(play(state, TimeUp())) == ("B", "D")


@pytest.mark.parametrize(("steps", "score"), [(["A", TimeUp()], 1), (["A", "B", "C"], 3)])
def test_alone_there_is_one_round_for_a_score(steps, score):
    state = play(new("Ana"), DEAL, *steps)
    assert (state.phase, len(state.ring.good)) == ("over", score)


def test_a_newcomer_joins_between_rounds_level_with_last_place():
    state = play(new("Ana Ben"), *[DEAL, TimeUp()] * 3)
    assert play(state, Join(Player("Dev"))).won.count("Dev") == 1
    with pytest.raises(IllegalMove, match="between rounds"):
        play(state, DEAL, Join(Player("Dev")))


def test_leaving_passes_the_turn_and_may_settle_the_round_or_the_game():
    state = play(new(), DEAL)
    assert play(state, Leave("Ana")).turn == "Ben"
    assert play(state, TimeUp(), Leave("Ben")).won == ("Cleo",)
    assert rules.winners(play(state, Leave("Ana"), Leave("Cleo"))) == ("Ben",)


def test_a_subject_can_be_skipped_only_before_its_first_word():
    state = play(new(), DEAL)
    skipped = play(state, moves.Skip(), DEAL)
    assert skipped.ring.subject != state.ring.subject and (skipped.turn, skipped.seconds_for("Ana")) == ("Ana", 10)
    with pytest.raises(IllegalMove):
        play(state, "A", moves.Skip())


def test_clues_come_in_order_and_a_missed_one_is_kept():
    state = play(new(clues=True), CLUES, "A", TimeUp())
    assert (state.clue.word, [tile.word for tile in state.missed], state.standing) == (
        "Base",
        ["Acid"],
        ("Cleo", "Ana"),
    )
    assert "Atom" not in repr(rules.view(play(new(clues=True), CLUES), "Ana")).replace("Clue Atom", "")


def test_alone_a_missed_clue_does_not_end_the_game():
    assert play(new("Ana", clues=True), CLUES, TimeUp()).clue.word == "Acid"


def test_stronger_bots_win_more():
    players, wins = tuple(Player(each, strength=each) for each in ("easy", "normal", "hard")), []
    for seed in range(30):
        state = new(players=players, seed=seed, rounds=2)
        *_, (_, _, state) = playthrough(rules, state, [each.name for each in players], random.Random(seed))
        wins += state.won
    assert wins.count("hard") > wins.count("normal") > wins.count("easy")
