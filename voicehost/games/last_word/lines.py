"""How the host words the score, the teams and a doubtful word."""

from collections.abc import Mapping

from voicehost.games.last_word.rules.state import State
from voicehost.host import listed
from voicehost.wordplay.rules.answers import is_tied, maybe_repeated, verdicts

_NAMED_AT_ONCE = 3


def question_about(state: State, index: int) -> str:
    calls = state.last.calls
    call = calls[index]
    if state.last.jumper and call.speaker and not (call.listed or call.unclear or call.late):
        # The table needs the speaker's subject. If that is a secret, only they may give it away.
        subject = state.subject_of(state.player(call.speaker), None)
        if subject and state.phase == "deal":
            return f"{call.word} isn't on my list for {subject}. Does it count?"
        return f"{call.word} isn't on my list. Tell us your subject, {call.speaker}. Does it count?"
    if is_tied(calls, index):
        return f"{calls[index - 1].word} and {call.word} finished together, and I can't tell. Was {call.word} last?"
    if call.has_won and not call.unclear:
        return f"{has_won(call.word)} Does it count?"
    if call.unclear and call.ruling is None and verdicts(calls)[index] == "repeat":
        return f"I thought I heard {call.word} again. Was it a new word that counts?"
    if maybe_repeated(calls, index):
        return f"{call.word} may have been said before. Does it count?"
    if call.close:
        also = "" if call.listed or call.unclear else ", and isn't on my list"
        return f"{call.word} was right on the buzzer{also}. Does it count?"
    if call.late:
        return f"I heard {call.word} end after the buzzer. Does it count?"
    if not (call.listed or call.unclear):
        return not_listed(call.word)
    return f"Was that {call.word}?" if call.ruling is None else f"Does {call.word} count after all?"


def letter_line(letter: str | None) -> str:
    return f"Letter {letter}." if letter else "Any letter."


def has_won(word: str) -> str:
    return f"{word} has won already."


def not_listed(word: str) -> str:
    return f"{word} isn't on my list. Does it count?"


def owner(state: State, name: str) -> str:
    return f"the {name}'" if state.is_team(name) else f"{name}'s"


def score_line(state: State) -> str:
    """Short even for eight players: those who are level are named together."""
    positions = state.positions
    places = sorted(set(positions.values()) - {0}, reverse=True)
    if not places:
        return "Nobody has scored yet."
    groups = [listed([side for side, at in positions.items() if at == place]) for place in places]
    return f"The score: {'; '.join(f'{names} {place}' for names, place in zip(groups, places, strict=True))}."


def teams_line(state: State) -> str:
    teams = dict.fromkeys(player.team for player in state.players if player.team)
    return " ".join(f"The {team}: {listed(state.members(team))}." for team in teams)


def team_changes(before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """For a class, whose teams are too long to read out again."""
    moved = {name: team for name, team in after.items() if before.get(name) != team}
    if before and not after:
        return "It's everybody for themselves now."
    if len(moved) > _NAMED_AT_ONCE:
        return f"{len(moved)} players have a new team. Say pause to see it on the board."
    return " ".join(f"{name} joins the {team}." for name, team in moved.items())
