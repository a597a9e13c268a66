"""Thumbs on small phones in Chromium: double taps, lost races, and what must stay in view."""

import re

import pytest

from tests.support.card_evening import at
from tests.support.cards import cards, last_hand_table, last_one_table
from tests.support.evening import DECK, Evening, subject_of

SMALL = [(320, 568), (360, 640)]
LONG = [f"Christopher {name}" for name in ("Alexander", "Bartholomew", "Castellanos", "Drummond")]
LONG += ["Grandma Josephine Featherstone", "Grandma Josephine Wetherington", "Maximilianopolous", "Maximilianopolis"]
_HIT = """async (node) => {
    while (node.hasAttribute("data-settling")) await new Promise(requestAnimationFrame);
    const { left, right, top, bottom, x, y, width, height } = node.getBoundingClientRect();
    const onTop = [top + 3, bottom - 3].every((y) => node.contains(document.elementFromPoint((left + right) / 2, y)));
    return onTop && left >= 0 && right <= innerWidth ? [x, y, width, height].map(Math.round) : null;
}"""


def place(control):
    """Fails unless all of it is on the screen and uncovered, with no scrolling."""
    box = control.evaluate(_HIT)
    assert box, control
    return box


def double_tap(room, tab, name, gap=200):
    """The second tap comes after the page has been drawn anew, as it does on a home's Wi-Fi."""
    room.catch_up()
    room.until(tab.button(name).count)
    x, y, width, height = place(tab.button(name).first)
    before = len(room.taps)
    # The page's clock stands still, so a slow machine cannot stretch the gap.
    tab.page.evaluate("() => { window.frozen = performance.now(); performance.now = () => window.frozen; }")
    tab.page.touchscreen.tap(x + width / 2, y + height / 2)
    room.until(lambda: len(room.taps) > before)
    room.catch_up()
    tab.page.evaluate(f"() => {{ window.frozen += {gap}; }}")
    tab.page.wait_for_timeout(300)
    tab.page.touchscreen.tap(x + width / 2, y + height / 2)
    tab.page.evaluate("() => { delete performance.now; }")
    tab.page.wait_for_timeout(100)
    room.turn()
    assert len(room.taps) == before + 1


def hidden_room(living_room, browser, size, **options):
    room = living_room(evening := Evening(mode="hidden", subjects=DECK, players=("Ana", "Ben"), **options), browser)
    phones = [room.phone(name, size) for name in ("Ana", "Ben")]
    evening.until("opening")
    room.catch_up()
    return evening, room, phones


def card_room(living_room, browser, table, size=SMALL[0]):
    evening = at(table, cards="phones", voice=False)
    room = living_room(evening, browser)
    return evening, room, [room.phone(seat.name, size) for seat in table.seats]


@pytest.mark.parametrize("size", SMALL)
def test_the_answer_box_stays_in_view_and_in_place_all_through_a_round(browser, living_room, size):
    evening, room, (ana, ben) = hidden_room(living_room, browser, size)
    box = ben.page.get_by_role("textbox")
    first, jump = place(box), place(ben.button("Jump Start"))
    ben.picture(f"small-{size[0]}-opening")
    box.fill("Cxyz")
    words = subject_of(room.host, "Ana").forms("C")
    for word, player in ((words[0], "Ana"), (words[1], "Ben"), (words[2], "Ana"), (words[1], "Ben")):
        evening.answer(word, player)
        room.catch_up()
        assert place(box) == pytest.approx(first, abs=2) and place(ben.button("Send"))
        assert place(ben.button("Pause"))[1] < 60 < jump[1]
    assert box.input_value() == "" and f"{words[1]} has been said already" in ben.text
    assert place(ben.page.locator(".letter")) and place(ben.page.locator(".subject.paper")) and ben.faults() == []
    ben.picture(f"small-{size[0]}-round")
    room.tap(ana, "Pause")
    room.sees(ben, "Paused")
    assert place(ben.button("Resume")) and place(ben.page.locator(".condition"))


@pytest.mark.parametrize("size", SMALL)
def test_so_does_draw_whatever_the_hand(browser, living_room, size):
    table = last_one_table("9h", Ana="7h 5c", Ben="6h 2c 3c 4c 6c 7c 9c 10c Jc Qc Kc Ac 2d 3d 4d 5d 6d 7d")
    _, room, (ana, ben) = card_room(living_room, browser, table, size)
    room.catch_up()
    draw, call = place(ana.button("Draw")), place(ana.button("Last one!"))
    room.tap(ana, "7 of hearts")
    room.catch_up()
    assert place(ben.button("Draw")) + place(ana.button("Last one!")) == pytest.approx(draw + call, abs=2)
    assert ben.faults() == []
    ben.picture(f"small-{size[0]}-large-hand"), ana.picture(f"small-{size[0]}-last-one")


