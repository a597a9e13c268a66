"""The saved games, in SQLite: one row each, rewritten after every move. docs/saved-games.md describes the file."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from voicehost import paths
from voicehost.storage.plain import as_json, as_type
from voicehost.storage.saved_game import SavedGame
from voicehost.storage.trouble import cannot_read, cannot_save, check_format, locked, set_aside

FORMAT = 1
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    BEGIN IMMEDIATE;
    CREATE TABLE games (id TEXT PRIMARY KEY, record TEXT NOT NULL, crc32 INTEGER NOT NULL);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
_UPSERT = "INSERT INTO games VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET record = ?2, crc32 = ?3"
_MAGIC = b"SQLite format 3\0"
_COMPANIONS = ("-wal", "-shm", "-journal")
_PATIENCE_MS, _HASTE_MS = 2000, 20  # for another program's lock: at first, and once it has been in the way
_DAMAGE_CODES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)


class GameFile:
    """Its methods raise StoreError."""

    def __init__(self) -> None:
        self.path = paths.home().absolute() / "games.db"
        self._connection: sqlite3.Connection | None = None
        self._opened: os.stat_result | None = None
        self._wait_ms = _PATIENCE_MS

    def games(self) -> list[SavedGame]:
        """Oldest first."""
        self.close()
        try:
            games, intact = self._survey()
            if not intact:
                with locked(self.path.parent):
                    games = self._mend()
        except (OSError, sqlite3.Error) as error:
            raise cannot_read(self.path, error) from error
        return sorted(games, key=lambda game: game.started)

    def save(self, game: SavedGame) -> None:
        """Once this returns, the game is on the disk."""
        try:
            try:
                self._write(game)
            except (sqlite3.Error, ValueError) as error:
                if not _is_damage(error):
                    raise
                self.close()
                with locked(self.path.parent):
                    self._mend()
                self._write(game)
            self._wait_ms = _PATIENCE_MS
        except (OSError, sqlite3.Error, ValueError) as error:
            self.close()
            self._wait_ms = _HASTE_MS
            raise cannot_save(self.path.parent, error) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _write(self, game: SavedGame) -> None:
        if self._connection is None or self._was_replaced():
            self.close()
            with locked(self.path.parent):
                self._connection, self._opened = self._open(), self.path.stat()
        with self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            self._holds_games(connection)  # a newer host may have upgraded the file meanwhile
            connection.execute(_UPSERT, _row(game))

    def _was_replaced(self) -> bool:
        """By another host that found it damaged, or by its owner."""
        return not (self._opened and self.path.exists() and os.path.samestat(self._opened, self.path.stat()))

    def _open(self) -> sqlite3.Connection:
        if not self._check_start():
            self.path.touch(0o600)  # it holds the players' hands and the phones' tokens
        connection = sqlite3.connect(self.path, timeout=self._wait_ms / 1000, isolation_level=None)
        try:
            connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync leaves data in the drive's cache
            if not self._holds_games(connection):
                connection.executescript(_SCHEMA)
            connection.execute("PRAGMA synchronous = FULL")  # so that a move outlasts a flat battery too
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_start(self) -> bool:
        """Whether there is a database. SQLite itself would replay its log over a file that is something else."""
        try:
            with self.path.open("rb") as file:
                start = file.read(len(_MAGIC))
        except (FileNotFoundError, NotADirectoryError):
            return False
        if start not in (_MAGIC, b""):
            raise ValueError("not a database")
        return bool(start)

    def _holds_games(self, connection: sqlite3.Connection) -> bool:
        """False only for a file with nothing in it, which is safe to write."""
        version, pages = connection.execute("SELECT * FROM pragma_user_version, pragma_page_count").fetchone()
        if version or pages > 1:
            check_format(self.path, version, FORMAT)
        return bool(version)

    def _survey(self) -> tuple[list[SavedGame], bool]:
        """Every game that can be read, and whether the file is intact. It changes nothing."""
        games: list[SavedGame] = []
        intact = True
        try:
            if not self._check_start():
                return games, intact
            with closing(self._read_only()) as connection:
                if self._holds_games(connection):
                    for game in _games_in(connection):
                        games += [game] if game else []
                        intact &= game is not None
                    intact &= connection.execute("PRAGMA integrity_check(1)").fetchone() == (b"ok",)
        except (sqlite3.Error, ValueError) as error:
            if not _is_damage(error):
                raise
            intact = False
        return games, intact

    def _read_only(self) -> sqlite3.Connection:
        connection = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True, timeout=_PATIENCE_MS / 1000)
        try:
            connection.execute("PRAGMA user_version")
        except (sqlite3.Error, ValueError) as error:
            connection.close()
            log = Path(f"{self.path}-wal")
            if _is_damage(error) or (log.exists() and log.stat().st_size):
                raise
            # Even a reader makes an index beside the file, which a full or read-only folder does not allow.
            connection = sqlite3.connect(f"{self.path.as_uri()}?immutable=1", uri=True)
        connection.text_factory = bytes
        return connection

    def _mend(self) -> list[SavedGame]:
        """Sets a damaged file aside, and begins a new one with the games that could still be read."""
        games, intact = self._survey()
        if not intact:
            set_aside(self.path, _COMPANIONS)
            # Should this fail, they are still in the file that was set aside.
            with suppress(OSError, sqlite3.Error), closing(self._open()) as connection, connection:
                connection.execute("BEGIN IMMEDIATE")
                connection.executemany(_UPSERT, map(_row, games))
        return games


def _row(game: SavedGame) -> tuple[str, str, int]:
    record = as_json(game)
    return game.id, record, zlib.crc32(record.encode())


def _games_in(connection: sqlite3.Connection) -> Iterator[SavedGame | None]:
    """None for a damaged one. SQLite has no checksums, and a state that is merely wrong would pass for sound."""
    for record, crc32 in connection.execute("SELECT record, crc32 FROM games"):
        try:
            yield as_type(json.loads(record), SavedGame) if zlib.crc32(record) == crc32 else None
        except (ValueError, TypeError, RecursionError):
            yield None


def _is_damage(error: Exception) -> bool:
    """As against a lock, a full disk or a lack of permission."""
    code = getattr(error, "sqlite_errorcode", 0)
    cut_short = code == sqlite3.SQLITE_IOERR_SHORT_READ  # as newer releases of SQLite report a missing end
    return isinstance(error, ValueError) or cut_short or code & 0xFF in _DAMAGE_CODES
