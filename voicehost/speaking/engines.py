"""The speech engines. They run in the announcer's worker process, where a hang or a crash harms nothing."""

import multiprocessing
import os
import re
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from voicehost.audio import files
from voicehost.audio.clock import Samples, resample, silence

_ESPEAK_VOICES = ("gmw/en-us", "gmw/en-us+f4", "gmw/en-us+m3", "gmw/en-us+f2")


class Engine(Protocol):
    def render(self, text: str, variant: int, pace: float = 1) -> Samples: ...


Voice = Callable[[], Engine]  # pickled, and called in the worker


def system_voice() -> Engine:
    return Espeak() if sys.platform == "linux" else BuiltInVoice()


class Espeak:
    """espeak-ng through pyttsx3, on Linux."""

    def __init__(self) -> None:
        self._engine, self._finished = _new_engine(), threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._run()  # until an engine has run once, it holds settings back for the next run

    def render(self, text: str, variant: int, pace: float = 1) -> Samples:
        self._engine.setProperty("rate", round(_rate(variant) * pace))
        self._engine.setProperty("voice", _ESPEAK_VOICES[variant % len(_ESPEAK_VOICES)])
        self._finished.clear()
        return _saved(self._engine, text, self._run_and_wait)

    def _run_and_wait(self) -> None:
        self._run()
        self._finished.wait(timeout=3)  # espeak writes the file from its own thread

    def _run(self) -> None:
        # If espeak is still at work on a setting, pyttsx3 drops it and goes on to cancel some later line.
        from pyttsx3.drivers import _espeak

        while _espeak.IsPlaying():
            time.sleep(0.001)
        self._engine.runAndWait()


class BuiltInVoice:
    """The voices of macOS and Windows, through pyttsx3. Both have written the file when their loop ends."""

    def __init__(self) -> None:
        engine = _new_engine()
        usual = engine.getProperty("voice")
        try:
            voices = engine.getProperty("voices")
        except ValueError:  # pyttsx3 cannot read a Windows voice that has two languages
            voices = []
        english = [each.id for each in voices if str(each.languages[0]).startswith("en")]
        # macOS lists its joke voices too, without a language in their ids, and robotic ones as "eloquence".
        plain = [each for each in english if re.search(r"(?i)[._]en-", each) and "eloquence" not in each] or english
        self._voices = [usual, *(each for each in plain if each != usual)] if usual in english else plain

    def render(self, text: str, variant: int, pace: float = 1) -> Samples:
        # A used engine runs its commands at once. On macOS the end of its loop would then cancel the line.
        engine, errors = _new_engine(), []
        engine.connect("error", lambda exception, **_: errors.append(exception))  # or pyttsx3 would hide them
        if self._voices:
            engine.setProperty("voice", self._voices[variant % len(self._voices)])
        engine.setProperty("rate", round(_rate(variant) * pace))

        def run() -> None:
            engine.runAndWait()
            if errors:
                raise errors[0]

        return _saved(engine, text, run)


def _new_engine() -> Any:
    import pyttsx3

    return pyttsx3.Engine()


def _rate(variant: int) -> int:
    return 150 if variant else 185


def _saved(engine: Any, text: str, run: Callable[[], None]) -> Samples:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "line.wav"
        engine.save_to_file(text, str(path))
        run()
        try:
            return files.read(path)  # by content, as macOS writes AIFF whatever the name
        except files.NoSoundError:  # a line with nothing to pronounce
            return silence(0)


class PiperVoice:
    def __init__(self, folder: Path) -> None:
        import piper

        self._voice = piper.PiperVoice.load(next(folder.glob("*.onnx")))

    def render(self, text: str, variant: int, pace: float = 1) -> Samples:
        from piper import SynthesisConfig

        config = SynthesisConfig(length_scale=self._voice.config.length_scale / pace)
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(text, config)]
        return resample(np.concatenate(chunks).astype(np.float32), self._voice.config.sample_rate)


def serve(connection: Connection, voice: Voice) -> None:
    """Answers each (text, variant, pace) with samples, or with the text of an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stream in (1, 2):  # the engines print, which would tear the board
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    threading.Thread(target=_end_with_the_host, daemon=True).start()
    try:
        engine = voice()
        while True:
            connection.send(engine.render(*connection.recv()))
    except EOFError:
        return
    except Exception as error:
        connection.send(str(error) or type(error).__name__)


def _end_with_the_host() -> None:
    """A hung engine never sees its pipe close, and would outlive a host that was killed."""
    if host := multiprocessing.parent_process():
        host.join()
        os._exit(0)
