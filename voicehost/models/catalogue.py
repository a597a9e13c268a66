"""The models that can be downloaded, as listed in models/catalogue.toml."""

import tomllib
from dataclasses import dataclass
from typing import Literal

from voicehost import paths

Kind = Literal["parakeet", "vosk", "whisper", "piper", "campplus", "resemblyzer"]

# The compiled libraries that each kind of recogniser runs on.
LIBRARIES: dict[Kind, tuple[str, ...]] = {
    "parakeet": ("onnxruntime",),
    "whisper": ("ctranslate2", "tokenizers"),
    "vosk": ("vosk",),
}


@dataclass(frozen=True)
class RemoteFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Entry:
    name: str
    kind: Kind
    about: str
    licence: str
    source: str
    files: tuple[RemoteFile, ...]

    @property
    def megabytes(self) -> int:
        return round(sum(file.size for file in self.files) / 1e6)


def catalogue() -> list[Entry]:
    tables = tomllib.loads((paths.shipped("models") / "catalogue.toml").read_text(encoding="utf-8"))
    del tables["format"]
    return [
        Entry(name=name, **{**table, "files": tuple(RemoteFile(**file) for file in table["files"])})
        for name, table in tables.items()
    ]


def entry_for(name_or_kind: str) -> Entry | None:
    return next((entry for entry in catalogue() if name_or_kind in (entry.name, entry.kind)), None)
