"""Each person's best score at each subject, when playing alone."""

from collections.abc import Callable
from dataclasses import dataclass

from voicehost import paths
from voicehost.storage.plain import as_type
from voicehost.storage.store import Store, json_store
from voicehost.storage.trouble import StoreError
from voicehost.words.spelling import person

FORMAT = 1


@dataclass(frozen=True)
class Best:
    player: str
    subject: str
    clues: bool
    score: int = 0

    def is_rival_of(self, other: "Best") -> bool:
        mine, theirs = ((person(each.player), each.subject, each.clues) for each in (self, other))
        return mine == theirs


class Bests:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn

    def score(self, of: Best) -> int:
        try:
            return next((each.score for each in _store().read() if each.is_rival_of(of)), 0)
        except StoreError as error:
            self._warn(str(error))
            return 0

    def keep(self, best: Best) -> None:
        """It replaces a higher score too, as after an undo."""
        try:
            _store().change(lambda bests: [*(each for each in bests if not each.is_rival_of(best)), best])
        except StoreError as error:
            self._warn(f"{error} Play goes on, unsaved.")


def _store() -> Store[list[Best]]:
    return json_store(
        paths.home() / "round-robin-bests.json",
        FORMAT,
        lambda stored: as_type(stored["bests"], list[Best]),
        lambda bests: {"bests": bests},
        list,
    )
