"""A game of Round Robin. A side is a team, or a player who has none."""

from dataclasses import dataclass
from typing import Literal

from voicehost.wordplay.rules.deck import Card, card_at

SEATS = range(1, 31)
SECONDS, ROUNDS = 10, 3
_FASTER, _FASTEST = 2, 4  # seconds

Strength = Literal["easy", "normal", "hard"]
# "deal" waits for a new round's subject, and "refill" for another subject in the same round.
Phase = Literal["deal", "turn", "refill", "over"]


@dataclass(frozen=True)
class Player:
    name: str
    team: str | None = None
    strength: Strength | None = None  # of a bot
    seconds: int | None = None  # for a turn, where that is not the game's

    @property
    def side(self) -> str:
        return self.team or self.name


@dataclass(frozen=True)
class Tile:
    """A place in the ring: a letter or, with a `word`, a clue."""

    letter: str
    answers: int = 1  # everyday ones, which are all that bots know
    word: str = ""
    definition: str = ""


@dataclass(frozen=True)
class Word:
    word: str
    tile: int
    side: str
    counts: bool = True
    listed: bool = True
    voted: bool = False  # the table decided whether it counts
    unclear: bool = False  # it may have been another word


@dataclass(frozen=True)
class Ring:
    subject: str
    tiles: tuple[Tile, ...]
    number: int = 0  # in the game
    words: tuple[Word, ...] = ()
    missed: tuple[int, ...] = ()  # clues
    best: int = 0  # the earlier record of somebody who plays alone

    @property
    def good(self) -> tuple[Word, ...]:
        return tuple(word for word in self.words if word.counts)

    @property
    def open(self) -> tuple[int, ...]:
        closed = {*self.missed, *(word.tile for word in self.good)}
        return tuple(at for at in range(len(self.tiles)) if at not in closed)

    def closer(self, letter: str) -> Word | None:
        return next((word for word in self.good if self.tiles[word.tile].letter == letter), None)


@dataclass(frozen=True)
class State:
    seed: int
    cards: tuple[Card, ...]
    players: tuple[Player, ...]
    seconds: int = SECONDS
    rounds: int = ROUNDS  # to win
    clues: bool = False
    alone: bool = False
    eased: bool = False  # for children
    phase: Phase = "deal"
    dealt: int = 0  # cards
    played: int = 0  # rounds
    refills: int = 0  # in this round
    won: tuple[str, ...] = ()  # a side for each round that it has won
    ring: Ring = Ring("", ())
    standing: tuple[str, ...] = ()  # the sides that are still in, from the one whose turn it is
    before_the_word: tuple[str, ...] = ()  # the same before the last good word, while that may be challenged
    round_winner: str | None = None  # until the next deal
    solved: tuple[Tile, ...] = ()  # the clues of earlier rings
    missed: tuple[Tile, ...] = ()  # and of all rings

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(player.side for player in self.players))

    @property
    def turn(self) -> str | None:
        return self.standing[0] if self.phase == "turn" else None

    @property
    def next_card(self) -> Card:
        return card_at(self.cards, self.seed, self.dealt)

    @property
    def clue(self) -> Tile | None:
        return self.ring.tiles[self.ring.open[0]] if self.clues and self.turn else None

    @property
    def open_letters(self) -> tuple[str, ...]:
        return (self.clue.letter,) if self.clue else tuple(self.ring.tiles[at].letter for at in self.ring.open)

    @property
    def winner(self) -> str | None:
        return max(self.sides, key=self.won.count, default=None) if self.phase == "over" else None

    def members(self, side: str | None) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.side == side)

    def has_the_turn(self, name: str | None) -> bool:
        return any(player.name == name for player in self.members(self.turn))

    def is_bot(self, side: str | None) -> bool:
        return any(player.strength for player in self.members(side))

    def seconds_for(self, side: str | None) -> int:
        """A team has as long as its slowest member."""
        usual = max((player.seconds or self.seconds for player in self.members(side)), default=self.seconds)
        return max(usual - _FASTER * self.refills, min(usual, _FASTEST))
