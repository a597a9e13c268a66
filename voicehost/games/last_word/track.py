"""A game of Last Word in progress, with the lines that its moves call for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicehost.audio.effects import POINT
from voicehost.games.last_word import rules
from voicehost.games.last_word.commentary import standing
from voicehost.games.last_word.rules import moves
from voicehost.games.last_word.rules.moves import Move, Moved
from voicehost.games.last_word.rules.play import moves_between
from voicehost.games.last_word.rules.secrecy import rewound, was_dealt_since
from voicehost.games.last_word.rules.state import State
from voicehost.host import Conversation, Dialogue, History, Moment, PlayEffect, Step
from voicehost.host.sentences import OBJECTION

_OBJECTION_SECONDS = 2.0
_FORWARD = ("{name} scores.", "Point to {name}.", "{name} takes it.", "One for {name}.", "Well done, {name}.")
_FOR_A_CLASS = ("The {side} score.", "Point to the {side}.", "The {side} take it.", "One for the {side}.")
_FOR_A_TEAM = (
    "{name} scores for the {side}.",
    "{name} takes it for the {side}.",
    "{name} moves the {side} to {position}.",
)


class Track(History[State]):
    def __init__(self, state: State, talk: Conversation) -> None:
        super().__init__(rules, state, talk)
        self.photo_finish: Callable[[], str | None] = lambda: None  # its line, which begins with the winning word

    @property
    def has_secrets(self) -> bool:
        return any(player.card and not self.state.subject_of(player, None) for player in self.state.players)

    def revealed_since(self, then: State) -> bool:
        return was_dealt_since(then, self.state)

    def play(self, move: Move) -> Sequence[Moved]:
        """Makes the move and announces any pawn that it moves."""
        events = super().play(move)
        last = self.state.last
        # Where the speaker is known, no question names the word.
        if isinstance(move, moves.Buzz | moves.Rule | moves.Claim) and last.scorer and last.best is not None:
            close = self.photo_finish()
            self.talk.say(f"Photo finish! {close}" if close else f"{last.calls[last.best].word}!")
        if isinstance(move, moves.HeadStart):
            mover = f"The {move.name} move" if self.state.is_team(move.name) else f"{move.name} moves"
            self.talk.say(f"{mover} up {move.spaces}.")
        else:
            self._announce(events)
        if self.state.phase == "running":
            self.steps = ()
        return events

    def return_to(self, step: Step[State]) -> None:
        state = rewound(step.state, self.state)
        moved = moves_between(self.state, state)
        super().return_to(replace(step, state=state))
        self.talk.party.follow([player.name for player in state.players])
        self._announce(moved)

    def await_objection(self, question: str) -> Dialogue[None]:
        """After a correction is read back."""
        if (yield from self.talk.offer(Moment.CHALLENGE, [], [OBJECTION], _OBJECTION_SECONDS)):
            yield from self.object_to(question)

    def _announce(self, moved: Sequence[Moved]) -> None:
        state, last = self.state, self.state.last
        for each in moved:
            team = state.is_team(each.side)
            news = standing(state, each.side) if each.spaces > 0 else ""
            if each.spaces < 0:
                line = "The {side} go back to {position}." if team else "{side} goes back to {position}."
            elif last.best is None:
                line = "Nobody could answer! {name} jumps " + ("the {side} " * team) + "two spaces."
            elif news and last.scorer == each.side:
                line = ""  # the news names the scorer
            else:
                lines = _FOR_A_CLASS if team and last.scorer == each.side else _FOR_A_TEAM if team else _FORWARD
                line = lines[state.rounds % len(lines)]
            if each.spaces > 0:
                self.talk.do(PlayEffect(POINT))
            name = last.scorer if team else each.side
            self.talk.say(line.format(name=name, side=each.side, position=each.position or "the start"), news)
