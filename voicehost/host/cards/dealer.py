"""What either card game's host holds and shows: the state, who is a bot, and whose hand may be seen."""

import random
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic

from voicehost.games.game import Game
from voicehost.host.cards import sayings as say
from voicehost.host.cards.exposure import Exposure, exposure
from voicehost.host.cards.floor import CALL, Window
from voicehost.host.cards.kind import Manner
from voicehost.host.cards.language import Call, Saying
from voicehost.host.cards.record import Record
from voicehost.host.cards.speech import Narrator, counted
from voicehost.host.cards.understanding import Heard
from voicehost.host.commands import Said, Source
from voicehost.host.conversation import Conversation
from voicehost.host.game import GameHost
from voicehost.host.party import COLOURS, listed
from voicehost.host.table import Event, Move, State
from voicehost.host.view import Button
from voicehost.words.spelling import key


@dataclass(frozen=True)
class MoveButton(Button):
    """With what a page needs to offer "tap a card, then choose"."""

    cards: tuple[Any, ...] = ()
    target: str | None = None
    finger: int | None = None


def meaning(saying: Saying, **slots: Any) -> Said:
    """Of a button: the call itself, so that no sentence has to be parsed."""
    return Said(CALL, meaning=Heard((Call(saying, slots),), saying.example))


PASS_BUTTON = Button("Pass", "pass", meaning(say.PASS))


