"""Second thoughts about a round's words: where they were cut, and what the doubtful ones were."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from voicehost.audio.clock import samples
from voicehost.hearing.bursts import MARGIN, Burst
from voicehost.hearing.recognizer import Utterance
from voicehost.words.talk import is_exclamation

INTO_THE_NEXT = samples(0.04)  # how much of its neighbour a word is heard with, where there is no pause

_GAP_IN_A_WORD = samples(0.14)
_LONGEST_ANSWER = samples(1.6)
_LONGEST_GARBLED_WORD = 4  # words of transcript
_MOST_AT_THE_BUZZER = 2
_PARTING = 3  # in log probability: what two words may cost more than one

# Recognises a burst, in the sound from one time to another.
Hear = Callable[[Burst, int, int], list[Utterance]]


def placed(pieces: list[Utterance], burst: Burst, offset: int) -> list[Utterance]:
    """A recogniser's pieces on the clock. The burst's own edges are more exact than its."""
    joins = [offset + (one.end + other.start) // 2 for one, other in pairwise(pieces)]
    edges = np.maximum.accumulate(np.clip([burst.start, *joins, burst.end], burst.start, burst.end)).tolist()
    spans = zip(pieces, pairwise(edges), strict=False)
    return [replace(piece, start=start, end=end) for piece, (start, end) in spans if end > start]


@dataclass
class _Shout:
    utterance: Utterance
    second_look: Utterance | None = None

    @property
    def doubtful(self) -> bool:
        heard = self.utterance
        return not (self.second_look or heard.settled or is_exclamation(heard.heard) or _is_sentence(heard))


class Shouts:
    def __init__(self, hear: Hear, look_again: Callable[[Utterance], Utterance]) -> None:
        self._hear, self._look_again = hear, look_again
        self._kept: deque[_Shout] = deque(maxlen=12)

    def recut(self, heard: list[Utterance], burst: Burst, until: int) -> list[Utterance]:
        """The same sound, joined to the word before it or parted in two, if that makes more sense."""
        if len(heard) > 1:
            return heard
        return (heard and self._joined(heard[0], until)) or self._parted(heard, burst, until) or heard

    def keep(self, utterances: list[Utterance]) -> None:
        for utterance in utterances:
            while self._kept and self._kept[-1].utterance.start >= utterance.start:
                self._kept.pop()  # it was a part of this one
            self._kept.append(_Shout(utterance))

    def use_a_pause(self) -> None:
        """A second look that is taken now need not be waited for at the buzzer."""
        if self._kept and (shout := self._kept[-1]).doubtful:
            shout.second_look = self._look_again(shout.utterance)

    def review(self, buzz: int) -> list[Utterance]:
        """Every second look so far, and new ones back to the word that would win a round which ends at `buzz`."""
        shouts = [shout for shout in self._kept if shout.utterance.end <= buzz or shout.utterance.close]
        left = _MOST_AT_THE_BUZZER
        while shouts and left:
            shout = shouts.pop()
            if shout.doubtful:
                shout.second_look = self._look_again(shout.utterance)
                left -= 1
            heard = shout.second_look or shout.utterance
            if heard.phrase and heard.end <= buzz and all(heard.phrase != each.utterance.phrase for each in shouts):
                break
        return [shout.second_look for shout in self._kept if shout.second_look]

    def _joined(self, second: Utterance, until: int) -> list[Utterance]:
        """One answer, cut at a pause inside it: "cat... fish"."""
        if not self._kept:
            return []
        first = self._kept[-1].utterance
        apart = second.start - first.end > _GAP_IN_A_WORD or second.end - first.start > _LONGEST_ANSWER
        if apart or (first.settled and second.settled):
            return []
        whole = self._hear(Burst(first.start, second.end), first.start - MARGIN // 2, until)
        if len(whole) != 1 or whole[0].weight <= first.weight + second.weight:
            return []
        # Whisper may simply pass over one of two words.
        same_as_a_part = whole[0].phrase and any(whole[0].phrase == each.phrase for each in (first, second))
        if same_as_a_part and first.phrase and second.phrase:
            return []
        return whole if whole[0].phrase or len(whole[0].heard.split()) == 1 else []

    def _parted(self, heard: list[Utterance], burst: Burst, until: int) -> list[Utterance]:
        """Two answers that overlap, or one that follows talk."""
        if burst.seam is None or any(each.settled for each in heard):
            return []
        end, start = burst.seam
        last = self._hear(Burst(start, burst.end), start - INTO_THE_NEXT, until)
        if end - burst.start > _LONGEST_ANSWER or any(map(_is_sentence, heard)):
            talk = [replace(each, end=end, hunch=None) for each in heard]
            return talk + last if any(each.settled for each in last) else []
        parts = self._hear(Burst(burst.start, end), burst.start - MARGIN // 2, max(start, end) + INTO_THE_NEXT) + last
        found = {each.phrase for each in parts} - {None}
        if len(found) == 2 or (found and not any(each.phrase for each in heard)):
            return parts if sum(each.weight for each in parts) > sum(each.weight for each in heard) - _PARTING else []
        return []


def _is_sentence(heard: Utterance) -> bool:
    return heard.phrase is None and len(heard.heard.split()) > _LONGEST_GARBLED_WORD
