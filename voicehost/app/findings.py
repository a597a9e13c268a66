"""Shows the doctor's findings, and runs its short form before the first spoken game."""

from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from voicehost import paths
from voicehost.audio.soundcard import SoundCard
from voicehost.console import is_interactive, note
from voicehost.doctor.finding import Finding
from voicehost.doctor.sound import SoundCheck
from voicehost.words.spelling import printable

_STYLES = {"ok": "green", "warning": "yellow", "problem": "bold red", "skipped": "dim"}
_MARGIN = 9


def show(finding: Finding, stderr: bool = False) -> None:
    console = Console(stderr=stderr, soft_wrap=True, highlight=False)
    status = (finding.status.ljust(_MARGIN), _STYLES[finding.status])
    console.print(Text.assemble(status, (f"{finding.topic}: ", "bold"), printable(finding.fact)))
    if finding.cure:
        console.print(Text(" " * _MARGIN + printable(finding.cure)))


def first_check(card: SoundCard) -> None:
    """Asks nothing and stops nothing. Where no person is watching, it only listens for a second."""
    if _marker().is_file():
        return
    note("A first check of the sound: please keep quiet for a moment. `voicehost doctor` checks everything.")
    check = SoundCheck(card)
    check.listen_to_the_room(2 if is_interactive() else 0.7)
    findings = [check.noise(), check.speaker()] if is_interactive() else [check.noise()]
    if check.heard_anything or is_interactive():  # with no buzzer to hear, silence may only be a noise gate
        findings.append(check.microphone(card.microphone.name))
    for finding in findings:
        show(finding, stderr=True)
    mark_checked()


def mark_checked() -> None:
    with suppress(OSError):
        paths.home().mkdir(parents=True, exist_ok=True)
        _marker().touch()


def _marker() -> Path:
    return paths.home() / "sound-checked"
