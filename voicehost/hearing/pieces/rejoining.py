"""While a call in two parts is expected, hears each word again together with those that led up to it."""

from voicehost.audio.clock import samples
from voicehost.hearing.bursts import MARGIN, Burst
from voicehost.hearing.pieces.shouts import Hear
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.words.spelling import key

_LONGEST_PAUSE, _LONGEST_CALL = samples(1.3), samples(4.5)
_MOST_HOLDS = 3  # or a table that never pauses would never be heard


class Rejoining:
    def __init__(self, hear: Hear, expectation: Expectation) -> None:
        self._hear = hear
        self._phrases = set(expectation.phrases)
        self._run: list[Utterance] = []
        self._held: list[Utterance] = []
        self._holds = 0

    def recut(self, heard: list[Utterance], until: int, more_to_come: bool) -> list[Utterance]:
        """A doubtful piece is held back while speech goes on, as it may be half of a word or a title."""
        if whole := heard and self._whole(heard, until):
            self._held = [each for each in self._held if each.start < whole.start]
            heard = [whole]
        self._held += heard
        self._holds += 1
        if heard and more_to_come and not heard[-1].settled and self._holds <= _MOST_HOLDS:
            return []
        return self.release()

    def release(self) -> list[Utterance]:
        held, self._held, self._holds = self._held, [], 0
        return held

    def _whole(self, heard: list[Utterance], until: int) -> Utterance | None:
        """The run as one utterance, if it makes a call or a phrase where its pieces are in doubt."""
        if self._run and heard[0].start - self._run[-1].end > _LONGEST_PAUSE:
            self._run = []
        earlier = [each for each in self._run if heard[-1].end - each.start < _LONGEST_CALL]
        self._run = [*earlier, *heard]
        if not earlier or all(each.settled for each in self._run):
            return None
        start = earlier[0].start
        match self._hear(Burst(start, heard[-1].end), start - MARGIN, until):
            case [whole] if whole.phrase in self._phrases:
                # "Please airplane" passes for "airplane", and would lose the "movies" that it began with.
                return whole if key(whole.heard) == key(whole.phrase or "") else None
            case [whole] if whole.phrase or (whole.hunch and whole.hunch not in self._phrases and not heard[-1].phrase):
                return whole
        return None
