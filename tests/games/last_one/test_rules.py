"""An example for each rule and ruling of Last One. Cards are written as "7h", "10s", "Jc" and "*" for a joker."""

from dataclasses import replace

import pytest

from tests.support.cards import card, cards, last_one_table
from voicehost.cardplay.rules import Leave, Pass, SetHand, SetTurn, seat_of
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.cards import DECK, JOKER, points
from voicehost.games.last_one.rules.play import apply, new, winners
from voicehost.games.last_one.rules.state import Options
from voicehost.games.last_one.rules.views import legal_moves
from voicehost.rules.interface import IllegalMove

PLAYERS = ("Ana", "Ben", "Cleo")
table = last_one_table


def after(state, *moves):
    """A move may be written as "Ana 7h"."""
    for move in moves:
        state, _ = apply(state, s.Play(move.split()[0], card(move.split()[1])) if isinstance(move, str) else move)
    return state


def held(state):
    return [len(seat.hand) for seat in state.seats]


def refused(state, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(state, move)


def turned_up(first, players=PLAYERS):
    """Real cards let a test choose the first card. Ana deals."""
    state = replace(new(players, 0, Options(real=True)), dealer="Ana")
    return after(state, s.Deal(), s.TurnUp(card(first)))


@pytest.mark.parametrize("size", [4, 8, 9])
def test_each_player_is_dealt_the_agreed_hand(size):
    state = after(new(PLAYERS, 0, Options(hand_size=size, real=True)), s.Deal())
    assert (held(state), len(state.stock)) == ([size] * 3, 54 - 3 * size)


def test_the_usual_game_is_to_100_with_hands_of_8_from_54_cards():
    assert (Options().limit, Options().hand_size, len(DECK), DECK.count(JOKER)) == (100, 8, 54, 2)


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        ("ABCDEF", Options(hand_size=9), "no stock"),
        ("A", Options(), "2 to 6"),
        ("ABCDEFG", Options(), "2 to 6"),
        ("AB", Options(hand_size=5), "4, 8 or 9"),
        ("AB", Options(limit=0), "at least 1"),
        ("AA", Options(), "same name"),
    ],
)
def test_a_table_that_cannot_play_is_told_why(players, options, reason):
    with pytest.raises(IllegalMove, match=reason):
        new(players, 0, options)


def test_the_first_dealer_is_random_and_the_deal_passes_left_over_those_who_are_out():
    assert {new(PLAYERS, seed).dealer for seed in range(30)} == set(PLAYERS)
    state = table("9h", Ana="7h", Ben="* * *", Cleo="5c", dealer="Ana", clockwise=False)
    state = after(state, "Ana 7h", s.Deal())
    assert (state.dealer, state.seats[1].hand, state.round) == ("Cleo", (), 2)


@pytest.mark.parametrize(
    ("first", "turn", "phase", "hands"),
    [
        ("9h", "Ben", "play", [8, 8, 8]),
        ("Ah", "Cleo", "play", [8, 8, 8]),
        ("Jh", "Cleo", "play", [8, 8, 8]),
        ("2h", "Cleo", "play", [8, 9, 8]),
        ("4h", "Ben", "attack", [8, 8, 8]),
        ("8h", "Ana", "suit", [8, 8, 8]),
        ("*", "Ana", "joker", [8, 8, 8]),
        ("3h", "Ana", "cover", [8, 8, 8]),
    ],
)
def test_the_turned_up_card_counts_as_played_by_the_dealer(first, turn, phase, hands):
    state = turned_up(first)
    assert (state.turn, state.phase, held(state)) == (turn, phase, hands)


def test_the_dealer_names_a_turned_up_joker_freely_and_may_cover_a_turned_up_three():
    assert after(turned_up("*"), s.NameCard("Ana", card("Js"))).turn == "Cleo"
    assert held(after(turned_up("3h"), "Ana Ks")) == [7, 8, 8]


def test_a_card_must_match_the_suit_or_the_rank():
    state = table("9h", Ana="7h 9c 7c Kd", Ben="5c 6c")
    assert {move.card for move in legal_moves(state, "Ana") if isinstance(move, s.Play)} == set(cards("7h 9c"))
    refused(state, "Ana 7c", "doesn't go on the nine of hearts")
    refused(state, "Ana 5h", "don't have the five of hearts")
    refused(state, "Ben 5c", "Ana's turn")


