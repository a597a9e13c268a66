"""Which voices the announcer has, in the order in which to try them."""

import importlib.util
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from voicehost.errors import UserError
from voicehost.models import install
from voicehost.models.catalogue import entry_for
from voicehost.models.installed import installed
from voicehost.speaking.engines import PiperVoice, Voice, system_voice

VoiceName = Literal["natural", "system", "none"]

GET_NATURAL = (
    "For the natural voice, install voicehost's `piper` extra (Piper's licence is GPL-3.0), "
    "then run `voicehost models download piper`."
)


def voices_for(name: VoiceName | None, warn: Callable[[str], None]) -> list[Voice]:
    """The one asked for, then the other. Piper's is fetched only when it is asked for, so that play stays offline."""
    if name == "none":
        return []
    if name == "natural":
        fetch_natural(warn)
    folder = natural_folder()
    if name == "natural" and folder is None:
        warn(f"I use the system's voice. {GET_NATURAL}")
    natural: list[Voice] = [partial(PiperVoice, folder)] if folder else []
    return [system_voice, *natural] if name == "system" else [*natural, system_voice]


def fetch_natural(warn: Callable[[str], None]) -> None:
    """If Piper is installed and has no voice yet."""
    if _has_piper() and natural_folder() is None and (entry := entry_for("piper")):
        try:
            install.download(entry)
        except UserError as error:
            warn(str(error))


def offer_natural(note: Callable[[str], None]) -> None:
    if sys.platform == "linux" and not _has_piper():
        note(f"The system's voice, espeak, sounds robotic. {GET_NATURAL}")


def natural_folder() -> Path | None:
    """Piper's voice, if both it and Piper are installed."""
    return next((model.folder for model in installed() if model.kind == "piper"), None) if _has_piper() else None


def _has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None
