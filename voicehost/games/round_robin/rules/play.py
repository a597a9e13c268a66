"""What each move does."""

from dataclasses import replace
from typing import assert_never

from voicehost.games.round_robin.rules import moves
from voicehost.games.round_robin.rules.moves import Event, Move, Out, RingClosed, RoundWon
from voicehost.games.round_robin.rules.state import SEATS, Player, Ring, State, Word
from voicehost.rules.interface import require

Outcome = tuple[State, list[Event]]


def apply(state: State, move: Move) -> Outcome:
    require(state.phase != "over" or isinstance(move, moves.Strike), "The game is over.")
    require(state.turn or not isinstance(move, moves.Say | moves.TimeUp | moves.Excuse), "It's nobody's turn.")
    match move:
        case moves.Deal():
            return _deal(state, move), []
        case moves.Skip():
            require(can_skip(state), "It's too late to skip this subject.")
            return replace(state, phase="refill"), []
        case moves.Say():
            return _say(state, move)
        case moves.TimeUp():
            return _time_up(state)
        case moves.Excuse():
            return replace(state, standing=_from(state.standing, 1), before_the_word=()), []
        case moves.Strike():
            return _strike(state)
        case moves.Reopen(letter):
            words = tuple(word for word in state.ring.words if word is not state.ring.closer(letter))
            return replace(state, ring=replace(state.ring, words=words), before_the_word=()), []
        case moves.Join(player):
            return _join(state, player), []
        case moves.Leave(name):
            return _leave(state, name)
        case moves.Ease(cards, seconds):
            if cards != state.cards:
                state = replace(state, cards=cards, dealt=0)
            return replace(state, seconds=max(seconds, state.seconds), eased=True), []
        case moves.GiveTime(name, seconds):
            players = (replace(each, seconds=seconds) if each.name == name else each for each in state.players)
            return replace(state, players=tuple(players)), []
    assert_never(move)


def can_skip(state: State) -> bool:
    return state.phase == "turn" and not (state.ring.good or state.ring.missed)


def _from(sides: tuple[str, ...], first: int) -> tuple[str, ...]:
    first %= len(sides)
    return sides[first:] + sides[:first]


def _deal(state: State, move: moves.Deal) -> State:
    require(state.phase != "turn", "A subject is still in play.")
    require(move.tiles, "That subject has nothing to play.")
    if state.phase == "deal":
        state = replace(state, standing=_from(state.sides, state.played), refills=0, round_winner=None)
    solved = (state.ring.tiles[word.tile] for word in state.ring.good if state.clues)
    return replace(
        state,
        phase="turn",
        dealt=state.dealt + 1,
        ring=Ring(state.next_card.subject, move.tiles, state.ring.number + 1, best=move.best),
        before_the_word=(),
        solved=(*state.solved, *solved),
    )


def _say(state: State, move: moves.Say) -> Outcome:
    ring = state.ring
    require(move.side == state.turn, f"It's not the turn of {move.side}.")
    require(move.letter in state.open_letters, f"{move.letter} is not open.")
    tile = ring.open[state.open_letters.index(move.letter)]
    word = Word(move.word, tile, move.side, move.counts, move.listed, move.voted, move.unclear)
    state = replace(state, ring=replace(ring, words=(*ring.words, word)))
    if not move.counts:
        return state, []
    return _settled(replace(state, standing=_from(state.standing, 1), before_the_word=state.standing))


def _time_up(state: State) -> Outcome:
    if state.clues:
        state = _miss(state, state.ring.open[0])
        if state.alone:  # who goes through all the clues
            return _settled(state)
    return _settled(replace(state, standing=state.standing[1:]), Out(state.standing[0]))


def _miss(state: State, tile: int) -> State:
    ring = replace(state.ring, missed=(*state.ring.missed, tile))
    return replace(state, ring=ring, missed=(*state.missed, ring.tiles[tile]))


def _settled(state: State, *events: Event) -> Outcome:
    """Ends the ring, the round or the game, where that is due."""
    if state.alone:
        return replace(state, phase="turn" if state.standing and state.ring.open else "over"), [*events]
    if len(state.standing) == 1:
        [side] = state.standing
        state = replace(state, won=(*state.won, side), round_winner=side, played=state.played + 1)
        is_over = state.won.count(side) >= state.rounds
        return replace(state, phase="over" if is_over else "deal"), [*events, RoundWon(side)]
    if state.phase == "turn" and not state.ring.open:
        return replace(state, phase="refill", refills=state.refills + 1), [*events, RingClosed()]
    return state, [*events]


def _strike(state: State) -> Outcome:
    require(state.before_the_word, "There's no word to challenge.")
    at = max(at for at, word in enumerate(state.ring.words) if word.counts)
    words = [*state.ring.words]
    words[at] = replace(words[at], counts=False, voted=True)
    if state.round_winner:
        state = replace(state, won=state.won[:-1], round_winner=None, played=state.played - 1)
    state = replace(
        state,
        phase="turn",
        refills=state.refills - (state.phase == "refill"),
        ring=replace(state.ring, words=tuple(words)),
        standing=state.before_the_word,
        before_the_word=(),
    )
    return _settled(_miss(state, words[at].tile) if state.clues else state)  # its word has been given away


def _join(state: State, player: Player) -> State:
    """Level with last place or, where there are teams, in the smallest."""
    require(state.phase == "deal" and not state.alone, "Players join between rounds.")
    require(len(state.players) < SEATS[-1], f"The table is full: {SEATS[-1]} can play.")
    if teams := [each.team for each in state.players if each.team]:
        player = replace(player, team=min(teams, key=teams.count))
    level = 0 if teams else min(map(state.won.count, state.sides))
    return replace(state, players=(*state.players, player), won=state.won + (player.side,) * level, before_the_word=())


def _leave(state: State, name: str) -> Outcome:
    require(name in (player.name for player in state.players), f"{name} isn't playing.")
    require(len(state.players) > 1, "The last player cannot leave.")
    state = replace(state, players=tuple(player for player in state.players if player.name != name))
    standing, won = (tuple(side for side in each if side in state.sides) for each in (state.standing, state.won))
    # A challenge could bring back a side that has gone.
    before = state.before_the_word if set(state.before_the_word) <= set(state.sides) else ()
    state = replace(state, standing=standing, won=won, before_the_word=before)
    if len(state.sides) == 1:
        return replace(state, phase="over", before_the_word=()), []
    return (state, []) if state.phase == "deal" else _settled(state)
