"""The user's saved settings, in settings.toml. Each key is one of `play`'s options; docs/settings.md describes them."""

import re
from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from voicehost import paths
from voicehost.errors import UserError
from voicehost.storage.store import Store
from voicehost.storage.trouble import StoreError, check_format, report
from voicehost.words.decoding import text_of

FORMAT = 1
_HEADING = "voicehost's settings. Any option of `voicehost play --help` may be set here, without its dashes."
_LARGEST = 100_000  # bytes
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def path() -> Path:
    return paths.home() / "settings.toml"


def setting_name(written: str) -> str:
    """People also write "Hand_Size" and "--hand-size"."""
    return re.sub(r"[\s_]+", "-", written.strip().lower()).lstrip("-")


def saved() -> dict[str, object]:
    settings: dict[str, object] = {}
    for written, value in _store().read().unwrap().items():
        if (name := setting_name(written)) in settings:
            raise UserError(f"{path()} sets {name} twice. Delete one of the lines.")
        settings[name] = value
    settings.pop("format", None)
    return settings


def usable() -> dict[str, object]:
    """For a game, which goes on with its defaults if the file is closed to us or is a newer release's."""
    try:
        return saved()
    except StoreError as error:
        report(str(error))
        return {}


def saved_recognizer() -> str | None:
    name = usable().get("recognizer")
    if name is not None and not isinstance(name, str):
        raise UserError(f'In {path()}, recognizer must be text, such as recognizer = "vosk".')
    return name or None


def remember(changes: Mapping[str, object]) -> None:
    """None forgets a setting. The user's comments and other lines stay as they are."""

    def change(settings: tomlkit.TOMLDocument) -> tomlkit.TOMLDocument:
        if not settings.body:
            settings.add(tomlkit.comment(_HEADING))
        as_written = {setting_name(key): key for key in settings}
        for name, value in {"format": FORMAT, **changes}.items():
            if value is None:
                settings.pop(as_written.get(name, name), None)
            else:
                settings[as_written.get(name, name)] = value
        return settings

    try:
        _store().change(change)
    except UnicodeError as error:
        raise UserError(f"Cannot save {path()}: a value is not valid text. Type it again.") from error


def _store() -> Store[tomlkit.TOMLDocument]:
    return Store(path(), _parsed, lambda settings: tomlkit.dumps(settings).replace("\r\n", "\n"), tomlkit.document)


def _parsed(data: bytes) -> tomlkit.TOMLDocument:
    """What is no longer text is damage. A slip in the text is its author's to correct, so it stays where it is."""
    if len(data) > _LARGEST:
        raise ValueError("not settings")
    try:
        text = re.sub(r"\r\n?", "\n", text_of(data))
    except UnicodeError as error:
        if not _NOT_TEXT.search(text := data.decode("latin-1")):
            raise UserError(f"Cannot read {path()}: {error}.") from error
    if _NOT_TEXT.search(text):
        raise ValueError("not settings")
    try:
        settings = tomlkit.parse(text)
        for name, value in settings.items():
            if setting_name(name) == "format":
                check_format(path(), value, FORMAT)
    except (TOMLKitError, RecursionError, ValueError) as error:
        raise UserError(
            f"Cannot read {path()}: {str(error).rstrip('.')}. Correct the file, or delete it. A line looks like "
            'timer = "long", with straight quotes around text, and / in paths.'
        ) from error
    return settings
