"""What the hosts of all card games do alike, and what each must add."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol

from voicehost.cardplay import sentences as say
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.seats import sync_seats
from voicehost.cardplay.turns import Turns
from voicehost.host import Button, Command, Dialogue, GameHost, Hint, Intent, Moment, Said, Seating, Vocabulary
from voicehost.host.history import State
from voicehost.host.party import listed
from voicehost.host.sentences import UNDO


@dataclass(frozen=True)
class MoveButton(Button):
    """With what a page needs to offer "tap a card, then choose"."""

    cards: tuple[Any, ...] = ()
    target: str | None = None
    finger: int | None = None


PASS_BUTTON = Button("Pass", "pass", Said.of(say.PASS))


class Lines(Protocol):
    """A card game's `lines` module."""

    def rules(self, state: Any, mode: str, /) -> list[str]: ...
    def situation(self, state: Any, /) -> str: ...
    def standings(self, state: Any, /) -> str: ...
    def read_hand(self, hand: Any, /) -> str: ...


class CardHost(GameHost[State]):
    vocabulary: ClassVar[Vocabulary]
    lines: Lines

    def __init__(self, game: CardGame[State], seating: Seating) -> None:
        super().__init__(game, seating)
        self.game, self.turns, game.host = game, Turns(game, seating, self.vocabulary), self

    @abstractmethod
    def step(self) -> Dialogue[None]:
        """Whatever comes next in the present state: one move, or one wait."""

    @abstractmethod
    def act(self, command: Command, said: Said) -> Dialogue[None]:
        """Carries out one of the game's own commands. Raises IllegalMove."""

    @abstractmethod
    def explain(self, command: Command) -> str:
        """The answer to one of the game's own questions."""

    @abstractmethod
    def narrate(self, move: Any, events: Sequence[Any], before: State) -> None: ...

    @abstractmethod
    def choices(self, name: str | None) -> str:
        """What that open hand can do or, for None, what the rules allow."""

    @abstractmethod
    def awaited(self) -> Sequence[Intent]:
        """What is most likely to be said now, for hints and help."""

    @abstractmethod
    def waited_for(self) -> list[str]:
        """The people who may speak up in the present window, going by what everybody can see."""

    @abstractmethod
    def buttons_of(self, name: str) -> Sequence[Button]: ...

    @abstractmethod
    def chances(self, state: State) -> int:
        """How often the game has drawn on its seed."""

    @abstractmethod
    def merit(self, seat: Any) -> tuple[int, ...]:
        """Of a seat in the table's view. The highest is winning."""

    def hands_shown_since(self, then: State) -> list[str]:
        """Whose hands the rules have turned face up."""
        return []

    def restored(self) -> None:
        """After an undo."""

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players

    def rules(self) -> list[str]:
        return self.lines.rules(self.state, self.game.mode)

    def score(self) -> str:
        return self.lines.standings(self.state)

    def leader_line(self) -> str:
        merits = {seat.name: self.merit(seat) for seat in self.game.public.seats if not seat.out}
        leaders = [name for name, merit in merits.items() if merit == max(merits.values())]
        return f"{listed(leaders)} {'share the lead' if len(leaders) > 1 else 'is winning'}." * bool(leaders)

    def situation(self) -> str:
        return self.lines.situation(self.state)

    def hand_of(self, name: str) -> str:
        return self.lines.read_hand(self.game.hand_of(name))

    def late_commands(self) -> Sequence[Intent]:
        return (UNDO,)

    def serve(self, said: Said) -> Dialogue[None]:
        return self.turns.serve(said)

    def play(self) -> Dialogue[None]:
        game = self.game
        yield from sync_seats(game, self.seating)
        while not self.winners:
            if not game.people and not game.narrator.muted:
                self.talk.say("The bots will settle the rest between them.")
            game.narrator.muted = not game.people
            yield from self.step()
            if not self.winners:
                yield from sync_seats(game, self.seating)
        game.narrator.muted = False

    def hints(self) -> tuple[Hint, ...]:
        intents = (*self.awaited(), say.OPTIONS) if self.talk.moment is Moment.TURN else ()
        return tuple(Hint(each.example, each.key) for each in intents)

    def board(self, player: str | None) -> object:
        view, open_hands = self.game.rules.view, self.game.open_hands
        seen = view(self.state, player)
        seats = (view(self.state, s.name).seats[at] if s.name in open_hands else s for at, s in enumerate(seen.seats))
        return replace(seen, seats=tuple(seats))

    def buttons(self, player: str | None) -> tuple[Button, ...]:
        game, turn = self.game, self.game.public.turn
        name = player or (turn if turn in game.open_hands else None)
        if self.talk.moment is not Moment.TURN or name is None or name not in game.people:
            return ()
        buttons = (each for each in self.buttons_of(name) if game.mode != "real" or not each.group)
        # Where all hands are open, the board is the whole table's, like the keyboard.
        signer = name if player or game.mode != "aloud" else None
        return tuple(replace(each, means=replace(each.means, speaker=signer, named=bool(signer))) for each in buttons)
