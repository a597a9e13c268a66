"""Turns the host's lines into samples, to be played through our own stream."""

import multiprocessing
import re
import signal
import time
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from voicehost.audio.clock import Samples, samples, silence
from voicehost.speaking import engines
from voicehost.speaking.engines import Voice
from voicehost.system import by_system

_LOADING_SECONDS = 15.0  # from a worker's start, which is mostly over before the first line
_LINE_SECONDS, _LETTER_SECONDS = 3.0, 0.02
_MOST_HANGS = 2  # in an evening, for one voice: each holds up the game
_PEAK = 0.6
_HUNG = "it hung"


class _Worker:
    def __init__(self, voice: Voice) -> None:
        self.lines = 0
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=engines.serve, args=(theirs, voice), daemon=True)
        # The worker inherits this, so a Ctrl-C that comes while it is still importing prints no traceback.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, usual)
        self._loaded_by = time.monotonic() + _LOADING_SECONDS
        theirs.close()

    def render(self, text: str, variant: int, pace: float) -> Samples | str:
        """The speech, or what went wrong."""
        loading = 0 if self.lines else self._loaded_by - time.monotonic()
        patience = max(loading, _LINE_SECONDS + _LETTER_SECONDS * len(text))
        try:
            self._connection.send((text, variant, pace))
            reply: Samples | str = self._connection.recv() if self._connection.poll(patience) else _HUNG
        except (EOFError, OSError):
            return "it stopped"
        if isinstance(reply, str):
            return reply
        # An English voice may have nothing to say for a name in another script.
        if not np.isfinite(reply).all() or (not reply.any() and re.search("[A-Za-z]", text)):
            return "it said nothing"
        self.lines += 1
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._connection.close()


class Announcer:
    """Speaks with the first of the voices that works. When none is left, lines are silent and captions carry on."""

    def __init__(self, voices: Sequence[Voice], warn: Callable[[str], None]) -> None:
        self._voices, self._warn = list(voices), warn
        self._worker: _Worker | None = None
        self._hangs = 0
        self._speaks_once = False
        self._last_failed_after = 0  # lines
        self._restart()
        self.render = lru_cache(maxsize=32)(self._render)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None

    def _render(self, text: str, variant: int = 0, pace: float = 1) -> Samples:
        """`variant` picks another of the system's voices, for the demo's players."""
        # Engines take brackets and tags as markup, and fail on text with nothing to say.
        speakable = re.sub(r"[\[\]<>{}\\]", " ", text)
        while (worker := self._worker) and re.search(r"\w", speakable):
            reply = worker.render(speakable, variant, pace)
            if isinstance(reply, str):
                self._recover(reply, worker.lines)
                continue
            if self._speaks_once:
                self._restart()  # now, so that it loads while this line is spoken
            return _tidied(reply)
        return silence(samples(0.05 * len(text)))

    def _recover(self, failure: str, lines_spoken: int) -> None:
        """An engine that has worked gets a fresh start. One that fails from its start gives way to the next."""
        self._hangs += failure == _HUNG
        # A process for each line is slow, so one slip is no proof. A second hang, though, would cost the voice.
        self._speaks_once |= lines_spoken == 1 and (failure == _HUNG or self._last_failed_after == 1)
        self._last_failed_after = lines_spoken
        if lines_spoken == 0 or self._hangs >= _MOST_HANGS:
            del self._voices[0]
            self._hangs, self._speaks_once = 0, False
            outcome = "the other voice takes over." if self._voices else f"follow the captions. {system_voice_cure()}"
            self._warn(f"The announcer's voice failed ({failure}), so {outcome}")
        self._restart()

    def _restart(self) -> None:
        self.close()
        try:
            self._worker = _Worker(self._voices[0]) if self._voices else None
        except OSError as error:
            self._warn(f"The announcer did not start ({error.strerror}), so follow the captions.")


def system_voice_cure() -> str:
    return by_system(
        linux="Install espeak-ng: on Debian, `sudo apt install espeak-ng`.",
        macos="Choose an English voice other than Siri under System Settings, Accessibility, Spoken Content.",
        windows="Add an English voice under Settings, Time & language, Speech.",
    )


def _tidied(speech: Samples) -> Samples:
    """At one loudness and without the engine's pauses, so that the host sets the pace."""
    peak = float(np.abs(speech).max(initial=0))
    if peak == 0:
        return speech
    loud = np.flatnonzero(np.abs(speech) > peak / 200)
    return np.asarray(speech[loud[0] : loud[-1] + 1] * (_PEAK / peak), np.float32)
