"""Draws Last Hand Standing for a terminal."""

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from voicehost.cardplay.terminal import seats_grid
from voicehost.games.last_hand_standing import rules
from voicehost.games.last_hand_standing.rules import cards as tools
from voicehost.host import View
from voicehost.terminal.board import style_of


def draw(board: rules.View, view: View) -> RenderableType:
    top = Text.assemble("Die ", (f" {board.die or '?'} ", "bold reverse"), f"   pile {board.pile}")
    if board.deadly:
        top.append(f"   {board.sum}   ").append(f"Deadly Number {board.deadly}", "bold red")

    def status(seat: Any) -> Text:
        fingers = " ".join(str(finger) if finger in seat.fingers else "_" for finger in tools.NUMBERS)
        return Text(fingers + " stunned" * seat.stunned)

    return Group(
        top, Text(), seats_grid(board.seats, None if board.phase == "over" else board.active, view, status, _tool)
    )


def _tool(card: tools.Card) -> Text:
    return Text(f"[{card}]".replace(" ", "\u00a0"), style_of(tools.COLOURS[card.kind]))
