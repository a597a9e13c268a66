"""Earlier versions of the user's wordlists: for each subject, a folder for each change, with the files as they were."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from voicehost import paths
from voicehost.storage.files import write_whole


@dataclass(frozen=True)
class Version:
    number: int  # from 1, the oldest
    folder: Path

    @property
    def replaced(self) -> str:
        """The day on which it gave way to another."""
        return self.folder.name.partition("_")[2]

    @property
    def files(self) -> list[Path]:
        return sorted(file for file in self.folder.iterdir() if file.is_file() and not file.name.startswith("."))


def versions(stem: str) -> list[Version]:
    """Oldest first. `stem` is the subject's title as a file name."""
    numbered = ((each.name.partition("_")[0], each) for each in _folder(stem).glob("*_*") if each.is_dir())
    found = (Version(int(number), folder) for number, folder in numbered if number.isdecimal())
    return sorted(found, key=lambda version: version.number)


def keep(stem: str, files: Mapping[str, bytes]) -> Version:
    """The version appears whole or not at all. Call it `locked`. Raises OSError."""
    number = max((version.number for version in versions(stem)), default=0) + 1
    draft = _folder(stem) / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for name, content in files.items():
            write_whole(draft / name, content)
        return Version(number, draft.rename(draft.with_name(f"{number}_{datetime.now():%Y-%m-%d}")))
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _folder(stem: str) -> Path:
    return paths.home() / "earlier-wordlists" / stem
