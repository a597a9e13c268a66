"""A game of Last Word in progress, with the lines that its moves call for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicehost.games.last_word import moves
from voicehost.games.last_word.moves import Move, Moved
from voicehost.games.last_word.rules import apply, moves_between
from voicehost.games.last_word.secrecy import rewound, was_dealt_since
from voicehost.games.last_word.state import State
from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.messages import Chime
from voicehost.host.party import listed
from voicehost.host.polls import undo_agreed
from voicehost.host.table import Table

_FORWARD = (
    "{name} moves to {position}.",
    "A point for {name}.",
    "{name} takes it.",
    "That's one for {name}.",
)
_FOR_A_TEAM = (
    "{name} scores for the {side}.",
    "{name} takes it for the {side}.",
    "{name} moves the {side} to {position}.",
)


@dataclass(frozen=True)
class Step:
    what: str
    state: State  # before it
    by: str | None = None  # whose move it was


class Track(Table[State, Move, Moved]):
    def __init__(self, state: State, talk: Conversation) -> None:
        super().__init__(state, talk, apply)
        self.steps: tuple[Step, ...] = ()
        self._just_undone = False
        self.photo_finish: Callable[[], str | None] = lambda: None  # its line, which begins with the winning word

    def play(self, move: Move) -> Sequence[Moved]:
        """Makes the move and announces any pawn that it moves."""
        events = super().play(move)
        last = self.state.last
        # Where the speaker is known, no question names the word.
        if isinstance(move, moves.Buzz | moves.Rule | moves.Claim) and last.scorer and last.best is not None:
            lead, close = f"The {'first' if last.jumper else 'last'} word was", self.photo_finish()
            self.talk.say(f"Photo finish! {lead} {close}" if close else f"{lead} {last.calls[last.best].word}.")
        self._announce(events)
        if self.state.phase == "running":
            self.steps = ()
        return events

    def mark(self, what: str, before: State | None = None, by: str | None = None) -> None:
        """Remembers the state before `what`, for undo."""
        self._just_undone = False
        self.steps += (Step(what, before or self.state, by),)

    def undo(self, by: str | None) -> Dialogue[State | None]:
        """Takes back the latest marked change. Returns the state that it left, if that is open to an objection."""
        if not self.steps:
            self.talk.say("There's nothing to undo.")
            return None
        undone, step = self.state, self.steps[-1]
        own_last_move = by is not None and by == step.by and not self._just_undone
        has_secrets = any(player.card and not undone.subject_of(player, None) for player in undone.players)
        needs_vote = has_secrets and (not own_last_move or was_dealt_since(step.state, undone))
        if needs_vote and not (yield from undo_agreed(self.talk, by, f"{step.what}.")):
            return None
        self.steps, self._just_undone = self.steps[:-1], True
        self.talk.say(f"{by} takes back {step.what}." if by else f"I've taken back {step.what}.")
        self.restore(step.state)
        return None if needs_vote else undone

    def restore(self, state: State) -> None:
        state = rewound(state, self.state)
        moved = moves_between(self.state, state)
        super().restore(state)
        self.talk.party.follow([player.name for player in state.players])
        self._announce(moved)

    def changed(self, before: State) -> None:
        self.talk.score_line = score_line(self.state)

    def _announce(self, moved: Sequence[Moved]) -> None:
        state, last = self.state, self.state.last
        for each in moved:
            team = state.members(each.side) != (each.side,)
            if each.spaces < 0:
                line = "The {side} go back to {position}." if team else "{side} goes back to {position}."
            elif last.best is None:
                line = "Nobody could answer! {name} jumps " + ("the {side} " * team) + "two spaces."
            else:
                lines = _FOR_A_TEAM if team else _FORWARD
                line = lines[state.rounds % len(lines)]
            if each.spaces > 0:
                self.talk.do(Chime("point"))
            name = last.scorer if team else each.side
            self.talk.say(line.format(name=name, side=each.side, position=each.position or "the start"))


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
