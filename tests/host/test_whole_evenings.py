"""Whole evenings with secrets on phones: joins, leaves, timeouts, undo, kills and changes of game, at random.

The watchers go by what pages are sent and by what the players did, and never by the host's own idea of a secret.
EVENINGS=500 runs more of them.
"""

import json
import os
import random
import re
from collections import Counter, defaultdict

import pytest

from tests.support.saves import SavedEvening
from voicehost.games.last_one.rules.cards import FACES
from voicehost.hearing.live import Buzzed
from voicehost.host.messages import EndGame, Leaving, Newcomer, NotMe, Phones, SecretsSeen, Setup, Tap
from voicehost.web.hub import plain

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eve")
GAMES = ("last-word", "last-one", "last-hand-standing")
SAME_RUN = 7  # cards in a row that no shuffle leaves together by chance
STEPS = 350


class Family:
    """Does at random what a family might, and keeps what it has agreed to."""

    def __init__(self, seed):
        self.rng, self.tally = random.Random(seed), Counter()
        self.phones, self.consenting = set(NAMES[:2]), set()
        self.subjects, self.cards = SubjectWatch(self), CardWatch(self)
        self.evening = self.host_with(GAMES[seed % 3], "--players", ",".join(NAMES[:3]))
        self.send(Phones(tuple(self.phones)))

    def host_with(self, *arguments):
        # Only one of the two ways to ask for secrets, as a change of game must carry it over.
        first = arguments[0]
        secrets = ["--subjects", "hidden"] + ["--cards", "phones"] * (first in GAMES[1:])
        rules = ["--track", "3", "--limit", "50", "--hand-size", "4", "--bots", self.rng.choice("001")]
        evening = SavedEvening(*arguments, *secrets, *rules, "--seed", str(self.rng.randrange(10**6)))
        evening.host._between.patient = True
        return evening

    @property
    def host(self):
        return self.evening.host

    @property
    def here(self):
        return [*self.host.party.people, *self.host.party.waiting]

    def send(self, event):
        self.watch(lambda: self.evening.send(event))

    def watch(self, act):
        game, said = self.host.game, act()
        if self.host.game is not game and self.host.view().moment in ("rules", "lobby"):
            self.consenting.clear()
        if self.phones - set(self.here):  # as the server does
            self.phones &= set(self.here)
            said += self.evening.send(Phones(tuple(self.phones)))
        self.consenting = (self.consenting & set(self.here)) - self.phones
        views = {name: self.host.view(name) for name in (None, *sorted(self.phones))}
        if self.host.game and views[None].game in GAMES:  # the others have no secrets
            self.tally[views[None].game] += 1
            (self.subjects if views[None].game == "last-word" else self.cards).check(views, said)

    def step(self):
        rng, moment = self.rng, self.host.view().moment
        acts = {
            self.tap: 60,
            self.wait: 14,
            self.undo: 9,
            self.lose_or_get_a_phone: 4,
            self.choose_without_a_phone: 40 if moment == "phones" else 1,
            self.answer: 90 if moment in ("opening", "round") else 0,
            self.come_or_go: 3,
            self.kill: 1.5,
            self.change_game: 60 if self.host.view().lobby else 0.4,
        }
        rng.choices(list(acts), list(acts.values()))[0]()

    def wait(self):
        if self.host.view().moment == "round":
            self.send(Buzzed(self.evening.now + 999))
        else:
            self.watch(self.evening.wait)

    def tap(self):
        buttons = [(name, each) for name in sorted(self.phones) for each in self.host.view(name).buttons]
        if buttons := [(name, each) for name, each in buttons if each.says != "undo"]:
            odds = {"pause": 0.1, "objection": 0.15, "no": 0.4, "new letter": 0.2, "challenge": 0.3, "replay": 0.1}
            name, button = self.rng.choices(buttons, [odds.get(each.says, 1) for _, each in buttons])[0]
            self.send(Tap(button.id, name))

    def undo(self):
        name = self.rng.choice([None, *sorted(self.phones)])
        if button := self.evening.button("Undo", name):
            self.send(Tap(button.id, name))
            if self.host.view().moment == "vote" and self.rng.random() < 0.8:
                self.watch(lambda: self.evening.type("yes"))
                self.tally["undo"] += 1

    def answer(self):
        name = self.rng.choice(sorted(self.phones) or [None])
        if box := self.host.view(name).typing:
            letter = getattr(self.host.view().board, "letter", "B")  # Round Robin has none
            self.send(Tap(box.id, name, f"{letter}xy{self.rng.choice('abcde')}"))

    def lose_or_get_a_phone(self):
        if self.here:
            self.phones ^= {name := self.rng.choice(self.here)}
            self.send(Phones(tuple(self.phones)))
            if name not in self.phones and self.rng.random() < 0.3:
                self.send(NotMe(name))
                self.send(SecretsSeen(name))

    def choose_without_a_phone(self):
        buttons = [each for each in self.host.view().buttons if each.about]
        if buttons and self.rng.random() < 0.6:
            button = self.rng.choice(buttons)
            self.consenting |= {button.about} if button.says.endswith("open") else set()
            self.tally["open" if button.says.endswith("open") else "sit out"] += 1
            self.send(Tap(button.id))
        elif buttons and self.rng.random() < 0.5:  # another player speaks for them
            for name in sorted(self.phones)[:1]:
                self.watch(lambda name=name: self.evening.type(buttons[0].says, name))
                self.watch(
                    lambda name=name: self.evening.hear("play without phones", "play without phones", speaker=name)
                )
        elif buttons:
            self.phones.add(buttons[0].about)
            self.send(Phones(tuple(self.phones)))

    def come_or_go(self):
        name = self.rng.choice(NAMES)
        if name not in self.here:
            self.send(Newcomer(name))
            self.phones.add(name)
            self.send(Phones(tuple(self.phones)))
            self.tally["join"] += 1
        elif len(self.here) > 2:
            self.send(Leaving(name))
            self.tally["leave"] += 1

    def kill(self):
        view, here = self.host.view(), self.here
        if self.host.game and not view.winners:
            self.evening.crash()
            self.evening = self.host_with("--resume")
            self.subjects.seen = self.subjects.seen if view.game == "last-word" else defaultdict(set)
            assert set(here) <= set(self.here)
            self.send(Phones(tuple(self.phones)))
            self.tally["kill"] += 1

    def change_game(self):
        if self.host.view().lobby is None:
            self.send(EndGame())
        while len(self.here) < 2:
            self.come_or_go()
        self.consenting.clear()
        self.send(Setup(game=self.rng.choice(GAMES), start=True))


