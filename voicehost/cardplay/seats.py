"""Brings a card game into line with who is here, and with who has a phone."""

from typing import Any

from voicehost.cardplay.game import CardGame
from voicehost.cardplay.rules import Leave, Shuffle
from voicehost.host import Deserted, Dialogue, Seating


def sync_seats(game: CardGame[Any], seating: Seating) -> Dialogue[None]:
    seating.arrivals.unseat_leavers()
    _follow_leavers(game)
    settled = game.mode != "phones"
    while not (settled or game.winners):
        out = [seat.name for seat in game.public.seats if seat.out]
        later = [name for name in seating.party.people if name not in game.players and game.public.phase != "deal"]
        settled = yield from seating.phones.check(game.players, 1, [*out, *later])
        _follow_leavers(game)
    for name in seating.arrivals.exposed():
        if game.mode == "phones" and name in game.players and not game.winners:
            game.shuffle(Shuffle(((name, game.hand_of(name)),)))
            game.talk.say(f"Somebody else has seen {name}'s cards, so I've dealt new ones.")


def _follow_leavers(game: CardGame[Any]) -> None:
    party = game.talk.party
    for name in [name for name in game.players if name not in party.names]:
        if not game.winners:
            before = game.now(f"{name} leaving.", name)
            game.move(Leave(name))
            game.mark_if_changed(before)
            if game.mode == "phones":  # they know the cards that have gone under the stock
                game.shuffle(Shuffle())
    if not party.people:
        raise Deserted
