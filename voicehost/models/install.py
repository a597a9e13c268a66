"""Puts a model into the cache, from its maker or from a folder or zip.

All work happens in a hidden folder that is renamed at the very end, so an interruption never leaves
half a model where a game would find it.
"""

import shutil
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from voicehost import paths
from voicehost.errors import UserError
from voicehost.libraries import require
from voicehost.models.catalogue import LIBRARIES, Entry, entry_for
from voicehost.models.checkpoint import read_weights
from voicehost.models.fetching import fetch
from voicehost.models.installed import VOICE_WEIGHTS, Model, model_in, models_in, needs_conversion


def download(entry: Entry, patience: float | None = None) -> Model:
    """`patience` is as for `fetch`."""
    with _workshop(entry.name) as workshop:
        if model := model_in(paths.model_cache() / entry.name):
            return model
        require(*LIBRARIES.get(entry.kind, ()))
        print(f"Downloading {entry.name} ({entry.megabytes} MB), once only.", file=sys.stderr)
        downloads = workshop / "downloads"
        files = [fetch(entry, file, downloads, patience) for file in entry.files]
        found = _unpacked(files[0] if files[0].suffix in (".zip", ".whl") else downloads, workshop)
        return _install(found[0], entry.name, workshop)


def import_models(source: Path) -> list[Model]:
    """One model, or a folder of them, such as another computer's."""
    if not source.exists():
        raise UserError(f"There is no {source}. Give the path of a model's folder or zip file.")
    name = source.resolve().name.removesuffix(".zip").lstrip(".")
    with _workshop(name) as workshop:
        found = _unpacked(source, workshop)
        return [_install(each, each.name if found[1:] or entry_for(each.name) else name, workshop) for each in found]


def ready(model: Model) -> Model:
    """The model itself or, for a checkpoint that the user dropped in, its converted copy."""
    if not needs_conversion(model.folder):
        return model
    return model_in(paths.model_cache() / model.name) or import_models(model.folder)[0]


@contextmanager
def _workshop(name: str) -> Iterator[Path]:
    """A folder of our own for one model. It outlives a failure, so that nothing is fetched twice."""
    cache = paths.model_cache()
    folder = cache / f".{name}.partial"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / ".lock"):
            shutil.rmtree(folder / "work", ignore_errors=True)
            (folder / "work").mkdir(parents=True)
            try:
                yield folder
            finally:
                shutil.rmtree(folder / "work", ignore_errors=True)
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise UserError(
            f"Could not install {name} in {cache}: {error.strerror or error}. "
            "Free some space, or set VOICEHOST_MODELS to a folder that you can write to."
        ) from error


def _unpacked(source: Path, workshop: Path) -> list[Model]:
    found = models_in(_unzip(source, workshop / "work" / "unzipped") if source.is_file() else source)
    if not found:
        raise UserError(
            f"{source} holds no model that I know. A Vosk model has am/final.mdl, a Parakeet or Whisper model "
            "has model.safetensors, tokenizer.json and its config.json, a Piper voice has an .onnx and its .json, "
            f"and a model of voices has {' or '.join(VOICE_WEIGHTS.values())}."
        )
    return found


def _install(found: Model, name: str, workshop: Path) -> Model:
    work = workshop / "work"
    if needs_conversion(found.folder):
        _convert(found, work / "model")
    elif found.kind in VOICE_WEIGHTS:
        _take_weights(found.folder / VOICE_WEIGHTS[found.kind], work / "model")
    else:
        shutil.copytree(found.folder, work / "model", copy_function=shutil.copyfile)
    target = paths.model_cache() / name
    if target.exists():
        target.rename(work / f"replaced-{name}")
    (work / "model").rename(target)
    return Model(found.kind, target)


def _unzip(archive: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(folder)  # drops ".." and drive letters from members' names
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UserError(f"{archive} is not a whole zip file. Download it again, or give a model's folder.") from error
    return folder


def _take_weights(file: Path, target: Path) -> None:
    try:
        read_weights(file)
    except ValueError as error:
        raise UserError(f"{file.name} is damaged, or is not the maker's file ({error}). Download it again.") from error
    target.mkdir()
    shutil.copyfile(file, target / file.name)


def _convert(model: Model, target: Path) -> None:
    require(*LIBRARIES[model.kind])
    kind, source = model.kind.title(), model.folder
    print(f"Converting the {kind} model, which takes under a minute.", file=sys.stderr)
    command = [sys.executable, "-m", f"voicehost.models.convert_{model.kind}", str(source), str(target)]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        cause = (result.stderr.strip().splitlines() or ["out of memory"])[-1]
        settings = "config.json, generation_config.json" if model.kind == "whisper" else "config.json"
        raise UserError(
            f"Could not convert the {kind} model in {source} ({cause}). It needs room on the disk, and whole copies of "
            f"model.safetensors, {settings} and tokenizer.json."
        )
