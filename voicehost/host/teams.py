"""Shares people out among teams, for any game that has the TEAMS option."""

import re
from collections.abc import Sequence
from math import ceil

from voicehost.errors import UserError
from voicehost.options import Option
from voicehost.rules.interface import IllegalMove, require
from voicehost.words.spelling import key, words_in

# No two sound alike or share an initial, which their pawns bear.
TEAM_COLOURS = {
    "Foxes": "red",
    "Owls": "blue",
    "Bears": "green",
    "Sharks": "yellow",
    "Dragons": "purple",
    "Tigers": "orange",
    "Panthers": "pink",
    "Zebras": "white",
}
TEAM_NAMES = tuple(TEAM_COLOURS)
TEAM_COUNTS = range(2, len(TEAM_NAMES) + 1)
SPOKEN_COUNTS = {words_in(str(count))[0]: str(count) for count in TEAM_COUNTS} | {"no": "0"}

_RANGE = f"{TEAM_COUNTS[0]} to {TEAM_COUNTS[-1]}"
_LABELS = {"0": "No teams"} | {str(count): f"{count} teams" for count in TEAM_COUNTS}
_ABOUT = f"{_RANGE} teams, or who is in them, as in Ana+Ben,Cleo+Dev"
_REQUEST = re.compile(
    rf"(?<!ty )\b({'|'.join(SPOKEN_COUNTS)}) (?:equal |big |small |more )?(?:teams|groups)\b"
    r"|^(?!.*\b(?:not|dont|cant|wont)\b).*?\b(?:(?:play|split|us) (?:in|into|as) teams\b|^(?:were|we are) a class\b)"
)
_USUAL_SIZE = 6  # of the teams that nobody asked for
TEAMS = Option("teams", _ABOUT, "0", str, "N", _LABELS, "Teams", saved="on request", about_players=True)


def groups_in(setting: str) -> list[list[str]]:
    """Each team's case-folded names. A number gives that many empty teams, and 0 gives none."""
    if re.fullmatch("[0-9]", setting):
        groups: list[list[str]] = [[] for _ in range(int(setting))]
    else:
        groups = [[name.strip().casefold() for name in group.split("+")] for group in setting.split(",")]
    require(
        not groups or len(groups) in TEAM_COUNTS,
        f"Teams are a number from {_RANGE}, or names such as Ana+Ben,Cleo+Dev.",
    )
    return groups


def teams_for(names: Sequence[str], setting: str, most_alone: int | None = None) -> dict[str, str]:
    """Each player's team. Names that no longer match the table are dealt round, as for a number.

    More people than `most_alone` get teams unasked.
    """
    groups = groups_in(setting)
    if not groups and most_alone and len(names) > most_alone:
        groups = groups_in(str(ceil(len(names) / _USUAL_SIZE)))
    if not groups:
        return {}
    require(len(groups) <= len(names), f"{len(groups)} teams need at least {len(groups)} players.")
    if not _names_everybody(groups, names):
        return _dealt_round(names, TEAM_NAMES[: len(groups)])
    require(max(map(len, groups)) - min(map(len, groups)) <= 1, "Teams must be as equal as possible.")
    team_of = {name: team for team, group in zip(TEAM_NAMES, groups, strict=False) for name in group}
    return {name: team_of[name.casefold()] for name in names}


def check_teams(setting: str, names: Sequence[str] | None) -> None:
    """Of the command line, where `names` is None if they are for another game."""
    try:
        if any(groups := groups_in(setting)) and names is not None and not _names_everybody(groups, names):
            raise UserError("--teams must name each of --players once, as in Ana+Ben,Cleo+Dev, or be a number.")
        if names:
            teams_for(names, setting)
    except IllegalMove as refusal:
        raise UserError(f"--teams: {refusal}") from refusal


def teams_asked_for(text: str) -> str | None:
    """The setting in "can we split into four groups?". It is empty if teams are wanted, but no number is."""
    found = _REQUEST.findall(" ".join(words_in(text)))
    counts = [SPOKEN_COUNTS[word] for word in found if word]
    return counts[-1] if counts else "" if found else None


def _names_everybody(groups: Sequence[Sequence[str]], names: Sequence[str]) -> bool:
    return sorted(name for group in groups for name in group) == sorted(map(str.casefold, names))


def _dealt_round(names: Sequence[str], teams: Sequence[str]) -> dict[str, str]:
    """A seat that is called after a team is in that team."""
    dealt = {name: team for name in names for team in teams if key(name) == key(team)}
    for name in names:
        dealt.setdefault(name, min(teams, key=[*dealt.values()].count))
    return {name: dealt[name] for name in names}
