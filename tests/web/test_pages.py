"""The lobby and a phone's life, in Chromium."""

from tests.support.browser import PHONE, Tab, screen_for
from tests.support.evening import DECK, MEN, Evening, subject_of
from voicehost.words.wordlist import Wordlist

LONG_NAMES = ("Bartholomew Featherstonehaugh", "Émilie-Françoise", "W" * 30, "<b>Ann</b>", "Dev", "Eve", "Fay", "Gus")


def test_the_lobby_sets_up_a_game_by_keyboard_alone(browser, living_room, as_played, home):
    room = living_room(evening := as_played(), browser, phones=False)
    board, host = room.board(as_host=True, size=(1366, 700)), room.host
    page, keys = board.page, board.page.keyboard
    assert "#" not in page.url and not page.locator(".qr").count()

    def tab_to(role, name):
        target = page.get_by_role(role, name=name, exact=True).first
        room.until(target.count, name)
        assert target.evaluate("node => node.tabIndex >= 0 && !node.disabled")
        target.focus()

    def choose(role, name, setting, value):
        tab_to(role, name)
        keys.press("Space")
        room.until(lambda: {each.name: each.value for each in host.view().lobby.choices}[setting] == value)
        room.catch_up()
        assert page.get_by_role(role, name=name, exact=True).evaluate("node => node === document.activeElement")

    tab_to("textbox", "Player's name")
    for name in ("Ana", "Ben", "Pause", "Cleo", "Zed", "Dev"):
        keys.type(f"{name}\n")
        room.sees(board, "one of my commands" if name == "Pause" else f"{name}, you're")
    for action in ("Remove Zed", "Move Cleo up"):
        tab_to("button", action)
        keys.press("Enter")
    room.until(lambda: host.party.names == ("Ana", "Cleo", "Ben", "Dev"))
    tab_to("combobox", "Teams")
    keys.press("ArrowDown")
    room.sees(board, "Foxes")
    choose("radio", "Long", "timer", "long")
    choose("checkbox", "Kids", "packs", "kids")
    choose("radio", "One each, secret on phones", "subjects", "hidden")
    room.sees(board, "Scan to join")
    assert page.locator(".team").all_text_contents() == ["Foxes", "Owls", "Foxes", "Owls"]
    assert board.faults() == []
    board.picture("lobby")

    tab_to("button", "Add a subject of your own…")
    keys.press("Enter")
    keys.type("Family pets\nBiscuit\nBuster\n<i>Bella</i>")
    tab_to("button", "Add subject")
    assert board.faults() == []
    board.picture("paste")
    keys.press("Enter")
    room.until(lambda: not page.locator("dialog[open]").count())
    assert "Buster" in (home / "wordlists" / "family-pets.txt").read_text()

    tab_to("button", "Start")
    keys.press("Enter")
    room.until(lambda: host.game)
    assert [pawn.members for pawn in host.view().board.pawns] == [("Ana", "Ben"), ("Cleo", "Dev")]
    assert host.game.state.timer.shortest == 10
    evening.until("phones")
    room.tap(board, "Play without phones")
    room.sees(board, "Family pets")
    assert board.faults() == []
    board.picture("teams")


def test_a_phone_types_the_code_joins_and_comes_back_after_a_restart(browser, living_room):
    evening = Evening(mode="hidden", subjects=DECK, players=("Ana",), lobby=True)
    room = living_room(evening, browser)
    room.tabs.append(phone := Tab(browser, f"{room.screen.server.board_link}join", PHONE))
    for code, answer in (("BCDF", "isn't the code"), (room.screen.keys.spaced_code.lower(), "Who are you?")):
        phone.page.get_by_label("Room code").fill(code)
        phone.page.keyboard.press("Enter")
        room.sees(phone, answer)
        assert phone.faults() == []
    phone.page.get_by_label("Your name").fill("ben")
    room.press(phone, "Join")
    room.sees(phone, "You're in!")
    room.until(lambda: room.host.party.phones == ("Ben",))
    phone.picture("phone-lobby")
    evening.type("start")
    evening.until("phones")
    evening.type("play open")
    evening.until("opening")
    room.sees(phone, secret := subject_of(room.host, "Ben").title)
    room.press(phone, "Cover")
    assert secret not in phone.text
    room.press(phone, "Show")

    keys = room.screen.keys
    room.screen.close()
    phone.page.get_by_text("Lost the host").wait_for()
    room.screen = screen_for(room.host, keys)
    room.until(lambda: "Lost the host" not in phone.text)
    assert secret in phone.text

    # A player who cannot speak opens by typing.
    word = subject_of(room.host, "Ben").forms("C")[0]
    phone.page.get_by_role("textbox").fill(word)
    room.press(phone, "Send")
    room.until(lambda: evening.moment == "round")
    assert [(each.text, each.speaker) for each in evening.board.words] == [(word, "Ben")]


