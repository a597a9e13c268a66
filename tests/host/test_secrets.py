"""A secret stays secret: through a change of game, a missing phone, an undo and an interrupted round."""

from dataclasses import replace

import pytest

from tests.support.card_evening import GAMES, at
from tests.support.cards import cards, last_hand_table, last_one_table
from tests.support.evening import DECK, Evening, subject_of
from tests.support.saves import SavedEvening
from voicehost.hearing.live import Buzzed
from voicehost.host.messages import EndGame, Leaving, Newcomer, Phones, SecretsSeen, Setup

ALL = ("Ana", "Ben", "Cleo")
SECRET = {
    "last-word": ("--subjects", "hidden"),
    "last-one": ("--cards", "phones"),
    "last-hand-standing": ("--cards", "phones"),
}
every_game = pytest.mark.parametrize("game", SECRET)


def secret_game(game, *more, phones=ALL, players=ALL):
    evening = SavedEvening(game, *SECRET[game], "--players", ",".join(players), "--seed", "3", *more)
    evening.send(Phones(phones))
    evening.type("skip")
    return evening


def face_up(evening, viewer=None):
    board = evening.host.view(viewer).board
    if evening.host.view().game == "last-word":
        return [hand.player for hand in board.hands if hand.subject]
    return [seat.name for seat in board.seats if seat.hand]


def secret_of(evening, name):
    state = evening.host.game.state
    return state.player(name).card if hasattr(state, "cards") else next(s.hand for s in state.seats if s.name == name)


def won_by_leaving(game):
    """With the choices made in the lobby, as flags would hold for both games anyway."""
    evening = SavedEvening()
    evening.send(Setup(game, ALL[:2], (("cards", "phones"), ("bots", "1")), start=True))
    evening.send(Phones(ALL[:2]))
    evening.type("skip")
    for name in ("Ben", "Robo"):
        evening.type(f"{name} is leaving"), evening.type("yes")
    assert evening.moment == "over"
    evening.send(Newcomer("Cleo"))
    evening.send(Phones(("Ana", "Cleo")))
    return evening


@pytest.mark.parametrize("route", ["tap", "say", "lobby"])
@pytest.mark.parametrize(("first", "second"), [GAMES, GAMES[::-1]])
def test_cards_and_bots_carry_over_to_the_other_game(first, second, route):
    evening = won_by_leaving(first)
    title = second.replace("-", " ").title()
    if route == "lobby":
        evening.send(Setup(game=second, start=True))
    else:
        evening.tap(title, "Ana") if route == "tap" else evening.type(f"let's play {title}")
    evening.type("skip")
    assert (evening.host.game.players, face_up(evening)) == (("Ana", "Cleo", "Robo"), [])


def test_so_do_choices_from_the_lobby_and_from_a_resumed_game():
    evening = SavedEvening()
    evening.send(Setup("last-one", ALL, (("cards", "phones"), ("bots", "2")), start=True))
    evening.send(Phones(ALL))
    evening.type("let's play Last Hand Standing")
    assert (len(evening.board.seats), face_up(evening)) == (5, [])
    evening.crash()
    evening = SavedEvening("--resume")
    evening.send(EndGame())
    evening.send(Setup("last-one", start=True))
    evening.send(Phones(ALL))
    evening.type("skip")
    assert (len(evening.board.seats), face_up(evening), face_up(evening, "Ben")) == (5, [], ["Ben"])


@pytest.mark.parametrize(("flags", "shown"), [((), []), (("--cards", "aloud"), list(ALL))])
def test_after_secret_subjects_cards_are_secret_too_unless_the_table_has_said(flags, shown):
    evening = secret_game("last-word", *flags)
    evening.send(EndGame())
    evening.send(Setup("last-hand-standing", start=True))
    assert face_up(evening) == shown


@every_game
def test_silence_sits_a_player_without_a_phone_out_until_they_scan(game):
    evening = secret_game(game, phones=ALL[:2])
    assert "Cleo sits out" in evening.wait() + evening.wait()
    assert (evening.host.game.players, face_up(evening)) == (ALL[:2], [])
    assert [(each.name, each.when) for each in evening.host.view().waiting] == [("Cleo", "once there is a phone")]
    evening.send(Phones(ALL))
    assert evening.host.view().waiting[0].when.startswith("from the next")


@every_game
def test_with_no_phones_at_all_silence_opens_nothing(game):
    evening = secret_game(game, phones=())
    assert "I'll wait" in "".join(evening.wait() for _ in range(9))
    assert (evening.moment, face_up(evening)) == ("phones", [])
    evening.type("play without phones")
    assert face_up(evening) == list(ALL)


