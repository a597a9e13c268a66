"""Draws Last Word's board for a terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from voicehost.games.last_word.board import Board, Pawn, PhotoFinish
from voicehost.host import Moment, View, listed
from voicehost.host.party import Seat
from voicehost.terminal.board import style_of

# A sign and a word beside each colour, so that colour is never the only signal.
_VERDICTS = {
    "valid": ("✓", "valid", "green"),
    "unlisted": ("?", "not on the list", "yellow"),
    "repeat": ("↺", "repeat", "dim"),
    "has_won": ("↺", "has won already", "dim"),
    "wrong_letter": ("✗", "wrong letter", "red"),
    "late": ("✗", "late", "red"),
    "voted_in": ("✓", "voted in", "green"),
    "voted_out": ("✗", "voted out", "red"),
}
_WORD_ROWS = 6
_BARS = "▁▂▃▄▅▆▇█"


def draw(board: Board, view: View) -> RenderableType:
    heading = Text(board.subject or ("Jump Start!" if board.jumper else ""), "bold", justify="center")
    if board.letter or board.any_letter:
        heading.append("   ").append(f"  {board.letter or 'Any letter'}  ", "bold reverse")
    columns = Table.grid(expand=True, padding=(0, 3))
    columns.add_column(ratio=1)
    columns.add_column(ratio=1)
    columns.add_row(_track(board, view), _words(board, view))
    rows: list[RenderableType] = [heading, Text(), columns]
    if not view.is_class or view.moment in (Moment.RULES, Moment.PAUSED):
        teams = (pawn for pawn in board.pawns if pawn.members != (pawn.name,))
        rows += [Text(f"{pawn.name}: {listed(pawn.members)}", "dim") for pawn in teams]
    rows += [Text.assemble((f"{hand.player}: ", "bold"), hand.subject) for hand in board.hands if hand.subject]
    if board.finish:
        rows += [_waveform(board.finish), Text(board.finish.line, "bold")]
    rows += [Text.assemble((f"{moment.title}: ", "bold yellow"), moment.text) for moment in board.moments]
    return Group(*rows)


def _waveform(finish: PhotoFinish) -> Text:
    bars = "".join(_BARS[round(level * (len(_BARS) - 1))] for level in finish.levels[::2])
    line = round(len(bars) * finish.buzzer / finish.seconds)
    return Text.assemble(bars[:line], ("│", "bold red"), (bars[line:], "dim"), no_wrap=True) if bars else Text()


def news(board: Board, earlier: object) -> list[str]:
    """The words that are new, or changed by a second look or a vote."""
    known = [(word.text, word.verdict) for word in earlier.words] if isinstance(earlier, Board) else []
    return [
        f"{word.text}: {_VERDICTS[word.verdict][1]}" + (f" ({word.speaker})" if word.speaker else "")
        for number, word in enumerate(board.words)
        if known[number : number + 1] != [(word.text, word.verdict)]
    ]


def _track(board: Board, view: View) -> Table:
    grid = Table.grid(padding=(0, 1))
    for number, pawn in enumerate(board.pawns, start=1):
        style = style_of(pawn.colour)
        spaces = ("━" * pawn.position) + "●" + "·" * (board.track - pawn.position)
        cells = (
            (str(number) * (view.is_class or not pawn.is_team), "dim"),
            (pawn.name, "bold"),
            (pawn.colour, style),
            (spaces, style),
        )
        grid.add_row(*(Text(*cell, no_wrap=True) for cell in cells), Text(f"{pawn.position}/{board.track}"))
    return grid


def _words(board: Board, view: View) -> Text:
    text = Text(no_wrap=True, overflow="ellipsis")
    shown = board.words[-_WORD_ROWS:]
    seats: tuple[Seat | Pawn, ...] = (*view.seats, *board.pawns)
    styles = {each.name: style_of(each.colour) for each in seats}
    for word in shown:
        sign, label, style = _VERDICTS[word.verdict]
        text.append(f"{sign} {word.text}", f"bold {style}")
        text.append(f"  {word.speaker}" if word.speaker else "", styles.get(word.speaker or ""))
        text.append(f"  {label}\n", style)
    text.append("\n" * (_WORD_ROWS - len(shown)))
    text.right_crop()
    return text
