"""Keeps the computer and its screen awake, since hands-free play presses no keys."""

from collections.abc import Iterator
from contextlib import contextmanager

from voicehost.system import by_system


@contextmanager
def kept_awake() -> Iterator[bool]:
    """Yields whether the system agreed. A closed lid still puts the computer to sleep."""
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        yield bool(mode.active)


def sleep_cure() -> str:
    place = by_system("the desktop's power settings", "System Settings, Lock Screen", "Settings, System, Power")
    return f"Lengthen the screen's timeout under {place}."
