"""Stand-ins for Windows' COM and macOS's AppKit, under pyttsx3's real sapi5 and nsss drivers.

Each line is a tone of 50 ms a letter, whose pitch tells which voice spoke it.
"""

import sys
from collections import deque
from types import ModuleType, SimpleNamespace

import numpy as np
import soundfile

RATE = 22_050
_TOKENS = "HKEY_LOCAL_MACHINE\\SOFTWARE\\Microsoft\\Speech\\Voices\\Tokens\\"
WINDOWS_VOICES = {
    f"{_TOKENS}TTS_MS_DE-DE_HEDDA_11.0": "407",
    f"{_TOKENS}TTS_MS_EN-US_ZIRA_11.0": "409",
    f"{_TOKENS}TTS_MS_EN-GB_HAZEL_11.0": "809",
}
MAC_VOICES = {
    "com.apple.voice.compact.de-DE.Anna": "de_DE",
    "com.apple.voice.compact.en-US.Samantha": "en_US",
    "com.apple.voice.compact.en-GB.Daniel": "en_GB",
}
MAC_JOKES = {"com.apple.speech.synthesis.voice.Bubbles": "en_US", "com.apple.eloquence.en-US.Grandpa": "en_US"}


def voice_number(sound):
    return round(np.abs(np.fft.rfft(sound, 16_000)).argmax() / 200) - 1


def _write(path, text, number, file_format):
    tone = 0.5 * np.sin(2 * np.pi * 200 * (number + 1) * np.arange(len(text) * RATE // 20) / RATE)
    soundfile.write(path, tone, RATE, format=file_format)


def _install(monkeypatch, driver, modules):
    import pyttsx3.engine

    for name, members in modules.items():
        monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
        vars(module).update(members)
        if "." in name:
            setattr(sys.modules[name.partition(".")[0]], name.partition(".")[2], module)
    monkeypatch.setitem(sys.modules, f"pyttsx3.drivers.{driver}", None)  # so that ours is dropped afterwards
    del sys.modules[f"pyttsx3.drivers.{driver}"]
    monkeypatch.setattr(pyttsx3.engine, "default_engine_by_sys_platform", lambda: driver)


def windows(monkeypatch, usual=1, failure=None):
    """Speak is synchronous without a flag, and its events wait for the message pump."""
    messages = deque()
    tokens = [
        SimpleNamespace(Id=name, GetDescription=str, GetAttribute={"Language": language}.get)
        for name, language in WINDOWS_VOICES.items()
    ]

    class Voice:
        AudioOutputStream, Voice = None, tokens[usual]

        def GetVoices(self):
            return tokens

        def Speak(self, text, flags=0):
            if failure:
                raise OSError(failure)
            _write(self.AudioOutputStream.path, text, tokens.index(self.Voice), "WAV")
            messages.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))

    class FileStream:
        def Open(self, path, mode):
            self.path = path

        def close(self):
            pass

    def pump():
        while messages:
            messages.popleft()()

    client = {
        "CreateObject": lambda name: Voice() if name.lower() == "sapi.spvoice" else FileStream(),
        "GetEvents": lambda voice, sink: setattr(voice, "sink", sink),
    }
    modules = {
        "comtypes": {},
        "comtypes.client": client,
        "comtypes.gen": {"SpeechLib": SimpleNamespace(SSFMCreateForWrite=3)},
        "pythoncom": {"PumpWaitingMessages": pump},
    }
    _install(monkeypatch, "sapi5", modules)


def macos(monkeypatch, usual=1):
    """Speech takes some turns of the run loop, and stopSpeaking cancels it."""
    pending, stoppers, voices = deque(), [], MAC_JOKES | MAC_VOICES

    class NSObject:
        @classmethod
        def alloc(cls):
            return cls.__new__(cls)

        def init(self):
            return self

    class Synthesizer(NSObject):
        availableVoices = staticmethod(lambda: list(voices))
        attributesForVoice_ = staticmethod(lambda name: {"VoiceIdentifier": name, "VoiceLanguage": voices[name]})

        def initWithVoice_(self, _):
            self._line, self._settings = None, {"voice": list(MAC_VOICES)[usual], "rate": 0, "volume": 1}
            return self

        def __getattr__(self, name):
            if name.startswith("set"):
                return lambda value: self._settings.update({name[3:-1].lower(): value})
            return lambda: self._settings[name]

        def startSpeakingString_toURL_(self, text, path):
            self._line = text, path
            pending.append(lambda: pending.append(self._finish))

        def stopSpeaking(self):
            self._line = None

        def _finish(self):
            if line := self._line:
                _write(line[1], line[0], list(MAC_VOICES).index(self.voice()), "AIFF")
            self.delegate().speechSynthesizer_didFinishSpeaking_(self, bool(line))

    class Stopper(NSObject):
        shouldStop = False
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _: stoppers.append(stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _: stoppers.pop())

        def shouldRun(self):
            return not self.shouldStop

    def turn(*_):
        return bool(pending) and (pending.popleft()() or True)

    def schedule(_seconds, target, selector, *_):
        pending.append(lambda: getattr(target, selector.replace(":", "_"))(None))

    loop = SimpleNamespace(limitDateForMode_=lambda _: None, runMode_beforeDate_=turn)
    foundation = {
        "NSObject": NSObject,
        "NSDefaultRunLoopMode": None,
        "NSURL": SimpleNamespace(fileURLWithPath_=str),
        "NSDate": SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        "NSRunLoop": SimpleNamespace(currentRunLoop=lambda: loop),
        "NSTimer": SimpleNamespace(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
    }
    helper = {
        "PyObjCAppHelperRunLoopStopper": Stopper,
        "stopEventLoop": lambda: stoppers and pending.append(stoppers[-1].stop),
    }
    modules = {
        "objc": {"super": super, "python_method": lambda method: method},
        "AppKit": {"NSSpeechSynthesizer": Synthesizer},
        "Foundation": foundation,
        "PyObjCTools": {},
        "PyObjCTools.AppHelper": helper,
    }
    _install(monkeypatch, "nsss", modules)
