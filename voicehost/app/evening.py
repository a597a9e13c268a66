"""Joins sound, keys, phones and saves to the host, and runs an evening."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial

from voicehost.app.findings import first_check
from voicehost.app.games import GAMES, commands
from voicehost.app.resuming import resumable, say_how_to_resume
from voicehost.app.screen import Screen, keys_to
from voicehost.app.settings import Settings, remember, remember_choice
from voicehost.app.sound import find_devices, open_card
from voicehost.audio.choice import NoDeviceError
from voicehost.awake import kept_awake
from voicehost.console import ask, is_interactive, note
from voicehost.errors import UserError
from voicehost.hearing.loading import recognizer_for
from voicehost.host import Event, Game, Party, stages
from voicehost.host.evening import Host
from voicehost.host.lessons import Lessons
from voicehost.host.party import name_problem, names_in
from voicehost.host.recorder import Recorder
from voicehost.host.roster import roster_for_play
from voicehost.host.saves import Saves
from voicehost.host.sound_stage import SoundStage
from voicehost.host.teams import TEAM_COUNTS, TEAM_NAMES, TEAMS, groups_in
from voicehost.rules.interface import IllegalMove
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.voices import voices_for
from voicehost.storage.trouble import StoreError, once_each
from voicehost.terminal.display import Terminal
from voicehost.terminal.keyboard import open_keyboard


def host_the_evening(settings: Settings) -> None:
    options, terminal = settings.options, Terminal(GAMES)
    warn = once_each(terminal.notice)
    saves = Saves(warn)
    host = new_host(settings, saves, warn)
    terminal.on_caption = host.caption
    try:
        _play(host, terminal, settings, saves, warn)
    except NoDeviceError as error:
        demo = next((each for each in commands() if each.__name__.endswith(".demo")), None)
        if not (demo and _wants_demo(error)):
            raise
        demo.run(argparse.Namespace(recognizer=options.recognizer, speaker=options.speaker, fast=False, seed=1))
    finally:
        host.close()
        if host.game:
            say_how_to_resume(saves)
        saves.close()


def new_host(settings: Settings, saves: Saves, warn: Callable[[str], None]) -> Host:
    options = settings.options
    if options.no_names and options.teams == TEAMS.default:
        options.teams = str(TEAM_COUNTS[0])
    on_offer = [settings.series_of(game, warn) for game in GAMES.values()]
    party = _party(options.players, GAMES[options.game])
    if options.no_names:
        if TEAMS not in (game := GAMES[options.game]).options:
            raise UserError(f"{game.title} has no teams, so it needs names. Leave out --no-names.")
        party.seat_teams(TEAM_NAMES[: len(groups_in(options.teams))])
    offer = resumable(saves, party, options, settings.given, warn)
    lobby = options.screen or options.phones
    return Host(on_offer, options.game, party, lobby, saves=saves, resumable=offer, lessons=Lessons(warn))


def _play(host: Host, terminal: Terminal, settings: Settings, saves: Saves, warn: Callable[[str], None]) -> None:
    options = settings.options
    with ExitStack() as stack:
        pages = saves.game.pages if saves.game else None
        screen = stack.enter_context(closing(Screen(host, options, terminal.notice, keys_to(pages))))
        host.on_resume = partial(screen.on_resume, pages)
        terminal.on_notice = screen.control.notice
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
            stage = SoundStage(
                card, recognizer, announcer, terminal, recorder, roster, not options.no_tension, not options.no_dings
            )
            terminal.device = screen.control.card = card
        if options.remember:  # only now, when every option has proved good
            try:
                note(remember(settings.given))
            except StoreError as error:
                warn(f"{error} Play goes on, unsaved.")
        screen.control.on_choice = remember_choice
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


def _party(players: str | None, game: Game) -> Party:
    names = names_in(players)
    if players is not None and len(names) not in game.people:
        for_one = game.stand_in_for_one(GAMES.values()) if len(names) == 1 else None
        raise UserError(
            f"{game.title} takes {game.people[0]} to {game.people[-1]} players, not {len(names)}."
            + " Separate the names with commas, as in --players Ana,Ben." * (len(names) < game.people[0])
            + (f" To play alone, choose {for_one.name}." if for_one else "")
        )
    for name in names:
        if problem := name_problem(name):
            raise UserError(f'"{name}" will not do. {problem}')
    try:
        return Party(names)
    except IllegalMove as refusal:
        raise UserError(str(refusal)) from refusal
