"""Let bots play by themselves, and count the wins."""

import argparse
import json

from voicehost.app.games import GAMES
from voicehost.errors import UserError
from voicehost.rules.simulation import NAMES, bots_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=4, metavar="N", help="how many bots play (default: 4)")
    parser.add_argument("--games", type=int, metavar="K", help="default: 100, or 1 with --transcript")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same games")
    parser.add_argument("--json", action="store_true", help="print the totals as JSON")
    parser.add_argument("--transcript", action="store_true", help="print every move, for a person to read")


def run(options: argparse.Namespace) -> None:
    game = GAMES[options.game]
    rules = game.rules
    if options.players not in rules.SEATS:
        raise UserError(f"{game.title} is for {rules.SEATS[0]} to {rules.SEATS[-1]} players. Change --players.")
    games = (1 if options.transcript else 100) if options.games is None else options.games
    if games < 1:
        raise UserError("--games must be 1 or more.")
    players = NAMES[: options.players]
    wins, finished, moves = dict.fromkeys(players, 0), 0, 0
    transcript: list[str] = []
    for number in range(games):
        lines = [f"{game.title}, game {number + 1}: {', '.join(players)}."]
        for move, events, state in bots_game(rules, players, options.seed, number):
            moves += 1
            lines += rules.describe(move, events, state) if options.transcript else ()
        winners = rules.winners(state)
        finished += bool(winners)
        for winner in winners:
            wins[winner] += 1
        lines.append(f"\nWon by {' and '.join(winners) or 'nobody'}.\n")
        if options.transcript and options.json:
            transcript += "\n".join(lines).splitlines()
        elif options.transcript:
            print("\n".join(lines))
    if options.json:
        totals = {"game": game.name, "games": games, "finished": finished, "wins": [*wins.values()], "moves": moves}
        print(json.dumps(totals | ({"transcript": transcript} if options.transcript else {})))
    else:
        print(f"{finished} of {games} finished. Wins: {', '.join(f'{name} {won}' for name, won in wins.items())}.")