def test_a_draw_is_allowed_with_a_playable_card_and_ends_the_turn():
    state = after(table("9h", Ana="7h 9c", Ben="5c 6c"), s.Draw("Ana"))
    assert (held(state), state.turn) == ([3, 2], "Ben")


def test_what_each_card_counts():
    worth = {"*": 40, "8c": 25, "Ac": 15, "Jc": 10, "Qc": 10, "Kc": 10, "10c": 10, "2c": 2, "3c": 3, "4c": 4, "9c": 9}
    assert {name: points(cards(name)) for name in worth} == worth


@pytest.mark.parametrize("plain", ["5h", "6h", "7h", "9h", "10h", "Qh", "Kh"])
def test_plain_cards_do_nothing(plain):
    state = after(table("2h", Ana=f"{plain} 9c 9d", Ben="5c 6c", Cleo="5d 6d"), f"Ana {plain}")
    assert (held(state), state.turn, state.phase) == ([2, 2, 2], "Ben", "play")


def test_an_eight_always_fits_and_names_the_suit():
    state = after(table("9h", Ana="8c 9c 9d", Ben="5c 6s 8d"), "Ana 8c", s.NameSuit("Ana", "spades"))
    assert [state.fits(each) for each in cards("5c 6s 8d")] == [False, True, True]
    refused(state, "Ben 5c", "doesn't follow spades")


def test_an_ace_reverses_but_changes_nothing_between_two():
    assert after(table("9h", Ana="Ah 9c 9d", Ben="5c", Cleo="5d"), "Ana Ah").turn == "Cleo"
    state = after(table("9h", Ana="Ah 9c 9d", Ben="5c"), "Ana Ah")
    assert (state.turn, state.clockwise) == ("Ben", True)


def test_a_jack_skips():
    assert after(table("9h", Ana="Jh 9c 9d", Ben="5c", Cleo="5d"), "Ana Jh").turn == "Cleo"
    assert after(table("9h", Ana="Jh 9c 9d", Ben="5c"), "Ana Jh").turn == "Ana"


@pytest.mark.parametrize("costs", [1, 2])
def test_a_two_makes_the_next_player_draw_and_skips_them(costs):
    state = after(table("9h", Ana="2h 9c 9d", Ben="5c", Cleo="5d", options=Options(two_costs=costs)), "Ana 2h")
    assert (held(state), state.turn) == ([2, 1 + costs, 1], "Cleo")


def test_a_three_may_be_covered_by_anything_even_another_three_or_left():
    state = after(table("9h", Ana="3h 3c Js 9c 9d", Ben="5c", Cleo="5d"), "Ana 3h", "Ana 3c")
    assert after(state, "Ana Js").turn == "Cleo"
    left = after(state, Pass("Ana"))
    assert (left.turn, left.suit, left.fits(card("5d"))) == ("Ben", "clubs", False)


def test_a_joker_as_a_three_is_covered_by_a_two():
    state = table("9h", Ana="* 2s 9c 9d", Ben="5c", Cleo="5d")
    state = after(state, "Ana *", s.NameCard("Ana", card("3h")), "Ana 2s")
    assert (held(state), state.turn, state.top) == ([2, 2, 1], "Cleo", card("2s"))


def test_a_joker_must_name_a_card_that_could_be_played_and_then_counts_as_it():
    state = after(table("9h", Ana="* 9c 9d", Ben="5c"), "Ana *")
    refused(state, s.NameCard("Ana", card("5c")), "could be played")
    refused(state, s.NameCard("Ana", JOKER), "could be played")
    assert after(state, s.NameCard("Ana", card("9s"))).fits(card("Ks"))
    assert after(state, s.NameCard("Ana", card("8s"))).phase == "suit"


def test_an_unanswered_four_costs_four_and_play_resumes_after_the_target():
    state = after(table("9h", Ana="4h 9c 9d", Ben="5c", Cleo="5d"), "Ana 4h", s.EndAttack())
    assert (held(state), state.turn) == ([2, 5, 1], "Cleo")


