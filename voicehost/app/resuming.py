"""Chooses the saved game that `play` offers to go on with."""

import argparse
import sys
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from voicehost.app.games import GAMES
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.host import Game, Party
from voicehost.host.resuming import Resumable
from voicehost.host.saves import Saves
from voicehost.rules.interface import IllegalMove, require
from voicehost.storage.plain import as_whole
from voicehost.storage.saved_game import SavedGame
from voicehost.storage.trouble import StoreError
from voicehost.words.spelling import person

LATEST = 0


def resumable(
    saves: Saves, party: Party, options: argparse.Namespace, given: Mapping[str, object], warn: Callable[[str], None]
) -> Resumable | None:
    """A command line that names another game, or only other players, is taken at its word."""
    named = set(map(person, party.names)) if given.keys() & {"players", "no-names"} else set()

    def fits(number: int, game: SavedGame) -> bool:
        if options.resume:
            return number == options.resume and game.game in GAMES
        theirs = not named or not named.isdisjoint(map(person, game.people))
        wanted = options.resume == LATEST or game.status == "playing"
        return wanted and theirs and game.game in GAMES and given.get("game", game.game) == game.game

    try:
        saved = saves.claim(fits)
        state, notes = _upgraded(saved, GAMES[saved.game]) if saved else (None, {})
    except StoreError as error:
        if options.resume is not None:
            raise
        saves.release()
        warn(str(error))
        return None
    if saved is None:
        if options.resume is not None:
            raise UserError(
                "There is no such unfinished game, or another host is playing it. `voicehost history` lists the games."
            )
        return None
    if options.resume is not None:
        options.screen |= saved.pages is not None
        return Resumable(saved, state, notes, "now")
    scripted = not (sys.stdin and sys.stdin.isatty())
    if options.screen or options.phones:
        return Resumable(saved, state, notes, "patiently", scripted)
    return Resumable(saved, state, notes, "briefly" if scripted and options.text else "twice", scripted)


def say_how_to_resume(saves: Saves) -> None:
    if saves.game and saves.game.status != "finished" and not saves.behind:
        note("The game is saved. `voicehost play --resume` goes on with it.")


def _upgraded(saved: SavedGame, game: Game) -> tuple[object, dict[str, Any]]:
    """Its state and its host's notes. The checksum has ruled out damage, so what does not fit is a later release's."""
    try:
        Party(saved.people)
        require(1 <= saved.version <= game.version, f"its version is {saved.version}")
        state, notes = deepcopy(saved.state), deepcopy(dict(saved.notes or {}))
        for upgrade in game.upgrades[saved.version - 1 :]:
            for each in (state, *(step["state"] for step in notes.get("undo", ()))):
                upgrade(each)
        return as_whole(state, game.rules.State), notes
    except (ValueError, KeyError, TypeError, IllegalMove) as error:
        raise StoreError(
            f"The saved game of {saved.title} is not one that this voicehost can play ({error}). Upgrade it."
        ) from error
