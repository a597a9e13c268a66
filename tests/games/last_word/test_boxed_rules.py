"""The rules for which each player holds a subject, and teams."""

import random
from dataclasses import replace

import pytest

from tests.games.last_word.test_rules import after, call
from voicehost.games.last_word import rules
from voicehost.games.last_word.rules.moves import Buzz, Credit, Deal, Join, JumpStart, Leave, Open, Rule, Swap, Turn
from voicehost.games.last_word.rules.state import State
from voicehost.host.teams import teams_for
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.rules.deck import Card, draw_letter, suiting_most

CARDS = tuple(Card(f"Subject {n}") for n in range(12))
NAMES = ("Ana", "Ben", "Cleo", "Dev")


def table(teams="0", names=NAMES, cards=CARDS, mode="hidden", **options):
    team_of = teams_for(names, teams)
    joins = (Join(name, team=team_of.get(name)) for name in names)
    return after(State(1, cards, mode=mode, **options), *joins, Deal(), Turn())


def held(state):
    return {player.name: player.card for player in state.players}


def changed(before, state):
    return [name for name, card in held(state).items() if card != held(before)[name]]


def test_the_rulebook_s_example():
    shouts = zip(["Carl", "Calvin", "Cory", "Casper", "Cody", "Carmine", "Chico"], "1212514", strict=True)
    calls = tuple(call(word, end, speaker=player) for end, (word, player) in enumerate(shouts))
    opened = after(table(names="12345"), Open("1"))
    assert after(opened, Buzz(calls)).last.scorer == "4"
    squeezed = after(opened, Buzz((*calls, call("Catfish", 9, listed=False, speaker="3"))))
    assert [after(squeezed, Rule(7, stands)).last.scorer for stands in (False, True)] == ["4", "3"]


def test_the_opening_word_wins_if_nobody_follows_and_only_the_opener_draws_again():
    state = after(table(), Open("Ben"), Buzz((call("Carl", speaker="Ben"),)), Deal())
    assert (state.positions["Ben"], changed(table(), state)) == (1, ["Ben"])


def test_only_the_first_call_opens():
    for move in (Open("Ana"), JumpStart("Ana"), Swap("Ana")):
        with pytest.raises(IllegalMove, match="timer is running"):
            after(table(), Open("Ben"), move)


def test_a_subject_is_seen_by_its_holder_alone_until_it_opens_a_round():
    def seen(state, viewer):
        return [seat.name for seat in rules.view(state, viewer).seats if seat.subject]

    assert (seen(table(), None), seen(table("2"), "Ana")) == ([], ["Ana"])
    assert seen(after(table(), Open("Ben")), None) == ["Ben"]
    assert seen(table(mode="open"), None) == list(NAMES)


def jumped(*calls, teams="0"):
    return after(table(teams), JumpStart("Ana"), Buzz(calls))


def test_the_first_answer_wins_a_jump_start_and_spends_its_subject():
    state = after(jumped(call("Cup", speaker="Ben"), call("Cuba", speaker="Cleo")), Deal())
    assert (list(state.positions.values()), changed(table(), state)) == ([0, 1, 0, 0], ["Ben"])


def test_if_the_first_answer_falls_the_next_scores_and_with_none_the_caller_moves_two():
    state = after(jumped(call("Cup", speaker="Ben"), call("Cuba", speaker="Cleo")), Rule(0, False))
    assert list(state.positions.values()) == [0, 0, 1, 0]
    state = after(state, Rule(1, False), Deal())
    assert (list(state.positions.values()), changed(table(), state)) == ([2, 0, 0, 0], [])


def test_the_caller_s_whole_team_sits_out():
    state = jumped(call("Cup", speaker="Ana"), call("Cuba", speaker="Cleo"), teams="2")
    assert state.positions == {"Foxes": 2, "Owls": 0}