def test_a_four_step_attack_is_answered_out_of_turn():
    state = table("9d", Ana="4d 6d 9c Kc", Ben="7d 5c 6c", Cleo="5h 6h", Dev="5d 5s 6s")
    steps = []
    for play in ("Ana 4d", "Dev 5d", "Ana 6d", "Ben 7d"):
        state = after(state, play)
        steps.append((state.attack.attacker, state.attack.target))
    assert steps == [("Ana", "Ben"), ("Dev", "Ana"), ("Ana", "Dev"), ("Ben", "Ana")]
    state = after(state, s.EndAttack())
    assert (held(state), state.turn, state.top) == ([9, 2, 2, 2], "Ben", card("7d"))


def test_only_the_next_card_of_the_suit_answers_and_never_from_the_attacker():
    state = after(table("9d", Ana="4d 5d 9c", Ben="5c 6d 8d"), "Ana 4d")
    refused(state, "Ana 5d", "your own attack")
    for wrong in ("5c", "6d", "8d"):
        refused(state, f"Ben {wrong}", "Only the five of diamonds")
    refused(state, s.Draw("Ben"), "attack")


@pytest.mark.parametrize(("last", "cost"), [(8, 8), (10, 10), (11, 10), (12, 10), (13, 10)])
def test_a_chain_runs_to_the_king_and_its_cards_have_no_other_effect(last, cost):
    state = table("9c", Ana="4c 6c 8c 10c Qc 9s 9h", Ben="5c 7c * Jc Kc 6s 6h", Cleo="5s 5h")
    plays = ["Ana 4c", "Ben 5c", "Ana 6c", "Ben 7c", "Ana 8c", "Ben *", "Ana 10c", "Ben Jc", "Ana Qc", "Ben Kc"]
    state = after(state, *plays[: last - 3])
    state = state if last == 13 else after(state, s.EndAttack())
    target, following = (0, "Ben") if last % 2 else (1, "Cleo")
    assert held(state)[target] == 7 - (last - 3) // 2 + cost
    assert (state.phase, state.turn, state.suit) == ("play", following, "clubs")


def test_an_attack_waits_for_the_table_whether_or_not_anybody_could_answer():
    for hand in ("5d 9c", "5c 9c"):
        assert legal_moves(after(table("9d", Ana="4d 9s 9h", Ben=hand), "Ana 4d"), None) == [s.EndAttack()]


def test_an_empty_hand_scores_zero_and_the_others_add_up_theirs():
    state = after(table("9h", Ana="7h", Ben="* Ac", Cleo="8c 2d"), "Ana 7h")
    assert ([seat.score for seat in state.seats], state.phase) == ([0, 55, 27], "deal")


@pytest.mark.parametrize(("limit", "won"), [(55, ("Ana",)), (56, ())])
def test_a_player_at_the_limit_is_out_and_the_last_one_left_wins(limit, won):
    assert winners(after(table("9h", Ana="7h", Ben="* Ac", options=Options(limit=limit)), "Ana 7h")) == won


@pytest.mark.parametrize(("final", "bens"), [("2h", 2), ("4h", 5), ("3h", 1), ("8c", 1)])
def test_a_final_card_ends_the_round_at_once_but_its_target_still_draws(final, bens):
    state = after(table("9h", Ana=final, Ben="5h", options=Options(limit=500)), f"Ana {final}")
    assert (held(state), state.phase) == ([0, bens], "deal")
    assert state.seats[1].score == points(state.seats[1].hand)


def test_a_final_answer_cannot_be_answered_and_a_final_joker_is_still_named():
    state = after(table("9h", Ana="4h 6h 9c", Ben="5h", options=Options(limit=500)), "Ana 4h", "Ben 5h")
    assert (held(state), state.phase) == ([7, 0], "deal")
    assert held(after(table("9h", Ana="*", Ben="5h"), "Ana *", s.NameCard("Ana", card("2h")))) == [0, 2]


def test_an_empty_stock_is_refilled_from_under_the_top_card():
    state = after(table("9h", Ana="7c", Ben="5c", stock=(), pile=cards("2s 3s 9h")), s.Draw("Ana"))
    assert state.pile == cards("9h")
    assert {*state.stock, state.seats[0].hand[-1]} == set(cards("2s 3s"))


def test_with_too_few_cards_you_draw_what_there_is():
    state = after(table("9h", Ana="4h 7c 7d", Ben="5c", stock=cards("Ks")), "Ana 4h", s.EndAttack())
    assert state.seats[1].hand == cards("5c Ks 9h")


