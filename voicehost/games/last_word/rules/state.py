"""Where a game of Last Word stands.

A round stays open to corrections until the next buzzer, so its point is worked out from its calls rather
than stored. A challenge can then take back even a winning move.
"""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from voicehost.games.last_word.rules.timer import TIMERS, Timer
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.rules.answers import Answer, first_in_doubt, first_valid, last_valid, worth_asking
from voicehost.wordplay.rules.deck import Card, Difficulty, Letters

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
MOST_IN_TEAMS = 40  # with a shared subject
Mode = Literal["shared", "open", "hidden"]


@dataclass(frozen=True)
class Player:
    name: str
    team: str | None = None
    banked: int = 0  # spaces that their pawn moved before the last round
    swaps: int = 1  # trade-ins or, with a shared subject, skips
    card: Card | None = None
    open_handed: bool = False  # has no phone in a game of hidden subjects, and has agreed to that

    @property
    def side(self) -> str:
        """Their pawn's name."""
        return self.team or self.name


@dataclass(frozen=True)
class Round:
    subject: str | None = None  # None in a Jump Start
    letter: str | None = None  # None is any letter
    opener: str | None = None
    jumper: str | None = None
    calls: tuple[Answer, ...] = ()
    unclaimed: bool = False

    @property
    def best(self) -> int | None:
        """The call that scores as things stand."""
        return first_valid(self.calls) if self.jumper else last_valid(self.calls)

    @property
    def doubt(self) -> int | None:
        """The call that the table must settle before anybody scores."""
        return first_in_doubt(self.calls) if self.jumper else worth_asking(self.calls)

    @property
    def scorer(self) -> str | None:
        if self.unclaimed or self.doubt is not None:
            return None
        return self.jumper if (best := self.best) is None else self.calls[best].speaker

    @property
    def spaces(self) -> int:
        return 2 if self.best is None else 1


@dataclass(frozen=True)
class State:
    seed: int
    cards: tuple[Card, ...]
    track: int = 7
    timer: Timer = TIMERS["medium"]
    difficulty: Difficulty = "normal"
    mode: Mode = "shared"
    players: tuple[Player, ...] = ()
    dealt: int = 0
    card: Card | None = None  # the shared subject: dealt, and not yet played to a buzzer
    letters: int = 0  # how many have been turned
    letter: str | None = None  # once one has been turned, None is any letter
    phase: Literal["deal", "ready", "opening", "running"] = "deal"
    playing: Round = Round()  # while the timer runs
    last: Round = Round()
    rounds: int = 0  # played to their end
    seen: tuple[tuple[str, str | None], ...] = ()  # hidden subjects, each with who has seen it: None is the table
    eased: bool = False  # for children
    letter_rule: Letters = "auto"
    played: tuple[
        tuple[str, str | None], ...
    ] = ()  # each round's subject and letter, also from tonight's earlier games
    played_out: tuple[str, ...] = ()  # subjects that have been played with each of their letters
    won: tuple[tuple[str, str], ...] = ()  # each winning word's subject and the word, once it is past correcting

    @property
    def seconds(self) -> float:
        """How long the timer runs for this letter. No view holds it."""
        return self.timer.draw(random.Random(f"{self.seed}/timer/{self.letters}"))

    @cached_property
    def positions(self) -> dict[str, int]:
        """Of each pawn."""
        moving, spaces = self.side_of(self.last.scorer), self.last.spaces
        return {p.side: min(self.track, p.banked + spaces * (p.side == moving)) for p in self.players}

    @property
    def winner(self) -> str | None:
        """The pawn that has reached the finish."""
        return next((side for side, position in self.positions.items() if position == self.track), None)

    @property
    def most_players(self) -> int:
        if self.mode != "shared":
            return MOST_PLAYERS
        return MOST_IN_TEAMS if any(player.team for player in self.players) else MOST_PLAYERS

    def side_of(self, name: str | None) -> str | None:
        """The pawn that a player moves. In a class, a word may be credited to the team itself."""
        sides = {p.side: p.side for p in self.players} | {p.name: p.side for p in self.players}
        return sides.get(name or "")

    def is_team(self, side: str | None) -> bool:
        return any(player.team and player.team == side for player in self.players)

    @property
    def wins(self) -> tuple[tuple[str, str], ...]:
        """`won`, with the last round's word as things stand."""
        last = self.last
        if last.subject and last.scorer and last.best is not None:
            return (*self.won, (last.subject, last.calls[last.best].word))
        return self.won

    def winning_words(self, subject: str) -> list[str]:
        return [word for each, word in self.wins if each == subject]

    def members(self, side: str | None) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if player.side == side)

    def sitting_out(self, jumper: str | None) -> tuple[str, ...]:
        return self.members(next((player.side for player in self.players if player.name == jumper), None))

    def player(self, name: str) -> Player:
        for player in self.players:
            if player.name == name:
                return player
        raise IllegalMove(f"{name} isn't playing.")

    def subject_of(self, player: Player, viewer: str | None) -> str | None:
        """The one place that decides who may know a subject."""
        may_see = self.mode == "open" or player.open_handed or player.name in (viewer, self.playing.opener)
        if player.card and (may_see or (player.card.subject, None) in self.seen):
            return player.card.subject
        return None
