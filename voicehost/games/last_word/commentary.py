"""What the host notices about a point: a streak, a comeback, a steal, a rare word, and how the race stands."""

from collections.abc import Callable

from voicehost.audio.clock import samples
from voicehost.games.last_word.rules.state import Round, State
from voicehost.host import listed
from voicehost.wordplay.rules.answers import last_valid

_STREAK, _COMEBACK = 3, 2  # points in a row, and spaces behind
_STEAL = samples(1)  # before the buzzer
_BETWEEN_COMPLIMENTS = 3  # rounds
_STEALS = ("Stolen from {}!", "Snatched from {}!", "So close, {}!")
_RARE = ("Fancy word!", "That's a rare one!", "Nicely found!")


class Commentary:
    def __init__(self, is_rare: Callable[[str], bool]) -> None:
        self._is_rare = is_rare
        self._rounds: dict[int, State] = {}  # as each was left, after any correction
        self._complimented = -_BETWEEN_COMPLIMENTS

    def note(self, state: State) -> None:
        self._rounds[state.rounds] = state

    def on_point(self, state: State, buzz: int | None) -> str:
        if state.winner or state.last.scorer is None:
            return ""
        side = state.side_of(state.last.scorer) or state.last.scorer
        earlier = [self._rounds[number] for number in range(state.rounds) if number in self._rounds]
        behind = max((max(s.positions.values()) - s.positions[side] for s in earlier if side in s.positions), default=0)
        if behind >= _COMEBACK and _leaders(state.positions) == [side] != _leaders(_before(state)):
            return "What a comeback!"
        streak = 1
        while streak <= len(earlier) and state.side_of(earlier[-streak].last.scorer) == side:
            streak += 1
        if streak >= _STREAK and streak % 2:
            return f"{streak} in a row!"
        if state.rounds < self._complimented + _BETWEEN_COMPLIMENTS:
            return ""
        if (victim := _robbed(state.last, buzz)) and state.side_of(victim) != side:
            self._complimented = state.rounds
            return _STEALS[state.rounds % len(_STEALS)].format(victim)
        if (best := state.last.best) is not None and self._is_rare(state.last.calls[best].word):
            self._complimented = state.rounds
            return _RARE[state.rounds % len(_RARE)]
        return ""


def leader_line(state: State) -> str:
    if not any(state.positions.values()):
        return ""
    leaders = _leaders(state.positions)
    who = listed([_called(state, side) for side in leaders])
    if len(leaders) > 1:
        return _sentence(f"{who} share the lead.")
    return _sentence(f"{who} {'are' if state.is_team(leaders[0]) else 'is'} winning.")


def standing(state: State, side: str) -> str:
    """After a side's point, only where the race has changed in kind."""
    who, s, at = _called(state, side), "s" * (not state.is_team(side)), state.positions[side]
    leaders = _leaders(state.positions)
    if at == state.track - 1:
        return _sentence(f"{who} need{s} one more!")
    if state.winner or side not in leaders or leaders == _leaders(_before(state)):
        return ""
    return _sentence(f"{who} lead{s} with {at}." if len(leaders) == 1 else f"{who} level{s}!")


def _robbed(played: Round, buzz: int | None) -> str | None:
    """Whose word would have won but for one at the last moment."""
    best = played.best
    if buzz is None or best is None or played.jumper or buzz - played.calls[best].end > _STEAL:
        return None
    ahead = last_valid(played.calls[:best])
    return None if ahead is None else played.calls[ahead].speaker


def _before(state: State) -> dict[str, int]:
    return {player.side: player.banked for player in state.players}


def _leaders(positions: dict[str, int]) -> list[str]:
    return [side for side, at in positions.items() if at == max(positions.values())]


def _called(state: State, side: str) -> str:
    return f"the {side}" if state.is_team(side) else side


def _sentence(text: str) -> str:
    return f"T{text[1:]}" if text.startswith("the ") else text
