"""What players have seen between two states of a card game, which an undo must not let them keep."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from voicehost.cardplay.rules import Shuffle
from voicehost.host import Party


@dataclass(frozen=True)
class Exposure:
    shuffle: Shuffle | None = None  # None if the stock and the dice have not been touched
    seen: bool = False  # somebody has seen a card that was not theirs, or that will not be


def exposure(
    then: Any, now: Any, chances: tuple[int, int], party: Party, shown: Collection[str], gone: Collection[str]
) -> Exposure:
    """`chances` counts each state's draws on the seed, and `shown` are the secret hands that were turned face up.

    A card that a person played stays theirs. Those who are `gone` have left, and their cards are in the stock.
    """
    before, after = ({seat.name: Counter(seat.hand) for seat in state.seats} for state in (then, now))
    gained = {name: hand - before.get(name, Counter()) for name, hand in after.items()}
    drawn = tuple(card for name in party.people for card in gained.get(name, Counter()).elements())
    bots = [name for name in before if name not in (*party.people, *gone)]
    seen = {name: tuple((before[name] - after.get(name, Counter())).elements()) for name in bots}
    seen |= dict.fromkeys(gone, drawn) | {name: tuple(before[name].elements()) for name in shown}
    was_seen = bool(drawn) or any(seen.values())
    if not (was_seen or any(gained.values()) or chances[0] != chances[1]):
        return Exposure()
    return Exposure(Shuffle(tuple(seen.items()), max(chances)), was_seen)
