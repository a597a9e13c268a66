"""The models on this machine, recognised by the files in their folders."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from voicehost import paths
from voicehost.models.catalogue import Kind

# The models that tell voices apart, the better first, each with its maker's name for the file of weights.
VOICE_WEIGHTS: dict[Kind, str] = {"campplus": "campplus_cn_en_common.pt", "resemblyzer": "pretrained.pt"}
ADAPTED = "adapter.txt"  # in a converted Whisper model, names the adapter that is folded into it
PARAKEET_GRAPH, PARAKEET_TOKENS = "parakeet.onnx", "parakeet.json"  # in a converted Parakeet model
NO_GRAMMAR = (
    "cannot be told which words to expect, so it misses more answers. "
    'Choose a Vosk model with "small" or "lgraph" in its name.'
)

_MODEL_TYPES: dict[str, Kind] = {"parakeet_ctc": "parakeet", "whisper": "whisper"}


@dataclass(frozen=True)
class Model:
    kind: Kind
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def english(self) -> bool:
        """A Vosk model states its language only in its name and its README."""
        if self.kind != "vosk" or re.search(r"(^|[-_])en([-_]|$)|english", self.name.lower()):
            return True
        readme = self.folder / "README"
        return readme.is_file() and b"english" in readme.read_bytes().lower()

    @property
    def takes_a_grammar(self) -> bool:
        """A Vosk model with a static graph ignores one, and says so only in its log."""
        return not any((self.folder / each / "HCLG.fst").is_file() for each in ("graph", "."))


def models_in(folder: Path) -> list[Model]:
    """The model in a folder, or else those in the folders inside it, as after unzipping by hand."""
    model = _model_at(folder)
    return [model] if model else list(filter(None, map(_model_at, _subfolders(folder))))


def model_in(folder: Path) -> Model | None:
    return next(iter(models_in(folder)), None)


def needs_conversion(folder: Path) -> bool:
    """Whether this is a Parakeet or Whisper model as its maker publishes it."""
    return (folder / "model.safetensors").is_file() and not (folder / "model.bin").is_file()


def installed() -> list[Model]:
    """Every model found, those that the user dropped in first."""
    places = (Path("models").resolve(), paths.shipped("models"), paths.home() / "models", paths.model_cache())
    folders = (folder for place in dict.fromkeys(places) for folder in _subfolders(place))
    return list(filter(None, map(model_in, folders)))


def _model_at(folder: Path) -> Model | None:
    if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
        return Model("vosk", folder)
    if (folder / PARAKEET_GRAPH).is_file():
        return Model("parakeet", folder)
    if (folder / "tokenizer.json").is_file() and (kind := _kind_by_settings(folder)):
        return Model(kind, folder)
    if any(file.with_suffix(".onnx.json").is_file() for file in folder.glob("*.onnx")):
        return Model("piper", folder)
    return next((Model(kind, folder) for kind, file in VOICE_WEIGHTS.items() if (folder / file).is_file()), None)


def _kind_by_settings(folder: Path) -> Kind | None:
    """Other Hugging Face and CTranslate2 models have files of the same names, so the settings decide."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError):
        config = None
    if not isinstance(config, dict):
        # Damaged, as loading it will say.
        return "whisper" if (folder / ADAPTED).is_file() or "whisper" in folder.name.lower() else None
    if needs_conversion(folder):
        return _MODEL_TYPES.get(str(config.get("model_type")))
    return "whisper" if "suppress_ids" in config and (folder / "model.bin").is_file() else None


def _subfolders(folder: Path) -> list[Path]:
    try:
        # A leading dot marks an installation that is under way or was interrupted.
        return sorted(child for child in folder.iterdir() if child.is_dir() and not child.name.startswith("."))
    except OSError:
        return []
