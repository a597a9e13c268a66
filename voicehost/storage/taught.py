"""The rules that the host has explained to this household, which it does not explain again."""

from voicehost import paths
from voicehost.storage.plain import as_type
from voicehost.storage.store import Store, json_store

FORMAT = 1


def taught_lines() -> list[str]:
    return _store().read()


def remember_taught(lines: list[str]) -> None:
    _store().change(lambda earlier: list(dict.fromkeys([*earlier, *lines])))


def _store() -> Store[list[str]]:
    return json_store(
        paths.home() / "taught.json",
        FORMAT,
        lambda stored: as_type(stored["lines"], list[str]),
        lambda lines: {"lines": lines},
        list,
    )
