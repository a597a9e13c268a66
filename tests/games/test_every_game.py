"""What must hold in every game, checked at every move of seeded random play."""

import copy
import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from voicehost.app.games import GAMES
from voicehost.cardplay.rules import Leave
from voicehost.cli.main import main
from voicehost.games.last_hand_standing.rules import state as hand_state
from voicehost.games.last_one.rules import state as one_state
from voicehost.rules.interface import IllegalMove
from voicehost.rules.simulation import NAMES, playthrough

GOLDEN = Path(__file__).with_name("transcripts")


class Cards:
    """Where a card game keeps its cards, and the house rules to try."""

    def __init__(self, hidden, shown, options):
        self.hidden, self.shown, self.options = hidden, shown, options

    def new(self, game, players, rng):
        return game.new(players, rng.getrandbits(32), self.options(rng))

    def stock(self, state):
        piles = (getattr(state, name) for name in (*self.hidden, *self.shown))
        cards = [card for pile in (*piles, *(seat.hand for seat in state.seats)) for card in pile]
        return len(cards) if state.options.real else Counter(cards)

    def other_secrets(self, state, player, rng):
        """The same table as this player knows it, with every card that they cannot see moved elsewhere."""
        face_up = getattr(state, "hands_shown", False)
        others = [seat for seat in state.seats if seat.name != player and not face_up]
        unseen = [
            card for pile in (*(getattr(state, n) for n in self.hidden), *(s.hand for s in others)) for card in pile
        ]
        rng.shuffle(unseen)

        def refill(pile):
            return tuple(unseen.pop() for _ in pile)

        seats = tuple(replace(seat, hand=refill(seat.hand)) if seat in others else seat for seat in state.seats)
        return replace(state, seed=-1, seats=seats, **{name: refill(getattr(state, name)) for name in self.hidden})


class Subjects:
    """The same for Last Word, whose secrets are the others' subjects and the seed of its deck and timer."""

    def new(self, game, players, rng):
        return game.new(players, rng.getrandbits(32))

    def stock(self, state):
        held = [player.card for player in state.players if player.card]
        return state.cards, len(held) - len(set(held))

    def other_secrets(self, state, player, rng):
        known = (player, state.playing.opener)
        unseen = [card for card in state.cards if (card.subject, None) not in state.seen]
        players = (p if p.name in known else replace(p, card=rng.choice(unseen)) for p in state.players)
        return replace(state, seed=-1, players=tuple(players))


class Rings:
    """The same for Round Robin, whose only secret is the order of its deck."""

    def new(self, game, players, rng):
        return replace(game.new(players, rng.getrandbits(32)), rounds=rng.randint(1, 3), seconds=rng.choice((4, 10)))

    def stock(self, state):
        """Each letter is open or has one word, and each round has one winner."""
        ring = state.ring
        return state.cards, len(ring.tiles) - len(ring.open) - len(ring.good), state.played - len(state.won)

    def other_secrets(self, state, player, rng):
        return replace(state, seed=-1)


MATERIAL = {
    "last-word": Subjects(),
    "round-robin": Rings(),
    "last-one": Cards(
        ["stock"],
        ["pile"],
        lambda rng: one_state.Options(rng.choice((20, 50)), rng.choice((4, 8)), rng.choice((1, 2)), rng.random() < 0.3),
    ),
    "last-hand-standing": Cards(
        ["pile", "discards"], [], lambda rng: hand_state.Options(*(rng.random() < 0.3 for _ in range(3)))
    ),
}


def wayward(game):
    """Mostly the bot, so that games end soon, but also any legal move, or none."""

    def choose(view, moves, rng):
        if isinstance(moves[0], one_state.Announce) and len(moves) == 1 and rng.random() < 0.7:
            return None
        return rng.choice(moves) if rng.random() < 0.3 else game.bot(view, moves, rng)

    return choose


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_random_play_keeps_every_promise(name, seed):
    game, material, rng = GAMES[name].rules, MATERIAL[name], random.Random(seed)
    players = NAMES[: game.SEATS[seed % len(game.SEATS)]]
    state = first = material.new(game, players, rng)
    log, seen = [], []
    for move, _, after in playthrough(game, first, players, rng, dict.fromkeys(players, wayward(game))):
        before = copy.copy(state)
        legal = [each for seat in (None, *players) for each in game.legal_moves(state, seat)]
        assert type(move) in map(type, legal)
        for each in rng.sample(legal, min(len(legal), 8)):
            assert material.stock(game.apply(state, each)[0]) == material.stock(first)
        for each in rng.sample(seen, min(len(seen), 8)):
            if not any(same_move(each, other) for other in legal):
                with pytest.raises(IllegalMove, match=r"\w"):
                    game.apply(state, each)
        assert state == before
        viewer = rng.choice((None, *players))
        assert game.view(material.other_secrets(state, viewer, rng), viewer) == game.view(state, viewer)
        seen += rng.sample(legal, min(len(legal), 3))
        log.append(move)
        state = after
    assert set(game.winners(state)) <= set(players) and game.winners(state)
    for move in log:
        first, _ = game.apply(first, move)
    assert first == state


def same_move(one, other):
    """The cards of a sum may come in either order."""
    if isinstance(one, hand_state.Make) and isinstance(other, hand_state.Make):
        return replace(one, cards=sorted(one.cards)) == replace(other, cards=sorted(other.cards))
    return one == other


@pytest.mark.parametrize("name", ["last-one", "last-hand-standing"])
@pytest.mark.slow
def test_a_card_game_goes_on_to_its_end_whenever_somebody_leaves(name):
    game = GAMES[name].rules
    for seed in range(60):
        rng, material = random.Random(seed), MATERIAL[name]
        first = material.new(game, NAMES[:4], rng)
        states = [first, *(state for _, _, state in playthrough(game, first, NAMES[:4], rng))][:-1]
        state = rng.choice(states)
        leaver = rng.choice((state.turn, rng.choice(NAMES[:4])))
        state, _ = game.apply(state, Leave(leaver))
        rest = [name for name in NAMES[:4] if name != leaver]
        state = [state, *(each for _, _, each in playthrough(game, state, rest, rng))][-1]
        assert game.winners(state) and leaver not in game.winners(state)
        assert material.stock(state) == material.stock(first)


@pytest.mark.parametrize("name", GAMES)
def test_the_transcript_is_as_checked_in(name, capsys):
    """After a deliberate change: voicehost simulate NAME --players 3 --seed 1 --transcript > transcripts/NAME.txt"""
    assert main(["simulate", name, "--players", "3", "--seed", "1", "--transcript"]) == 0
    assert capsys.readouterr().out == (GOLDEN / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_simulate_counts_the_wins_of_each_seat(name, capsys):
    assert main(["simulate", name, "--players", "3", "--games", "12", "--seed", "5", "--json"]) == 0
    totals = json.loads(capsys.readouterr().out)
    assert (totals["games"], totals["finished"], len(totals["wins"])) == (12, 12, 3)
    assert sum(totals["wins"]) >= 12 and max(totals["wins"]) < 12


@pytest.mark.parametrize(("flags", "cause"), [(["--players", "7"], "2 to 6"), (["--games", "0"], "1 or more")])
def test_simulate_refuses_what_cannot_be_played(flags, cause, capsys):
    assert main(["simulate", "last-one", *flags]) == 2
    assert cause in capsys.readouterr().err
