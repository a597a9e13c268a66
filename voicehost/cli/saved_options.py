"""Joins settings.toml to `play`'s options. It reads the parser, so a new flag is a new setting."""

import argparse
import difflib
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from voicehost.cli.common import note
from voicehost.errors import UserError
from voicehost.storage import settings
from voicehost.words.wordlist import WordlistError

T = TypeVar("T")

NOT_SETTINGS = ("help", "remember", "resume", "seed", "text")  # these belong to one run
# In the lobby these depend on who has come tonight, so they are kept only by --remember.
_FOR_ONE_EVENING = ("subjects", "cards", "teams", "bots", "packs")
_ABOUT_PLAYERS = ("teams", "bots", "head-start")
_SECRECY = ("subjects", "cards")  # their defaults would show what was meant to be secret
_SWITCH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class SavedOptions:
    def __init__(self, add_arguments: Callable[[argparse.ArgumentParser], None], arguments: Sequence[str] = ()) -> None:
        self._parser = argparse.ArgumentParser()
        add_arguments(self._parser)
        self.actions = {_name(each): each for each in self._parser._actions if _name(each) not in NOT_SETTINGS}
        self._defaults = {name: action.default for name, action in self.actions.items()}
        for action in self._parser._actions:
            action.default = None  # so that parsing shows what was given
        options = self._parser.parse_args(arguments)
        found = {_name(action): getattr(options, action.dest, None) for action in self._parser._actions}
        self.given = {name: value for name, value in found.items() if value is not None}

    def values(self) -> dict[str, object]:
        """The file's settings, each as the parser would have read it."""
        values = {name: self._parsed(name, value) for name, value in settings.usable().items()}
        values = {name: value for name, value in values.items() if value is not False and value not in (None, [])}
        for name in values:
            if rival := next((each for each in self._rivals(name) if each in values), None):
                raise UserError(f"{settings.path()} sets both {name} and {rival}. Delete one of the lines.")
        return values

    @contextmanager
    def applied(self, options: argparse.Namespace) -> Iterator[None]:
        """Fills in what the command line left out, lists that in `options.saved`, and owns up to it in errors."""
        used = {
            name: value
            for name, value in self.values().items()
            if hasattr(options, self.actions[name].dest) and not {name, *self._rivals(name)} & set(self.given)
        }
        for name, value in used.items():
            setattr(options, self.actions[name].dest, value)
        options.saved = tuple(used)
        try:
            yield
        except (UserError, WordlistError) as error:
            if blamed := [name for name, value in used.items() if _is_named(name, value, str(error))]:
                raise UserError(f"{error} ({' and '.join(blamed)}: as saved in {settings.path()})") from error
            raise

    def giving_way(self, options: argparse.Namespace, build: Callable[[], T], tonight: bool) -> T:
        """Saved settings that do not suit tonight's players, or that belong to another game, give way to defaults."""
        while True:
            try:
                return build()
            except (UserError, WordlistError) as error:
                may_go = (name for name in options.saved if name in _ABOUT_PLAYERS or not (tonight or name in _SECRECY))
                values = {name: getattr(options, self.actions[name].dest) for name in may_go}
                name = next((name for name, value in values.items() if _is_named(name, value, str(error))), None)
                if name is None:
                    raise
                note(f"The saved setting {name} is left out tonight. {error}")
                setattr(options, self.actions[name].dest, self._defaults[name])
                options.saved = tuple(each for each in options.saved if each != name)

    def remember(self, values: Mapping[str, object]) -> str:
        """Returns a line that says what was saved."""
        kept = {name: _written(self.actions[name], value) for name, value in values.items() if name in self.actions}
        settings.remember({rival: None for name in kept for rival in self._rivals(name)} | kept)
        return f"Saved {', '.join(kept) or 'nothing, as no setting was given,'} in {settings.path()}."

    def remember_choice(self, name: str, value: str) -> None:
        """One that was made in the lobby, where it holds for the evening even if it cannot be saved."""
        if name in self.actions and name not in _FOR_ONE_EVENING:
            with suppress(UserError):
                self.remember({name: self._parsed(name, value)})

    def _rivals(self, name: str) -> list[str]:
        groups = [[*map(_name, group._group_actions)] for group in self._parser._mutually_exclusive_groups]
        return [each for group in groups if name in group for each in group if each != name]

    def _parsed(self, name: str, value: object) -> object:
        where = f"In {settings.path()},"
        if isinstance(value, dict):
            raise UserError(f"{where} [{name}] is not needed. Delete that line, and keep those under it.")
        if (action := self.actions.get(name)) is None:
            near = difflib.get_close_matches(name, self.actions, 1)
            cure = f"Did you mean {near[0]}?" if near else "Delete that line."
            raise UserError(f'{where} "{name}" is not a setting. {cure} `voicehost settings` lists them.')
        try:
            if action.nargs == 0:
                return _SWITCH[str(value).strip().lower()]
            parts = value if isinstance(value, list) else [value]
            if isinstance(action, argparse._AppendAction):
                return [each for part in parts if (each := _converted(action, _text(part))) is not None]
            if len(parts) > 1 and "," not in str(action.metavar):
                raise ValueError
            return _converted(action, ",".join(map(_text, parts)))
        except (KeyError, ValueError, argparse.ArgumentTypeError):
            raise UserError(f"{where} {name} must be {_wanted(action)}.") from None


def _name(action: argparse.Action) -> str:
    return max(action.option_strings, key=len, default=action.dest).lstrip("-")


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float) or "\0" in str(value):
        raise ValueError
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()


def _converted(action: argparse.Action, text: str) -> object:
    if not text:
        return None
    text = text.lower() if action.choices else os.path.expanduser(text) if _takes_path(action) else text  # noqa: PTH111
    value = action.type(text) if callable(action.type) else text
    if action.choices and value not in action.choices:
        raise ValueError
    return value


def _written(action: argparse.Action, value: object) -> object:
    """Paths are made absolute, since the next evening may start in another folder."""
    if isinstance(value, list):
        return [_written(action, each) for each in value]
    if isinstance(value, Path) or (isinstance(value, str) and _takes_path(action) and os.path.exists(value)):  # noqa: PTH110
        return Path(value).resolve().as_posix()
    return value


def _takes_path(action: argparse.Action) -> bool:
    return bool(re.search("FILE|DIR", str(action.metavar))) or action.dest == "recognizer"


def _wanted(action: argparse.Action) -> str:
    if action.nargs == 0:
        return "true or false"
    if action.choices:
        return "one of " + ", ".join(map(str, action.choices))
    return "a whole number" if action.type is int else f"text in quotes ({action.help})"


def _is_named(name: str, value: object, message: str) -> bool:
    texts = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str | Path)]
    words = [re.escape(str(each)) for each in (f"--{name}", name.replace("-", " "), *texts)]
    return bool(re.search(rf"(?<![\w-])({'|'.join(words)})(?![\w-])", message, re.IGNORECASE))
