"""Joins settings.toml to `play`'s options."""

import difflib
import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from voicehost.app.options import OPTIONS
from voicehost.console import note
from voicehost.errors import UserError
from voicehost.host import Game, Series
from voicehost.options import Option
from voicehost.storage import settings
from voicehost.words.wordlist import WordlistError

SETTINGS = {name: option for name, option in OPTIONS.items() if option.saved != "never"}
_SWITCH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Settings:
    def __init__(self, options: Namespace) -> None:
        """Fills in the defaults of what the command line left out."""
        found = {name: getattr(options, option.dest, None) for name, option in OPTIONS.items()}
        self.options, self.given = options, {name: value for name, value in found.items() if value is not None}
        vars(options).update({option.dest: self.given.get(name, option.unset) for name, option in OPTIONS.items()})
        options.saved, options.chosen = (), set(self.given)

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Puts saved settings in the defaults' place, lists them in `options.saved`, and names them in errors."""
        used = {name: value for name, value in values().items() if self.given.keys().isdisjoint([name, *_rivals(name)])}
        vars(self.options).update({SETTINGS[name].dest: value for name, value in used.items()})
        self.options.saved, self.options.chosen = tuple(used), {*self.given, *used}
        try:
            yield
        except (UserError, WordlistError) as error:
            if blamed := [name for name, value in used.items() if _is_named(name, value, str(error))]:
                raise UserError(f"{error} ({' and '.join(blamed)}: as saved in {settings.path()})") from error
            raise

    def series_of(self, game: Game, warn: Callable[[str], None]) -> Series:
        """Saved settings that do not suit tonight's players, or that belong to another game, give way to defaults."""
        options = self.options
        while True:
            try:
                return game.series(game, options, warn)
            except (UserError, WordlistError) as error:
                # The default of a secret one would show what was meant to be hidden.
                saved = (SETTINGS[name] for name in options.saved)
                may_go = (
                    each for each in saved if each.about_players or not (options.game == game.name or each.secret)
                )
                option = next((o for o in may_go if _is_named(o.name, getattr(options, o.dest), str(error))), None)
                if option is None:
                    raise
                note(f"The saved setting {option.name} is left out tonight. {error}")
                setattr(options, option.dest, option.unset)
                options.saved = tuple(each for each in options.saved if each != option.name)


def values() -> dict[str, object]:
    """The file's settings, each as its flag would have been read."""
    found = {name: _parsed(name, value) for name, value in settings.usable().items()}
    found = {name: value for name, value in found.items() if value is not False and value not in (None, [])}
    for name in found:
        if rival := next((each for each in _rivals(name) if each in found), None):
            raise UserError(f"{settings.path()} sets both {name} and {rival}. Delete one of the lines.")
    return found


def remember(given: Mapping[str, object]) -> str:
    """Returns a line that says what was saved."""
    kept = {name: _written(SETTINGS[name], value) for name, value in given.items() if name in SETTINGS}
    settings.remember({rival: None for name in kept for rival in _rivals(name)} | kept)
    return f"Saved {', '.join(kept) or 'nothing, as no setting was given,'} in {settings.path()}."


def remember_choice(name: str, value: str) -> None:
    """One that was made in the lobby, where it holds for the evening even if it cannot be saved."""
    if OPTIONS[name].saved == "always":
        with suppress(UserError):
            remember({name: _parsed(name, value)})


def _rivals(name: str) -> list[str]:
    group = OPTIONS[name].group
    return [other for other, option in OPTIONS.items() if group and option.group == group and other != name]


def _parsed(name: str, value: object) -> object:
    where = f"In {settings.path()},"
    if isinstance(value, dict):
        raise UserError(f"{where} [{name}] is not needed. Delete that line, and keep those under it.")
    if (option := SETTINGS.get(name)) is None:
        near = difflib.get_close_matches(name, SETTINGS, 1)
        cure = f"Did you mean {near[0]}?" if near else "Delete that line."
        raise UserError(f'{where} "{name}" is not a setting. {cure} `voicehost settings` lists them.')
    try:
        if option.kind is bool:
            return _SWITCH[str(value).strip().lower()]
        parts = value if isinstance(value, list) else [value]
        if option.repeated:
            return [each for part in parts if (each := _converted(option, _text(part))) is not None]
        if len(parts) > 1 and not option.takes_commas:
            raise ValueError
        return _converted(option, ",".join(map(_text, parts)))
    except (KeyError, ValueError):
        raise UserError(f"{where} {name} must be {_wanted(option)}.") from None


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float) or "\0" in str(value):
        raise ValueError
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()


def _converted(option: Option, text: str) -> object:
    if not text:
        return None
    text = text.lower() if option.allowed else os.path.expanduser(text) if _takes_path(option) else text  # noqa: PTH111
    if option.allowed and option.kind(text) not in option.allowed:
        raise ValueError
    return option.kind(text)


def _written(option: Option, value: object) -> object:
    """Paths are made absolute, since the next evening may start in another folder."""
    if isinstance(value, list):
        return [_written(option, each) for each in value]
    if isinstance(value, Path) or (isinstance(value, str) and _takes_path(option) and os.path.exists(value)):  # noqa: PTH110
        return Path(value).resolve().as_posix()
    return value


def _takes_path(option: Option) -> bool:
    return bool(re.search("FILE|DIR", option.metavar or ""))


def _wanted(option: Option) -> str:
    if option.allowed:
        return "one of " + ", ".join(map(str, option.allowed))
    return {bool: "true or false", int: "a whole number"}.get(option.kind, f"text in quotes ({option.help})")


def _is_named(name: str, value: object, message: str) -> bool:
    texts = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str | Path)]
    words = [re.escape(str(each)) for each in (f"--{name}", name.replace("-", " "), *texts)]
    return bool(re.search(rf"(?<![\w-])({'|'.join(words)})(?![\w-])", message, re.IGNORECASE))