@pytest.mark.parametrize(
    ("hand", "button", "phase"),
    [("3h 5h 7h 9d", "3 of hearts", "cover"), ("* 5h 7h 9d", "joker", "joker"), ("7h 5c", "Last one!", "play")],
)
def test_a_double_tap_makes_one_move(browser, living_room, hand, button, phase):
    evening, room, (ana, _) = card_room(living_room, browser, last_one_table("9h", Ana=hand, Ben="2c 2d"))
    double_tap(room, ana, button, gap=400)
    assert (evening.state.phase, evening.state.turn) == (phase, "Ana")


def test_a_double_tap_on_pass_draws_nothing(browser, living_room):
    evening, room, (ana, ben) = card_room(living_room, browser, last_one_table("9h", Ana="4h 5c 6c", Ben="2c 2d"))
    room.tap(ana, "4 of hearts")
    room.sees(ana, "You attack Ben!"), room.sees(ben, "Ana attacks you!")
    ben.picture("small-attack")
    double_tap(room, ben, "Pass", gap=400)
    assert evening.held == [2, 6]


def test_a_double_tap_on_trade_in_asks_for_no_new_letter(browser, living_room):
    evening, room, (ana, _) = hidden_room(living_room, browser, SMALL[1])
    double_tap(room, ana, "Trade in", gap=400)
    assert (evening.moment, evening.host.game.state.player("Ana").swaps) == ("opening", 0)


def test_a_button_that_comes_under_a_finger_already_down_is_not_pressed(browser, living_room):
    evening, room, (_, ben) = card_room(living_room, browser, last_one_table("9h", Ana="7h 5c 6c", Ben="2c 2d 2s"))
    room.catch_up()
    ben.page.evaluate("dispatchEvent(new PointerEvent('pointerdown'))")
    evening.tap("Seven of hearts", "Ana")
    room.catch_up()
    ben.button("Draw").dispatch_event("click", {"detail": 1})
    ben.page.wait_for_timeout(100)
    room.turn()
    assert room.taps == []


def test_only_the_chooser_is_asked_for_a_suit_and_leftovers_are_shown(browser, living_room):
    table = last_one_table("9h", Ana="8c 5s", Ben="2c Kd Qh")
    evening, room, (ana, ben) = card_room(living_room, browser, table)
    board = room.board()
    room.tap(ana, "8 of clubs")
    room.catch_up()
    assert "Which suit?" in ana.text and "Which suit?" not in ben.text and "Ana is naming a suit" in ben.text
    assert place(ana.button("spades"))
    ana.picture("small-suit")
    room.tap(ana, "spades"), room.tap(ana, "Last one!"), room.tap(ben, "Draw"), room.tap(ana, "5 of spades")
    room.catch_up()
    for tab in (board, ana):
        assert tab.page.get_by_role("img", name="king of diamonds").count() == 1 and tab.faults() == []
    board.picture("leftovers"), ana.picture("small-leftovers")
    assert set(cards("2c Kd Qh")) < set(evening.state.seats[1].hand)


def test_a_phone_says_that_its_player_is_stunned_or_out(browser, living_room):
    table = last_hand_table(3, {"Cleo": ()}, Ana="s2 w1 w4", Ben="w1 k3", Cleo="w1", phase="tools", deadly=2)
    evening, room, (ana, ben, cleo) = card_room(living_room, browser, table)
    room.press(ana, "stun gun 2")
    room.until(ana.button("Ben").count)
    assert place(ana.button("Ben")) and place(ana.button("Pass"))
    ana.picture("small-tool")
    room.tap(ana, "Ben")
    room.sees(ben, "You're stunned")
    ben.picture("small-stunned")
    evening.wait()
    room.sees(cleo, "You're out")


def test_a_covered_subject_stays_covered_after_a_reload(browser, living_room):
    _, room, (ana, _) = hidden_room(living_room, browser, SMALL[1])
    room.press(ana, "Cover")
    ana.page.reload()
    room.sees(ana, "Covered")
    assert subject_of(room.host, "Ana").title not in ana.text