def test_a_jump_start_s_word_must_fit_its_own_speaker_s_subject():
    state = jumped(call("Cup", fits=("Ben", "Dev")))
    assert after(state, Credit("Ben")).last.scorer == "Ben"
    assert after(state, Credit("Cleo")).last.doubt == 0
    assert after(state, Credit("Ana")).positions["Ana"] == 2


def test_two_spaces_do_not_run_past_the_finish():
    state = after(table(track=1), JumpStart("Ana"), Buzz(()))
    assert (state.positions["Ana"], rules.winners(state)) == (1, ("Ana",))


def test_each_member_of_a_team_has_one_trade_in():
    state = after(table("2"), Swap("Ana"), Swap("Cleo"))
    assert changed(table("2"), state) == ["Ana", "Cleo"]
    with pytest.raises(IllegalMove, match="Ana has used their trade-in"):
        after(state, Swap("Ana"))


def test_nobody_is_dealt_a_subject_that_is_held_and_a_deck_must_go_round():
    state = table(cards=CARDS[:4])
    for name in NAMES * 3:
        state = after(state, Open(name), Buzz(()), Deal(), Turn())
        assert set(held(state).values()) == set(CARDS[:4])
    for move, reason in ((Swap("Ana"), "no other subject"), (Join("Eve"), "too few subjects")):
        with pytest.raises(IllegalMove, match=reason):
            after(state, move)


def test_a_team_shares_a_pawn_and_a_win():
    state = table("2", track=2)
    for name in ("Ana", "Cleo"):
        state = after(state, Open("Ben"), Buzz((call("Carl", speaker=name),)))
        state = state if state.winner else after(state, Deal(), Turn())
    assert (state.positions, rules.winners(state)) == ({"Foxes": 2, "Owls": 0}, ("Ana", "Cleo"))


def test_teams_are_as_equal_as_possible():
    assert list(teams_for("ABCDE", "2").values()) == ["Foxes", "Owls", "Foxes", "Owls", "Foxes"]
    assert teams_for("ABC", "b, a + C") == {"A": "Owls", "B": "Foxes", "C": "Owls"}
    for setting, reason in (("A+B+C,D", "as equal"), ("9", "2 to 8"), ("1", "2 to 8"), ("", "2 to 8")):
        with pytest.raises(IllegalMove, match=reason):
            teams_for("ABCD", setting)


def test_a_latecomer_joins_the_smaller_team_where_it_stands_and_is_dealt_in():
    state = after(table("2", NAMES[:3]), Open("Ben"), Buzz((call("Carl", speaker="Ben"),)), Deal(), Join("Eve"))
    assert (state.members("Owls"), state.positions["Owls"]) == (("Ben", "Eve"), 1)
    assert state.player("Eve").card


def test_a_team_keeps_a_leaver_s_point_and_a_lone_team_splits_up():
    state = after(table("2"), Open("Ben"), Buzz((call("Carl", speaker="Ana"),)), Leave("Ana"))
    assert state.positions == {"Owls": 0, "Foxes": 1}
    assert after(state, Leave("Cleo")).positions == {"Ben": 0, "Dev": 0}


def test_the_letter_suits_most_subjects_or_else_is_a_common_one():
    def dealt(*subjects):
        counts = suiting_most([tuple(each.items()) for each in subjects])
        return {draw_letter(counts, None, random.Random(seed)) for seed in range(60)}

    assert dealt({"Q": 9, "X": 90}, {"Q": 5, "Z": 9}, {"Z": 7, "X": 4}) == {"Q", "Z"}
    assert dealt({"Q": 9, "X": 90}, {"Q": 5}) == {"Q"}
    assert dealt({"X": 90}, {"Q": 9}) >= set("BCS")


def test_a_new_letter_is_another_one_and_has_its_own_timer():
    state = table()
    again = after(state, Turn())
    assert (again.letter, again.seconds) != (state.letter, state.seconds)
    assert replace(state, seed=2).seconds != state.seconds
