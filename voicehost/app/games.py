"""Finds the games: each is a folder in voicehost/games that declares GAME, and may have commands of its own."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from voicehost import games
from voicehost.host import Game


def _modules_in(package: ModuleType) -> list[ModuleType]:
    return [import_module(each.name) for each in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")]


_FOLDERS = sorted(_modules_in(games), key=lambda folder: (folder.GAME.rank, folder.GAME.name))
GAMES: dict[str, Game] = {folder.GAME.name: folder.GAME for folder in _FOLDERS}
PAGES = {
    folder.GAME.name: (*folder.GAME.shared_pages, page)
    for folder in _FOLDERS
    if (page := Path(folder.__path__[0], "page")).is_dir()
}


def commands() -> list[ModuleType]:
    names = [f"{folder.__name__}.commands" for folder in _FOLDERS]
    return [module for name in names if find_spec(name) for module in _modules_in(import_module(name))]
