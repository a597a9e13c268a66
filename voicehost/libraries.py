"""Loads compiled libraries, and explains a failure, which no new download of a model would cure."""

import importlib

from voicehost.errors import UserError
from voicehost.system import by_system

_REINSTALL = "Install voicehost again: in a clone, delete .venv and run scripts/play."


class LibraryError(UserError):
    pass


def require(*modules: str) -> None:
    for name in modules:
        try:
            importlib.import_module(name)
        except (ImportError, OSError) as error:  # ctypes and cffi raise OSError
            raise LibraryError(f"The library {name} did not load ({error}). {cure_for(error)}") from error


def cure_for(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return _REINSTALL
    return by_system(
        linux=f"Install the system library that it names, if any. Otherwise: {_REINSTALL}",
        macos=f"voicehost needs macOS 13 or newer, and a Python made for this Mac's processor. {_REINSTALL}",
        windows="Install Microsoft's Visual C++ runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe, "
        f"and start again. If it is there already: {_REINSTALL}",
    )
