import random
from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehost.games.last_word.rules import moves as game
from voicehost.games.last_word.rules.play import apply
from voicehost.games.last_word.rules.state import State
from voicehost.games.last_word.rules.timer import TIMERS, Timer
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.rules.answers import Answer, in_doubt, last_valid, verdicts
from voicehost.wordplay.rules.deck import Card, card_at, draw_letter

CARDS = tuple(Card(f"Subject {n}") for n in range(5))
COUNTS = (("B", 5), ("C", 30), ("X", 4))


def call(word, end=0, **details):
    return Answer(word, frozenset([word]), end, **details)


def after(state, *moves):
    for move in moves:
        state, _ = apply(state, move)
    return state


def table(**options):
    return after(State(1, CARDS, **options), game.Join("Ana"), game.Join("Ben"))


def played(state, *calls):
    return after(state, game.Deal(), game.Turn(), game.Buzz(calls))


def positions(state):
    return list(state.positions.values())


def test_verdicts():
    calls = [call("Carl"), call("Carl"), call("Dan", on_letter=False), call("Catfish", listed=False)]
    assert verdicts([*calls, call("Cody", late=True)]) == ["valid", "repeat", "wrong_letter", "unlisted", "late"]


def test_an_unlisted_word_is_raised_only_if_it_would_decide_the_round():
    catfish = call("Catfish", listed=False)
    assert in_doubt([catfish, call("Chico")]) is None
    assert in_doubt([call("Chico"), catfish]) == 1


@pytest.mark.parametrize(("stands", "winner"), [(True, 1), (False, 0)])
def test_the_vote_decides_a_flagged_word(stands, winner):
    calls = [call("Chico"), call("Catfish", listed=False, ruling=stands)]
    assert (last_valid(calls), in_doubt(calls)) == (winner, None)


@pytest.mark.parametrize("details", [{"close": True}, {"close": True, "late": True}, {"unclear": True}])
def test_a_doubtful_last_word_goes_to_the_table(details):
    assert in_doubt([call("Carl"), call("Chico", **details)]) == 1


def test_a_repeat_on_the_buzzer_is_not_worth_a_vote():
    assert in_doubt([call("Carl"), call("Carl", late=True, close=True)]) is None


def test_a_word_that_may_have_been_misheard_does_not_make_a_repeat():
    assert verdicts([call("Carl", unclear=True), call("Carl")]) == ["valid", "valid"]


def test_the_last_word_moves_its_speaker_one_space():
    state, events = apply(played(table(), call("Carl"), call("Chico")), game.Credit("Ben"))
    assert positions(state) == [0, 1]
    assert events == [game.Moved("Ben", 1, spaces=1)]


def test_a_challenge_takes_back_even_a_winning_move():
    state = played(table(track=1), call("Carl", speaker="Ana"), call("Chico", speaker="Ben"))
    assert state.winner == "Ben"
    assert after(state, game.Rule(1, False)).winner == "Ana"


def test_an_unclaimed_word_scores_nothing():
    assert positions(after(played(table(), call("Carl", speaker="Ana")), game.Credit(None))) == [0, 0]


def test_a_newcomer_starts_level_with_last_place():
    state = table()
    for name in ("Ana", "Ana", "Ben"):
        state = played(state, call("Carl", speaker=name))
    assert positions(after(state, game.Join("Cleo"))) == [2, 1, 1]


def test_a_head_start_is_the_child_s_alone():
    state = after(State(1, CARDS, track=3), game.Join("Kid", 2), game.Join("Ana"))
    assert positions(state) == [2, 0]


def test_each_player_has_one_skip():
    dealt = after(table(), game.Deal())
    skipped = after(dealt, game.Swap("Ana"))
    assert skipped.card != dealt.card
    with pytest.raises(IllegalMove, match="Ana has used their skip"):
        after(skipped, game.Swap("Ana"))


def test_no_subject_returns_until_the_deck_is_used_up_and_recent_ones_come_last():
    cards = (replace(CARDS[0], recent=True), *CARDS[1:])
    for seed in range(10):
        dealt = [card_at(cards, seed, number) for number in range(5)]
        assert set(dealt) == set(cards)
        assert dealt[-1].recent


def test_only_letters_with_enough_answers_are_dealt():
    assert {draw_letter(COUNTS, None, random.Random(seed)) for seed in range(50)} == {"B", "C"}
    assert draw_letter((("X", 1),), "X", random.Random(0)) == "X"


def test_difficulty_moves_the_letters_from_rich_to_scarce():
    def dealt(difficulty):
        return [draw_letter(COUNTS, None, random.Random(seed), difficulty) for seed in range(200)]

    assert set(dealt("easy")) == {"C"}
    assert dealt("normal").count("B") < 100 < dealt("hard").count("B")
    assert "X" not in dealt("hard")


def test_the_players_own_subjects_come_first():
    cards = (*CARDS, Card("Ours", first=True))
    assert {card_at(cards, seed, 0).subject for seed in range(20)} == {"Ours"}


def test_a_new_subject_is_played_before_the_card_that_it_displaces():
    dealt = after(State(1, CARDS), game.Join("Ana"), game.Join("Ben"), game.Deal())
    state = after(dealt, game.Introduce("Attic"), game.Introduce("Cellar"))
    assert state.card == Card("Cellar")
    assert after(state, game.Turn(), game.Buzz(()), game.Deal()).card == dealt.card


def test_the_timer_is_four_seconds_plus_an_exponential_wait_under_thirty():
    rng = random.Random(0)
    draws = [TIMERS["medium"].draw(rng) for _ in range(5000)]
    assert 4 <= min(draws) < 4.1
    assert 29 < max(draws) <= 30
    assert mean(draws) == pytest.approx(11.47, abs=0.3)  # the mean of that distribution
    assert Timer.between(6, 6).draw(rng) == 6


names = st.sampled_from(["Ana", "Ben", "Cleo"])
calls = st.builds(call, st.sampled_from("abc"), st.integers(0, 3), listed=st.booleans(), speaker=st.none() | names)
moves = st.one_of(
    st.sampled_from([game.Deal(), game.Turn()]),
    *(st.builds(kind, names) for kind in (game.Join, game.Leave, game.Swap, game.Credit)),
    st.builds(game.Buzz, st.lists(calls, max_size=3).map(tuple)),
    st.builds(game.Rule, st.integers(-1, 3), st.booleans()),
    st.builds(game.Claim, calls),
)


@given(st.lists(moves, min_size=20, max_size=80))
def test_any_moves_keep_pawns_on_the_track_and_replay_the_same(attempts):
    state, log = table(track=2), []
    for move in attempts:
        try:
            state = after(state, move)
        except IllegalMove:
            continue
        log.append(move)
        assert all(0 <= position <= 2 for position in positions(state))
    assert after(table(track=2), *log) == state
