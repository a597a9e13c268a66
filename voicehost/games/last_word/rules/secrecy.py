"""Dealing each player's own subject, and keeping a hidden one secret: one that others have seen is replaced."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from voicehost.games.last_word.rules.state import Player, State
from voicehost.wordplay.rules.deck import card_at

SOMEBODY = ""  # who has seen a subject, where that is neither a known player nor the whole table


def has_spare(state: State) -> bool:
    return len(state.cards) > len(state.players)


def with_new_card(state: State, name: str) -> State:
    """The next card that nobody holds, or that nobody else does if there is no other."""
    held = {player.card for player in state.players} - {None}
    if len(held) == len(state.cards):
        held.discard(state.player(name).card)
    just_played = {card for card in state.cards if state.mode == "hidden" and card.subject == state.last.subject}
    avoided = held | just_played if len(held | just_played) < len(state.cards) else held
    number = next(n for n in count(state.dealt) if card_at(state.cards, state.seed, n) not in avoided)
    card = card_at(state.cards, state.seed, number)
    players = tuple(replace(player, card=card) if player.name == name else player for player in state.players)
    # A card comes round again only through a shuffle, which hides it if there is more than one to choose from.
    seen = tuple(each for each in state.seen if each[0] != card.subject or not has_spare(state))
    return replace(state, players=players, dealt=number + 1, seen=seen)


def with_seen(state: State, more: Iterable[tuple[str, str | None]] = ()) -> State:
    """Notes these, and the hidden subjects that the table can see now."""
    if state.mode != "hidden":
        return state
    public = [(subject, None) for player in state.players if (subject := state.subject_of(player, None))]
    seen = tuple(dict.fromkeys((*state.seen, *public, *more)))
    return state if seen == state.seen else replace(state, seen=seen)


def concealed(state: State) -> State:
    """Before the next round, a hidden subject that others have seen gives way to a new one."""
    if state.seen and state.phase in ("ready", "opening") and has_spare(state):
        for player in state.players:
            if not player.open_handed and _is_known_to_others(state, player):
                state = with_new_card(state, player.name)
    return with_seen(state)


def rewound(then: State, now: State) -> State:
    """An earlier state, for undo. What has been dealt since is not dealt again, and who plays open stays as it is."""
    if now.mode != "hidden":
        return then
    open_handed = {player.name for player in now.players if player.open_handed}
    held = [(player.card.subject, player.name) for player in now.players if player.card]
    players = tuple(replace(player, open_handed=player.name in open_handed) for player in then.players)
    state = replace(with_seen(then), players=players, dealt=max(then.dealt, now.dealt))
    return concealed(with_seen(state, (*with_seen(now).seen, *held)))


def was_dealt_since(then: State, now: State) -> bool:
    """Whether anybody has seen a new subject."""
    earlier = {player.name: player.card for player in then.players}
    return any(player.card and player.card != earlier.get(player.name) for player in now.players)


def _is_known_to_others(state: State, player: Player) -> bool:
    card = player.card
    return card is not None and any(subject == card.subject and who != player.name for subject, who in state.seen)
