"""Show past games and the household's leaderboard."""

import argparse
import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from voicehost.host import listed
from voicehost.storage.games import GameFile
from voicehost.storage.saved_game import SavedGame
from voicehost.words.spelling import person, printable

_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help=f"list every game, not only the latest {_SHOWN}")
    parser.add_argument("--json", action="store_true", help="print every game and the leaderboard as JSON")


def run(options: argparse.Namespace) -> None:
    saved = GameFile().games()
    games, leaders = [_summary(number, game) for number, game in enumerate(saved, 1)], leaderboard(saved)
    if options.json:
        print(json.dumps({"games": games, "leaderboard": leaders}))
        return
    if not games:
        print("No game is saved yet. `voicehost play` starts one.")
        return
    shown = games if options.all else games[-_SHOWN:]
    print("Games" if shown == games else f"The latest {_SHOWN} of {len(games)} games (--all lists them all)")
    titles = {each.game: each.title for each in saved}
    for game in shown:
        _print_game(game, titles)
    if not all(game["finished"] for game in shown):
        print("`voicehost play --resume N` goes on with an unfinished game.")
    if leaders:
        _print_leaders(leaders)


def leaderboard(games: Sequence[SavedGame]) -> list[dict[str, Any]]:
    """People, by their wins in finished games and then by the fewest games played for them."""
    names: dict[str, str] = {}
    played: Counter[str] = Counter()
    wins: dict[str, Counter[str]] = defaultdict(Counter)
    for game in games:
        people = [seat.name for seat in game.seats if not (seat.bot or seat.is_team)]
        for name in (*people, *game.left) if game.status == "finished" and not _was_alone(game) else ():
            names[each := person(name)] = unicodedata.normalize("NFC", name)
            played[each] += 1
            wins[each][game.game] += name in game.winners
    return [
        {"name": names[each], "wins": wins[each].total(), "played": played[each], "wins_by_game": dict(wins[each])}
        for each in sorted(names, key=lambda each: (-wins[each].total(), played[each], each))
    ]


def _was_alone(game: SavedGame) -> bool:
    """It was played for a score, with nobody to beat."""
    return len(game.seats) + len(game.left) == 1


def _summary(number: int, game: SavedGame) -> dict[str, Any]:
    """Nothing secret: no hand, subject or token."""
    return {
        "number": number,
        "game": game.game,
        "started": datetime.fromtimestamp(game.started, UTC).astimezone().isoformat(timespec="seconds"),
        "players": (*game.people, *game.left),
        "left": game.left,
        "bots": [seat.name for seat in game.seats if seat.bot],
        "finished": game.status == "finished",
        "winners": () if _was_alone(game) else game.winners,
        "score": game.score,
    }


def _print_game(game: dict[str, Any], titles: dict[str, str]) -> None:
    when = game["started"][:16].replace("T", " ")
    outcome = f"Won by {listed(game['winners'])}." if game["winners"] else "Played alone."
    outcome = outcome if game["finished"] else "Unfinished."
    people = [f"{name} (left)" if name in game["left"] else name for name in game["players"]]
    players = listed([*people, *(f"{name} (bot)" for name in game["bots"])])
    print(f"{game['number']:>4}  {when}  {printable(titles[game['game']])}: {printable(players)}")
    print(f"{'':24}{printable(outcome)} {printable(game['score'])}")


def _print_leaders(leaders: list[dict[str, Any]]) -> None:
    print("\nLeaderboard\n      Wins  Played")
    scores = [(each["wins"], each["played"]) for each in leaders]
    for each, score in zip(leaders, scores, strict=True):
        print(f"{scores.index(score) + 1:>4}  {each['wins']:>4}  {each['played']:>6}  {printable(each['name'])}")
