"""The rules of Last Word: `apply(state, move) -> (state, events)`."""

from collections import Counter
from dataclasses import replace

from voicehost.games.last_word.rules import moves
from voicehost.games.last_word.rules.letters import next_shared_card, turned
from voicehost.games.last_word.rules.moves import Move, Moved
from voicehost.games.last_word.rules.secrecy import SOMEBODY, concealed, has_spare, with_new_card, with_seen
from voicehost.games.last_word.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, Player, Round, State
from voicehost.games.last_word.rules.timer import TIMERS
from voicehost.rules.interface import IllegalMove, require
from voicehost.wordplay.rules.answers import Answer
from voicehost.wordplay.rules.deck import Card, Counts, card_at


def apply(state: State, move: Move) -> tuple[State, list[Moved]]:
    require(state.winner is None or isinstance(move, moves.Correction), "The game is over.")
    if isinstance(move, moves.Buzz | moves.Abandon):
        require(state.phase == "running", "The timer isn't running.")
    else:
        require(state.phase != "running", "Not while the timer is running.")
    after = concealed(_after(with_seen(state), move))
    return after, moves_between(state, after)


def moves_between(before: State, after: State) -> list[Moved]:
    """The pawns that moved, backward ones first."""
    was = before.positions
    moved = [Moved(side, at, at - was[side]) for side, at in after.positions.items() if was.get(side, at) != at]
    return sorted(moved, key=lambda each: each.spaces)


def _after(state: State, move: Move) -> State:
    match move:
        case moves.Join():
            return _join(state, move)
        case moves.Leave(name):
            return _leave(state, state.player(name))
        case moves.OpenHands(names):
            return replace(state, players=tuple(replace(p, open_handed=p.name in names) for p in state.players))
        case moves.Expose(name):
            card = state.player(name).card
            return with_seen(state, [(card.subject, SOMEBODY)] if card else [])
        case moves.Ease(cards):
            return _ease(state, cards)
        case moves.SetLetters(rule):
            return replace(state, letter_rule=rule)
        case moves.HeadStart(name, spaces):
            side = _side(state, name)
            require(state.positions[side] + spaces < state.track, f"{name} is too near the finish for a head start.")
            players = (replace(p, banked=p.banked + spaces * (p.side == side)) for p in state.players)
            return replace(state, players=tuple(players))
        case moves.Deal():
            require(state.phase == "deal", "The subjects have been dealt.")
            return _deal(state)
        case moves.Swap(name):
            return _swap(state, _swapper(state, name))
        case moves.Introduce(subject):
            require(state.mode == "shared", "A new subject needs a game with shared subjects.")
            displaced = state.dealt > 0 and state.card == card_at(state.cards, state.seed, state.dealt - 1)
            return replace(state, card=Card(subject), dealt=state.dealt - displaced, phase="ready")
        case moves.Turn(answers):
            return _turn(state, answers)
        case moves.Open(name):
            require(state.phase == "opening", "Wait for the letter.")
            own = state.subject_of(state.player(name), name)
            played = (*state.played, (own or "", state.letter))
            return replace(state, phase="running", playing=Round(own, state.letter, opener=name), played=played)
        case moves.JumpStart(name):
            require(state.phase == "opening", "Wait for the letter.")
            return replace(state, phase="running", playing=Round(None, state.letter, jumper=state.player(name).name))
        case moves.Abandon():
            return replace(state, phase="ready", playing=Round())
        case moves.Buzz(calls):
            return _buzz(state, calls)
        case moves.Rule(index, stands, voted):
            return _with_call(state, index, replace(_call_at(state, index), ruling=stands, voted=voted))
        case moves.Credit(name, index):
            require(name is None or state.side_of(name), f"{name} isn't playing.")
            return _credit(state, name, state.last.best if index is None else index)
        case moves.Claim(call):
            require(call.speaker not in state.sitting_out(state.last.jumper), f"{call.speaker} was sitting out.")
            claimed = sorted([*(each for each in state.last.calls if each.end != call.end), call], key=lambda c: c.end)
            return replace(state, last=replace(state.last, calls=tuple(claimed), unclaimed=False))


def _side(state: State, name: str) -> str:
    return state.side_of(name) or state.player(name).side


def _swapper(state: State, name: str) -> Player:
    """A team's skip is that of any member who still has one."""
    if not state.is_team(name):
        return state.player(name)
    player = max(map(state.player, state.members(name)), key=lambda player: player.swaps)
    require(player.swaps, f"The {name} have no skip left.")
    return player


def _join(state: State, move: moves.Join) -> State:
    require(len(state.players) < state.most_players, f"The table is full: {state.most_players} can play.")
    require(0 <= move.head_start < state.track, f"A head start must be less than the track's {state.track} spaces.")
    require(all(player.name != move.name for player in state.players), f"{move.name} is playing already.")
    require(
        state.mode == "shared" or len(state.players) < len(state.cards),
        "There are too few subjects for everybody to hold their own. Add some, or play with shared subjects.",
    )
    positions, sizes = state.positions, Counter(player.team for player in state.players if player.team)
    team = move.team or min(sizes, key=lambda team: (sizes[team], positions[team]), default=None)
    last_place = min(positions.values(), default=0) if state.rounds else 0
    level = next((player.banked for player in state.players if team and player.team == team), last_place)
    banked = min(max(level, move.head_start), state.track - 1)
    players = (*state.players, Player(move.name, team))
    players = tuple(replace(p, banked=banked) if p.side == players[-1].side else p for p in players)
    joined = replace(state, players=players)
    return joined if state.mode == "shared" or state.phase == "deal" else with_new_card(joined, move.name)


