"""Last Word's house rules."""

import re
from argparse import Namespace

from voicehost.errors import UserError
from voicehost.games.last_word.rules.timer import TIMERS, timer_from
from voicehost.host import TEAMS
from voicehost.options import Option
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay import dealing
from voicehost.wordplay.options import CHILDREN
from voicehost.words.spelling import person

_MODES = {"shared": "One for everybody", "open": "One each, read aloud", "hidden": "One each, secret on phones"}
_TIMERS = {name: name.capitalize() for name in TIMERS}
_TRACKS = {spaces: str(spaces) for spaces in (3, 5, 7, 10)}
_ABOUT_MODES = "shared: one subject for all; open: one each, read aloud; hidden: one each, secret on phones"
_LETTERS = {"auto": "To suit the list", "any": "Any letter", "one": "One a round"}
_ABOUT_LETTERS = "any: a word may start with any letter; one: a letter for each round; auto: any only for a short list"
OPTIONS = (
    Option("subjects", _ABOUT_MODES, "shared", values=_MODES, label="Subjects", saved="on request", secret="hidden"),
    TEAMS,
    Option("timer", "short, medium, long, or seconds such as 5-20", "medium", str, "TIMER", _TIMERS, "Timer"),
    Option("track", "spaces from start to finish", 7, int, "N", _TRACKS, "Spaces to the finish", range(1, 31)),
    Option("letters", _ABOUT_LETTERS, "auto", values=_LETTERS, label="Letters"),
    CHILDREN,
    Option("head-start", "start one of --players N spaces ahead", metavar="NAME=N", repeated=True, about_players=True),
    *dealing.OPTIONS,
)


def check_timer(setting: str) -> None:
    try:
        timer_from(setting)
    except IllegalMove as refusal:
        raise UserError(f"--timer: {refusal}") from refusal


def head_starts_in(options: Namespace, names: list[str] | None) -> dict[str, int]:
    """By `person`."""
    head_starts = {}
    for setting in options.head_start:
        name, _, spaces = (part.strip() for part in setting.rpartition("="))
        is_playing = names is None or person(name) in map(person, names)
        if not is_playing or not re.fullmatch(r"[0-9]{1,3}", spaces):
            raise UserError(f'--head-start "{setting}" must name one of --players and a number, as in Ana=2.')
        if int(spaces) >= options.track:
            raise UserError(f"A head start must be less than the track's {options.track} spaces.")
        head_starts[person(name)] = int(spaces)
    return head_starts
