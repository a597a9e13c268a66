"""An option, declared once. Its flag, its line in settings.toml and its place in the lobby follow from that."""

import argparse
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    help: str
    default: Any = None
    kind: type = str  # bool makes it a switch
    metavar: str | None = None  # with one, values other than `values` are allowed too
    values: Mapping[Any, str] = field(default_factory=dict)  # each with its label in the lobby
    label: str = ""  # which puts it in the lobby
    within: range | None = None
    repeated: bool = False
    group: str = ""  # options of one group exclude each other
    # "on request" is only by --remember, for what depends on who has come tonight.
    saved: Literal["always", "on request", "never"] = "always"
    about_players: bool = False  # a saved value gives way if it does not suit tonight's
    secret: str | None = None  # the value that puts secrets on phones

    @property
    def dest(self) -> str:
        return self.name.replace("-", "_")

    @property
    def allowed(self) -> list[Any] | None:
        return None if self.metavar else list(self.values) or None

    @property
    def takes_commas(self) -> bool:
        return "," in (self.metavar or "")

    @property
    def unset(self) -> Any:
        return [] if self.repeated else False if self.kind is bool else self.default


def add_flags(parser: argparse.ArgumentParser, options: Iterable[Option], title: str | None = None) -> None:
    """One that is left out is parsed as None, so that a saved setting can stand in for it."""
    section = parser.add_argument_group(title) if title else parser
    groups: dict[str, Any] = {"": section}
    for option in options:
        if option.group not in groups:
            groups[option.group] = section.add_mutually_exclusive_group()
        how: dict[str, Any] = {"type": option.kind, "metavar": option.metavar, "choices": option.allowed}
        how = (
            {"action": "store_true"} if option.kind is bool else how | {"action": "append" if option.repeated else None}
        )
        usual = "" if option.default is None else f" (default: {option.default})"
        groups[option.group].add_argument(f"--{option.name}", default=None, help=option.help + usual, **how)
