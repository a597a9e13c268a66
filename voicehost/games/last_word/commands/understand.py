"""Show what the host would make of a saying or a recording, in Last Word."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from voicehost.audio import files
from voicehost.audio.clock import Samples, samples, silence
from voicehost.errors import UserError
from voicehost.games.last_word import sentences as call
from voicehost.games.last_word.rules.state import MOST_PLAYERS
from voicehost.games.last_word.rulings import CORRECTIONS, WHOSE
from voicehost.hearing.ears import Ears
from voicehost.hearing.loading import RECOGNIZER, recognizer_for
from voicehost.hearing.recognizer import Recognizer, Utterance
from voicehost.host import ALWAYS, Grammar, Intent, Moment, Party, Said
from voicehost.host import sentences as say
from voicehost.host.party import names_in
from voicehost.host.seating import GATHERING
from voicehost.host.teams import SPOKEN_COUNTS, TEAMS, teams_for
from voicehost.options import add_flags
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay import sentences as words
from voicehost.wordplay.shelf import Shelf
from voicehost.words.spelling import printable

_LATE = (*CORRECTIONS, call.REPLAY, call.THE_WORDS, words.MISSED, say.UNDO, say.JOIN, say.LEAVE, say.RENAME)
MOMENTS: dict[str, tuple[Moment, tuple[Intent, ...]]] = {
    "names": (Moment.LOBBY, (*GATHERING, say.LEAVE, say.IN_TEAMS)),
    "rules": (Moment.RULES, (say.SKIP,)),
    "between": (Moment.SUBJECT, (say.SKIP, words.HINT, words.NEW_SUBJECT, *_LATE)),
    "vote": (Moment.VOTE, (say.YES, say.NO, words.I_SAID, call.REPLAY)),
    "who": (Moment.WHO, (*WHOSE, call.REPLAY)),
    "won": (Moment.OVER, (say.PLAY_AGAIN, say.TO_LOBBY, *_LATE)),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sayings", nargs="*", metavar="SAYING", help="taken as if it had been heard")
    parser.add_argument("--at", required=True, choices=MOMENTS, help="the moment of the game")
    parser.add_argument("--players", metavar="A,B", help="who is seated")
    parser.add_argument("--subject", metavar="NAME_OR_FILE", help="that of the last round")
    parser.add_argument("--audio", nargs="+", type=Path, default=[], metavar="RECORDING", help="in place of sayings")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
    add_flags(parser, [RECOGNIZER])


def run(options: argparse.Namespace) -> None:
    if bool(options.sayings) == bool(options.audio):
        raise UserError('Give sayings or --audio, as in `voicehost understand --at vote "I don\'t think so"`.')
    grammar = grammar_at(options.at, options.players, options.subject)
    if options.audio:
        recognizer = recognizer_for(options)
        results = (
            {"file": str(path), **understood(grammar, heard_in(path, recognizer, grammar))} for path in options.audio
        )
    else:
        results = (understood(grammar, [as_heard(text, grammar)]) for text in options.sayings)
    for result in results:
        print(json.dumps(result) if options.json else printable(_line(result)), flush=True)


def grammar_at(at: str, players: str | None, subject: str | None = None) -> Grammar:
    try:
        party = Party(names_in(players))
    except IllegalMove as refusal:
        raise UserError(f"--players: {refusal}") from refusal
    party.set_teams(teams_for(party.names, TEAMS.default, MOST_PLAYERS))
    slots = {"name": party.spoken, "count": SPOKEN_COUNTS}
    if subject:
        found = Shelf().find(subject)
        slots["word"] = {phrase: found.written(phrase) for phrase in found.phrases()}
    moment, commands = MOMENTS[at]
    return Grammar((*commands, *ALWAYS), slots, moment)


def as_heard(text: str, grammar: Grammar) -> Utterance:
    return Utterance(0, 0, printable(text), grammar.phrase_for(printable(text)))


def heard_in(path: Path, recognizer: Recognizer, grammar: Grammar) -> list[Utterance]:
    ears = Ears(recognizer)
    ears.expect(grammar.expectation)
    return [*(each for sound in _with_a_pause_first(path) for each in ears.feed(sound)), *ears.flush()]


def understood(grammar: Grammar, heard: list[Utterance]) -> dict[str, str | None]:
    """The first utterance that means anything decides, as in a game."""
    said = next(filter(None, map(grammar.heard, heard)), None)
    sure = said if said and said.sure else None
    return {
        "said": " ".join(each.heard for each in heard),
        "intent": _name_of(sure) if sure else None,
        "about": sure.value if sure else None,
        "asks": said.question if said and not sure else None,
    }


def _with_a_pause_first(path: Path) -> Iterator[Samples]:
    yield silence(samples(0.5))
    yield from files.stream(path)


def _name_of(said: Said) -> str:
    names = {say.ME: "player", call.THAT_WAS_ME: "credit"}
    return names.get(said.intent) or said.intent.meaning or said.intent.example


def _line(result: dict[str, str | None]) -> str:
    outcome = f'asks "{result["asks"]}"' if result["asks"] else result["intent"] or "table talk"
    where = f"{result['file']}: " if "file" in result else ""
    return f'{where}"{result["said"]}": {outcome}' + (f" ({result['about']})" if result["about"] else "")
