"""How well the bots play, and how fast the rules run.

python -m benchmarks.bots [--games 1000]

Each bot meets a player that picks any legal move, and a stiffer one that never draws or passes when it could
play. Both remember to say "last one". Seats alternate, and a shared win counts as no win.
"""

import argparse
import random
import time

from voicehost.app.games import GAMES
from voicehost.cardplay.rules import Pass
from voicehost.games.last_one.rules.state import Announce, Draw
from voicehost.rules.simulation import NAMES, playthrough


def any_move(view, moves, rng):
    return next((move for move in moves if isinstance(move, Announce)), None) or rng.choice(moves)


def any_play(view, moves, rng):
    return any_move(view, [move for move in moves if not isinstance(move, Draw | Pass)] or moves, rng)


def winners(game, players, seed, others):
    state = game.new(players, seed)
    for _, _, state in playthrough(game, state, players, random.Random(seed), others):  # noqa: B007, B020
        pass
    return game.winners(state)


def share_won(game, games, mine, theirs):
    won = 0
    for seed in range(games):
        me, rival = NAMES[seed % 2], NAMES[1 - seed % 2]
        won += winners(game, NAMES[:2], seed, {me: mine, rival: theirs}) == (me,)
    return won / games


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games
    print("| Two players | Bot against random | Bot against random that always plays | The latter against itself |")
    print("|---|---|---|---|")
    for game in (GAMES["last-one"], GAMES["last-hand-standing"]):
        pairs = (game.rules.bot, any_move), (game.rules.bot, any_play), (any_play, any_play)
        print(f"| {game.title} |", " | ".join(f"{share_won(game.rules, games, *pair):.1%}" for pair in pairs), "|")
    print("\n| Game | Players | Finished | CPU seconds a thousand |\n|---|---|---|---|")
    for game in GAMES.values():
        for count in game.rules.SEATS:
            began = time.process_time()
            finished = sum(bool(winners(game.rules, NAMES[:count], seed, {})) for seed in range(games))
            seconds = (time.process_time() - began) * 1000 / games
            print(f"| {game.title} | {count} | {finished} of {games} | {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