def test_a_phone_notices_a_dead_line_on_waking_and_takes_its_seat_again(browser, living_room):
    room = living_room(Evening(), browser)
    phone = room.phone("Ana")
    # After sleep a socket can still look open, though nothing passes.
    phone.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        let dead;
        WebSocket.prototype.send = function (text) { if ((dead ??= this) !== this) send.call(this, text); };
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    phone.state.clear()
    room.until(lambda: phone.seat == "Ana")


def test_a_round_with_any_letter_on_the_board_and_a_phone(browser, living_room):
    evening = Evening(letters="auto")
    room = living_room(evening, browser)
    board, phone = room.board(size=(1280, 720)), room.phone("Ana", size=(320, 568))
    evening.round(("Carl", {"speaker": "Ben"}))
    evening.until("round")
    evening.type("Carl", "Ben")
    room.catch_up()
    phone.page.get_by_role("textbox", name="A word with any letter").fill("David")
    room.tap(phone, "Send")
    for tab in (board, phone):
        room.sees(tab, "David")
        assert "Any letter" in tab.text and "won before" in tab.text
        assert (tab.spills(), tab.errors) == ([], [])
    board.picture("any-letter"), phone.picture("phone-any-letter")


def test_long_and_hostile_texts_stay_text_and_stay_on_the_screen(browser, living_room):
    title = "<img src=x onerror=alert(1)> birds and other animals that live beside lakes, rivers and the deep sea"
    subject = Wordlist(title, (*MEN.answers, ("Chattanooga choo-choo engine driver",)))
    evening = Evening(players=LONG_NAMES, subjects=[subject], track=30)
    room = living_room(evening, browser)
    board, phone = room.board(size=(1280, 720)), room.phone("<b>Ann</b>", size=(320, 568))
    evening.until("round")
    for word, player in zip(("Carl", "Chattanooga choo-choo engine driver", "Cory"), LONG_NAMES, strict=False):
        evening.type(word, player)
    for tab in (board, phone):
        room.sees(tab, "Cory")
        assert title in tab.text and "<b>Ann</b>" in tab.text
        assert tab.page.locator("#page img, #page script, bdi b").count() == 0
        assert tab.faults() == []
    board.picture("long"), phone.picture("phone-long")


def test_pawns_move_unless_motion_is_reduced_and_a_screen_reader_hears_each_line_once(browser, living_room):
    room = living_room(evening := Evening(), browser)
    lively, calm = (room.board(size=(960, 540), motion=motion) for motion in ("no-preference", "reduce"))
    evening.round("Carl")
    for tab in (lively, calm):
        room.sees(tab, "Who said it?")
        tab.page.evaluate("""() => {
            window.moved = window.read = "";
            addEventListener("transitionrun", ({ target }) => (moved += target.className));
            const note = (changes) => changes.flatMap((c) => [...c.addedNodes]).map((n) => (read += n.textContent));
            new MutationObserver(note).observe(document.querySelector("[role=log]"), { childList: true });
        }""")
    before = len(evening.lines)
    evening.type("Ben")
    room.until(lambda: "runner" in lively.page.evaluate("moved"))
    room.until(lambda: calm.page.evaluate("read") == "".join(evening.lines[before:]))
    assert calm.page.evaluate("moved") == "" and calm.page.evaluate("document.getAnimations().length") == 0


def test_a_latecomer_waits_for_the_next_round_and_then_holds_a_secret(browser, living_room):
    room = living_room(evening := Evening(mode="hidden", subjects=DECK, players=("Ana", "Ben")), browser)
    evening.until("phones")
    evening.type("play without phones")
    evening.until("opening")
    phone = room.phone()
    phone.page.get_by_label("Your name").fill("Zoë")
    room.press(phone, "Join")
    room.sees(phone, "You'll play from the next round")
    assert not phone.button("Pause").count()
    room.until(lambda: room.host.party.has_phone("Zoë"))
    evening.wait()
    room.until(lambda: "Zoë" in room.host.party.phones)
    secret = subject_of(room.host, "Zoë").title
    room.sees(phone, f"Your secret subject{secret}")
    assert secret not in " ".join(evening.lines)
