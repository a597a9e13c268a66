"""Round Robin in Chromium."""

from tests.support.robin_evening import GLOSSARY, RobinEvening

CLASS = """Amara Benedict Chloe Dmitri Esme Farhan Georgia Hiroshi Imogen Jamal Katarzyna Leo Maximilian Niamh
Oluwaseun Priya
Quentin Rosa Sebastian Tamsin Umar Valentina Wilhelmina Xavier Yasmin Zachary Alfie Bethany Callum Daisy"""


def send(room, phone, word):
    room.catch_up()
    taps = len(room.taps)
    phone.page.get_by_role("textbox", name="Your word").fill(word)
    phone.page.keyboard.press("Enter")
    room.until(lambda: len(room.taps) > taps, word)


def test_a_whole_game_from_the_lobby_with_the_board_and_phones(browser, living_room, as_played):
    room = living_room(evening := as_played("--subject", "Animals", "--rounds", "1"), browser)
    board, host = room.board(as_host=True), room.host
    board.page.get_by_role("radio", name="Round Robin").click()
    room.until(lambda: host.view().game == "round-robin")
    for name in ("Ana", "Ben", "Cleo"):
        board.page.get_by_role("textbox", name="Player's name").fill(name)
        board.page.keyboard.press("Enter")
        room.sees(board, f"{name}, you're")
    ana, ben = room.phone("Ana"), room.phone("Ben")
    assert board.faults() == []
    board.picture("robin-lobby")
    room.press(board, "Start")
    room.until(lambda: host.game)
    evening.until("round")

    room.sees(ana, "Your turn!")
    send(room, ben, "Badger")
    room.sees(ben, "It's not your turn.")
    send(room, ana, "Aardvark")
    send(room, ben, "Badger")
    for word in ("Elephant", "Giraffe", "Hedgehog", "Lion", "Octopus", "Penguin", "Tiger"):
        evening.type(word)
    send(room, ana, "Leopard")
    evening.wait(3.5)
    room.catch_up()
    assert board.page.locator('.robin-ring [data-state="closed"]').count() == 9
    assert board.page.get_by_role("timer").text_content() == "Ana7 seconds"
    assert board.faults() == [] and ana.faults() == []
    board.picture("robin")
    ana.picture("robin-phone")

    send(room, ana, "Snuffleupagus")
    room.sees(board, "The table decides")
    board.picture("robin-vote")
    for phone in (ana, ben):
        room.tap(phone, "Yes")
    room.tap(ben, "Give up")
    room.sees(ben, "You're out of this round")
    evening.until("round")
    evening.type("")
    room.sees(board, "Ana wins!")
    assert board.faults() == []
    board.picture("robin-won")


def test_a_class_s_names_and_a_clue_fit_the_board(browser, living_room):
    room = living_room(evening := RobinEvening(CLASS.split(), [GLOSSARY], lobby=True, clues=True), browser)
    board = room.board()
    evening.type(evening.state.clue.word)
    evening.time_out()
    evening.to_a_turn()
    room.catch_up()
    board.picture("robin-class")
    assert board.faults() == [] and evening.state.clue.word not in "".join(board.received)
    heights = board.page.locator(".robin-sides bdi").evaluate_all(
        "all => all.map(n => n.getBoundingClientRect().height)"
    )
    assert len(heights) == 30 and min(heights) >= 900 / 40


def test_alone_the_board_ends_with_the_score_and_the_missed_words(browser, living_room):
    room = living_room(evening := RobinEvening(["Ana"], [GLOSSARY], lobby=True, clues=True), browser)
    board = room.board()
    evening.type(evening.state.clue.word)
    missed = evening.state.clue
    for _ in range(3):
        evening.time_out()
    room.sees(board, "Missed words")
    board.picture("robin-missed")
    assert missed.word + missed.definition in board.text and "wins" not in board.text and board.faults() == []
