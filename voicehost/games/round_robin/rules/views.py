"""Round Robin behind the interface that all games share. Its made-up words are for `simulate`."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicehost.games.round_robin.rules.moves import Deal, Event, Move, Out, RingClosed, RoundWon, Say, TimeUp
from voicehost.games.round_robin.rules.state import Player, State, Strength, Tile
from voicehost.wordplay.rules.deck import Card

_SUBJECTS = ("Animals", "Cities", "Drinks", "Fruit", "Jobs", "Sports", "Tools", "Toys")
_TYPICAL_ANSWERS = (8, 18, 22, 8, 4, 9, 8, 8, 2, 2, 3, 7, 11, 3, 4, 16, 1, 9, 25, 13, 1, 2, 7)
_TYPICAL = Deal(tuple(map(Tile, "ABCDEFGHIJKLMNOPQRSTUVW", _TYPICAL_ANSWERS)))


@dataclass(frozen=True)
class View:
    """What a turn goes by. It holds no clue's word."""

    subject: str
    turn: str | None
    standing: tuple[str, ...]
    open: tuple[tuple[str, int], ...]  # each letter, with how many everyday answers it has
    answers: int  # in the whole ring
    definition: str
    seconds: int
    strength: Strength | None


def new(players: Sequence[str], seed: int) -> State:
    return State(seed, tuple(map(Card, _SUBJECTS)), tuple(map(Player, players)), alone=len(players) == 1)


def view(state: State, player: str | None) -> View:
    ring, clue = state.ring, state.clue
    return View(
        ring.subject,
        state.turn,
        state.standing,
        () if state.clues else tuple((ring.tiles[at].letter, ring.tiles[at].answers) for at in ring.open),
        sum(tile.answers for tile in ring.tiles),
        clue.definition if clue else "",
        state.seconds_for(state.turn),
        next((each.strength for each in state.players if each.name == player), None),
    )


def legal_moves(state: State, player: str | None) -> list[Move]:
    if player is None:
        return [] if state.winner else [TimeUp()] if state.turn else [_TYPICAL]
    if state.turn is None or not state.has_the_turn(player):
        return []
    return [Say(state.turn, f"{letter}-word", letter) for letter in state.open_letters]


def winners(state: State) -> tuple[str, ...]:
    return tuple(player.name for player in state.members(state.winner))


def describe(move: Move, events: Sequence[Event], after: State) -> list[str]:
    lines = [f"Subject: {after.ring.subject}."] if isinstance(move, Deal) else []
    lines += [f"{move.side}: {move.word}."] if isinstance(move, Say) else []
    for event in events:
        match event:
            case Out(side):
                lines.append(f"{side} is out.")
            case RoundWon(side):
                lines.append(f"{side} wins the round, and has {after.won.count(side)}.")
            case RingClosed():
                lines.append("Every letter is closed.")
    return lines + [f"Letters closed: {len(after.ring.good)}."] * bool(after.alone and after.winner)
