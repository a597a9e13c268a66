"""The one path from samples to timed utterances, for files, simulated rooms and microphones alike."""

from dataclasses import replace

from voicehost.audio.buzzer import without_tone
from voicehost.audio.clock import BLOCK, Samples, samples, silence
from voicehost.audio.tape import Tape
from voicehost.hearing.activity import HOP, has_voice
from voicehost.hearing.bursts import MARGIN, Burst, BurstFinder
from voicehost.hearing.edge_model import LOOK_AHEAD
from voicehost.hearing.edges import WordFinder
from voicehost.hearing.finish_line import CLICK, GUARD
from voicehost.hearing.recognizer import Expectation, Listener, Recognizer, Speech, Utterance

MEMORY_SECONDS = 150  # the longest round, and time to argue about it

_SHORTEST_WORD = samples(0.08)
_SHORTEST_COMMAND, _LONGEST_COMMAND = samples(0.14), samples(4)  # scraps of the host's echo are shorter
_LAST_PAUSE = samples(0.38)
_ONE_WORD_AT_MOST = samples(0.35)  # too short to hold a finished word and the start of another


class Ears:
    """An utterance may be reported again. The new one has the same end, or else takes in the whole of the old one."""

    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._expectation: Expectation | None = None
        self._tape = Tape(MEMORY_SECONDS)
        self._watched = Tape(30)
        self._bursts, self._words = BurstFinder(), WordFinder()
        self._examined = 0
        self._taken = 0  # sound before this belongs to an earlier burst
        self._listener: Listener | None = None
        self._over: int | None = None  # where the stream ended
        self._onset: int | None = None  # of a buzzer that is being settled

    @property
    def now(self) -> int:
        return self._tape.end

    @property
    def in_speech(self) -> bool:
        return self._finder.in_speech

    def expect(self, expectation: Expectation) -> None:
        if expectation != self._expectation:
            self._expectation = expectation
            self._listener = self._recognizer.listener(self._tape, self._words, expectation)
            self._bursts.brisk = bool(expectation.examples)

    def measure_noise(self, sound: Samples) -> None:
        """Learns the room's noise from sound that is not to be heard."""
        self._bursts.measure_noise(sound)

    def feed(self, sound: Samples, muted: Samples | None = None) -> list[Utterance]:
        """Takes up to 30 s. `muted` is the same sound without the host's own, to find speech in while that plays."""
        self._append(sound, sound if muted is None else muted)
        return self._examine(room_only=muted is None)

    def anticipate(self, ahead: Samples) -> None:
        """A buzzer seems to begin after this sound, which is still to be fed."""
        if self._listener and self._finder is self._words and self.in_speech:
            under_way = self._words.current or Burst(self.now - LOOK_AHEAD * BLOCK, self.now)
            self._listener.anticipate(self._speech(under_way), ahead)

    def flush(self) -> list[Utterance]:
        """Takes the stream to be over."""
        self._over = self.now
        utterances = self.feed(silence(_LAST_PAUSE), silence(_LAST_PAUSE))
        if burst := self._finder.close():
            utterances += self._recognise(burst)
        self._over = None
        return utterances + (self._listener.rest(None) if self._listener else [])

    def buzz(self, after: Samples, ours: bool, listen_on: bool) -> list[Utterance]:
        """Takes at least AFTER of raw sound, from GUARD before a buzzer's onset, and settles all earlier speech.

        An utterance is late if and only if its end is past the onset. Without `listen_on`, no time is spent on
        speech that is plainly late.
        """
        onset = self._onset = self.now + GUARD
        toneless = without_tone(after, ours)
        toneless[GUARD : GUARD + CLICK] = 0
        self._append(toneless, after)
        utterances = self._examine(room_only=False)
        self._bursts.close()
        if not listen_on and (word := self._words.close()) and onset - word.start > _ONE_WORD_AT_MOST:
            utterances += self._recognise(word)
        self._onset = None
        return utterances + self.review(onset)

    def review(self, buzz: int) -> list[Utterance]:
        """Second looks at the doubtful words of a round that ends at `buzz`."""
        return self._listener.review(buzz) if self._listener else []

    def listen_again(self, utterance: Utterance, expectation: Expectation) -> Utterance:
        """A second opinion on something already heard, with other phrases in mind."""
        heard = self._listener.hear_again(utterance.start, utterance.end, expectation) if self._listener else []
        found = next((each for each in heard if each.phrase), None)
        return replace(utterance, phrase=found.phrase if found else None, sure=bool(found and found.sure))

    @property
    def _finder(self) -> BurstFinder | WordFinder:
        return self._words if self._expectation and self._expectation.shouted else self._bursts

    def _append(self, sound: Samples, watched: Samples) -> None:
        self._tape.append(sound)
        self._watched.append(watched)

    def _examine(self, room_only: bool) -> list[Utterance]:
        """Both finders follow the sound, so that either can take over at any moment."""
        utterances: list[Utterance] = []
        sentences = self._expectation and self._expectation.examples  # no shouting follows on their heels
        while self._examined + BLOCK <= self.now:
            self._examined += BLOCK
            block = self._watched.cut(self._examined - BLOCK, self._examined)
            burst = self._bursts.feed(block, self._examined, room_only)
            word = None if sentences else self._words.feed(block, self._examined, buzzing=self._onset is not None)
            if found := (word if self._finder is self._words else burst):
                utterances += self._recognise(found)
            elif self._listener and self._onset is None:
                if current := self._finder.current:
                    self._listener.follow(self._speech(current))
                elif not self.in_speech:
                    utterances += self._listener.rest(self._examined)
        return utterances

    def _speech(self, burst: Burst) -> Speech:
        return Speech(burst, self._taken, self._examined, self._onset, self.in_speech)

    def _recognise(self, burst: Burst) -> list[Utterance]:
        burst.end = min(burst.end, self._over or burst.end)
        if not self._listener or not (self._finder is self._words or self._could_be_a_command(burst)):
            return []
        if utterances := self._listener.hear(self._speech(burst)):
            self._taken = max(self._taken, utterances[-1].end)
        return utterances

    def _could_be_a_command(self, burst: Burst) -> bool:
        start, until = max(burst.start - MARGIN, self._taken), min(burst.end + burst.tail, self.now)
        if until <= start or not _SHORTEST_COMMAND <= burst.end - burst.start <= _LONGEST_COMMAND:
            return False
        sound = self._tape.cut(start, until)
        return len(self._bursts.noise.sounding_times(sound)) * HOP >= _SHORTEST_WORD and has_voice(sound)
