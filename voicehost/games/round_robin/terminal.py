"""Draws Round Robin's board for a terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from voicehost.games.round_robin.board import Board
from voicehost.host import View
from voicehost.terminal.board import style_of

_VERDICTS = {
    "good": ("✓", "good", "green"),
    "unlisted": ("?", "not on the list", "yellow"),
    "closed": ("✗", "letter gone", "red"),
    "no_letter": ("✗", "no such letter", "red"),
    "voted_out": ("✗", "voted out", "red"),
    "wrong": ("✗", "wrong", "red"),
    "missed": ("✗", "missed", "red"),
}
# A sign beside each colour, so that colour is never the only signal.
_PLACES = {"open": ("○", "bold"), "asked": ("?", "bold reverse"), "closed": ("·", "dim"), "missed": ("✗", "red")}
_CLOCK = 20


def draw(board: Board, view: View) -> RenderableType:
    ring = Text(justify="center")
    for place in board.ring:
        sign, style = _PLACES[place.state]
        ring.append(place.letter if place.state == "open" and place.letter else sign, style).append(" ")
    filled = round(_CLOCK * min(1, board.left / board.seconds))
    clock = Text.assemble((f"{board.turn}  ", "bold"), "█" * filled, ("░" * (_CLOCK - filled), "dim"), f" {board.left}")
    words, sides = Text(), Text()
    for word in board.words:
        sign, label, style = _VERDICTS[word.verdict]
        words.append(f"{sign} {word.text}" + f" ({label})" * (word.verdict != "good"), style).append("   ")
    for side in board.sides:
        label = f"{side.name} {'★' * side.wins}".strip() + " (out)" * side.out
        sides.append(label.replace(" ", "\u00a0"), "dim" if side.out else style_of(side.colour)).append("   ")
    alone = Text(f"Score {board.score}" + f", best {board.best}" * bool(board.best), "bold")
    missed = [Text.assemble((f"{each.word}: ", "bold"), each.definition) for each in board.missed if view.winners]
    heading = Text(board.subject, "bold", justify="center")
    middle = [Text(board.clue, "italic"), clock] if board.turn else []
    return Group(heading, ring, *middle, words, alone if board.alone else sides, *missed)


def news(board: Board, earlier: object) -> list[str]:
    known = earlier.words if isinstance(earlier, Board) and earlier.subject == board.subject else ()
    return [
        f"{word.text}: {_VERDICTS[word.verdict][1]}" + f" ({word.side})" * bool(word.side)
        for word in board.words[-1:]
        if word not in known
    ]
