"""Watch synthetic players play a short game. Needs no microphone."""

import argparse
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from voicehost.audio.choice import NoDeviceError
from voicehost.audio.clock import Samples, samples, seconds
from voicehost.audio.monitor import Monitor
from voicehost.audio.room import Acoustics, Room
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.games.last_word import GAME
from voicehost.games.last_word.demo_players import NAMES, DemoPlayers, enrol_players
from voicehost.games.last_word.series import LastWordSeries
from voicehost.hearing.loading import RECOGNIZER, recognizer_for
from voicehost.hearing.speakers.loading import fresh_voices
from voicehost.host import Event, Party, stages
from voicehost.host.evening import Host
from voicehost.host.roster import Roster
from voicehost.host.sound_stage import SoundStage
from voicehost.options import add_flags
from voicehost.speaking.announcer import Announcer, system_voice_cure
from voicehost.speaking.engines import system_voice
from voicehost.speaking.voices import voices_for
from voicehost.terminal.display import Terminal
from voicehost.wordplay.dealing import Deck
from voicehost.wordplay.shelf import library

_SUBJECTS = ("Animals", "Countries", "Fruit and vegetables", "Men's names")
_LONGEST_GAME = samples(600)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fast", action="store_true", help="play no sound, and run as fast as possible")
    parser.add_argument("--speaker", metavar="NAME", help="part of the speaker's name")
    parser.add_argument("--seed", type=int, default=1, help="another seed gives another game")
    add_flags(parser, [RECOGNIZER])


def run(options: argparse.Namespace) -> None:
    subjects = [library().find(name) for name in _SUBJECTS]
    series = LastWordSeries(GAME, GAME.options_with(seed=options.seed, track=2, timer="4-8"), note, Deck(subjects))
    host = Host([series], GAME.name, Party(NAMES), one_game=True)
    terminal = Terminal({GAME.name: GAME})
    terminal.on_caption = host.caption
    with ExitStack() as stack:
        announcer = stack.enter_context(closing(Announcer(voices_for(None, note), terminal.notice)))
        voices = stack.enter_context(closing(Announcer([system_voice], note)))
        if not voices.render("Hello", 1).any():
            raise UserError(f"The demo needs the system's voice. {system_voice_cure()}")
        recognizer = recognizer_for(options)
        note("The players are synthetic voices in a simulated room. The host hears them as it would hear you.")
        room = terminal.device = Room(Acoustics(), _monitor(options, stack))
        stage = SoundStage(room, recognizer, announcer, terminal, roster=_roster(voices))
        players = DemoPlayers(room, voices.render, subjects, options.seed)
        stack.enter_context(terminal.live())

        def between_blocks() -> list[Event]:
            if room.now > _LONGEST_GAME:
                raise UserError("This model does not understand the demo's players. Try --recognizer whisper.")
            view = host.view()
            terminal.show(view, None)
            players.act(view, stage.speaking)
            return []

        stages.run(host, stage, between_blocks)


def _roster(players: Announcer) -> Roster | None:
    """The players have warmed up beforehand, and their prints are not saved."""
    voices = fresh_voices("I'll ask who spoke instead.")
    if voices is None:
        return None
    enrol_players(voices, players.render)
    return Roster(voices)


def _monitor(options: argparse.Namespace, stack: ExitStack) -> Callable[[Samples], None]:
    """Plays the room through the speaker. Without one, it keeps to real time only if somebody is watching."""
    if options.fast:
        return lambda _: None
    try:
        return stack.enter_context(closing(Monitor(options.speaker))).play
    except NoDeviceError:
        return lambda block: time.sleep(seconds(len(block)) / 2 if sys.stdout.isatty() else 0)
