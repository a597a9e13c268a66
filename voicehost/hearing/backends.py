"""Chooses and loads a recogniser."""

from pathlib import Path

from voicehost.errors import UserError
from voicehost.hearing.recognizer import Recognizer
from voicehost.libraries import require
from voicehost.models import install
from voicehost.models.catalogue import LIBRARIES, entry_for
from voicehost.models.installed import Model, installed, model_in

BEST, QUICK, STRONG = "parakeet", "whisper-base", "whisper-small"
KINDS = ("parakeet", "whisper", "vosk")  # the best first


def choose_models(name: str | None) -> list[Model]:
    """The model that hears every word and, where it is installed, the one that gives it a second opinion."""
    model = choose_model(name)
    is_plain_whisper = name in (None, "whisper") and model.kind == "whisper" and model.name != STRONG
    second = QUICK if model.kind == BEST else STRONG if is_plain_whisper else None
    return [model, *(install.ready(each) for each in installed() if each.name == second)][:2]


def is_installed(kind: str | None) -> bool:
    """Whether there is an English model of this kind, or of any."""
    return any(model.english and model.kind in ([kind] if kind else KINDS) for model in installed())


def _default_kind(english: list[Model]) -> str:
    """The best that can play without a download, if any can."""
    kinds = {model.kind for model in english if model.name != STRONG}
    return next((kind for kind in KINDS if kind in kinds), BEST)


def choose_model(name: str | None) -> Model:
    """The model for one of KINDS, a model's name or a folder. One that is missing is fetched."""
    models = [model for model in installed() if model.kind in KINDS]
    english = [model for model in models if model.english]
    if name is None:
        name = _default_kind(english)
    of_kind = [model for model in english if model.kind == name and model.name != STRONG]
    if matches := of_kind or [model for model in models if model.name == name]:
        return install.ready(min(matches, key=lambda model: model.name != QUICK))
    if (entry := entry_for(name)) and entry.kind in KINDS:
        return install.download(entry)
    if (model := model_in(Path(name))) and model.kind in KINDS:
        return install.ready(model)
    raise UserError(
        f'There is no recogniser called "{name}". Use parakeet, whisper, vosk, a name from `voicehost models`, '
        "or a model's folder."
    )


def load(model: Model, second: Model | None = None) -> Recognizer:
    require(*(name for each in (model, second) if each for name in LIBRARIES[each.kind]))
    try:
        # Imported here, so that only the library in use takes time and memory.
        if model.kind == "parakeet":
            from voicehost.hearing.parakeet.backend import Parakeet
            from voicehost.hearing.whisper.rescorer import WhisperRescorer

            return Parakeet(model.folder, WhisperRescorer(second.folder) if second else None)
        if model.kind == "vosk":
            from voicehost.hearing.vosk.backend import Vosk

            return Vosk(model.folder)
        from voicehost.hearing.whisper.backend import Whisper

        return Whisper(model.folder, second.folder if second else None)
    except Exception as error:  # Vosk raises a bare Exception
        raise UserError(
            f"Could not load the model in {model.folder} ({error}). Delete that folder, then download or import "
            "it again with `voicehost models`."
        ) from error
