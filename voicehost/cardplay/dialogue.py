"""What each card game gives its host."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from voicehost.cardplay import sentences as say
from voicehost.host.conversation import Dialogue
from voicehost.host.history import State
from voicehost.host.intents import Command, Intent, Said
from voicehost.host.language import Vocabulary
from voicehost.host.view import AnswerBox, Button

if TYPE_CHECKING:
    from voicehost.cardplay.game import CardGame
    from voicehost.cardplay.turns import Turns


@dataclass(frozen=True)
class MoveButton(Button):
    """With what a page needs to offer "tap a card, then choose"."""

    cards: tuple[Any, ...] = ()
    target: str | None = None
    finger: int | None = None


PASS_BUTTON = Button("Pass", "pass", Said.of(say.PASS))


class CardDialogue(ABC, Generic[State]):
    vocabulary: ClassVar[Vocabulary]
    queued_type: ClassVar[type[Any]] = object  # of the moves that may be called ahead of their moment

    def __init__(self, game: "CardGame[State]", turns: "Turns") -> None:
        self.game, self.turns, self.talk = game, turns, game.talk

    @property
    def state(self) -> State:
        return self.game.state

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
    def rules(self) -> list[str]: ...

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
    def awaited(self) -> Sequence[Intent]:
        """What is most likely to be said now, for hints and help."""

    @abstractmethod
    def waited_for(self) -> list[str]:
        """The people who may speak up in the present window, going by what everybody can see."""

    @abstractmethod
    def buttons_of(self, name: str) -> Sequence[Button]: ...

    @abstractmethod
    def context_of(self, control: Button | AnswerBox) -> Hashable: ...

    @abstractmethod
    def chances(self, state: State) -> int:
        """How often the game has drawn on its seed."""

    def hands_shown_since(self, then: State) -> list[str]:
        """Whose hands the rules have turned face up."""
        return []

    def vacancies(self) -> tuple[int, str]:
        return 0, ""

    def restored(self) -> None:
        """After an undo."""
