"""Both card games, played to their end by tapping on phones in Chromium."""

import json
import random
import re
from dataclasses import replace

import pytest

from tests.support.evening import watch_states
from voicehost.app.games import GAMES
from voicehost.games.last_hand_standing.rules.cards import FINGERS
from voicehost.web.scene import Scene

PEOPLE = ("Ana", "Ben")


class Hands:
    """Checks every message for a card, as data or in words, that its page has no right to know."""

    def __init__(self, room, stock):
        self._room, self._stock = room, stock
        self._known = {name: set() for name in (*PEOPLE, None)}
        self._read = dict.fromkeys(room.tabs, 0)
        self._held = {}
        self.checked = 0
        watch_states(room.host, self._note)
        self._note(room.host.game.state)

    def _note(self, state):
        hands = {seat.name: seat.hand for seat in state.seats}
        shown = {
            card for name, held in self._held.items() for card in held if hands[name].count(card) < held.count(card)
        }
        if self._stock == "stock":  # Last One also turns cards up, and names those that a joker or an attack calls for
            shown |= {*state.pile, state.top, state.attack and state.attack.needed}
        for name, known in self._known.items():
            known |= shown | set(hands.get(name, ()))
        self._held, self._all = hands, {*getattr(state, self._stock), *(c for held in hands.values() for c in held)}

    def check(self):
        self._room.catch_up()
        for tab in self._room.tabs:
            for text in tab.received[self._read[tab] :]:
                view = json.loads(text).get("view") or {"board": None}
                if view["board"] and view["board"]["phase"] not in ("deal", "over"):  # when leftovers are shown
                    assert [seat["name"] for seat in view["board"]["seats"] if seat["hand"]] in ([tab.seat], [])
                    view["buttons"] = [each for each in view["buttons"] if each["group"] != "name"]  # any card's name
                    del view["hints"]  # fixed examples
                    sent = json.dumps(view).lower()
                    hidden = self._all - self._known[tab.seat]
                    assert not [card for card in hidden if json.dumps(vars(card)) in sent or f"{card}" in sent]
                    self.checked += len(hidden)
            self._read[tab] = len(tab.received)


def tap_move(room, tab, button):
    """As a thumb does it."""
    card = button.cards[0] if button.group in ("card", "name", "tool") else None
    if button.group == "tool":
        room.press(tab, f"{card.kind} {card.number}")
        if button.finger:
            room.press(tab, button.target)
            tab.picture("phone-tool")
        room.tap(tab, f"{button.finger} {FINGERS[button.finger].split()[0]}" if button.finger else button.target)
    elif card:
        room.tap(tab, re.compile(f"^{card.rank if 1 < card.rank < 11 else str(card).split()[0]}( of {card.suit})?$"))
    else:
        if button.group == "number":
            room.press(tab, f"{button.finger} {FINGERS[button.finger].split()[0]}")
            tab.picture("phone-number")
        room.tap(tab, re.compile(f"^{re.escape(button.label)}"))


def best_move(buttons):
    order = ("last one", "suit", "name", "card", "tool", "number", "roll", "draw", "pass")
    return next((each for kind in order for each in buttons if kind in (each.says, each.group)), None)


@pytest.mark.parametrize(
    ("game", "flags", "stock", "groups"),
    [
        ("last-one", "--limit 1 --hand-size 8 --seed 2", "stock", {"card", "suit", "name"}),
        ("last-hand-standing", "--seed 0", "pile", {"number", "tool"}),
    ],
)
def test_a_card_game_is_tapped_to_its_end_and_no_card_strays(
    browser, living_room, as_played, game, flags, stock, groups
):
    evening = as_played(game, "--cards", "phones", "--players", ",".join(PEOPLE), "--bots", "1", *flags.split())
    room, host = living_room(evening, browser), evening.host
    board, phones = room.board(), [room.phone(name) for name in PEOPLE]
    room.tap(phones[0], "Skip")  # the rules, whose examples name cards
    hands, tapped = Hands(room, stock), set()
    for _ in range(400):
        hands.check()
        if host.view().moment == "over":
            break
        moves = [(tab, move) for tab in phones if (move := best_move(host.view(tab.seat).buttons))]
        if not moves:
            evening.wait(1)
            continue
        tab, move = moves[0]
        if move.group not in tapped:
            tapped.add(move.group)
            held = next(seat.held for seat in host.view().board.seats if seat.name == tab.seat)
            assert tab.page.locator("[aria-label='Your hand'] .card").count() == held
            assert tab.faults() == []
            board.picture(f"{game}-{move.group}"), tab.picture(f"phone-{game}-{move.group}")
            if move.group in ("card", "tool"):
                assert (
                    board.page.locator(".seat .card.back").count()
                    and not board.page.locator(".seat [role=img].card").count()
                )
                assert board.faults() == []
        tap_move(room, tab, move)
        assert (room.taps[-1].control, room.taps[-1].player) == (move.id, tab.seat)
    assert host.view().winners and groups <= tapped and hands.checked > 1000
    for tab in room.tabs:
        room.sees(tab, f"{host.view().winners[-1]} win")
    assert board.faults() == phones[0].errors == phones[1].errors == []
    board.picture(f"{game}-winner")


@pytest.mark.parametrize("game", ["last-one", "last-hand-standing"])
def test_every_phase_of_a_full_table_with_real_cards_can_be_drawn(browser, living_room, as_played, game):
    names = "Bartholomew Featherstonehaugh,Émilie-Françoise,Grandma Josephine,Dev,Eve,Fay"
    evening = as_played(game, "--cards", "real", "--players", names, "--seed", "1")
    room, rules, rng = living_room(evening, browser), GAMES[game].rules, random.Random(1)
    board, phone = room.board(as_host=True), room.phone("Dev")
    room.tap(phone, "Skip")
    state, frame, boards = room.host.game.state, room.host.view("Dev"), {}
    for _ in range(400):
        boards[state.phase] = rules.view(state, None)
        if not (moves := [move for name in (None, *names.split(",")) for move in rules.legal_moves(state, name)]):
            break
        state, _ = rules.apply(state, rng.choice(moves))
    assert len(boards) >= 4
    for phase, seen in boards.items():
        view = replace(frame, board=seen, captions=(f"Now: {phase}",))
        room.screen.server.show(Scene(view, {"Dev": view}))
        for tab in (board, phone):
            tab.page.locator("#page").get_by_text(f"Now: {phase}").wait_for()
            assert tab.spills() == tab.errors == [] and not re.search("null|undefined|false|NaN", tab.text), phase
        board.picture(f"real-{game}-{phase}")
