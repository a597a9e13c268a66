"""Each card game to its end by voice: a real recogniser, announcer and echo canceller, in a simulated room."""

from dataclasses import replace
from itertools import cycle

import pytest

from tests.support.card_evening import CardEvening, card_host, script
from tests.support.evening import RoomEvening
from tests.support.voices import VOICES
from voicehost.games.last_hand_standing import rules as last_hand
from voicehost.games.last_one import rules as last_one
from voicehost.games.last_one.rules.state import Options

PEOPLE = ("Ben", "Maria")
# Short games that still hold an attack, an eight and "last one"; or sums, a knife and a bandage.
DEALS = {
    "last-one": (last_one, 362, Options(limit=1, hand_size=4)),
    "last-hand-standing": (last_hand, 49, last_hand.state.Options()),
}


def position(host):
    return host.game.state, host.game.game.queued, host.game.game.window.passed


@pytest.mark.parametrize("cards", ["aloud", "real"])
@pytest.mark.parametrize("name", DEALS)
def test_a_game_is_played_to_its_end_by_voice(parakeet, announcer, name, cards):
    """The players do as people would: they repeat themselves when they are not heard, or are asked."""
    game, seed, options = DEALS[name]
    sentences, end = script(game.new(PEOPLE, seed, options), real=cards == "real")
    state = game.new(PEOPLE, seed, replace(options, real=cards == "real"))
    typed = CardEvening(card_host(name, PEOPLE, state))
    room = RoomEvening(parakeet, announcer, host=card_host(name, PEOPLE, state, answer_time=30))
    voices, extra = cycle(VOICES), []

    def say(sentence):
        room.run(0.6)
        room.run(30, until=lambda: not room.stage.busy)
        heard = len(room.heard)
        room.say(sentence, next(voices))
        room.run(6, until=lambda: len(room.heard) > heard)
        room.run(0.6)

    room.run(60, until=lambda: room.host.view().moment == "turn")
    for sentence in sentences:
        typed.type(sentence)
        say(sentence)
        if room.host.game.game.window.unnamed:  # a pass whose name was lost counts once the others have passed
            continue
        for _ in range(3):
            if position(room.host) != position(typed.host):
                extra.append(sentence)
                say(sentence)
        assert position(room.host) == position(typed.host), (sentence, room.heard[-4:], room.lines[-6:])
    room.run(30, until=lambda: any("win" in line for line in room.lines[-2:]))
    assert room.host.view().winners == game.winners(end)
    assert len(extra) <= len(sentences) / 3, extra
