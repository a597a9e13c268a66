"""Host a game."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from voicehost.audio.choice import NoDeviceError
from voicehost.awake import kept_awake
from voicehost.cli import demo
from voicehost.cli.common import add_recognizer_option, ask, is_interactive, names_in, note, recognizer_for
from voicehost.cli.findings import first_check
from voicehost.cli.games import MODULES
from voicehost.cli.keyboard import open_keyboard
from voicehost.cli.resuming import add_resume_option, resumable, say_how_to_resume
from voicehost.cli.saved_options import SavedOptions
from voicehost.cli.screen import Screen, add_screen_options, keys_to
from voicehost.cli.sound import add_sound_options, find_devices, open_card
from voicehost.cli.terminal import Terminal
from voicehost.cli.voices import roster_for_play
from voicehost.errors import UserError
from voicehost.games.game import IllegalMove
from voicehost.host import stages
from voicehost.host.evening import Host
from voicehost.host.game import GameKind
from voicehost.host.last_word.recorder import Recorder
from voicehost.host.messages import Event
from voicehost.host.party import Party, name_problem
from voicehost.host.saves import Saves
from voicehost.host.sound_stage import SoundStage
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.voices import voices_for
from voicehost.storage.trouble import StoreError, once_each


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", choices=[name for module in MODULES for name in module.NAMES], default="last-word")
    add("--players", metavar="A,B", help="their names; without it, players join by voice")
    add("--seed", type=int, help="repeat the same deals, letters and timers")
    add_resume_option(parser)
    add("--remember", action="store_true", help="save the options given, for later evenings")
    add("--no-voices", action="store_true", help="learn and use no voiceprints: ask who spoke")
    add_recognizer_option(parser)
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--record", type=Path, metavar="DIR", help="keep each round's sound and verdict in this folder")
    mode("--text", action="store_true", help="play by keyboard alone, with no sound")
    add_sound_options(parser)
    add_screen_options(parser)
    for module in MODULES:
        module.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    saved = SavedOptions(add_arguments, options.arguments)
    with saved.applied(options):
        _host_the_evening(options, saved)


def _host_the_evening(options: argparse.Namespace, saved: SavedOptions) -> None:
    terminal = Terminal()
    warn = once_each(terminal.notice)
    kinds = [
        kind
        for module in MODULES
        for kind in saved.giving_way(options, partial(module.kinds, options, warn), options.game in module.NAMES)
    ]
    first = next(kind for kind in kinds if kind.name == options.game)
    party, saves = _party(options.players, first), Saves(warn)
    offer = resumable(saves, kinds, party, options, saved.given, warn)
    host = Host(kinds, first.name, party, lobby=options.screen or options.phones, saves=saves, resumable=offer)
    terminal.on_caption = host.caption
    try:
        _play(host, terminal, options, saved, saves, warn)
    except NoDeviceError as error:
        if not _wants_demo(error):
            raise
        demo.run(argparse.Namespace(recognizer=options.recognizer, speaker=options.speaker, fast=False, seed=1))
    finally:
        host.close()
        if host.game:
            say_how_to_resume(saves)
        saves.close()


def _play(
    host: Host,
    terminal: Terminal,
    options: argparse.Namespace,
    saved: SavedOptions,
    saves: Saves,
    warn: Callable[[str], None],
) -> None:
    with ExitStack() as stack:
        pages = saves.game.pages if saves.game else None
        screen = stack.enter_context(closing(Screen(host, options, terminal.notice, keys_to(pages))))
        host.on_resume = partial(screen.take_up, pages)
        terminal.on_notice = screen.desk.notice
        stage: stages.Stage = stages.TextStage(terminal)
        if not options.text:
            # What can be wrong with the devices or the folder is found out before a long download.
            find_devices(options)
            recorder = Recorder(options.record, warn) if options.record else None
            announcer = stack.enter_context(closing(Announcer(voices_for(options.voice, note), terminal.notice)))
            recognizer = recognizer_for(options)
            roster = None if options.no_voices else roster_for_play(warn)
            card = stack.enter_context(closing(open_card(options, terminal.notice)))
            note(f'Microphone: "{card.microphone.name}". Speaker: "{card.speaker.name}".')
            first_check(card)
            stage = SoundStage(card, recognizer, announcer, terminal, recorder, roster)
            terminal.device = screen.desk.card = card
        if options.remember:  # only now, when every option has proved good
            try:
                note(saved.remember(saved.given))
            except StoreError as error:
                warn(f"{error} Play goes on, unsaved.")
        screen.desk.on_choice = saved.remember_choice
        keyboard = stack.enter_context(
            open_keyboard(only_input=options.text, has_pages=options.screen or options.phones)
        )
        stack.enter_context(kept_awake())
        stack.enter_context(terminal.live())

        def between_blocks() -> Iterator[Event]:
            saves.keep_pages(screen.pages)
            yield from screen.events()
            view = host.view()
            events = keyboard.events(view.moment)
            terminal.show(view, keyboard.line)
            yield from events

        stages.run(host, stage, between_blocks)


def _wants_demo(error: NoDeviceError) -> bool:
    if not is_interactive():
        return False
    note(str(error))
    return ask("Watch the demo instead? [Y/n] ") in ("", "y", "yes")


def _party(players: str | None, kind: GameKind) -> Party:
    names = names_in(players)
    if players is not None and not kind.fewest <= len(names) <= kind.most:
        raise UserError(
            f"{kind.title} takes {kind.fewest} to {kind.most} players, not {len(names)}. "
            "Separate the names with commas, as in --players Ana,Ben."
        )
    for name in names:
        if problem := name_problem(name):
            raise UserError(f'"{name}" will not do. {problem}')
    try:
        return Party(names)
    except IllegalMove as refusal:
        raise UserError(str(refusal)) from refusal
