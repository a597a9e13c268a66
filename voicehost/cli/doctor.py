"""Check the microphone, speaker, models and wordlists, and say how to cure each problem."""

import argparse
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing

import numpy as np

from voicehost.app.findings import mark_checked, show
from voicehost.app.options import SOUND
from voicehost.app.settings import Settings, remember
from voicehost.app.sound import find_devices, open_card
from voicehost.audio.clock import Samples, samples
from voicehost.console import is_interactive, note
from voicehost.doctor import software
from voicehost.doctor.finding import Finding
from voicehost.doctor.recognisers import WORDS, Recording, recognisers
from voicehost.doctor.sound import SoundCheck, clipping
from voicehost.errors import UserError
from voicehost.options import add_flags
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.engines import system_voice
from voicehost.storage import settings
from voicehost.wordplay.shelf import Shelf
from voicehost.words.wordlist import WordlistError

_QUIET_SECONDS = 3  # long enough for a TV to doze off
_SOUND_TOPICS = "Noise, speaker, level, clipping, words"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, SOUND)
    parser.add_argument("--remember", action="store_true", help="save these options, if no problem is found")


def run(options: argparse.Namespace) -> int:
    saved = Settings(options)
    statuses = []
    for finding in _findings(options, saved):
        show(finding)
        statuses.append(finding.status)
    problems, warnings = statuses.count("problem"), statuses.count("warning")
    if problems:
        print(f"\n{problems} {'problem needs' if problems == 1 else 'problems need'} curing before a spoken game.")
        return 2
    print("\nReady to play" + (", and the warnings say what would make it better." if warnings else "."))
    mark_checked()
    if options.remember:
        note(remember(saved.given))
    return 0


def _findings(options: argparse.Namespace, saved: Settings) -> Iterator[Finding]:
    try:
        with saved.applied():
            yield Finding("ok", "Settings", str(settings.path()) if settings.saved() else "none are saved")
    except UserError as error:
        yield Finding("problem", "Settings", "they cannot be read", str(error))
    yield software.data_folder()
    yield software.sleep()
    yield from _wordlists(options)
    yield from software.announcers()
    with closing(Announcer([system_voice], lambda _: None)) as announcer:
        synthetic = np.concatenate([np.pad(announcer.render(word), (0, samples(0.6))) for word in WORDS])
        said = yield from _sound(options, announcer)
    yield from recognisers(options.recognizer, said, synthetic if synthetic.any() else None)
    yield software.voice_model()


def _wordlists(options: argparse.Namespace) -> Iterator[Finding]:
    try:
        shelf = Shelf(options.wordlists)
    except (UserError, WordlistError) as error:
        yield Finding("problem", "Wordlists", "they cannot be read", str(error))
        return
    for problem in shelf.problems:
        yield Finding("warning", "Wordlists", "one is left out", str(problem))
    if len(shelf.library):
        yield Finding("ok", "Wordlists", f"{len(shelf.library)} subjects")
    else:
        yield Finding("problem", "Wordlists", "there are none", "Install voicehost again.")


def _sound(options: argparse.Namespace, announcer: Announcer) -> Generator[Finding, None, Recording | None]:
    with ExitStack() as stack:
        try:
            find_devices(options)
            card = stack.enter_context(closing(open_card(options, note)))
        except UserError as error:
            yield Finding("problem", "Microphone", "sound did not start", str(error))
            yield Finding("skipped", _SOUND_TOPICS, "these need a microphone and a speaker")
            return None
        check = SoundCheck(card)
        print(f'Please keep quiet. Then "{card.speaker.name}" will buzz.', flush=True)
        check.listen_to_the_room(_QUIET_SECONDS)
        yield check.noise()
        yield check.speaker()
        prompt = f"After the chime, say these three words as loudly as in a game: {', '.join(WORDS)}."
        print(prompt, flush=True)
        speech = check.take_turn(announcer.render(prompt))
        yield check.microphone(card.microphone.name)
        yield from _speech(check, speech)
        if others := [name for name in card.microphones() if name != card.microphone.name]:
            yield Finding("ok", "Microphone", "--mic can also choose " + ", ".join(f'"{name}"' for name in others))
    return None if speech is None else Recording(check.quiet, speech)


def _speech(check: SoundCheck, speech: Samples | None) -> Iterator[Finding]:
    if speech is not None:
        yield check.level(speech)
        yield clipping(speech)
    else:
        cure = "If you spoke, turn up the microphone's level, or choose another with --mic."
        yield Finding("warning" if is_interactive() else "skipped", "Level, clipping, words", "nobody spoke", cure)
