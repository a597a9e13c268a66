"""The stage's side of knowing who spoke: labels what is heard, learns what the host says, and keeps the prints."""

from collections.abc import Callable
from dataclasses import replace

from voicehost.audio.clock import Samples
from voicehost.audio.tape import Tape
from voicehost.errors import UserError
from voicehost.hearing.recognizer import Utterance
from voicehost.hearing.speakers.labelling import span_of
from voicehost.hearing.speakers.loading import fresh_voices
from voicehost.hearing.speakers.voices import Voices
from voicehost.host.messages import Enrol, Forget, KnownVoices, Learn, MovePrint, Seated
from voicehost.storage import voiceprints

_UTTERANCES_KEPT = 120  # their sound outlasts the tape, for a correction that comes after a long pause


class Roster:
    def __init__(self, voices: Voices, warn: Callable[[str], None] | None = None) -> None:
        """Prints are saved only if there is a `warn` to report a failure to."""
        self.voices = voices
        self._warn = warn
        self._seated: tuple[str, ...] = ()
        self._changed = True
        self._sounds: dict[int, Samples] = {}
        self._taught: dict[int, str] = {}

    @classmethod
    def remembered(cls, voices: Voices, warn: Callable[[str], None]) -> "Roster":
        try:
            players = voiceprints.stored()
        except UserError as error:
            warn(f"{error} Until then, voices are not remembered.")
            return cls(voices)
        for name, models in players.items():
            if voices.model in models:
                voices.restore(name, models[voices.model])
        return cls(voices, warn)

    def news(self) -> list[KnownVoices]:
        """Whose voices are known, at the start and after a change."""
        changed, self._changed = self._changed, False
        return [KnownVoices(tuple(filter(self.voices.knows, self.voices.names)))] if changed else []

    def label(self, utterance: Utterance, tape: Tape) -> Utterance:
        sound = self._sounds[utterance.end] = tape.cut(*span_of(utterance))
        if len(self._sounds) > _UTTERANCES_KEPT:
            del self._sounds[next(iter(self._sounds))]
        return replace(utterance, speaker=self.voices.identify(sound, self._seated))

    def perform(self, action: Seated | Enrol | Learn | Forget | MovePrint) -> None:
        match action:
            case Seated(names):
                self._seated = names
            case Enrol(name, utterances):
                self.voices.enrol(name, [self._sounds[each.end] for each in utterances if each.end in self._sounds])
                self._save(name)
            case Learn(utterance, name) if utterance.end in self._sounds:
                if earlier := self._taught.pop(utterance.end, None):
                    self.voices.unlearn(earlier, utterance.end)
                    self._save(earlier)
                if name:
                    self._taught[utterance.end] = name
                    self.voices.learn(name, self._sounds[utterance.end], utterance.end)
                    self._save(name)
            case MovePrint(old, new) if self.voices.rename(old, new):
                self._taught = {end: new if name == old else name for end, name in self._taught.items()}
                self._save(old)
                self._save(new)
            case Forget(name):
                self.voices.forget(name)
                self._save(name)

    def _save(self, name: str) -> None:
        self._changed = True
        if self._warn:
            try:
                voiceprints.save(name, self.voices.model, self.voices.print_of(name))
            except UserError as error:
                self._warn(f"{error} Play goes on, unsaved.")
                self._warn = None


def roster_for_play(warn: Callable[[str], None]) -> Roster | None:
    voices = fresh_voices("I'll ask who spoke instead.", retry="if slow")
    return Roster.remembered(voices, warn) if voices else None
