"""Which recogniser to fetch: at set-up, when a better one than the installed exists, and when it proves too slow."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from voicehost import paths
from voicehost.errors import UserError
from voicehost.hearing.backends import BEST, QUICK, STRONG, is_installed
from voicehost.libraries import require
from voicehost.models import install
from voicehost.models.catalogue import LIBRARIES, Entry, catalogue
from voicehost.storage.settings import remember

_KEPT = "0.6 GB"  # of the best model, once it is converted


@dataclass(frozen=True)
class Offers:
    note: Callable[[str], None]
    ask: Callable[[str], str | None] | None  # None where nobody is there to answer

    def set_up(self, name: str | None, light: bool = False) -> None:
        """Says what the recogniser of this name, or else the default, will cost before it is fetched."""
        if light and name in (None, "whisper"):
            _note_offer()
            install.download(_entry(QUICK))
        elif name == "whisper" and not is_installed(name):
            self._whisper()
        elif name == BEST and not is_installed(name):
            self.note(
                f"{BEST.title()} is {_cost()}. Whisper base, its second opinion, is {_entry(QUICK).megabytes} MB."
            )
            install.download(_entry(BEST))
            self._second_opinion()
        elif name is None and not is_installed(None):
            self._first()
        elif name is None and not is_installed(BEST) and _note_offer():
            self._upgrade()

    def takes_the_light_one(self) -> bool:
        """For a machine that the default is too slow on."""
        self.note(
            f"This machine is slow for {BEST.title()}, so verdicts will come late. Close other programs and plug it "
            f"in, or take the light choice with `voicehost models use {QUICK}`. To keep it and hear no more of "
            f"this, run `voicehost models use {BEST}`."
        )
        if not self._agrees(f"Switch to the light choice ({_entry(QUICK).megabytes} MB)? [y/N] ", "y"):
            return False
        if taken := self._fetched(QUICK, f"Meanwhile I use {BEST.title()}."):
            remember({"recognizer": QUICK})
        return taken

    def _first(self) -> None:
        require(*LIBRARIES["whisper"])  # both choices need it, and it is fetched last
        self.note(
            f"The light choice of speech model is {_entry(QUICK).megabytes} MB (`voicehost models download --light`). "
            f"The full one adds {_cost()}. It needs four times the memory, and hears better in a living room."
        )
        if self._agrees("Full or light? [F/l] ", "l"):
            self.set_up(None, light=True)
        else:
            self._fetched(BEST, "I'll try the light choice.")
            install.download(_entry(QUICK))

    def _upgrade(self) -> None:
        self.note(
            f"{BEST.title()} hears raised voices and children better than the model that you have. It is "
            f"{_cost()}: `voicehost models download {BEST}`. I won't mention it again."
        )
        if self._agrees("Fetch it now? [y/N] ", "y") and self._fetched(
            BEST, "Meanwhile I use the model that you have."
        ):
            self._second_opinion()

    def _second_opinion(self) -> None:
        self._fetched(QUICK, f"Without it {BEST.title()} mishears more.")

    def _whisper(self) -> None:
        self.note(f"Whisper's two models are a download of {_entry(QUICK).megabytes + _entry(STRONG).megabytes} MB.")
        install.download(_entry(QUICK))
        self._fetched(STRONG, "Meanwhile the light choice is ready.")

    def _agrees(self, question: str, letter: str) -> bool:
        return bool(self.ask and (self.ask(question) or "").startswith(letter))

    def _fetched(self, name: str, otherwise: str) -> bool:
        try:
            install.download(_entry(name))
        except UserError as error:
            self.note(f"{error} {otherwise}")
            return False
        return True


def _entry(name: str) -> Entry:
    return next(entry for entry in catalogue() if entry.name == name)


def _cost() -> str:
    return f"a download of {_entry(BEST).megabytes / 1000:.1f} GB, of which {_KEPT} is kept"


def _note_offer() -> bool:
    """Whether it is the first. A folder that cannot take the note could not take the model either."""
    with suppress(OSError):
        paths.model_cache().mkdir(parents=True, exist_ok=True)
        (paths.model_cache() / f".{BEST}.offered").touch(exist_ok=False)
        return True
    return False
