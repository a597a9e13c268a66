"""The fifty cards, the five fingers, and the sums that make a Deadly Number."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import permutations

KNIFE, BANDAGE, STUN_GUN, TRAP, WHITE = "knife", "bandage", "stun gun", "trap", "white"
COLOURS = {KNIFE: "red", BANDAGE: "blue", STUN_GUN: "purple", TRAP: "yellow", WHITE: "white"}
FINGERS = {1: "thumb", 2: "index finger", 3: "middle finger", 4: "ring finger", 5: "little finger"}
NUMBERS = tuple(FINGERS)
DIE = range(1, 7)
_SIGNS = "+−×÷"  # simplest first


@dataclass(frozen=True, order=True)
class Card:
    kind: str  # empty for a real card of which only the number was called
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}".strip()


FACES = tuple(Card(kind, number) for kind in COLOURS for number in NUMBERS)
DECK = FACES * 2


@cache
def sums(die: int, numbers: tuple[int, ...]) -> Mapping[int, str]:
    """The Deadly Numbers that the die and these cards make, each with its simplest sum.

    The die and each card are used exactly once, in any order and grouping.
    """
    found: list[tuple[int, str]] = []
    for first, second, *rest in permutations((die, *numbers)):
        for value, text in _combined((first, str(first)), (second, str(second))):
            if not rest:
                found.append((value, text))
                continue
            third = rest[0], str(rest[0])
            found += [*_combined((value, f"({text})"), third), *_combined(third, (value, f"({text})"))]
    found.sort(key=lambda each: (not each[1].startswith("("), sum(_SIGNS.find(sign) + 1 for sign in each[1])))
    return {value: text for value, text in reversed(found) if value in NUMBERS}


def calculate(a: int, sign: str, b: int) -> int | None:
    """None where a division is not exact."""
    if sign == "÷":
        return a // b if b and a % b == 0 else None
    return {"+": a + b, "−": a - b, "×": a * b}[sign]


def _combined(left: tuple[int, str], right: tuple[int, str]) -> Iterator[tuple[int, str]]:
    for sign in _SIGNS:
        value = calculate(left[0], sign, right[0])
        if value is not None and value >= 0:  # a sum that dips below nothing can be rearranged into one that does not
            yield value, f"{left[1]} {sign} {right[1]}"
