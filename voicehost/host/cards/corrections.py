"""Putting things right in a card game: undo, "that was Ben" and objections."""

from dataclasses import replace
from typing import Any

from voicehost.host import commands
from voicehost.host.cards.dealer import Dealer
from voicehost.host.cards.understanding import Heard
from voicehost.host.commands import Said
from voicehost.host.conversation import Dialogue
from voicehost.host.polls import carried, undo_agreed

COMMANDS = (commands.UNDO, commands.THAT_WAS, commands.OBJECTION)


class Corrections:
    def __init__(self, game: Dealer[Any, Any, Any]) -> None:
        self._game, self._record, self._talk = game, game.record, game.talk

    def serve(self, said: Said) -> Dialogue[Heard | None]:
        """May return a call that is to be made again."""
        talk, entries, by = self._talk, self._record.entries, said.speaker
        if said.command is commands.OBJECTION:
            yield from self._object(by)
        elif not entries:
            talk.say("There's nothing to undo.")
        elif said.command is commands.UNDO:
            if (yield from self.may_take_back(by)):
                self._undo(by)
        elif (heard := entries[-1].heard) and heard.source != "phone" and said.value in talk.party.people:
            is_allowed = said.source != "phone" or said.value == by  # a phone acts only for its own seat
            if is_allowed and (yield from self.may_take_back(by)):
                self.take_back(f"Sorry, that was {said.value}.")
                return replace(heard, player=said.value, named=True, reassigned=True)
        else:
            talk.say("I can't change who did that. You can say undo.")
        return None

    def may_take_back(self, by: str | None, question: str = "") -> Dialogue[bool]:
        """`question` is asked where no vote is needed."""
        if self._needs_vote(by):
            return (yield from undo_agreed(self._talk, by, self._record.entries[-1].what))
        return not question or (yield from self._talk.confirm(question, False))

    def take_back(self, line: str = "") -> None:
        exposure = self._game.exposure_since(self._record.entries[-1].state)
        self._record.take_back(exposure.shuffle)
        self._talk.say(line, "The cards that were seen are shuffled away." * exposure.seen)

    def _needs_vote(self, by: str | None) -> bool:
        """Where there are secrets, a player may take back only their own last move, if it showed nobody a card."""
        record, entry = self._record, self._record.entries[-1]
        own_last_move = by is not None and by == entry.by and record.correction is None
        return self._game.has_secrets and (not own_last_move or self._game.exposure_since(entry.state).seen)

    def _undo(self, by: str | None) -> None:
        self.take_back(f"Taken back{f' by {by}' * bool(by)}: {self._record.entries[-1].what}")

    def _object(self, by: str | None) -> Dialogue[None]:
        """Puts the latest correction to the vote or, if play has moved on, the latest call."""
        record, talk, correction = self._record, self._talk, self._record.correction
        if not (correction or record.entries):
            talk.say("There's nothing to object to yet.")
            return
        question = "Does the correction stand?" if correction else "Does that stand?"
        what = "" if correction else f"{record.entries[-1].what} "
        if not (yield from carried(talk, f"{f'{by} objects. ' * bool(by)}{what}Hands up. {question}", by, False)):
            talk.say("It stands.")
        elif correction:
            before, record.entries = correction
            record.return_to(before, self._game.exposure_since(before.state).shuffle)
            talk.say("Then it's as it was.")
        else:
            self._undo(None)
        record.correction = None
