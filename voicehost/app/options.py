"""The options of `play`: those of every evening, and then each game's."""

from pathlib import Path
from typing import get_args

from voicehost.app.games import GAMES
from voicehost.hearing.loading import RECOGNIZER
from voicehost.host import listed
from voicehost.options import Option
from voicehost.speaking.voices import VoiceName

GAME = Option("game", "which to play", next(iter(GAMES)), values=dict.fromkeys(GAMES, ""))
REMEMBER = Option("remember", "save the options given, for later evenings", kind=bool, saved="never")
GENERAL = (
    Option("players", "their names; without it, players join by voice", metavar="A,B", group="names"),
    Option("no-names", "only teams play: as many as --teams says, or two", kind=bool, group="names", saved="never"),
    Option("seed", "repeat the same deals, letters and timers", kind=int, saved="never"),
    REMEMBER,
    Option("no-voices", "learn and use no voiceprints: ask who spoke", kind=bool),
    Option("no-tension", "no ticking during a round", kind=bool),
    Option("no-dings", "no sound for each good word", kind=bool),
    RECOGNIZER,
    Option("record", "keep each round's sound and verdict in this folder", kind=Path, metavar="DIR", group="sound"),
    Option("text", "play by keyboard alone, with no sound", kind=bool, group="sound", saved="never"),
)
SOUND = (
    Option("mic", "part of the microphone's name (default: an external one)", metavar="NAME"),
    Option("speaker", "part of the speaker's name", metavar="NAME"),
    Option("wake-speaker", "play a faint hiss, for a TV that swallows the start of sounds", kind=bool),
    Option("voice", "the announcer's (default: natural if installed)", values=dict.fromkeys(get_args(VoiceName), "")),
)
SCREEN = (
    Option("screen", "show the board and the lobby in a browser", kind=bool),
    Option("phones", "also let phones and TVs join over the network", kind=bool),
    Option("port", "for the board and phones (default: 8765, or any free one)", kind=int, metavar="N"),
    Option("address", "the address of this computer that phones use (default: its Wi-Fi's)", metavar="IP"),
    Option("no-browser", "print the board's link without opening it", kind=bool),
)

SECTIONS: dict[str | None, tuple[Option, ...]] = {None: GENERAL, "Sound": SOUND, "The board and phones": SCREEN}
for _option in dict.fromkeys(option for game in GAMES.values() for option in game.options):
    _title = listed([game.title for game in GAMES.values() if _option in game.options])
    SECTIONS[_title] = (*SECTIONS.get(_title, ()), _option)

OPTIONS = {option.name: option for section in ((GAME,), *SECTIONS.values()) for option in section}
