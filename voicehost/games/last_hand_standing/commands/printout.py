"""Write a deck for Last Hand Standing, to print from a browser and cut out."""

import argparse
from pathlib import Path

from voicehost.errors import UserError
from voicehost.games.last_hand_standing.rules.cards import (
    BANDAGE,
    DECK,
    FINGERS,
    KNIFE,
    NUMBERS,
    STUN_GUN,
    TRAP,
    WHITE,
    Card,
)
from voicehost.storage.files import write_whole

_PER_SHEET = 9
# Each kind's ink, words and picture, on a card of 63 by 88. A picture tells the kinds apart without colour.
_KINDS = {
    KNIFE: (
        "#c62828",
        "Cut another player's finger",
        '<g transform="rotate(40)"><path d="M-3 4V-18Q6-10 4 4z"/><path d="M-5.5 4h11"/>'
        '<rect x="-2.5" y="4" width="5" height="13" rx="2" fill="currentColor"/></g>',
    ),
    BANDAGE: (
        "#1565c0",
        "Heal a cut finger",
        '<g transform="rotate(-40)"><rect x="-17" y="-6" width="34" height="12" rx="6"/>'
        '<path d="M-6-6v12M6-6v12M-3 0h6M0-3v6M-12-2v.1M-12 2v.1M12-2v.1M12 2v.1"/></g>',
    ),
    STUN_GUN: (
        "#6a1b9a",
        "A player misses a turn",
        '<path d="M4-15-8 2h7l-3 13L8-3H1z" fill="currentColor"/><path d="M-12-8l-3-2M12 7l3 2M11-10l3-3M-11 9l-3 3"/>',
    ),
    TRAP: (
        "#b88600",
        "Another player discards",
        '<path d="M-15-3a15 11 0 0 1 30 0l-3.75-3-3.75 3-3.75-4L0-3l-3.75-4-3.75 4-3.75-3z"/>'
        '<path d="M-15 3a15 11 0 0 0 30 0l-3.75 3-3.75-3-3.75 4L0 3l-3.75 4-3.75-4-3.75 3z"/>',
    ),
    WHITE: (
        "#555",
        "For sums only",
        '<path d="M-12-7h10M-7-12v10M2-7h10M-10.5 3.500l7 7M-10.5 10.500l7-7M2 7h10M7 3.500v.1M7 10.500v.1"/>',
    ),
}
_REMINDER = (
    "1. Roll. Make 1 to 5 from the die",
    "and one or two cards (+ − × ÷).",
    "Everyone else loses that finger.",
    "",
    "2. Clockwise, use tools that",
    "bear that number.",
    "",
    "3. No fingers? You are out.",
    "Everyone else draws a card.",
    "",
    "Last hand standing wins. If the",
    "pile runs out: most fingers.",
)
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Last Hand Standing</title><style>
@page {{ margin: 6mm }}
body {{ margin: 0; font-family: system-ui, sans-serif }}
section {{ display: grid; grid-template-columns: repeat(3, 63mm); justify-content: center; break-after: page }}
section:last-child {{ break-after: auto }}
svg {{ width: 63mm; height: 88mm; outline: .1mm solid #bbb; outline-offset: -.1mm }}
text {{ text-anchor: middle; fill: currentColor; stroke: none }}
p {{ text-align: center }}
@media print {{ p {{ display: none }} }}
</style><p>Print at full size on A4 or Letter card, and cut along the grey lines. You also need a die.</p>{}</html>
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, default=Path("last-hand-standing.html"), help="a new HTML file")


def run(options: argparse.Namespace) -> None:
    path: Path = options.file
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError("The deck is a web page, so give it a name that ends in .html. A browser can save it as PDF.")
    try:
        if path.exists() and path.read_bytes() != _deck().encode():
            raise UserError(f"{path} exists already. Name another file.")
        write_whole(path, _deck().encode())
    except OSError as error:
        raise UserError(f"{path} could not be written ({error.strerror}). Name another place.") from error
    print(f"Open {path} in a browser and print it: six sheets.")


def _deck() -> str:
    tiles = [*map(_card, sorted(DECK)), _markers(NUMBERS[:3]), _markers(NUMBERS[3:]), _reminder(), _reminder()]
    sheets = ("".join(tiles[first:][:_PER_SHEET]) for first in range(0, len(tiles), _PER_SHEET))
    return _PAGE.format("".join(f"<section>{sheet}</section>" for sheet in sheets))


def _tile(label: str, ink: str, drawing: str) -> str:
    pen = 'fill="none" stroke="currentColor" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg viewBox="0 0 63 88" role="img" aria-label="{label}" color="{ink}" {pen}>{drawing}</svg>'


def _text(words: object, x: float, y: float, size: float, weight: int = 700) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}">{words}</text>'


def _card(card: Card) -> str:
    ink, effect, picture = _KINDS[card.kind]
    corner = _text(card.number, 11, 16, 12)
    return _tile(
        str(card),
        ink,
        f'<rect x="3.5" y="3.5" width="56" height="81" rx="4"/>{corner}'
        f'<g transform="rotate(180 31.5 44)">{corner}</g><g transform="translate(31.5 36)">{picture}</g>'
        f"{_text(card.kind.upper(), 31.5, 60, 6)}{_text(effect, 31.5, 66, 3.3, 400)}"
        f'<g transform="translate(46 6.5)">{_hand(card.number)}</g>',
    )


def _hand(finger: int) -> str:
    """A small hand with the number's finger filled in."""
    tops = dict(zip(NUMBERS, (5, 1, 0, 1, 2.5), strict=True))
    return "".join(
        f'<rect x="{2.2 * (each - 1):.1f}" y="{top}" width="1.7" height="{9 - top}" rx=".85" stroke-width=".3" '
        f'fill="{"currentColor" if each == finger else "none"}"/>'
        for each, top in tops.items()
    )


def _markers(numbers: tuple[int, ...]) -> str:
    discs = (
        f'<circle cx="31.5" cy="{y}" r="13"/>{_text(number, 31.5, y + 3, 14)}{_text(FINGERS[number], 31.5, y + 7, 2.4)}'
        for number, y in zip(numbers, (16, 44, 72), strict=False)
    )
    return _tile("Deadly Number markers", "#222", "".join(discs))


def _reminder() -> str:
    lines = (_text(line, 31.5, 23 + 5 * row, 3.3, 400) for row, line in enumerate(_REMINDER))
    return _tile("The rules in short", "#222", _text("Last Hand Standing", 31.5, 13, 5) + "".join(lines))
