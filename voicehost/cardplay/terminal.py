"""Draws a card game's seats for a terminal."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.table import Table
from rich.text import Text

from voicehost.host import View
from voicehost.terminal.board import style_of


def seats_grid(
    seats: Sequence[Any], turn: str | None, view: View, status: Callable[[Any], Text], card: Callable[[Any], Text]
) -> Table:
    colours = {seat.name: style_of(seat.colour) for seat in view.seats}
    grid = Table.grid(padding=(0, 2))
    for no_wrap in (True, True, True, False):
        grid.add_column(no_wrap=no_wrap)
    for seat in seats:
        hand = Text(" ").join(map(card, seat.hand)) if seat.hand else Text(f"{'▮' * seat.held} {seat.held}", "dim")
        name = Text(seat.name, f"bold {colours.get(seat.name, '')}")
        grid.add_row("▶" * (seat.name == turn), name, status(seat), Text("out", "dim") if seat.out else hand)
    return grid
