"""Saves an evening's games as they are played, and finds an earlier one to go on with."""

import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.host.game import Choices, GameHost, Series
from voicehost.storage.claims import Claim
from voicehost.storage.games import GameFile
from voicehost.storage.saved_game import Pages, SavedGame, SavedSeat
from voicehost.storage.trouble import StoreError


class Saves:
    def __init__(self, warn: Callable[[str], None]) -> None:
        """Trouble with saving goes to `warn`, and the next move tries again."""
        self.game: SavedGame | None = None  # the one that this host has claimed
        self.behind = False  # its last change could not be saved
        self._warn = warn
        self._file = GameFile()
        self._claim: Claim | None = None
        self._pages: Pages | None = None
        self._kept: object = None

    def claim(self, wanted: Callable[[int, SavedGame], bool]) -> SavedGame | None:
        """The latest unfinished game that is wanted and that no other host is playing. Raises StoreError.

        `wanted` is given each game with its number in the history.
        """
        for number, game in sorted(enumerate(self._file.games(), 1), key=lambda each: -each[1].updated):
            if game.status != "finished" and wanted(number, game) and (claim := Claim(game.id)).take():
                # Its host may have made a last move between our reading and our claim.
                fresh = next((each for each in self._file.games() if each.id == game.id), None)
                if fresh and fresh.status != "finished" and wanted(number, fresh):
                    self.game, self._claim = fresh, claim
                    return fresh
                claim.release()
        return None

    def keep(self, series: Series, choices: Choices, game: GameHost[Any]) -> None:
        """Writes only if something has changed."""
        winners, state, party = game.winners, game.state, game.talk.party
        # After a win people come and go, but the game stays theirs who played it.
        playing = game.players
        seats = tuple(SavedSeat(s.name, s.colour, s.bot, s.open_hand, s.is_team) for s in map(party.seat_of, playing))
        waiting = tuple(name for name in party.everybody if name not in playing)
        notes = None if winners else game.saved()
        kept = state if winners else (state, notes, seats, waiting, party.left)
        if kept == self._kept:
            return
        self._kept, now = kept, time.time()
        earlier = self.game
        played = (*earlier.people, *earlier.left) if earlier else ()
        pages = self._pages or (earlier.pages if earlier else None)
        self._save(
            SavedGame(
                earlier.id if earlier else uuid.uuid4().hex,
                series.game.name,
                series.game.title,
                earlier.started if earlier else now,
                now,
                "finished" if winners else "playing",
                seats,
                winners,
                game.talk.score_line,
                dict(choices),
                state,
                notes,
                earlier.files if earlier else series.files,
                None if winners else pages,
                () if winners else waiting,
                tuple(name for name in dict.fromkeys(party.left) if name in played and name not in playing),
                series.game.version,
            )
        )

    def keep_pages(self, pages: Pages | None) -> None:
        if pages != self._pages:
            self._pages = pages
            if self.game and self._kept and self.game.status == "playing":
                self._save(replace(self.game, pages=pages))

    def stop(self) -> None:
        """The table has chosen not to go on, so the game is not offered again."""
        if self.game and self.game.status == "playing":
            self._save(replace(self.game, status="stopped"))

    def release(self) -> None:
        """What is kept next is another game."""
        if self.game and self.behind:
            self._save(self.game)
        if self.game and self._claim:
            self._claim.release(for_good=self.game.status == "finished")
        self.game = self._claim = self._kept = None

    def close(self) -> None:
        self.release()
        self._file.close()

    def _save(self, game: SavedGame) -> None:
        self.game, self._claim = game, self._claim or Claim(game.id)
        self._claim.take()
        try:
            self._file.save(game)
            self.behind = False
        except StoreError as error:
            self.behind = True
            self._warn(f"{error} Play goes on, unsaved.")
