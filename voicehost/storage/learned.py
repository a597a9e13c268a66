"""What tables have taught us: their votes on words, and the subjects that they made up.

The votes are kept rather than their outcome, so that any one of them can be taken back.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from voicehost import paths
from voicehost.storage.plain import as_type
from voicehost.storage.store import json_store

FORMAT = 1
GAMES_TO_REMOVE = 2


@dataclass(frozen=True)
class Vote:
    subject: str
    word: str
    counts: bool
    game: str
    round: int
    on_own_list: bool = field(default=True, compare=False)  # the user had a list for the subject at the time
    at: float = field(default_factory=time.time, compare=False)


@dataclass(frozen=True)
class Outcome:
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    doubted: tuple[str, ...] = ()  # voted down, but not yet in enough games


_Contents = tuple[list[Vote], list[str]]


class Learned:
    """Without a path, nothing outlasts the evening."""

    def __init__(self, path: Path | None = None) -> None:
        self._store = path and json_store(path, FORMAT, partial(_parsed, path), _fields, lambda: ([], []))
        self.votes, self.subjects = self._store.read() if self._store else ([], [])

    def outcome(self, subject: str, overruled: Callable[[Vote], bool] = lambda vote: False) -> Outcome:
        added: dict[str, None] = {}
        games_against: dict[str, set[str]] = defaultdict(set)
        for vote in self.votes:
            if vote.subject.casefold() != subject.casefold() or overruled(vote):
                continue
            if vote.counts:
                added[vote.word] = None
                games_against.pop(vote.word, None)
            else:
                games_against[vote.word].add(vote.game)
        removed = tuple(word for word, games in games_against.items() if len(games) >= GAMES_TO_REMOVE)
        return Outcome(
            tuple(word for word in added if word not in removed),
            removed,
            tuple(word for word in games_against if word not in removed),
        )

    def titles(self) -> list[str]:
        return list(dict.fromkeys([*self.subjects, *(vote.subject for vote in self.votes)]))

    def round(self, game: str, number: int) -> list[Vote]:
        return [vote for vote in self.votes if (vote.game, vote.round) == (game, number)]

    def set_round(self, game: str, number: int, votes: Sequence[Vote]) -> None:
        def change() -> None:
            self.votes = [*(vote for vote in self.votes if (vote.game, vote.round) != (game, number)), *votes]

        self._change(change)

    def add_subject(self, title: str) -> None:
        self._change(lambda: None if title in self.subjects else self.subjects.append(title))

    def forget(self, subject: str, words: Sequence[str] | None = None) -> None:
        """The votes on these words or, with None, all that was learned about the subject."""

        def change() -> None:
            self.votes = [
                vote for vote in self.votes if vote.subject != subject or not (words is None or vote.word in words)
            ]
            self.subjects = [title for title in self.subjects if title != subject or words is not None]

        self._change(change)

    def drop(self, votes: Sequence[Vote]) -> None:
        def change() -> None:
            self.votes = [vote for vote in self.votes if vote not in votes]

        self._change(change)

    def _change(self, change: Callable[[], None]) -> None:
        def changed(stored: _Contents) -> _Contents:
            self.votes, self.subjects = stored
            change()
            return self.votes, self.subjects

        if self._store:
            self._store.change(changed)
        else:
            change()


def _parsed(path: Path, stored: dict[str, Any]) -> _Contents:
    written = {"at": path.stat().st_mtime}  # for votes that were stored without their time
    return as_type([written | vote for vote in stored["votes"]], list[Vote]), as_type(stored["subjects"], list[str])


def _fields(contents: _Contents) -> dict[str, Any]:
    return {"subjects": contents[1], "votes": contents[0]}


def saved_learning() -> Learned:
    return Learned(paths.home() / "learned.json")