class SubjectWatch:
    """The deck is too large to be shuffled again in one evening."""

    def __init__(self, family):
        self.family = family
        self.seen = defaultdict(set)  # by whom. None is everybody

    def check(self, views, said):
        state, board = self.family.host.game.state, views[None].board
        held = {player.name: player.card.subject for player in state.players if player.card}
        for hand in board.hands:
            if hand.subject and hand.player in (*self.family.consenting, state.playing.opener):
                self.seen[hand.subject].add(None)
        if board.opener and board.subject:
            self.seen[board.subject].add(None)
        for viewer, view in views.items():
            sent = json.dumps(view, default=plain) + json.dumps(said)
            for name, subject in held.items():
                if name == viewer:
                    self.seen[subject].add(name)
                elif None not in self.seen[subject]:
                    assert not re.search(rf'("|: |has ){re.escape(json.dumps(subject)[1:-1])}["!.:]', sent), viewer
        if views[None].moment in ("opening", "jump") and not self.family.evening.host._talk.seats_changed:
            for hand in board.hands:
                assert hand.subject or self.seen[held[hand.player]] <= {hand.player}, "a secret that others have seen"


class CardWatch:
    def __init__(self, family):
        self.family, self.seed = family, None

    def check(self, views, said):
        state = self.family.host.game.state
        stock = getattr(state, "stock", None) if views[None].game == "last-one" else state.pile
        if state.seed != self.seed:
            self.seed, self.stock, self.runs, self.hidden, self.face_up = state.seed, stock, set(), set(), {}
        went_out = state.phase in ("deal", "over") and any(not (seat.hand or seat.out) for seat in state.seats)
        showdown = views[None].game == "last-one" and went_out
        for viewer, view in views.items():
            shown = {seat.name for seat in view.board.seats if seat.hand}
            assert showdown or shown <= {viewer, *self.family.consenting}
            own = {card for seat in state.seats if seat.name in shown for card in seat.hand}
            assert {card for b in view.buttons if b.group != "name" for card in getattr(b, "cards", ())} <= own
        if views[None].game == "last-one":
            self.check_words(state, said, showdown)
        self.check_order(stock, state)

    def check_words(self, state, said, showdown):
        """No line names a card that was hidden before it and still is, unless the rules ask for that card."""
        secret = [seat for seat in state.seats if seat.name not in self.family.consenting]
        hidden = {*state.stock, *(card for seat in secret for card in seat.hand)}
        lines = re.sub(
            r"(as in,|[Aa]s the|Taken back.*?:|take back:|objects\.|on the|left with).*?[.!?]|The [\w ]+ would",
            "",
            said,
        )
        if not (showdown or "Round" in said):
            assert not [card for card in FACES if card in hidden & self.hidden and str(card) in lines.lower()]
        self.hidden = hidden
        for seat in secret:
            if showdown and len(seat.hand) > 3:
                self.face_up[seat.name, state.round] = set(seat.hand)
            elif not showdown and (shown := self.face_up.get((seat.name, state.round))):
                assert not shown <= set(seat.hand), "a hand that was face up is secret again"

    def check_order(self, stock, state):
        """Cards only leave the top of the stock. If any go back, it comes out in an order that it has never had."""
        runs = {stock[at : at + SAME_RUN] for at in range(len(stock) - SAME_RUN + 1)}
        is_unopened = getattr(state, "round", 1) == 0
        if stock != self.stock[len(self.stock) - len(stock) :] and not is_unopened:
            assert not runs & self.runs, "cards went back without a shuffle"
            self.family.tally["shuffle"] += 1
        self.stock = stock
        self.runs |= set() if is_unopened else runs


@pytest.mark.parametrize("first", range(0, int(os.environ.get("EVENINGS", 30)), 6))
@pytest.mark.slow
def test_no_secret_strays_and_nobody_is_lost(first, tmp_path, monkeypatch):
    tally = Counter()
    for seed in range(first, first + 6):
        monkeypatch.setenv("VOICEHOST_HOME", str(tmp_path / str(seed)))
        family = Family(seed)
        try:
            for _ in range(STEPS):
                if not family.host.finished:
                    family.step()
        except Exception as error:
            error.add_note("\n".join([f"Evening {seed}:", *family.evening.lines[-15:]]))
            raise
        finally:
            family.evening.saves.close()
        assert family.evening.warnings == []
        tally += family.tally
    assert all(tally[each] for each in (*GAMES, "undo", "shuffle", "kill", "join", "leave", "open", "sit out")), tally
