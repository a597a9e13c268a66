"""The offer to go on with a saved game."""

from dataclasses import dataclass
from typing import Any, Literal

from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.game import GameHost
from voicehost.host.grammar import Grammar
from voicehost.host.lobby import NextGame
from voicehost.host.messages import Event, Typed, Waited
from voicehost.host.moments import Moment
from voicehost.host.party import TABLE, Party, Seat, named
from voicehost.host.questions import ask
from voicehost.host.seating import Seating
from voicehost.host.sentences import GO_ON, START_ANEW
from voicehost.storage.saved_game import SavedGame

_ANSWERS = (GO_ON, START_ANEW)
_SCRIPT_SECONDS = 2.0


@dataclass(frozen=True)
class Resumable:
    saved: SavedGame
    state: Any
    notes: dict[str, Any]  # what the game's host saved beside it
    # "now" asks nothing. "patiently" waits for ever, as there is a screen to answer on.
    asked: Literal["now", "briefly", "twice", "patiently"] = "twice"
    scripted: bool = False  # lines come from a pipe, whose author did not expect the question

    def seat(self, party: Party) -> None:
        saved = self.saved
        party.is_class = len(saved.people) + len(saved.left) > TABLE
        party.seat_as(Seat(**vars(seat)) for seat in saved.seats)
        # A phone may have been given its token just before the crash, and ahead of its place in the queue.
        with_tokens = [name for name, _ in saved.pages.seats if name not in saved.left] if saved.pages else []
        party.waiting = tuple(name for name in dict.fromkeys([*saved.waiting, *with_tokens]) if name not in party.names)
        party.left = saved.left

    def is_passed_over_by(self, event: Event) -> bool:
        """Whether this is a script's line that was meant for a new game."""
        if not self.scripted or self.asked == "now":
            return False
        if isinstance(event, Typed) and event.player is None:
            return Grammar(_ANSWERS, {}).typed(event.text) is None
        return isinstance(event, Waited)

    def ask(self, talk: Conversation) -> Dialogue[bool | None]:
        """None if nobody answered."""
        saved = self.saved
        talk.score_line = saved.score
        if self.asked == "now":
            return True
        whose = f" with {named(saved.people)}" * bool(saved.people)
        talk.say(f"A game of {saved.title}{whose} was interrupted.")
        question = "Shall we resume it, or start a new game?"
        if self.asked == "twice":
            said = yield from ask(talk, Moment.RESUME, (question, "Say resume, or new game."), _ANSWERS)
        else:
            seconds = _SCRIPT_SECONDS if self.asked == "briefly" else None
            said = yield from talk.offer(Moment.RESUME, [question], _ANSWERS, seconds)
        return None if said is None else said.intent is GO_ON

    def resume(self, next_game: NextGame, talk: Conversation, seating: Seating) -> GameHost[Any]:
        saved = self.saved
        next_game.series.reopen(saved.files)
        if saved.pages and not talk.party.phones:  # their server may be only now starting
            talk.party.set_phones(name for name, _ in saved.pages.seats)
        talk.say(f"Back to {saved.title}!", saved.score)
        game = next_game.series.start(seating, next_game.choices, self.state)
        try:
            game.load(**self.notes)
        except (ValueError, TypeError):  # which must not cost the game
            talk.say("I can't read its earlier moves, so they can't be undone.")
        talk.say(game.situation())
        return game
