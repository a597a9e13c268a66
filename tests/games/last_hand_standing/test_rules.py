"""An example for each rule and ruling of Last Hand Standing. "k4" is the knife numbered 4, and so on."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from operator import add, mul, sub

import pytest

from tests.support.cards import hand, last_hand_table, tool
from voicehost.cardplay.rules import Leave, Pass, SetHand, SetTurn
from voicehost.games.last_hand_standing.rules.cards import DECK, sums
from voicehost.games.last_hand_standing.rules.play import apply, new
from voicehost.games.last_hand_standing.rules.state import Make, Options, Roll, SetFinger, SetPile, Use
from voicehost.rules.interface import IllegalMove

ALL = (1, 2, 3, 4, 5)
FOUR = Make("Ana", 4, hand("w1"))  # with a die of 3
table = last_hand_table


def after(state, *moves):
    """A bare name passes."""
    for move in moves:
        state, _ = apply(state, Pass(move) if isinstance(move, str) else move)
    return state


def refused(state, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(state, move)


def fingers(state):
    return [seat.fingers for seat in state.seats]


def held(state):
    return [len(seat.hand) for seat in state.seats]


def test_fifty_cards_two_each_and_a_random_first_player():
    assert (len(DECK), set(Counter(DECK).values())) == (50, {2})
    state = new("ABC", 0)
    assert (held(state), len(state.pile), fingers(state)) == ([2, 2, 2], 44, [ALL] * 3)
    assert {new("ABC", seed).active for seed in range(30)} == set("ABC")


def test_the_die_has_six_faces_and_only_a_real_one_can_be_called():
    states = [new("AB", seed) for seed in range(60)]
    assert {after(state, Roll(state.active)).die for state in states} == {1, 2, 3, 4, 5, 6}
    refused(states[0], Roll(states[0].active, 6), "I roll")
    real = new("AB", 0, Options(real=True))
    assert after(real, Roll(real.active, 6)).die == 6
    refused(real, Roll(real.active, 7), "1 to 6")


def test_the_deadly_number_costs_its_cards_and_everybody_elses_finger():
    state = after(table(3, Ana="w1 k2", Ben="w2", Cleo="w2"), FOUR)
    assert (state.sum, state.discards, held(state)) == ("3 + 1 = 4", hand("w1"), [1, 1, 1])
    assert fingers(state) == [ALL, (1, 2, 3, 5), (1, 2, 3, 5)]


def test_the_sums_are_all_that_any_order_and_grouping_give_with_exact_division():
    def divide(a, b):
        return a // b if b and a % b == 0 else Fraction(1, 1009)  # which spoils whatever it goes into

    for die, one, two in product(range(1, 7), ALL, ALL):
        results = {
            value
            for a, b, c in permutations((die, one, two))
            for f, g in product((add, sub, mul, divide), repeat=2)
            if isinstance(inner := f(a, b), int)
            for value in (g(inner, c), g(c, inner))
        }
        assert set(sums(die, (one, two))) == results & set(ALL)


def test_the_host_finds_the_sum_for_a_number_and_cards():
    assert after(table(6, Ana="w2 w5", Ben=""), Make("Ana", 2, hand("w2 w5"))).sum == "(6 − 5) × 2 = 2"


@pytest.mark.parametrize(
    ("number", "cards", "reason"),
    [(5, "", "one or two"), (1, "w1 w2 w2", "one or two"), (6, "w1", "1 to 5"), (2, "w2", "can't make 2")],
)
def test_sums_that_are_refused(number, cards, reason):
    refused(table(5, Ana="w1 w2 w2", Ben=""), Make("Ana", number, hand(cards)), reason)


def test_a_card_is_used_once():
    refused(table(3, Ana="w1 w5", Ben=""), Make("Ana", 5, hand("w1 w1")), "don't have")


def test_with_no_number_there_are_no_tools_and_everybody_draws():
    state = after(table(3, Ana="k3", Ben="k3"), "Ana")
    assert (held(state), state.phase, state.active, fingers(state)) == ([2, 2], "roll", "Ben", [ALL, ALL])


def test_a_finger_that_is_down_is_not_lost_again():
    assert fingers(after(table(3, {"Ben": (1, 2)}, Ana="w1", Ben=""), FOUR))[1] == (1, 2)


def test_tools_go_clockwise_from_the_active_player_and_must_bear_the_deadly_number():
    state = after(table(3, Ben="k4 k3 w4", Ana="w1", Cleo="", active="Ana", turn="Ana"), FOUR)
    refused(state, Use("Ben", tool("k4"), "Ana", 1), "Ana's turn")
    state = after(state, "Ana", "Cleo")
    refused(state, Use("Ben", tool("k3"), "Ana", 1), "numbered 4")
    refused(state, Use("Ben", tool("w4"), "Ana"), "no use")
    refused(state, Use("Ben", tool("k4"), "Ben", 1), "another player")
    assert fingers(after(state, Use("Ben", tool("k4"), "Ana", 1)))[1] == (2, 3, 4, 5)


def test_a_bandage_saves_a_last_finger():
    state = after(table(3, {"Ben": (4,)}, Ana="w1", Ben="b4"), FOUR, "Ana")
    assert after(state, "Ben").winners == ("Ana",)
    saved = after(state, Use("Ben", tool("b4"), "Ben", 1), "Ben")
    assert (saved.winners, fingers(saved)[1]) == ((), (1,))


def test_a_bandage_works_on_anybody_but_only_on_a_cut_finger():
    state = after(table(3, Ana="w1 b4", Ben=""), FOUR)
    assert fingers(after(state, Use("Ana", tool("b4"), "Ben", 4)))[1] == ALL
    refused(state, Use("Ana", tool("b4"), "Ben", 1), "not hurt")


def test_any_number_of_tools_or_by_option_one():
    state = after(table(3, Ana="w1 k4 k4", Ben=""), FOUR)
    first, second = Use("Ana", tool("k4"), "Ben", 1), Use("Ana", tool("k4"), "Ben", 2)
    assert fingers(after(state, first, second))[1] == (3, 5)
    refused(after(replace(state, options=Options(one_tool=True)), first), second, "Ben's turn")


def test_by_option_knives_and_bandages_work_only_on_the_deadly_finger():
    state = after(table(3, Ana="w1", Ben="k4", options=Options(deadly_finger_only=True)), FOUR, "Ana")
    refused(state, Use("Ben", tool("k4"), "Ana", 1), "Deadly Number's finger")
    assert fingers(after(state, Use("Ben", tool("k4"), "Ana", 4)))[0] == (1, 2, 3, 5)


def test_a_stun_skips_one_whole_turn_and_does_not_stack():
    stun = Use("Ana", tool("s4"), "Ben")
    state = after(table(3, Ana="w1 s4 s4", Ben="k4", Cleo=""), FOUR, stun)
    refused(state, stun, "don't stack")
    state = after(state, "Ana", Use("Ben", tool("k4"), "Ana", 1), "Ben", "Cleo")  # he still uses tools, and draws once
    assert (state.active, held(state), state.seats[1].stunned) == ("Cleo", [2, 1, 1], False)


def test_a_trap_discards_a_random_card_of_another_player():
    state = after(table(3, Ana="w1 t4", Ben="k1 k2 k3", Cleo=""), FOUR)
    lost = {after(replace(state, seed=seed), Use("Ana", tool("t4"), "Ben")).discards[-1] for seed in range(30)}
    assert lost == set(hand("k1 k2 k3"))
    refused(state, Use("Ana", tool("t4"), "Ana"), "another player")
    refused(state, Use("Ana", tool("t4"), "Cleo"), "no card")


def test_the_dead_neither_draw_nor_take_turns():
    state = after(table(3, {"Ben": (4,)}, Ana="w1", Ben="w2", Cleo=""), FOUR, "Ana", "Ben", "Cleo")
    assert (held(state), state.active, state.seats[1].out) == ([1, 0, 1], "Cleo", True)


def test_draws_start_with_the_active_player_and_an_empty_pile_leaves_most_fingers_the_winner():
    state = table(3, {"Ana": (1,)}, Ana="", Ben="", Cleo="", active="Cleo", turn="Cleo", pile=hand("k1 k2"))
    state = after(state, "Cleo")
    assert [seat.hand for seat in state.seats] == [hand("k2"), (), hand("k1")]
    assert state.winners == ("Ben", "Cleo")


def test_players_who_all_die_together_share_the_win():
    state = after(table(3, {"Ana": (1,), "Ben": (4,)}, Ana="w1", Ben="k4"), FOUR, "Ana")
    assert after(state, Use("Ben", tool("k4"), "Ana", 1), "Ben").winners == ("Ana", "Ben")


def test_a_leavers_cards_go_under_the_pile_and_their_number_stands():
    state = after(table(3, Ana="w1 k2", Ben="", Cleo=""), FOUR, Leave("Ana"))
    assert (state.pile[-1], state.phase, state.turn) == (tool("k2"), "tools", "Ben")
    state = after(state, "Ben", "Cleo")
    assert (held(state), state.active) == ([0, 1, 1], "Ben")
    assert after(state, Leave("Ben")).winners == ("Cleo",)


def test_real_cards_are_taken_on_trust_but_counted():
    state = after(table(3, Ana=2, Ben=1), Make("Ana", 4, hand("1")), Use("Ana", tool("k4"), "Ben", 1))
    refused(state, Use("Ana", tool("k4"), "Ben", 2), "no cards")
    state = after(state, SetHand("Ana", 2), SetFinger("Ben", 1, up=True), SetPile(7), SetTurn("Ben"))
    assert (held(state), fingers(state)[1], len(state.pile), state.active) == ([2, 1], (1, 2, 3, 5), 7, "Ben")
    refused(table(3, Ana="w1", Ben=""), SetPile(7), "I hold the cards")
