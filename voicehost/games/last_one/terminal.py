"""Draws Last One for a terminal."""

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from voicehost.cardplay.terminal import seats_grid
from voicehost.games.last_one import rules
from voicehost.games.last_one.rules.cards import Card
from voicehost.host import View

_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_COURTS = {1: "A", 11: "J", 12: "Q", 13: "K"}


def draw(board: rules.View, view: View) -> RenderableType:
    top = Text(f"Round {board.round}   " if board.round else "", "dim")
    if board.pile:
        top.append_text(_card(board.pile[-1]))
    if board.top and board.phase != "joker" and board.top != board.pile[-1]:
        top.append(" as ").append_text(_card(board.top))
    if board.top and board.suit not in (None, board.top.suit):
        top.append(f"  follow {board.suit}", "bold")
    top.append(f"   {'↓ clockwise' if board.clockwise else '↑ anticlockwise'}   stock {board.stock}")
    attack = Text()
    if board.attack:
        attack.append(f"{board.attack.attacker} attacks {board.attack.target} for {board.cost}: ", "bold red")
        attack.append_text(Text(" ").join(map(_card, board.attack.chain)))

    def status(seat: Any) -> Text:
        return Text(f"{seat.score}/{board.limit}" + " last one!" * (seat.announced and seat.held == 1))

    turn = None if board.phase in ("deal", "count", "over") else board.turn
    return Group(top, attack, seats_grid(board.seats, turn, view, status, _card))


def _card(card: Card) -> Text:
    face = f"{_COURTS.get(card.rank, card.rank)}{_SIGNS[card.suit]}" if card.suit else "Joker"
    return Text(face, f"bold {'red3' if card.suit in ('diamonds', 'hearts') else 'grey0'} on grey100")