def test_with_nothing_to_draw_a_player_who_can_play_must():
    refused(table("9h", Ana="7h 7c", Ben="5c", stock=()), s.Draw("Ana"), "must play")
    assert after(table("9h", Ana="7d 7c", Ben="5c", stock=()), s.Draw("Ana")).turn == "Ben"


@pytest.mark.parametrize(
    ("then", "anas"),
    [
        ([s.Lapse("Ana"), "Ben 6h"], 2),
        (["Ben 6h", s.Lapse("Ana")], 2),
        ([s.Lapse("Ana"), s.Draw("Ben")], 2),
        ([s.Lapse("Ana"), s.Announce("Ana"), "Ben 6h"], 1),
        (["Ben 6h", s.Announce("Ana"), s.Draw("Cleo")], 1),
        ([s.Lapse("Ana")], 1),
    ],
)
def test_last_one_is_due_within_three_seconds_or_before_the_next_play_whichever_is_later(then, anas):
    state = after(table("9h", Ana="7h 9c", Ben="6h 5c 6c", Cleo="5d 6d"), "Ana 7h", *then)
    assert held(state)[0] == anas


def test_a_silent_player_cannot_go_out_after_the_three_seconds():
    state = after(table("9h", Ana="Jh 7h", Ben="5c 6c"), "Ana Jh")
    assert after(state, "Ana 7h").phase == "deal"
    assert held(after(state, s.Lapse("Ana"), "Ana 7h")) == [1, 2]


def test_a_misplay_costs_a_card_and_the_turn_but_only_ones_own():
    state = table("9h", Ana="7c 7d", Ben="5c 6c", Cleo="5d")
    own, early = after(state, s.Misplay("Ana")), after(state, s.Misplay("Cleo"))
    assert (held(own), own.turn, own.top) == ([3, 2, 1], "Ben", card("9h"))
    assert (held(early), early.turn) == ([2, 2, 2], "Ana")


def test_someone_joins_between_rounds_level_with_last_place():
    state = table("9h", Ana="7h", Ben="* Ac", Cleo="* 8c 8d 8s")
    refused(state, s.Join("Dev"), "when this round is over")
    state = after(state, "Ana 7h", s.Join("Dev"))
    assert seat_of(state.seats, "Dev").score == 55  # Cleo is out, and so has no place
    assert len(seat_of(after(state, s.Deal()).seats, "Dev").hand) >= 8
    refused(new("ABCDE", 0, Options(hand_size=9)), s.Join("F"), "no stock")
    refused(new("ABCDEF", 0), s.Join("G"), "full")


def test_a_leavers_cards_go_under_the_stock_and_play_goes_on():
    state = after(table("9h", Ana="7h 9c", Ben="5c", Cleo="5d"), Leave("Ana"))
    assert (state.stock[-2:], state.turn) == (cards("7h 9c"), "Ben")
    assert winners(after(state, Leave("Cleo"))) == ("Ben",)


@pytest.mark.parametrize(("leaver", "turn"), [("Ana", "Ben"), ("Ben", "Cleo")])
def test_leaving_calls_off_ones_attack(leaver, turn):
    state = after(table("9h", Ana="4h 9c 9d", Ben="5c", Cleo="5d"), "Ana 4h", Leave(leaver))
    assert (state.attack, state.phase, state.turn) == (None, "play", turn)


def test_real_hands_are_counted_as_they_are_read_out():
    state = after(turned_up("9h"), SetHand("Ben", 1), "Ben 7h")
    assert (state.phase, state.uncounted) == ("count", ("Ana", "Cleo"))
    state = after(state, s.Count("Cleo", 100), s.Count("Ana", 31))
    assert [(seat.score, seat.out) for seat in state.seats] == [(31, False), (0, False), (100, True)]
    assert not after(state, s.SetScore("Cleo", 90)).seats[2].out


def test_corrections_put_the_host_in_step_with_real_cards_only():
    state = after(turned_up("4h"), s.SetTop(card("9c")), SetTurn("Cleo"), s.SetDirection(False), SetHand("Ana", 3))
    assert (state.attack, held(state), len(state.stock)) == (None, [3, 8, 8], 34)
    assert after(state, "Cleo 5c").turn == "Ben"
    refused(state, SetHand("Ana", 50), "that many")
    refused(table("9h", Ana="7h", Ben="5c"), SetHand("Ana", 3), "I hold the cards")
