"""Round Robin's house rules."""

import re
from argparse import Namespace
from typing import get_args

from voicehost.errors import UserError
from voicehost.games.round_robin.rules.state import ROUNDS, SECONDS, Strength
from voicehost.host import TEAMS
from voicehost.host.bots import BOTS
from voicehost.options import Option
from voicehost.wordplay import dealing
from voicehost.wordplay.options import CHILDREN, SWITCH
from voicehost.words.spelling import person

_SECONDS = range(3, 121)
_TIMES = {each: f"{each} s" for each in (6, 10, 15, 30)}
_ROUNDS = {each: str(each) for each in (1, 2, 3, 5)}
_STRENGTHS = {each: each.capitalize() for each in get_args(Strength)}
_ABOUT_CLUES = "the host reads a definition from your glossary or flashcards, and the player says its word"
OPTIONS = (
    Option("turn-time", "seconds for each turn", SECONDS, int, "N", _TIMES, "Turn", _SECONDS),
    Option("time-for", "give one player N seconds instead", metavar="NAME=N", repeated=True, about_players=True),
    Option("rounds", "rounds that it takes to win", ROUNDS, int, "N", _ROUNDS, "Rounds to win", range(1, 11)),
    TEAMS,
    BOTS,
    Option("bot-strength", "how many words the bots think of", "normal", values=_STRENGTHS, label="Bots' skill"),
    Option("clues", _ABOUT_CLUES, kind=bool, values=SWITCH, label="Clues", saved="on request"),
    CHILDREN,
    *dealing.OPTIONS,
)


def own_times_in(options: Namespace, names: list[str] | None) -> dict[str, int]:
    """By `person`."""
    times = {}
    for setting in options.time_for:
        name, _, seconds = (part.strip() for part in setting.rpartition("="))
        is_playing = not names or person(name) in map(person, names)
        if not (name and is_playing and re.fullmatch(r"[0-9]{1,3}", seconds) and int(seconds) in _SECONDS):
            span = f"{_SECONDS[0]} to {_SECONDS[-1]} seconds"
            raise UserError(f'--time-for "{setting}" must name one of --players and {span}, as in Ana=20.')
        times[person(name)] = int(seconds)
    return times
