"""Draws the board for a terminal. Players' text goes only into Text objects, so it is never read as markup."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from voicehost.host import Game, Moment, View
from voicehost.host.moments import SHOUTING
from voicehost.host.party import named, winning

_PAWN_STYLES = {"blue": "dodger_blue1", "purple": "medium_purple", "orange": "dark_orange", "pink": "hot_pink"}
_HEADINGS = {
    Moment.LOBBY: "Who's playing?",
    Moment.NAMES: "Who's playing?",
    Moment.WARM_UP: "Warm-up",
    Moment.PHONES: "Phones out!",
    Moment.PAUSED: "Paused",
    Moment.RESUME: "An unfinished game",
}
_METER = 20
_QUIETEST_DBFS = -66


def board(game: Game, view: View, notice: str, level: float | None, typed: str | None, width: int) -> RenderableType:
    rows: list[RenderableType] = [
        _heading(view),
        game.draw(view.board, view) if view.board and game.draw else _seats(view),
        Text(),
    ]
    for when in dict.fromkeys(each.when for each in view.waiting):
        names = [each.name for each in view.waiting if each.when == when]
        rows.insert(-1, Text(f"{named(names)} play{'s' * (len(names) == 1)} {when}.", "dim"))
    rows += [Text(line, "dim") for line in view.captions[:-1]] + [Text(line, "bold") for line in view.captions[-1:]]
    rows += [Text(), _hints(view)]
    if notice:
        rows.append(Text(notice, "yellow"))
    if level is not None:
        rows.append(_meter(level))
    if typed is not None:
        rows.append(Text(f"> {typed}▏"))
    return Panel(Group(*rows), title=view.title, width=min(width, 100), padding=(0, 2))


def _seats(view: View) -> RenderableType:
    if view.is_class:
        return Text(f"{len(view.seats)} players: {', '.join(seat.name for seat in view.seats)}")
    grid = Table.grid(padding=(0, 1))
    for seat in view.seats:
        grid.add_row(Text(seat.name, "bold"), Text(seat.colour, style_of(seat.colour)))
    return grid


def style_of(colour: str) -> str:
    return _PAWN_STYLES.get(colour, colour)


def _heading(view: View) -> Text:
    if view.winners:
        return Text(f"★ {view.headline or winning(view.winners, view.seats)} ★", "bold yellow", justify="center")
    return Text(_HEADINGS.get(view.moment, ""), "bold", justify="center")


def _hints(view: View) -> Text:
    hints = Text("Shout!  " if view.moment in SHOUTING else "Say:  ", "dim")
    for hint in view.hints:
        hints.append((hint.text + (f" [{hint.key}]" if hint.key else "")).replace(" ", "\u00a0") + "  ")
    return hints


def loudness(level: float) -> float:
    """How much of a meter a level in dBFS fills."""
    return max(0, min(1, 1 - level / _QUIETEST_DBFS))


def _meter(level: float) -> Text:
    filled = round(_METER * loudness(level))
    return Text.assemble("Mic ", ("█" * filled, "red" if level > -6 else "green"), ("░" * (_METER - filled), "dim"))