@every_game
def test_a_hand_opens_only_at_its_own_player_s_word(game):
    evening = secret_game(game, phones=("Ana",))
    assert not [each for each in evening.host.view("Ana").buttons if each.about]
    evening.type("Cleo plays open", "Ana")
    assert evening.hear("Cleo plays open", "Cleo plays open", speaker="Ben") == "That's for Cleo to say."
    assert "Ben, shall everybody see" in evening.type("play without phones")
    evening.type("yes", "Ana")
    assert evening.type("yes") == "No phone, so no secrets for Cleo."
    evening.tap("Ben sits out")
    assert (face_up(evening), face_up(evening, "Ana")) == (["Cleo"], ["Ana", "Cleo"])
    evening.crash()
    evening = SavedEvening("--resume")
    evening.send(Phones(("Ana",)))
    assert face_up(evening) == ["Cleo"] and evening.moment != "phones"
    evening.send(Phones(("Ana", "Cleo")))
    assert face_up(evening) == []


@every_game
def test_the_player_without_a_phone_can_be_removed_while_the_table_waits(game):
    evening = secret_game(game, phones=ALL[:2])
    evening.send(Leaving("Cleo"))
    assert (evening.host.game.players, evening.host.view().waiting) == (ALL[:2], ())
    assert evening.moment != "phones" and evening.saves.game.left == ()


@every_game
def test_a_freed_seat_keeps_its_secret_through_a_restart_and_any_silence(game):
    evening = secret_game(game)
    held = secret_of(evening, "Cleo")
    evening.crash()
    evening = SavedEvening("--resume")
    evening.send(Phones(ALL[:2]))
    assert evening.moment == "phones" and secret_of(evening, "Cleo") == held
    assert "stays secret" in evening.wait() + evening.wait()
    for _ in range(6):
        assert face_up(evening) == [] and evening.moment != "phones"
        evening.wait()
    assert "Cleo" in evening.host.game.players


def test_a_newcomer_who_never_scans_opens_no_hand():
    evening = at(last_one_table("9h", Ana="7h", Ben="2c 3c"), cards="phones", voice=False)
    for line in ("new player", "Dev", "", "seven of hearts"):
        evening.type(line)
    assert "Dev sits out" in evening.wait() + evening.wait()
    evening.wait()
    assert (evening.state.round, evening.host.game.players, face_up(evening)) == (2, ALL[:2], [])


@every_game
def test_what_a_phone_saw_in_the_wrong_seat_is_replaced(game):
    evening = secret_game(game)
    ana, ben = secret_of(evening, "Ana"), secret_of(evening, "Ben")
    assert "Somebody else has seen Ana's" in evening.send(SecretsSeen("Ana"))
    assert secret_of(evening, "Ana") != ana and secret_of(evening, "Ben") == ben and face_up(evening) == []


def three(**more):
    return at(last_one_table("9h", Ben="7h 2c 5d", Ana="6h 3c Kd", Cleo="5h 9c Qd"), cards="phones", **more)


def test_your_own_last_move_is_taken_back_by_name_and_anything_more_needs_a_vote():
    evening = three()
    evening.tap("Seven of hearts", "Ben"), evening.tap("Six of hearts", "Ana")
    assert evening.tap("Undo", "Ben").startswith("Ben wants to take back: Ana")
    assert "It stands" in evening.wait() + evening.wait()
    assert evening.state.pile == cards("9h 7h 6h")
    assert evening.tap("Undo", "Ana").startswith("Taken back by Ana")
    assert evening.state.stock == three().state.stock
    assert "Ben wants to take back" in evening.tap("Undo", "Ben")


def test_an_objection_needs_more_than_the_objector_s_vote():
    evening = three()
    evening.tap("Seven of hearts", "Ben")
    evening.tap("Objection", "Ana"), evening.tap("No", "Ana")
    assert "It stands" in evening.wait() + evening.wait()


@pytest.mark.parametrize("how", ["undo", "no, I said seven of hearts", "objection"])
def test_a_draw_is_undone_only_by_a_vote_and_its_card_is_shuffled_away(how):
    evening = three()
    stock = evening.state.stock
    evening.tap("Draw", "Ben")
    evening.say(how, "Ben")
    assert evening.held == [4, 3, 3] and evening.host.view().poll.voted == ("Ben",)
    assert "shuffled away" in evening.tap("No" if how == "objection" else "Yes", "Cleo")
    assert sorted(evening.state.stock) == sorted(stock) and evening.state.stock[:3] != stock[:3]


def test_a_deeper_undo_does_not_bring_the_old_order_back():
    evening = three()
    stock = evening.state.stock
    evening.tap("Seven of hearts", "Ben"), evening.tap("Draw", "Ana")
    for _ in range(2):
        evening.type("undo"), evening.type("yes")
    assert evening.held == [3, 3, 3] and evening.state.stock[:3] != stock[:3]


def test_open_hands_need_no_vote_but_the_stock_is_still_shuffled():
    evening = at(last_one_table("9h", Ben="2c", Ana="3c"))
    stock = evening.state.stock
    evening.type("draw")
    assert "Taken back" in evening.type("undo") and evening.state.stock[:3] != stock[:3]


