"""Chooses the saved game that `play` offers to go on with."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence

from voicehost.cli.common import note
from voicehost.errors import UserError
from voicehost.games.game import IllegalMove
from voicehost.host.game import GameKind
from voicehost.host.party import Party
from voicehost.host.resuming import Resumable
from voicehost.host.saves import Saves
from voicehost.storage.plain import as_type
from voicehost.storage.saved_game import SavedGame
from voicehost.storage.trouble import StoreError
from voicehost.words.spelling import person

_LATEST = 0


def add_resume_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--resume",
        nargs="?",
        type=int,
        const=_LATEST,
        metavar="N",
        help="go on with the latest unfinished game, or with number N of `voicehost history`, without asking",
    )


def resumable(
    saves: Saves,
    kinds: Sequence[GameKind],
    party: Party,
    options: argparse.Namespace,
    given: Mapping[str, object],
    warn: Callable[[str], None],
) -> Resumable | None:
    """A command line that names another game, or only other players, is taken at its word."""
    types = {kind.name: kind.state for kind in kinds if kind.state}
    named = set(map(person, party.names)) if "players" in given else set()

    def fits(number: int, game: SavedGame) -> bool:
        if options.resume:
            return number == options.resume and game.game in types
        theirs = not named or not named.isdisjoint(map(person, game.people))
        wanted = options.resume == _LATEST or game.status == "playing"
        return wanted and theirs and game.game in types and given.get("game", game.game) == game.game

    try:
        saved = saves.claim(fits)
        state = saved and _state_of(saved, types[saved.game])
    except StoreError as error:
        if options.resume is not None:
            raise
        saves.let_go()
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
        return Resumable(saved, state, "now")
    scripted = not (sys.stdin and sys.stdin.isatty())
    if options.screen or options.phones:
        return Resumable(saved, state, "patiently", scripted)
    return Resumable(saved, state, "briefly" if scripted and options.text else "twice", scripted)


def say_how_to_resume(saves: Saves) -> None:
    if saves.game and saves.game.status != "finished" and not saves.behind:
        note("The game is saved. `voicehost play --resume` goes on with it.")


def _state_of(saved: SavedGame, wanted: type) -> object:
    """The checksum has ruled out damage, so what does not fit was written by a release with more to its rules."""
    try:
        Party(saved.people)
        return as_type(saved.state, wanted)
    except (ValueError, IllegalMove) as error:
        raise StoreError(
            f"The saved game of {saved.title} is not one that this voicehost can play. Upgrade it."
        ) from error