def test_eight_long_names_in_two_teams_can_be_told_apart(browser, living_room):
    room = living_room(evening := Evening(players=LONG, teams="2", track=1, lobby=True), browser)
    board, phone = room.board(as_host=True, size=(1280, 720)), room.phone(LONG[0], SMALL[0])
    whole = """(nodes) => nodes
        .filter((node) => node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight + 5)
        .map((node) => node.textContent)"""
    evening.round(("Carl", {"speaker": LONG[1]}), ("Cory", {"speaker": LONG[2]}))
    room.catch_up()
    board.picture("long-round")
    assert len(set(board.page.locator(".feed .tag").evaluate_all(whole))) == 2
    evening.tap("Challenge", LONG[0])
    room.catch_up()
    lanes = [lane.locator(".members .tag").evaluate_all(whole) for lane in board.page.locator(".track li").all()]
    assert lanes == [LONG[::2], LONG[1::2]]
    board.picture("long-vote"), phone.picture("small-long-vote")
    for tag in board.page.locator(".members .tag, .poll .tag").all():
        place(tag)
    assert board.page.locator(".poll .tag").evaluate_all(whole) == LONG
    assert place(phone.button("Yes")) and board.faults() == phone.faults() == []
    evening.type("yes")
    evening.until("over")
    room.catch_up()
    assert place(phone.button("Play again")) and place(phone.page.locator(".champions h2"))
    assert board.faults() == phone.faults() == []
    board.picture("long-win"), phone.picture("small-long-win")
    evening.tap("Play again", LONG[0])
    evening.round("Carl")
    room.catch_up()
    assert place(phone.button("That was me"))
    phone.picture("small-long-who")
    room.press(board, "End game")
    room.until(board.page.locator(".party").count)
    assert board.page.locator(".party li bdi").evaluate_all(whole) == LONG and board.faults() == []
    board.picture("long-lobby")


def join_as(room, tab, name):
    tab.page.get_by_label("Your name").fill(name)
    room.press(tab, "Join")


def test_a_newcomer_is_shown_withdraws_a_slip_and_is_in_the_lobby_after_a_win(browser, living_room, as_played):
    evening = as_played("last-hand-standing", "--players", "Ana,Ben")
    room = living_room(evening, browser)
    evening.type("skip")
    board, ana, late = room.board(as_host=True), room.phone("Ana"), room.phone(size=SMALL[0])
    join_as(room, late, "Ana")
    room.sees(late, "already has a phone")
    join_as(room, late, "Celo")
    room.sees(late, "You'll play from the next game")
    assert "already has a phone" not in late.text and "You're in" not in late.text
    room.press(late, "Not me")
    room.sees(late, "Who are you?")
    room.until(lambda: not room.host.party.waiting)
    join_as(room, late, "Cleo")
    room.sees(board, "Cleo: from the next game")
    assert board.faults() == late.faults() == []
    board.picture("queue"), late.picture("small-queue")
    room.press(ana, "Leave")
    room.sees(board, "Ben wins")
    room.sees(ana, "Who are you?")
    room.press(board, "Change game or players")
    assert board.page.locator(".party li bdi").all_text_contents() == ["Ben", "Cleo"]
    board.page.get_by_label("Player's name").fill("Dev")
    room.press(board, "Add")
    room.until(lambda: room.host.party.people == ("Ben", "Cleo", "Dev") and room.host.party.phones == ("Cleo",))


def test_those_without_phones_choose_on_the_board_and_the_host_can_end_the_game(browser, living_room, as_played):
    evening = as_played("last-one", "--cards", "phones", "--players", "Ana,Ben,Cleo,Dev,Eve,Flo")
    room = living_room(evening, browser)
    board = room.board(as_host=True, size=(1280, 720))
    evening.type("skip")
    room.sees(board, "Phones out!")
    assert board.faults() == []
    board.picture("phones-out")
    ana = room.phone("Ana", SMALL[0])
    room.sees(ana, "Waiting for Ben")
    for choice in ("Ben plays open", "Cleo sits out", "Dev sits out"):
        room.tap(board, choice)
    for name in ("Eve", "Flo"):
        room.press(board, f"Remove {name}")
    room.until(lambda: evening.moment == "turn")
    room.catch_up()
    assert board.page.locator(".seat:has(.face) h2 bdi").all_text_contents() == ["Ben"]
    board.picture("one-open-hand")
    room.press(board, "End game")
    room.until(lambda: board.button(re.compile("^Start")).count())
    assert room.host.party.people == ("Ana", "Ben", "Cleo", "Dev")


def test_a_phone_that_moves_to_another_seat_knows_nothing_of_the_first(browser, living_room):
    room = living_room(evening := Evening(mode="hidden", subjects=DECK, players=("Ana", "Ben")), browser)
    evening.type("skip")
    ben = room.phone("Ana")
    evening.tap("Ben plays open")
    evening.until("opening")
    room.sees(ben, seen := subject_of(room.host, "Ana").title)
    room.press(ben, "Not me")
    room.press(ben, "Ben")
    room.until(lambda: ben.seat == "Ben" and "Ben" in room.host.party.phones)
    room.catch_up()
    evening.tap("Ana sits out")
    assert subject_of(room.host, "Ana").title != seen
    assert not [hand for hand in evening.board.hands if hand.player == "Ana" and hand.subject]
