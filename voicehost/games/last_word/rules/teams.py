"""Shares the players out among teams."""

import re
from collections.abc import Sequence

from voicehost.rules.interface import require

TEAMS = ("Foxes", "Owls", "Bears", "Sharks")
_HOW = "Teams are a number from 2 to 4, or names such as Ana+Ben,Cleo+Dev."


def groups_in(setting: str) -> list[list[str]]:
    """Each team's case-folded names. A number gives that many empty teams, and 0 gives none."""
    if re.fullmatch("[0-9]", setting):
        groups: list[list[str]] = [[] for _ in range(int(setting))]
    else:
        groups = [[name.strip().casefold() for name in group.split("+")] for group in setting.split(",")]
    require(not groups or 2 <= len(groups) <= len(TEAMS), _HOW)
    return groups


def names_everybody(groups: Sequence[Sequence[str]], names: Sequence[str]) -> bool:
    return sorted(name for group in groups for name in group) == sorted(map(str.casefold, names))


def teams_for(names: Sequence[str], setting: str) -> dict[str, str]:
    """Each player's team. Names that no longer match the table are dealt round, as for a number."""
    groups = groups_in(setting)
    if not groups:
        return {}
    require(len(groups) <= len(names), f"{len(groups)} teams need at least {len(groups)} players.")
    if not names_everybody(groups, names):
        return {name: TEAMS[seat % len(groups)] for seat, name in enumerate(names)}
    require(max(map(len, groups)) - min(map(len, groups)) <= 1, "Teams must be as equal as possible.")
    team_of = {name: team for team, group in zip(TEAMS, groups, strict=False) for name in group}
    return {name: team_of[name.casefold()] for name in names}
