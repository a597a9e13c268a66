"""How the host words Round Robin."""

from voicehost.games.round_robin.judging import Attempt
from voicehost.games.round_robin.rules.state import State
from voicehost.host import listed

_MOST_NAMED = 4  # in one group of the score
_MOST_MISSED = 12  # that are read out. The board has them all


def rules(state: State) -> list[str]:
    if state.clues:
        task = "I read a definition, and you say its word before the clock runs out."
    else:
        task = "Say a word for my subject before the clock runs out. Each first letter can be used once."
    if state.alone:
        return [task, *["Close as many letters as you can."] * (not state.clues)]
    return [task, "We go in turn. If you're too slow, you're out. The last one in wins the round."]


def side(state: State, name: str) -> str:
    """Inside a sentence."""
    return f"the {name}" if is_team(state, name) else name


def is_team(state: State, name: str) -> bool:
    return any(player.team == name for player in state.players)


def does(state: State, name: str, one: str, several: str) -> str:
    """As in "Ana is out" and "The Foxes are out"."""
    return f"The {name} {several}" if is_team(state, name) else f"{name} {one}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def tally(state: State) -> str:
    """Of somebody who plays alone."""
    ring = state.ring
    return f"{len(ring.good)} of {counted(len(ring.tiles), 'clue' if state.clues else 'letter')}"


def score(state: State) -> str:
    if state.alone:
        return f"{state.ring.subject}: {tally(state)}." if state.ring.tiles else "We haven't started yet."
    groups = []
    for wins in sorted(set(map(state.won.count, state.won)), reverse=True):
        names = [each for each in state.sides if state.won.count(each) == wins]
        groups.append(f"{listed(names) if len(names) <= _MOST_NAMED else f'{len(names)} players'} {wins}")
    return f"Rounds won: {'; '.join(groups)}." if groups else "Nobody has won a round yet."


def teams(state: State) -> str:
    names = dict.fromkeys(player.team for player in state.players if player.team)
    return " ".join(f"The {team}: {listed([each.name for each in state.members(team)])}." for team in names)


def prompt(state: State) -> list[str]:
    """What opens a turn."""
    name = f"{state.turn}." * (not state.alone)
    return [name, state.clue.definition] if state.clue else [name or "Go!" * (not state.ring.words)]


def open_letters(state: State) -> str:
    """Whichever are fewer, the open ones or the closed."""
    if state.clues:
        return f"{counted(len(state.ring.open), 'clue')} to go."
    closed = [tile.letter for tile in state.ring.tiles if tile.letter not in state.open_letters]
    if len(closed) < len(state.open_letters):
        return f"Gone: {', '.join(closed)}." if closed else "Every letter is open."
    return f"Still open: {', '.join(state.open_letters)}."


def refusal(attempt: Attempt) -> str:
    if not attempt.word:
        return "That's no answer."
    heard = f"{attempt.word}? " * (not attempt.sure)  # so that a player who was misheard knows it
    return {
        "closed": f"{heard}Letter {attempt.letter} is gone.",
        "no_letter": f"{heard}There's no {attempt.letter} in this ring.",
        "voted_out": f"{attempt.word} was voted out.",
        "wrong": f"Not {attempt.word}." if attempt.sure else "Try again.",
    }[attempt.verdict]


def headline(state: State) -> str:
    if not state.alone:
        return does(state, state.winner or "", "wins!", "win!")
    return _praise(state) or "Game over"


def _praise(state: State) -> str:
    closed, ring = len(state.ring.good), state.ring
    if closed == len(ring.tiles):
        return "Perfect!"
    return "A new best!" if closed > ring.best > 0 else "Well played!" * (closed > ring.best)


def cheer(state: State) -> list[str]:
    best = state.ring.best
    record = (
        f"Your best {'was' if len(state.ring.good) > best else 'is'} {best}." if best else "That's the score to beat."
    )
    lines = [f"{tally(state)}.", _praise(state), record] if state.alone else [headline(state)]
    missed = list(dict.fromkeys(tile.word for tile in state.missed))
    more = [f"{len(missed) - _MOST_MISSED} more"] * (len(missed) > _MOST_MISSED)
    return lines + [f"The words that were missed: {listed([*missed[:_MOST_MISSED], *more])}."] * bool(missed)
