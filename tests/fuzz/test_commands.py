"""Whatever is said, typed or sent by a page, the game goes on and can be saved."""

import json
import os
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.browser import LivingRoom
from tests.support.fuzz import ODD_TEXT, mutated_json, mutated_text, rounds
from tests.support.saves import SavedEvening
from tests.web.test_guards import order, phone
from voicehost.hearing.live import Buzzed
from voicehost.host.messages import Listen
from voicehost.storage.games import GameFile
from voicehost.storage.plain import as_type

PLAYERS = ("Ana", "Ben", "Zoë")
EVENINGS = [
    "last-word --track 2",
    "last-word --track 2 --subjects open --teams 2",
    "last-one --limit 30 --hand-size 4",
    "last-one --limit 30 --cards real",
    "last-hand-standing --bots 1",
    "last-hand-standing --cards real",
    "round-robin --bots 1 --rounds 2",
]
ORDERS = {
    "tap": {"control": 2},
    "end": {"now": True},
    "free": {"name": "Ana"},
    "microphone": {"name": "USB"},
    "seat": {"name": "Cleo"},
    "unseat": {"name": "Cleo"},
    "game": {"name": "last-one"},
    "choice": {"name": "teams", "value": "Ana+Cleo,Ben+Dev"},
    "subject": {"title": "Our street", "text": "Postbox | Mailbox\nKerb (sounds like curb)"},
}
MESSAGES = [
    {"do": "tap", "control": "2", "text": "Cat"},
    {"do": "sit", "name": "Dev"},
    {"do": "stand"},
    {"do": "leave"},
    {"do": "ping"},
]


def sentence(evening, rng):
    """What is being listened for, spliced or spoiled."""
    listened = next(each.expectation for each in reversed(evening.actions) if isinstance(each, Listen))
    buttons = [button.says for button in evening.host.view(rng.choice(PLAYERS)).buttons]
    phrases = [phrase for phrase in listened.phrases if "quit" not in phrase and "the game" not in phrase] or ["no"]
    one, other = rng.choice(rng.choice([phrases, buttons or phrases])), rng.choice(phrases)
    words = [*one.split(), *other.split(), rng.choice(ODD_TEXT)]
    spliced = " ".join(rng.sample(words, rng.randint(1, len(words))))
    return rng.choice([one, one, f"{one}, {other}", spliced, mutated_text(one, rng)]), other


@pytest.mark.parametrize("flags", EVENINGS)
@pytest.mark.slow
def test_spoken_and_typed_commands(flags):
    for rng in rounds(1):
        evening = SavedEvening(*flags.split(), "--players", ",".join(PLAYERS), "--seed", str(rng.randrange(999)))
        evening.type("no" if evening.moment == "resume" else "")
        for _ in range(150):
            text, other = sentence(evening, rng)
            who = rng.choice([None, *PLAYERS])
            if rng.random() < 0.15:
                evening.send(Buzzed(evening.now + 9)) if evening.moment == "round" else evening.wait(8)
            elif rng.random() < 0.5:
                evening.type(text, who)
            else:
                speaker = who if who in evening.host.party.people else None
                evening.hear(text, rng.choice([None, other]), sure=rng.random() < 0.5, speaker=speaker)
        state = evening.crash()
        assert as_type(GameFile().games()[-1].state, type(state)) == state
        assert evening.warnings == []


@pytest.mark.slow
def test_pages_messages_and_the_host_s_orders(caplog, monkeypatch):
    if "FUZZ" in os.environ:  # a long run would be turned away
        monkeypatch.setattr("voicehost.web.limits.Allowance.take", lambda *_: True)
    room = LivingRoom(SavedEvening())  # on loopback
    caplog.set_level("ERROR", "uvicorn.error")  # where a crash in the server's thread would go
    statuses = set()
    try:
        for rng in rounds(100):
            what = rng.choice(list(ORDERS))
            details = ORDERS[what]
            if what == "choice" and (lobby := room.host.view().lobby):
                choice = rng.choice(lobby.choices)
                details = {"name": choice.name, "value": rng.choice(choice.options).value}
            body = json.dumps(mutated_json(details, rng) if rng.random() < 0.8 else details)
            if rng.random() < 0.1:
                body = mutated_text(body, rng).encode("ascii", "replace").decode()
            statuses.add(order(room, what, body).status)
        for rng in rounds(12):
            caller = phone(room)
            with suppress(ConnectionClosed), caller.socket:
                for message in [MESSAGES[1], *rng.choices(MESSAGES, k=4)]:
                    caller.socket.send(json.dumps(mutated_json(message, rng) if rng.random() < 0.6 else message))
                caller.send(do="ping")
                room.until(lambda caller=caller: "pong" in caller.read())
        assert statuses == {200, 400}
        assert phone(room).state["view"]
        assert not [record for record in caplog.records if record.exc_info]
    finally:
        room.close()
