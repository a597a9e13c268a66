"""Loads the model that tells voices apart, and enrols players from a folder of clips."""

from itertools import islice
from pathlib import Path

import numpy as np

from voicehost.audio import files
from voicehost.audio.clock import Samples
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.hearing.speakers.encoder import load_encoder
from voicehost.hearing.speakers.voices import Voices
from voicehost.models.voice import Retry, voice_model
from voicehost.words.spelling import printable

_LAYOUT = "--voices takes a folder that holds one folder of clips for each player, such as voices/Ana/1.wav."
_CHUNKS = 30  # about two minutes of a clip
_NOTES = (".txt", ".json", ".tsv", ".csv", ".md", ".ini", ".db")  # kept beside clips, and not worth a warning


def clips_by_player(folder: Path) -> dict[str, list[Path]]:
    """Checks the whole folder, which needs no model. A bad clip is left out if its player has a good one."""
    try:
        players = {each: sorted(each.rglob("*")) for each in sorted(folder.iterdir()) if _shown(each) and each.is_dir()}
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}. {_LAYOUT}") from error
    if not players:
        raise UserError(f"{folder} holds no player's folder. {_LAYOUT}")
    clips = {}
    for player, paths in players.items():
        good, problems = [], []
        for path in paths:
            if _shown(path) and path.is_file() and path.suffix.lower() not in _NOTES:
                try:
                    files.length(path)
                    good.append(path)
                except UserError as error:
                    problems.append(str(error))
        if not good:
            raise UserError(problems[0] if problems else f"{player} holds no clip. Add one, or remove the folder.")
        for problem in problems:
            note(f"Leaving out a clip: {problem}")
        clips[printable(player.name)] = good
    return clips


def enrolled(clips: dict[str, list[Path]]) -> Voices | None:
    voices = fresh_voices("No player is named.")
    if voices is None:
        return None
    for name, paths in clips.items():
        voices.enrol(name, map(_opening, paths))
        if not voices.knows(name):
            note(f"{name}'s clips hold too little speech to rely on. Add more: about eight words will do.")
    return voices


def fresh_voices(otherwise: str, retry: Retry = "never") -> Voices | None:
    try:
        model = voice_model(retry)
        voices = Voices(load_encoder(model))
    except UserError as error:
        note(f"{error} {otherwise}")
        return None
    note(f"Telling voices apart with {model.name}.")
    return voices


def _opening(path: Path) -> Samples:
    """In one piece, so that its pauses are judged against its speech."""
    return np.concatenate(list(islice(files.stream(path), _CHUNKS)))


def _shown(path: Path) -> bool:
    return not path.name.startswith((".", "__MACOSX"))
