"""Judge recordings, each as one round."""

import argparse
import json
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from voicehost.audio import files, headers
from voicehost.audio.clock import Samples, samples, seconds
from voicehost.audio.raw_input import raw_sound
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.games.last_word.judging import Setting, checked_buzz, checked_letter, judge, judge_as
from voicehost.games.last_word.recordings import setting_beside, verdict_of
from voicehost.hearing.loading import RECOGNIZER, recognizer_for
from voicehost.hearing.speakers.labelling import labelled
from voicehost.hearing.speakers.loading import clips_by_player, enrolled
from voicehost.options import add_flags
from voicehost.system import stdin_for_a_thread
from voicehost.wordplay.shelf import WORDLISTS, Shelf
from voicehost.words.checking import unheard
from voicehost.words.spelling import key, printable

_LONG = samples(30)
_PIPE = "arecord -t raw -f S16_LE -r 16000"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "recordings", nargs="+", metavar="RECORDING", help="a sound or video file; or - for raw sound on standard input"
    )
    which = parser.add_mutually_exclusive_group().add_argument
    which(
        "--subject", metavar="NAME_OR_FILE", help="a title or a wordlist file; not needed with a JSON verdict beside it"
    )
    which("--holds", action="append", default=[], metavar="NAME=SUBJECT", help="each player's own subject; repeat it")
    add("--jump-start", action="store_true", help="with --holds: the first word for one's own subject wins")
    add("--letter", metavar="C", help="without it, any letter will do")
    add("--buzz", type=float, metavar="SECONDS", help="when the buzzer began (default: find ours, else the end)")
    add("--voices", type=Path, metavar="DIR", help="name the speakers: DIR holds a folder of clips for each player")
    add_flags(parser, [WORDLISTS])
    add_flags(parser, [RECOGNIZER])
    add("--json", action="store_true", help="print one line of JSON for each recording")


def run(options: argparse.Namespace) -> int:
    shelf = Shelf(options.wordlists)
    given = _given(options, shelf)
    clips = clips_by_player(options.voices) if options.voices else None
    if "-" in options.recordings:
        return _judge_input(options, given, shelf)

    # One bad file does not keep the others from being judged, and needs no model to be found out.
    rounds = [(name, each) for name in options.recordings if (each := _setting_for(name, given))]
    if rounds:
        recognizer = recognizer_for(options)
        if subject := given.subject:
            lost = set(unheard(subject, recognizer.cannot_hear(subject.phrases(given.letter))))
            if unknown := [form for form in subject.forms(given.letter) if form in lost]:
                note(f"Outside this model's vocabulary, so heard only if spelled nearly alike: {', '.join(unknown)}.")
        voices = enrolled(clips) if clips else None
        decoys = cache(shelf.library.single_words)
        for name, setting in rounds:
            referee = judge_as(partial(_with_progress, Path(name)), recognizer, setting, decoys(setting.letter))
            if voices:
                named = labelled(referee.utterances, files.stream(Path(name)), voices)
                referee.utterances = [
                    was if was.speaker else now for was, now in zip(referee.utterances, named, strict=True)
                ]
            _print(verdict_of(name, referee, setting), options.json)
    return 0 if len(rounds) == len(options.recordings) else 2


def _judge_input(options: argparse.Namespace, given: Setting, shelf: Shelf) -> int:
    if given.subject is None or options.voices or options.recordings != ["-"]:
        raise UserError("`judge -` takes one round and its --subject, without other recordings, --holds or --voices.")
    if sys.stdin is None or sys.stdin.isatty():
        raise UserError(f"`judge -` reads sound from a pipe, as in: {_PIPE} | voicehost judge - --subject Animals")
    sound, decoys = raw_sound(stdin_for_a_thread()), shelf.library.single_words(given.letter)
    referee = judge(
        lambda: sound, recognizer_for(options), given.subject, given.letter, given.buzz, decoys, listen_on=False
    )
    _print(verdict_of("-", referee, given), options.json)
    return 0


def _with_progress(path: Path) -> Iterator[Samples]:
    length = files.length(path)
    layout = "{desc}: {percentage:3.0f}%, {remaining} left"
    with tqdm(desc=printable(path.name), total=length, bar_format=layout, leave=False, disable=length < _LONG) as bar:
        for sound in files.stream(path):
            yield sound
            bar.update(min(len(sound), length - bar.n))


def _print(result: dict[str, Any], as_json: bool) -> None:
    print(json.dumps(result) if as_json else _timeline(result), flush=True)


def _given(options: argparse.Namespace, shelf: Shelf) -> Setting:
    subject = None if options.subject is None else shelf.find(options.subject)
    hands = {}
    for held in options.holds:
        name, _, title = held.partition("=")
        if not (printable(name) and title.strip()) or printable(name) in hands:
            raise UserError(f'--holds takes each player once, with their subject, as in Ana=Animals, not "{held}".')
        hands[printable(name)] = shelf.find(title.strip())
    for doubt in (doubt for each in (subject, *hands.values()) if each for doubt in each.doubts):
        note(doubt)
    if options.jump_start and not hands:
        raise UserError("--jump-start needs --holds for each player who was not sitting out.")
    letter, buzz = checked_letter(options.letter, "--letter"), checked_buzz(options.buzz, "--buzz")
    return Setting(subject, hands, options.jump_start, letter, buzz)


def _setting_for(name: str, given: Setting) -> Setting | None:
    """None if the recording cannot be judged, which has then been reported."""
    try:
        length = files.length(Path(name))
        setting = given
        if given.subject is None and not given.hands:
            setting = setting_beside(Path(name)).overridden(given.letter, given.buzz)
    except UserError as error:
        note(f"voicehost: {error}")
        return None
    if headers.stops_inside_a_page(Path(name)):
        note(
            f"{name} breaks off at {seconds(length):.1f} s, and is judged up to there. If it was longer, copy it again."
        )
    if given.buzz is not None and given.buzz > length + samples(1):
        note(f"{name} ends at {seconds(length):.1f} s, before --buzz, so nothing in it is late.")
    return setting


def _timeline(result: dict[str, Any]) -> str:
    rows = [] if result["buzz"] is None else [(result["buzz"], f"{result['buzz']:7.2f}           BUZZER")]
    for answer in result["answers"]:
        word, verdict = answer["answer"] or answer["heard"], answer["verdict"].replace("_", " ")
        remark = "" if answer["sure"] else " (unsure)"
        remark += "" if key(word) == key(answer["heard"]) else f', heard as "{answer["heard"]}"'
        remark += f", by {answer['player']}" if answer["player"] else ""
        rows.append((answer["end"], f"{answer['start']:7.2f} -{answer['end']:6.2f}   {word:<22} {verdict}{remark}"))
    last = result["last_word"]
    ending = "No valid word."
    if last:
        ending = f"{'First' if result['jump_start'] else 'Last'} word: {last['answer']}" + (
            f", by {last['player']}" if last["player"] else ""
        )
        ending += "" if last["sure"] else ", but I would ask the table first"
    heading = f"{printable(result['file'])}: {result['subject']}, letter {result['letter'] or 'any'}"
    heading = printable(heading + (f", opened by {result['opener']}" if result["opener"] else ""))
    return "\n".join([heading, *(row for _, row in sorted(rows)), ending, ""])