def test_leftovers_are_shown_and_are_replaced_if_the_round_is_reopened():
    evening = at(last_one_table("9h", Ben="7h", Ana="6s 3c Kd Qs"), cards="phones")
    evening.tap("Seven of hearts", "Ben")
    assert face_up(evening) == ["Ana"]
    evening.tap("Undo", "Ben"), evening.tap("Yes", "Ana")
    assert (face_up(evening), secret_of(evening, "Ben"), evening.held) == ([], cards("7h"), [1, 4])
    assert len(set(secret_of(evening, "Ana")) & set(cards("6s 3c Kd Qs"))) < 2


def test_undoing_a_pass_shuffles_away_the_cards_that_everybody_drew():
    table = last_hand_table(3, Ben="w1", Ana="w2")
    dealt = secret_game("last-hand-standing").state.pile
    evening = at(replace(table, pile=dealt), cards="phones")
    evening.tap("Pass", "Ben")
    evening.tap("Undo", "Ben"), evening.tap("Yes", "Ana")
    assert sorted(evening.state.pile) == sorted(dealt) and evening.state.pile[:4] != dealt[:4]


def hidden(subjects=DECK, phones=ALL):
    evening = Evening(mode="hidden", subjects=subjects)
    evening.send(Phones(phones))
    evening.until("opening")
    return evening


def opened_by(evening, name):
    subject = subject_of(evening.host, name)
    evening.answer(subject.forms("C")[0], name)
    assert evening.board.subject == subject.title
    return subject


def test_a_subject_that_was_read_before_an_undo_is_not_dealt_to_somebody_else():
    evening = hidden()
    spent = subject_of(evening.host, "Ben")
    evening.tap("Jump Start", "Cleo")
    evening.answer(spent.forms("C")[0], "Ben")
    evening.send(Buzzed(evening.now + 999))
    evening.until("opening")
    read = subject_of(evening.host, "Ben")
    assert "Ben wants to take back: Ben's point" in evening.tap("Undo", "Ben")
    evening.tap("Yes", "Ana")
    evening.until("opening")
    evening.tap("Trade in", "Ana")
    assert subject_of(evening.host, "Ben") == spent and subject_of(evening.host, "Ana") not in (read, spent)


def test_a_subject_that_the_board_showed_in_a_paused_round_is_replaced():
    evening = hidden()
    shown = opened_by(evening, "Ana")
    evening.tap("Pause", "Ben")
    assert subject_of(evening.host, "Ana") != shown and face_up(evening) == []


def test_with_no_spare_subject_it_stays_face_up():
    evening = hidden(DECK[:3])
    opened_by(evening, "Ana")
    evening.tap("Pause", "Ben")
    assert face_up(evening) == ["Ana"]


def test_so_is_one_from_a_round_that_a_crash_cut_short():
    evening = secret_game("last-word")
    evening.until("opening")
    shown = secret_of(evening, "Ana")
    evening.answer(f"{evening.board.letter}xyz", "Ana")
    assert evening.board.subject == shown.subject
    evening.crash()
    evening = SavedEvening("--resume")
    assert secret_of(evening, "Ana") != shown and face_up(evening) == []


def test_and_one_that_was_played_open_until_a_phone_came_even_after_an_undo():
    evening = hidden()
    first = subject_of(evening.host, "Cleo")
    evening.tap("Trade in", "Ana")
    evening.send(Phones(ALL[:2]))
    evening.tap("Cleo plays open")
    assert face_up(evening) == ["Cleo"]
    evening.send(Phones(ALL))
    assert subject_of(evening.host, "Cleo") != first and face_up(evening) == []
    evening.type("undo"), evening.type("yes")
    assert subject_of(evening.host, "Cleo") != first and face_up(evening) == []


def test_and_one_that_its_holder_had_to_tell_the_table_in_a_jump_start():
    evening = hidden()
    told = subject_of(evening.host, "Ben")
    evening.tap("Jump Start", "Cleo")
    evening.answer("Cxyz", "Ben")
    assert "Tell us your subject, Ben" in evening.send(Buzzed(evening.now + 999))
    evening.type("no")
    evening.until("opening")
    assert subject_of(evening.host, "Ben") != told


@every_game
def test_a_dealt_hand_does_not_open_on_one_thing_heard(game):
    evening = secret_game(game)
    evening.send(Phones(ALL[:2]))
    assert "Cleo, shall everybody see" in evening.hear("play open", "play open")
    evening.wait(), evening.wait()
    assert face_up(evening) == []
    evening.hear("play open", "play open"), evening.hear("yes", "yes")
    assert face_up(evening) == ["Cleo"]


def test_no_undo_brings_back_a_hand_that_somebody_else_has_seen():
    evening = three()
    evening.tap("Seven of hearts", "Ben")
    evening.send(SecretsSeen("Cleo"))
    evening.type("undo"), evening.type("yes")
    assert evening.held == [3, 3, 3] and len(set(secret_of(evening, "Cleo")) & set(cards("5h 9c Qd"))) < 2
