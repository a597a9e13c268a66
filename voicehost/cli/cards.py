"""The card games' flags."""

import argparse
import random
from collections.abc import Callable

from voicehost.cli import card_boards  # noqa: F401 (it registers itself with the terminal)
from voicehost.cli.common import names_in
from voicehost.errors import UserError
from voicehost.games import last_hand, last_one
from voicehost.games.game import IllegalMove
from voicehost.games.seats import SEATS
from voicehost.host.cards.kind import SHARED_CHOICES, manner_of, players_for
from voicehost.host.game import GameKind
from voicehost.host.last_hand import kind as last_hand_kind
from voicehost.host.last_one import kind as last_one_kind

_GAMES = {last_one.GAME.name: last_one_kind, last_hand.GAME.name: last_hand_kind}
NAMES = tuple(_GAMES)
_CHOICES = (*SHARED_CHOICES, *last_one_kind.CHOICES, *last_hand_kind.CHOICES)
_HELP = {
    "cards": "who holds the cards: the host, who reads them aloud; each player's phone; or the players themselves",
    "bots": "how many bots take empty seats; one person alone always gets one",
    "answer-time": "the seconds in which to answer an attack or call a tool",
    "limit": "Last One: the score that puts a player out",
    "hand-size": "Last One: the cards dealt to each player",
    "two-costs": "Last One: the cards that a 2 makes the next player draw",
    "tools": "Last Hand Standing: how many tools a player may use in a turn",
    "fingers": "Last Hand Standing: whether knives and bandages work on any finger, or only on the Deadly Number's",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Last One and Last Hand Standing").add_argument
    for choice in _CHOICES:
        flag, text = f"--{choice.name}", f"{_HELP[choice.name]} (default: {choice.value})"
        values = [option.value for option in choice.options]
        if choice.free:
            add(flag, type=int, metavar="N", help=text)
        elif choice.value.isdigit():
            add(flag, type=int, choices=[*map(int, values)], help=text)
        else:
            add(flag, choices=values, help=text)


def kinds(options: argparse.Namespace, warn: Callable[[str], None]) -> list[GameKind]:
    values = {choice.name: getattr(options, choice.name.replace("-", "_")) for choice in _CHOICES}
    given = {name: str(value) for name, value in values.items() if value is not None}
    if options.game in _GAMES:
        _check(options, {choice.name: choice.value for choice in _CHOICES} | given)
    seed = random.randrange(2**32) if options.seed is None else options.seed
    return [module.kind(given, seed) for module in _GAMES.values()]


def _check(options: argparse.Namespace, given: dict[str, str]) -> None:
    """Tries a deal, so that what cannot be played is refused before a model is loaded."""
    named = len(names_in(options.players))
    if named not in last_one.GAME.seats and named > 1:
        return  # `play` says how many can play
    people = [f"Player {number}" for number in range(named or (2 if given["cards"] == "real" else 1))]
    if len(people) + int(given["bots"]) > SEATS[-1]:
        raise UserError(f"There are only {SEATS[-1]} seats. Play with fewer bots.")
    try:
        manner_of(given)
        _GAMES[options.game].new_game(players_for(people, given), 0, given)
    except IllegalMove as refusal:
        raise UserError(str(refusal)) from refusal
