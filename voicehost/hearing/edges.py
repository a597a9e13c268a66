"""Cuts a stream into shouted words, also where they overlap or a crowd fills the pauses."""

from collections import deque

import numpy as np

from voicehost.audio.clock import BLOCK, Samples, samples
from voicehost.hearing.bursts import Burst
from voicehost.hearing.edge_model import ENDS, LOOK_AHEAD, SPEAKING, SPEAKING_NOW, STARTS, EdgeModel, Rows

_BEGINS, _FADES = 0.45, 0.25  # chances of speech at which a word opens, and is over
_EDGE = 0.3  # the chance at which a start or an end is believed
_SEAM = 0.12  # the two together, at which it is worth a try
# In blocks:
_SHORTEST_PART, _LONGEST_PART = 12, 55
_SHORTEST, _LONGEST = 7, 130
_LONGEST_OVERLAP = 20
_PAST_THE_PEAK = 2
_AROUND_AN_END = 8

_LONGEST_TAIL, _SHORTEST_TAIL = samples(0.16), samples(0.05)


class WordFinder:
    """Its blocks are counted back from the newest that the model has judged, which is -1."""

    def __init__(self) -> None:
        self._model = EdgeModel()
        self._recent: deque[Rows] = deque([np.zeros(4, np.float32)] * 2 * _LONGEST, maxlen=2 * _LONGEST)
        self._judged = 0
        self._last = Burst(-_LONGEST * BLOCK, -_LONGEST * BLOCK)
        self.current: Burst | None = None

    @property
    def in_speech(self) -> bool:
        return self.current is not None or bool(self._recent[-1][SPEAKING_NOW] > 0.5)

    @property
    def in_a_lull(self) -> bool:
        """The word under way seems to be over, though the model has yet to judge its end."""
        return self.current is not None and bool(self._chances(SPEAKING_NOW, 2).max() < _FADES)

    def speaking(self, start: int, end: int) -> float:
        """The mean chance of speech over a stretch of the last few seconds."""
        chances = np.append(self._chances(SPEAKING, 2 * _LONGEST), self._chances(SPEAKING_NOW, LOOK_AHEAD - 2))
        times = self._time(-2 * _LONGEST) + BLOCK * np.arange(len(chances))
        return float(np.interp(np.linspace(start, end, 20), times, chances).mean())

    def feed(self, block: Samples, now: int, buzzing: bool) -> Burst | None:
        """Takes the block that ends at `now`, and returns the word that it shows to be over."""
        self._recent.append(self._model.chances(block, buzzing))
        self._judged = now - LOOK_AHEAD * BLOCK
        if self.current is None:
            if self._recent[-1][SPEAKING] > _BEGINS and self._judged > self._last.end + 3 * BLOCK:
                self.current = Burst(self._start(), self._judged)
            return None
        self.current.end = self._judged
        length = (self._judged - self.current.start) // BLOCK
        if max(self._chances(SPEAKING, 3)) < _FADES:
            return self._close(self._end_near(-4))
        ends, peak = self._chances(ENDS, 2 * _PAST_THE_PEAK + 1), -1 - _PAST_THE_PEAK
        is_new = length + peak >= _SHORTEST and self._time(peak) > self._last.end + _SHORTEST * BLOCK
        if is_new and ends[peak] == ends.max() > _EDGE:
            return self._close(self._end_near(peak))
        if length >= _LONGEST:
            likeliest = self._chances(ENDS, _LONGEST // 2) - self._chances(SPEAKING, _LONGEST // 2)
            return self._close((self._time(int(np.argmax(likeliest)) - len(likeliest)), 0))
        return None

    def close(self) -> Burst | None:
        """Gives up on hearing the end of the word under way."""
        word, self.current = self.current, None
        if word:
            word.whole = False
            self._last = word
        return word

    def _close(self, ending: tuple[int, int]) -> Burst | None:
        word, self.current = self.current, None
        if word is None or ending[0] < max(word.start, self._last.end) + (_SHORTEST - 2) * BLOCK:
            return None
        word.end, word.doubt = ending
        word.seam = self._seam(word)
        # The newest outputs show whether somebody else is about to speak, which is better left out.
        ahead = self._chances(SPEAKING_NOW, (self._judged - word.end - _SHORTEST_TAIL) // BLOCK + LOOK_AHEAD - 2)
        quiet = int(np.argmax(np.append(ahead, 1) > 0.5)) * BLOCK
        word.tail = min(_SHORTEST_TAIL + quiet, _LONGEST_TAIL)
        self._last = word
        return word

    def _seam(self, word: Burst) -> tuple[int, int] | None:
        """The likeliest start of a last word inside it, with the end before that."""
        first = max(word.start + _SHORTEST_PART * BLOCK, word.end - _LONGEST_PART * BLOCK)
        count, back = (word.end - first) // BLOCK - _SHORTEST_PART, (self._judged - first) // BLOCK
        if count < 1:
            return None
        starts = self._chances(STARTS, back)[:count]
        start = int(np.argmax(starts)) - back
        reach = min(_LONGEST_OVERLAP + _SHORTEST_PART, (word.end - self._time(start)) // BLOCK)
        ends = self._chances(ENDS, _SHORTEST_PART - 2 - start)[:reach]
        end = start - _SHORTEST_PART + 2 + int(np.argmax(ends))
        return (self._time(end), self._time(start)) if starts.max() + ends.max() > _SEAM else None

    def _start(self) -> int:
        """Speech that goes on past a word's end began before it."""
        if self._judged > self._last.end + 6 * BLOCK and min(self._chances(SPEAKING, 6)) < _BEGINS:
            return self._judged
        since = max(self._last.start + _SHORTEST * BLOCK, self._last.end - _LONGEST_OVERLAP * BLOCK)
        starts = self._chances(STARTS, max(1, (self._judged - since) // BLOCK))
        return self._time(int(np.argmax(starts)) - len(starts)) if starts.max() > _EDGE / 3 else self._last.end

    def _end_near(self, block: int) -> tuple[int, int]:
        """When the word ended, and by how much that may be out."""
        first = block - min(_AROUND_AN_END, -block + 1)
        weights, times = self._chances(ENDS, -first) ** 2 + 1e-9, self._time(first) + BLOCK * np.arange(-first)
        sharpness = float(np.sqrt(weights.max()))
        return round(np.average(times, weights=weights)), round(BLOCK * min(_AROUND_AN_END, 1.6 / sharpness))

    def _chances(self, output: int, blocks: int) -> Rows:
        return np.array([self._recent[n][output] for n in range(-min(blocks, len(self._recent)), 0)], np.float32)

    def _time(self, block: int) -> int:
        return self._judged + (block + 1) * BLOCK
