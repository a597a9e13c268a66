"""The stage with a sound device: actions become sound, and the microphone becomes events."""

import numpy as np

from voicehost import memory
from voicehost.audio import sounds
from voicehost.audio.clock import BLOCK, samples, silence
from voicehost.audio.device import Device, Sound
from voicehost.audio.effects import FANFARE
from voicehost.audio.excerpt import for_playback, outline
from voicehost.hearing.live import BUZZER_LEAD, Buzzed, LiveEars
from voicehost.hearing.recognizer import Recognizer, Utterance
from voicehost.host import messages
from voicehost.host.messages import Action, Event, Go, SecondOpinion, Tick
from voicehost.host.recorder import Recorder
from voicehost.host.roster import Roster
from voicehost.host.sound_watch import SoundWatch
from voicehost.host.stages import Captions
from voicehost.speaking.announcer import Announcer

_BREATH = samples(0.25)  # between two lines
_SETTLE = samples(0.6)  # to learn the room's noise before the first line


class SoundStage:
    def __init__(
        self,
        device: Device,
        recognizer: Recognizer,
        announcer: Announcer,
        captions: Captions,
        recorder: Recorder | None = None,
        roster: Roster | None = None,
        tension: bool = True,
        dings: bool = True,
    ) -> None:
        self._tension, self._dings = tension, dings
        self._pace = 1.0
        self._device = device
        self._recognizer = recognizer
        self._announcer = announcer
        self._captions = captions
        self._recorder = recorder
        self._roster = roster
        self._live = LiveEars(recognizer, device.latency)
        self._unplayed: list[Sound] = []
        self._replies: list[Event] = []
        self._kept = silence(BLOCK)
        self._game_ended = False
        self._watch = SoundWatch(captions.notice)
        self._play(Sound("rest", silence(_SETTLE)))

    @property
    def busy(self) -> bool:
        return bool(self._unplayed)

    @property
    def speaking(self) -> bool:
        return self.busy and self._unplayed[0].kind not in ("rest", "timer")

    def events(self) -> list[Event]:
        block, trouble = self._watch.check(self._device.read())
        events, self._replies = self._replies, []
        if frame := block.played:
            if frame.first and frame.sound.text:
                self._captions.caption(frame.sound.text)
            if frame.first and frame.sound.kind == "start":
                events.append(Go(self._live.tape.end))
            if frame.last and frame.sound in self._unplayed:
                self._unplayed.remove(frame.sound)
        heard = self._live.feed(block)
        if heard and isinstance(heard[-1], Buzzed):
            self._watch.note_buzzer(heard[-1].located)
        if self._game_ended and not self.busy:  # the cheer is over, and nobody waits for a verdict
            self._game_ended = False
            memory.give_back()
        # Or a wait that was stretched for a long command would end on the tick before its words.
        table_busy = self._live.ears.in_speech or any(isinstance(each, Utterance) for each in heard)
        events = [Tick(self._live.tape.end, self.busy, table_busy), *events, *trouble, *heard]
        return self._with_voices(events, self._roster) if self._roster else events

    def perform(self, action: Action) -> None:
        match action:
            case messages.Say(text):
                self._play(Sound("speech", np.pad(self._announcer.render(text, 0, self._pace), (0, _BREATH)), text))
            case messages.Show(text):
                self._captions.caption(text)
            case messages.SetPace(pace):
                self._pace = pace
            case messages.Ding(None) if self._dings:
                self._device.playlist.mix(sounds.ding())
            case messages.Ding(effect) if effect and self._dings:
                self._play(Sound("effect", effect.render()))
            case messages.Beat(left) if self._tension:
                self._play(Sound("timer", sounds.beat(left)))
            case messages.PlayEffect(effect):
                self._play(Sound("effect", effect.render()))
                self._game_ended |= effect is FANFARE
            case messages.StopSound():
                self._device.playlist.clear()
                self._unplayed.clear()
            case messages.RunTimer(seconds):
                # Queued whole, so that the buzzer sounds on time however far behind hearing is.
                start = sounds.start()
                self._play(Sound("start", start))
                wait = samples(seconds) - len(start) - BUZZER_LEAD
                self._play(Sound("timer", sounds.tension(wait) if self._tension else silence(wait)))
                self._play(Sound("buzzer", np.pad(sounds.buzzer(), (BUZZER_LEAD, 0))))
            case messages.Listen(expectation):
                self._live.ears.expect(expectation)
                if expectation.shouted and (unknown := self._recognizer.cannot_hear(expectation.phrases)):
                    self._captions.notice(
                        f'This model lacks {len(unknown)} of the round\'s answers. If I miss yours, press "i". '
                        "`voicehost wordlists check` names them."
                    )
            case messages.ListenAgain(utterances, expectation):
                again = tuple(self._live.ears.listen_again(each, expectation) for each in utterances)
                self._replies.append(SecondOpinion(again))
            case messages.KeepSound(start, end):
                self._kept = self._live.tape.cut(start, end)
                self._replies.append(messages.Waveform(outline(self._kept)))
            case messages.Replay():
                self._play(Sound("effect", np.pad(for_playback(self._kept), (0, _BREATH))))
            case messages.Record() if self._recorder:
                self._recorder.keep(action, self._live.tape)
            case messages.Seated() | messages.Enrol() | messages.Learn() | messages.Forget() | messages.MovePrint() if (
                self._roster
            ):
                self._roster.perform(action)

    def _with_voices(self, events: list[Event], roster: Roster) -> list[Event]:
        tape = self._live.tape
        return [*roster.news(), *(roster.label(e, tape) if isinstance(e, Utterance) else e for e in events)]

    def _play(self, sound: Sound) -> None:
        self._unplayed.append(sound)
        self._device.playlist.add(sound)
