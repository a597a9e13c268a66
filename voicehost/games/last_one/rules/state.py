"""A game of Last One at one moment, the moves that change it, and the events that they cause."""

from dataclasses import dataclass
from typing import Literal

from voicehost.cardplay.rules import Leave, Pass, SetHand, SetTurn, Shuffle
from voicehost.games.last_one.rules.cards import EIGHT, Card

HAND_SIZES = (4, 8, 9)

Cards = tuple[Card | None, ...]  # None is a real card that the host has not seen
# In "suit" and "joker" the player whose turn it is names a suit or a card, and in "cover" may cover their 3.
# "turn_up" and "count" wait for real cards to be read out.
Phase = Literal["deal", "turn_up", "play", "suit", "joker", "cover", "attack", "count", "over"]
# "Last one" is missed once the three seconds have lapsed and the next play has overtaken it, in either order.
Call = Literal["", "owed", "lapsed", "overtaken", "made"]
Why = Literal["turn", "two", "attack", "misplay", "silence"]


@dataclass(frozen=True)
class Options:
    limit: int = 100
    hand_size: int = 8
    two_costs: int = 1
    real: bool = False  # the players hold real cards


@dataclass(frozen=True)
class Seat:
    name: str
    hand: Cards = ()
    score: int = 0
    out: bool = False
    call: Call = ""


@dataclass(frozen=True)
class Attack:
    attacker: str
    target: str
    chain: tuple[Card, ...]  # with each joker as the card that it stands for

    @property
    def needed(self) -> Card:
        return Card(self.chain[-1].rank + 1, self.chain[-1].suit)

    @property
    def cost(self) -> int:
        return self.chain[-1].number


@dataclass(frozen=True)
class State:
    seed: int
    options: Options
    seats: tuple[Seat, ...]  # clockwise
    dealer: str
    turn: str
    stock: Cards  # top first
    pile: tuple[Card, ...] = ()  # top last
    top: Card | None = None  # what the top card counts as
    suit: str | None = None  # the suit to follow, or None when any card goes
    phase: Phase = "deal"
    clockwise: bool = True
    attack: Attack | None = None
    uncounted: tuple[str, ...] = ()
    round: int = 0
    shuffles: int = 0

    @property
    def standing_suit(self) -> str | None:
        """The suit to follow once a 3 can no longer be covered."""
        return self.suit or (self.top.suit if self.top else None)

    @property
    def hands_shown(self) -> bool:
        """Somebody has gone out, so what the others were left with is face up until the next deal."""
        return self.phase in ("deal", "over") and bool(self.round) and any(not (s.hand or s.out) for s in self.seats)

    def fits(self, card: Card) -> bool:
        """Whether the card may be played now, by somebody."""
        if not card.suit:
            return True
        if self.attack:
            return card == self.attack.needed
        return self.top is None or self.suit in (None, card.suit) or card.rank in (EIGHT, self.top.rank)


@dataclass(frozen=True)
class Deal:
    pass


@dataclass(frozen=True)
class TurnUp:
    card: Card


@dataclass(frozen=True)
class Play:
    player: str
    card: Card


@dataclass(frozen=True)
class NameSuit:
    player: str
    suit: str


@dataclass(frozen=True)
class NameCard:
    player: str
    card: Card


@dataclass(frozen=True)
class Draw:
    player: str


@dataclass(frozen=True)
class Announce:
    player: str


@dataclass(frozen=True)
class Lapse:
    """Three seconds have gone by since the player came down to one card."""

    player: str


@dataclass(frozen=True)
class EndAttack:
    """Nobody has answered in time."""


@dataclass(frozen=True)
class Count:
    """What a hand of real cards came to."""

    player: str
    points: int


@dataclass(frozen=True)
class Misplay:
    """A play that the rules refused, and that the player has confirmed."""

    player: str


@dataclass(frozen=True)
class Join:
    player: str


@dataclass(frozen=True)
class SetTop:
    card: Card


@dataclass(frozen=True)
class SetSuit:
    suit: str


@dataclass(frozen=True)
class SetDirection:
    clockwise: bool


@dataclass(frozen=True)
class SetScore:
    player: str
    score: int


Correction = SetHand | SetTurn | SetTop | SetSuit | SetDirection | SetScore
PlayersMove = Play | NameSuit | NameCard | Draw | Pass | Announce | Misplay
Move = PlayersMove | Deal | TurnUp | Lapse | EndAttack | Count | Join | Leave | Shuffle | Correction


@dataclass(frozen=True)
class Dealt:
    dealer: str
    round: int


@dataclass(frozen=True)
class Reversed:
    pass


@dataclass(frozen=True)
class Skipped:
    player: str


@dataclass(frozen=True)
class Drew:
    player: str
    count: int
    why: Why


@dataclass(frozen=True)
class Reshuffled:
    pass


@dataclass(frozen=True)
class WentOut:
    player: str


@dataclass(frozen=True)
class Scored:
    player: str
    points: int
    total: int
    out: bool


Event = Dealt | TurnUp | Reversed | Skipped | Drew | Attack | Reshuffled | WentOut | Scored