class Dealer(GameHost, Generic[State, Move, Event]):
    game: ClassVar[Game[Any, Any, Any, Any]]
    queued_type: ClassVar[type[Any]] = object  # of the moves that may be called ahead of their moment

    def __init__(self, talk: Conversation, state: State, manner: Manner) -> None:
        self.talk, self.mode, self.answer_seconds = talk, manner.mode, manner.answer_seconds
        self.narrator = Narrator(talk)
        self.window = Window()
        self.cue_due = True
        self._rng = random.Random(repr(state))  # for the bots
        self.record: Record[State, Move, Event] = Record(state, talk, self.game.apply, self.restored)
        self.state_changed()

    @abstractmethod
    def narrate(self, move: Move, events: Sequence[Event], before: State) -> None: ...

    @abstractmethod
    def situation(self) -> str:
        """Where the game stands, and what is awaited."""

    @abstractmethod
    def standings(self) -> str: ...

    @abstractmethod
    def hand_of(self, name: str) -> str:
        """The cards, as they are read out."""

    @abstractmethod
    def choices(self, name: str | None) -> str:
        """What that open hand can do or, for None, what the rules allow."""

    @abstractmethod
    def waited_for(self) -> list[str]:
        """The people who may speak up in the present window, going by what everybody can see."""

    @abstractmethod
    def buttons_of(self, name: str) -> Sequence[Button]: ...

    @abstractmethod
    def explain(self, call: Call) -> str:
        """The answer to one of the game's own questions."""

    @abstractmethod
    def chances(self, state: State) -> int:
        """How often the game has drawn on its seed."""

    def hands_shown_since(self, then: State) -> list[str]:
        """Whose hands the rules have turned face up."""
        return []

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def public(self) -> Any:
        return self.game.view(self.state, None)

    @property
    def winners(self) -> tuple[str, ...]:
        return self.game.winners(self.state)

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

    def exposure_since(self, then: State) -> Exposure:
        if self.mode == "real":
            return Exposure()
        shown = [name for name in self.hands_shown_since(then) if name not in self.open_hands]
        gone = self._leavers(then) if self.mode == "phones" else []
        chances = self.chances(then), self.chances(self.state)
        return exposure(then, self.state, chances, self.talk.party, shown, gone)

    def _leavers(self, then: State) -> list[str]:
        """Who has left, of those who play in `then` or in any other state that can be gone back to."""
        states = (then, *(entry.state for entry in self.record.entries))
        earlier = dict.fromkeys(seat.name for state in states for seat in self.game.view(state, None).seats)
        return [name for name in earlier if name not in self.players]

    @property
    def alone(self) -> str | None:
        """One person with bots has no secrets, so their cards are read out unasked."""
        people = self.talk.party.people
        return people[0] if len(people) == 1 and self.open_hands else None

    def move(self, move: Move) -> Sequence[Event]:
        before = self.state
        events = self.record.play(move)
        self.narrate(move, events, before)
        return events

    def due(self, cue: Callable[[], str]) -> str:
        """The cue, unless it has been given since the last move."""
        due, self.cue_due = self.cue_due, False
        return cue() if due else ""

    def bots_move(self, name: str) -> Move | None:
        moves = self.game.legal_moves(self.state, name)
        return self.game.bot(self.game.view(self.state, name), moves, self._rng) if moves else None

    def notes(self) -> object:
        return self.record.notes()

    def recall(self, notes: Any) -> None:
        self.record.recall(notes, self.queued_type)

    def state_changed(self) -> None:
        self.talk.score_line = self.standings()

    def board(self, player: str | None) -> object:
        view = self.game.view(self.state, player)
        open_hands = self.open_hands
        seats = (
            self.game.view(self.state, seat.name).seats[place] if seat.name in open_hands else seat
            for place, seat in enumerate(view.seats)
        )
        return replace(view, seats=tuple(seats))

    def buttons(self, player: str | None) -> tuple[Button, ...]:
        turn = self.public.turn
        name = player or (turn if turn in self.open_hands else None)
        if self.talk.moment != "turn" or name is None or name not in self.people:
            return ()
        buttons = (button for button in self.buttons_of(name) if self.mode != "real" or not button.group)
        # Where all hands are open, the board is the whole table's, like the keyboard.
        signer = name if player or self.mode != "aloud" else None
        return tuple(_signed(button, signer, "phone" if player else "keyboard") for button in buttons)

    def answer(self, call: Call, heard: Heard) -> str:
        """Only an open hand is ever read out, and other answers do not depend on any hand."""
        people, turn = self.people, self.public.turn
        name = call.slots.get("name") or call.slots.get("whose") or heard.player
        name = name or (turn if turn in people else people[0] if len(people) == 1 else None)
        open_hands = self.open_hands
        is_open = name in open_hands and name in people
        waited_for = self.waited_for()
        match call.saying:
            case say.WHOSE_TURN:
                return self.situation()
            case say.OPTIONS if waited_for and set(waited_for) <= set(open_hands) and not (call.slots or heard.player):
                return " ".join(map(self.choices, waited_for))
            case say.OPTIONS:
                return self.choices(name if is_open else None)
            case say.MY_HAND if is_open:
                return f"{name}, you have {self.hand_of(name or '')}."
            case say.MY_HAND if self.mode == "aloud":
                return f"{name}'s cards aren't open." if name else "Whose? Say, for instance, read Ben's hand."
            case say.MY_HAND:
                return "I can't see real cards." if self.mode == "real" else "Hands are secret. Look at your phone."
            case say.HOW_MANY:
                view = self.public
                hands = listed([f"{seat.name} has {counted(seat.held, 'card')}" for seat in view.seats if not seat.out])
                return f"{hands}. {self.explain(call)}"
            case say.WHAT_HAPPENED:
                return " ".join([*self.narrator.lately, self.situation()])
            case say.RULES:
                return " ".join(self.rules())
        return self.explain(call)

    def restored(self) -> None:
        """After an undo."""
        party = self.talk.party
        others = [name for name in party.people if key(name) not in map(key, self.players)]
        party.follow([*self.players, *others][: len(COLOURS)])
        self.window, self.cue_due = Window(), True
        self.narrator.lately.clear()


def _signed(button: Button, name: str | None, source: Source) -> Button:
    heard = button.means.meaning
    assert isinstance(heard, Heard)
    heard = replace(heard, player=name, named=name is not None, source=source)
    return replace(button, means=replace(button.means, meaning=heard))
