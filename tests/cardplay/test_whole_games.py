"""Both card games from the deal to the win, in every way of holding cards."""

import random
from dataclasses import replace

import pytest

from tests.games.test_every_game import MATERIAL
from tests.support.card_evening import GAMES, CardEvening, card_host, script
from voicehost.app.games import GAMES as RULES
from voicehost.host.messages import Waited

PEOPLE = ("Ana", "Ben", "Cleo")


def outcome(state):
    return [
        (seat.out, len(seat.hand), getattr(seat, "score", None) or getattr(seat, "fingers", 0)) for seat in state.seats
    ]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cards", ["aloud", "real"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_typed_calls_lead_to_the_end_that_the_rules_give(game, cards, seed):
    dealt = RULES[game].rules.new(PEOPLE, seed)
    sentences, end = script(dealt, real=cards == "real")
    state = RULES[game].rules.new(PEOPLE, seed, replace(dealt.options, real=cards == "real"))
    evening = CardEvening(card_host(game, PEOPLE, state))
    for sentence in sentences:
        assert "didn't get" not in evening.type(sentence), sentence
    assert evening.host.view().winners == RULES[game].rules.winners(end)
    assert outcome(evening.state) == outcome(end)


@pytest.mark.parametrize("game", GAMES)
def test_phones_and_a_bot_play_by_buttons_alone(game):
    evening, rng = (
        CardEvening(card_host(game, PEOPLE[:2], cards="phones", bots=1, limit=30), phones=True),
        random.Random(0),
    )
    for _ in range(3000):
        if evening.host.view().winners:
            return
        moves = [
            (b, name)
            for name in PEOPLE[:2]
            for b in evening.host.view(name).buttons
            if b.says not in ("undo", "pause", "objection")
        ]
        plays = [move for move in moves if move[0].group or move[0].says == "last one"] or moves
        if plays:
            button, name = rng.choice(plays)
            before = evening.state, evening.host.view(name)
            evening.type(button.says, name)
            assert (evening.state, evening.host.view(name)) != before, button
        else:
            evening.wait(1)
    pytest.fail("the game did not end")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_with_phones_no_line_wait_or_board_depends_on_a_hidden_card(game):
    """Two tables that differ only in their secrets are asked the same, and then left to pass in silence."""
    questions = ["what can I play", "read my hand", "read Ben's hand", "whose turn", "how many cards", "repeat", "help"]
    for seed in range(5):
        rng, rules = random.Random(seed), RULES[game].rules
        source = CardEvening(card_host(game, PEOPLE, rules.new(PEOPLE, seed)))
        sentences = script(rules.new(PEOPLE, seed), real=False)[0]
        for sentence in sentences[: rng.randrange(len(sentences) // 2)]:
            source.type(sentence)
        twin = replace(MATERIAL[game].other_secrets(source.state, None, rng), seed=seed)
        records = []
        for state in (source.state, twin):
            evening = CardEvening(card_host(game, PEOPLE, state, cards="phones"), voice=True, phones=True)
            record = [evening.opening, *(evening.say(each, "Ana") for each in questions)]
            records.append(record + [(evening.wait(1), evening.host.view()) for _ in range(45)])
        assert records[0] == records[1]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cards", ["aloud", "phones", "real"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_nothing_that_is_said_at_any_moment_breaks_a_game(game, cards, seed):
    rng = random.Random(seed)
    people = PEOPLE[: rng.randint(1 + (cards == "real"), 3)]
    host = card_host(
        game, people, seed=seed, cards=cards, bots=0 if cards == "real" else seed % 3, limit=40, hand_size=4
    )
    evening = CardEvening(host, voice=seed % 2, phones=cards == "phones")
    examples = [saying.example for saying in host.game.vocabulary.intents]
    others = ["yes", "no", "undo", "objection", "that was Ben", "Ben is leaving", "new player", "Dev", "skip", "resume"]
    phrases, cards_in_play = host.game.turns.listener.language.phrases, MATERIAL[game].stock(evening.state)
    for _ in range(400):
        if host.game is None or host.finished:
            break
        speaker = rng.choice([None, *people])
        buttons = [button.says for name in people for button in host.view(name).buttons if button.group != "game"]
        pools = [phrases, examples, others, *[buttons] * 3 * bool(buttons)]
        text = ", ".join(rng.choice(rng.choice(pools)) for _ in range(rng.choice((1, 1, 1, 2))))
        match rng.randrange(8):
            case 0:
                evening.wait(rng.choice((1, 5, 30)))
            case 1:
                evening.send(Waited())
            case 2 | 3 | 4:
                evening.type(text, speaker if cards == "phones" else None)
            case _:
                evening.say(text, speaker, sure=rng.random() < 0.8)
        assert not host.game or MATERIAL[game].stock(evening.state) == cards_in_play
    assert not [line for line in evening.lines if "None" in line or "  " in line]


def test_the_same_players_go_from_one_game_to_the_other():
    evening = CardEvening(card_host("last-hand-standing", ["Ana"], bots=2))
    while evening.moment != "over":
        evening.type("pass")
    evening.type("let's play Last One")
    evening.type("skip")
    assert (evening.host.view().game, evening.host.game.players) == ("last-one", ("Ana", "Robo", "Gizmo"))