def _leave(state: State, leaver: Player) -> State:
    """A team keeps the leaver's point. If one team is left, its members play on for themselves, or in two halves."""
    positions, players = state.positions, [player for player in state.players if player != leaver]
    sides = {player.side for player in players}
    lasting = sides if len(sides) > 1 else set()
    gone = {leaver.name, *filter(state.is_team, positions.keys() - lasting)}
    if scored := state.last.scorer in gone:
        players = [replace(player, banked=positions[player.side]) for player in players]
    if len(sides) == 1:
        halves = (*sides, leaver.team) if len(players) > MOST_PLAYERS else (None, None)
        players = [replace(player, team=halves[at % 2]) for at, player in enumerate(players)]
    calls = tuple(replace(call, speaker=None) if call.speaker in gone else call for call in state.last.calls)
    last = replace(state.last, calls=calls, unclaimed=state.last.unclaimed or scored)
    return replace(state, players=tuple(players), last=last)


def _ease(state: State, cards: tuple[Card, ...]) -> State:
    timer = max(state.timer, TIMERS["long"], key=lambda timer: timer.longest)
    state = replace(state, timer=timer, difficulty="easy", eased=True)
    if cards == state.cards or any(player.card for player in state.players) or len(cards) <= len(state.players):
        return state
    return replace(state, cards=cards, dealt=0, card=None, phase="deal")


def _deal(state: State) -> State:
    if state.mode == "shared":
        number = next_shared_card(state)
        return replace(state, card=card_at(state.cards, state.seed, number), dealt=number + 1, phase="ready")
    # Only now is a Jump Start's winning subject spent, as until now it may have been challenged.
    spent = state.last.scorer if state.last.jumper and state.last.best is not None else None
    card = next((player.card for player in state.players if player.name == spent), None)
    if card and state.last.best is not None:
        won = (*state.won, (card.subject, state.last.calls[state.last.best].word))
        state = replace(state, won=won, played=(*state.played, (card.subject, state.last.letter)))
    # To have a word of theirs voted on, a player has had to tell the table their hidden subject.
    voted_on = (call for call in state.last.calls if call.voted and not (call.listed or call.unclear or call.late))
    told = {call.speaker for call in voted_on if state.last.jumper and state.mode == "hidden"}
    for player in state.players:
        if player.card is None or player.name in (spent, *told):
            state = with_new_card(state, player.name)
    return replace(state, phase="ready")


def can_swap(state: State, player: Player) -> bool:
    spare = state.mode == "shared" or has_spare(state)
    return spare and player.swaps > 0 and state.phase in ("ready", "opening")


def _swap(state: State, player: Player) -> State:
    require(state.phase != "deal", "Wait for the subject.")
    require(player.swaps, f"{player.name} has used their {'skip' if state.mode == 'shared' else 'trade-in'}.")
    require(can_swap(state, player), "There is no other subject to trade for.")
    state = replace(state, players=tuple(replace(p, swaps=p.swaps - 1) if p == player else p for p in state.players))
    return _deal(state) if state.mode == "shared" else with_new_card(state, player.name)


def _turn(state: State, answers: tuple[Counts, ...]) -> State:
    require(len(state.players) >= FEWEST_PLAYERS, f"We need {FEWEST_PLAYERS} players.")
    require(state.phase != "deal", "There is no subject yet.")
    state = replace(turned(state, answers), phase="opening")
    return replace(state, phase="running", playing=Round(state.card.subject, state.letter)) if state.card else state


def _buzz(state: State, calls: tuple[Answer, ...]) -> State:
    positions, playing = state.positions, state.playing
    players = tuple(
        replace(player, banked=positions[player.side], card=None if player.name == playing.opener else player.card)
        for player in state.players
    )
    last = replace(playing, calls=tuple(c for c in calls if c.speaker not in state.sitting_out(playing.jumper)))
    state = replace(state, won=state.wins, last=last, rounds=state.rounds + 1)
    return replace(state, players=players, card=None, phase="deal", playing=Round())


def _credit(state: State, name: str | None, index: int | None) -> State:
    if index is None:
        raise IllegalMove("There is no word to claim.")
    call = replace(_call_at(state, index), speaker=name)
    if state.last.jumper is None:
        state = _with_call(state, index, call)
        return replace(state, last=replace(state.last, unclaimed=name is None))
    # In a Jump Start a word is good only for its speaker's own subject.
    if name is None or name in state.sitting_out(state.last.jumper):
        return _with_call(state, index, replace(call, ruling=False, voted=False))
    return _with_call(state, index, replace(call, listed=name in call.fits))


def _call_at(state: State, index: int) -> Answer:
    require(0 <= index < len(state.last.calls), "There is no such word.")
    return state.last.calls[index]


def _with_call(state: State, index: int, call: Answer) -> State:
    calls = (*state.last.calls[:index], call, *state.last.calls[index + 1 :])
    return replace(state, last=replace(state.last, calls=calls, unclaimed=False))
