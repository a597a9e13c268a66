"""Keeps each round's sound beside its verdict, for `play --record`. docs/recordings.md describes the files."""

import json
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from voicehost.audio import files
from voicehost.audio.clock import BLOCK
from voicehost.audio.tape import Tape
from voicehost.errors import UserError
from voicehost.host.messages import Record
from voicehost.storage.files import write_whole

FORMAT = 1


class Recorder:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        prefix = datetime.now().strftime("%Y%m%d-%H%M%S")
        self._names = (folder / f"{prefix}-round-{number:02}.wav" for number in count(1))
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise UserError(f"Cannot record into {folder}: {error.strerror}. Choose another folder.") from error

    def keep(self, record: Record, tape: Tape) -> None:
        origin = record.start - record.start % BLOCK
        sound = next(path for path in self._names if not path.exists())
        verdict = {"format": FORMAT, "file": sound.name, **record.verdict(origin)}
        try:
            files.write(sound, tape.cut(origin, tape.end))
            write_whole(sound.with_suffix(".json"), json.dumps(verdict, ensure_ascii=False, indent=1), private=True)
        except OSError as error:
            with suppress(OSError):
                sound.unlink()
            self._warn(f"Cannot record into {self._folder}: {error}. Make room there. Play goes on, unrecorded.")
