"""Games played by bots alone."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from voicehost.rules.interface import Rules

Bots = Mapping[str, Callable[[Any, Sequence[Any], random.Random], Any]]
Turns = Iterator[tuple[Any, Sequence[Any], Any]]  # each move, with its events and the state after it

NAMES = (
    *("Ana", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana"),
    *(f"Player {number}" for number in range(9, 41)),
)
_LONGEST = 100_000  # moves. A game that goes on longer is not going to finish


def playthrough(
    rules: Rules, state: Any, players: Sequence[str], rng: random.Random, bots: Bots | None = None
) -> Turns:
    """To the end of the game. `bots` replace some players' usual one."""
    for _ in range(_LONGEST):
        if rules.winners(state):
            return
        move = _next_move(rules, state, players, rng, bots or {})
        state, events = rules.apply(state, move)
        yield move, events, state


def _next_move(rules: Rules, state: Any, players: Sequence[str], rng: random.Random, bots: Bots) -> Any:
    """Whoever is quickest moves. The table moves when nobody else will."""
    able = [(player, moves) for player in players if (moves := rules.legal_moves(state, player))]
    rng.shuffle(able)
    for player, moves in able:
        if (move := bots.get(player, rules.bot)(rules.view(state, player), moves, rng)) is not None:
            return move
    return rules.bot(rules.view(state, None), rules.legal_moves(state, None), rng)


def bots_game(rules: Rules, players: Sequence[str], seed: int, number: int) -> Turns:
    """The game of that number in a seed's series."""
    rng = random.Random(f"{seed}/game/{number}")
    return playthrough(rules, rules.new(players, rng.getrandbits(48)), players, rng)
