"""Writing a small file so that a crash leaves either the old one or the new one."""

import os
from pathlib import Path

from voicehost.system import flush_to_disk


def write_whole(path: Path, content: str | bytes, private: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(content if isinstance(content, bytes) else content.replace("\n", os.linesep).encode())
            file.flush()
            flush_to_disk(file.fileno())  # or a flat battery could leave an empty file in the old one's place
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def changed_at(path: Path | None) -> float:
    """0 if there is no such file."""
    try:
        return path.stat().st_mtime if path else 0
    except OSError:
        return 0
