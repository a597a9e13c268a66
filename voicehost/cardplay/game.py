"""A card game in progress: who is a bot, whose hand may be seen, and what an undo must shuffle away."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from voicehost.cardplay.exposure import Exposure, exposure
from voicehost.cardplay.listening import Window
from voicehost.cardplay.narrator import Narrator
from voicehost.cardplay.rules import Shuffle, seat_of
from voicehost.host import COLOURS, Conversation, History, Step
from voicehost.host.history import State
from voicehost.rules.interface import Rules
from voicehost.words.spelling import key

if TYPE_CHECKING:
    from voicehost.cardplay.host import CardHost


class CardGame(History[State]):
    host: "CardHost[State]"

    def __init__(self, rules: Rules, state: State, talk: Conversation, mode: str, answer_seconds: float) -> None:
        super().__init__(rules, state, talk)
        self.mode, self._answer_seconds = mode, answer_seconds
        self.narrator, self.window = Narrator(talk), Window()
        self.mover: str | None = None  # of the latest move
        self._cue_due = True
        self._rng = random.Random(repr(state))  # for the bots

    @property
    def answer_seconds(self) -> float:
        return self._answer_seconds * (2 if self.talk.children else 1)

    @property
    def public(self) -> Any:
        return self.rules.view(self.state, None)

    @property
    def winners(self) -> tuple[str, ...]:
        return self.rules.winners(self.state)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.public.seats)

    @property
    def people(self) -> list[str]:
        """Those who are still in, and play their own cards. The host plays for one who is away, as for a bot."""
        here = [seat.name for seat in self.talk.party.seats if not (seat.bot or seat.away)]
        return [seat.name for seat in self.public.seats if not seat.out and seat.name in here]

    @property
    def open_hands(self) -> list[str]:
        """Whose cards everybody may see and hear."""
        seats = self.talk.party.seats
        return [seat.name for seat in seats if not seat.bot and (self.mode == "aloud" or seat.open_hand)]

    @property
    def has_secrets(self) -> bool:
        """Between people."""
        people = [name for name in self.talk.party.people if name in self.players]
        return self.mode == "phones" and len(people) > 1 and not set(people) <= set(self.open_hands)

    @property
    def alone(self) -> str | None:
        """One person with bots has no secrets, so their cards are read out unasked."""
        people = self.talk.party.people
        return people[0] if len(people) == 1 and self.open_hands else None

    def hand_of(self, name: str) -> Any:
        state: Any = self.state
        return seat_of(state.seats, name).hand

    def play(self, move: Any) -> Sequence[Any]:
        events = super().play(move)
        self.mover = getattr(move, "player", self.mover)
        return events

    def move(self, move: Any) -> None:
        """Plays it, and tells the table."""
        before = self.state
        self.host.narrate(move, self.play(move), before)

    def bots_move(self, name: str) -> Any:
        moves = self.rules.legal_moves(self.state, name)
        return self.rules.bot(self.rules.view(self.state, name), moves, self._rng) if moves else None

    def due(self, cue: Callable[[], str]) -> str:
        """The cue, unless it has been given already."""
        due, self._cue_due = self._cue_due, False
        return cue() if due else ""

    def cue_again(self) -> None:
        self._cue_due = True

    def revealed_since(self, then: State) -> bool:
        return self._exposure_since(then).seen

    def undo_line(self, what: str, by: str | None) -> str:
        return f"Taken back{f' by {by}' * bool(by)}: {what}"

    def take_back(self, line: str = "") -> None:
        """The latest call, with all that the bots have done since."""
        seen = self.revealed_since(self.steps[-1].state)
        super().take_back(line)
        self.talk.say("The cards that were seen are shuffled away." * seen)

    def return_to(self, step: Step[State]) -> None:
        shuffle, party = self._exposure_since(step.state).shuffle, self.talk.party
        super().return_to(step)
        if shuffle:
            self.shuffle(shuffle)
        others = [name for name in party.people if key(name) not in map(key, self.players)]
        party.follow([*self.players, *others][: len(COLOURS)])
        self.window, self._cue_due = Window(), True
        self.narrator.lately.clear()
        self.host.restored()

    def rename(self, old: str, new: str) -> None:
        super().rename(old, new)
        self.window, self.mover = Window(), None
        self.host.restored()

    def shuffle(self, move: Shuffle) -> None:
        """The earlier states too, or a later undo would bring back the order that was seen."""
        self.steps = tuple(replace(step, state=self.rules.apply(step.state, move)[0]) for step in self.steps)
        self.play(move)

    def _exposure_since(self, then: State) -> Exposure:
        if self.mode == "real":
            return Exposure()
        shown = [name for name in self.host.hands_shown_since(then) if name not in self.open_hands]
        states = (then, *(step.state for step in self.steps)) if self.mode == "phones" else ()
        earlier = dict.fromkeys(seat.name for state in states for seat in self.rules.view(state, None).seats)
        gone = [name for name in earlier if name not in self.players]
        chances = self.host.chances(then), self.host.chances(self.state)
        return exposure(then, self.state, chances, self.talk.party, shown, gone)
