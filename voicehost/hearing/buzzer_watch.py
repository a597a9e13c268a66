"""Looks for our buzzer in the newest sound, which the ears are not given until it is found or ruled out."""

from collections.abc import Callable
from dataclasses import dataclass

from voicehost.audio.buzzer import ANYWHERE, BUZZER_RINGS, EARLY_REFLECTIONS, GLIMPSE, NEARBY, SIGNATURE, find_buzzer
from voicehost.audio.clock import BLOCK, samples
from voicehost.audio.tape import Tape
from voicehost.hearing.ears import Ears
from voicehost.hearing.finish_line import AFTER, GUARD
from voicehost.hearing.recognizer import Utterance

SEARCHED = SIGNATURE + EARLY_REFLECTIONS + 3 * BLOCK  # no onset is found further back than this

_SAME_BUZZER = samples(0.1)
_GLIMPSED = 0.48  # the likeness at which it is suspected


@dataclass
class BuzzerWatch:
    """Ends one round, live or recorded: finds the buzzer's onset, and has the ears settle all that came before."""

    tape: Tape
    ears: Ears
    hear_until: Callable[[int], list[Utterance]]  # gives the ears the tape up to there
    due: range | None = None  # where we have played it, when it may begin
    guess: int | None = None  # and its onset, should it never arrive
    onset: int | None = None  # once it is found, or if it is known
    listen_on: bool = False  # whether words that are plainly late matter

    def __post_init__(self) -> None:
        self.settled: int | None = None  # the onset that the round was ended at
        self._is_given, self._suspected = self.onset is not None, -SEARCHED

    def step(self) -> list[Utterance]:
        """After each block, until it is `settled`."""
        now = self.tape.end
        self.onset = self._search(self.due.start if self.due else 0) if self.onset is None else self.onset
        heard = []
        if self.due is None:  # it may come at any time, so the ears stay just behind the search
            heard = self.hear_until(now - SEARCHED - GUARD if self.onset is None else min(now, self.onset - GUARD))
        is_overdue = self.onset is None and self.due and now >= self.due.stop + SIGNATURE
        onset = self.guess if is_overdue else self.onset
        return heard + self.settle(onset) if onset is not None and now >= onset - GUARD + self._needed else heard

    def settle(self, onset: int) -> list[Utterance]:
        self.settled, heard = onset, self.hear_until(onset - GUARD)
        around = self.tape.cut(onset - _SAME_BUZZER, onset + _SAME_BUZZER + AFTER)
        ours = not self._is_given or find_buzzer(around, ANYWHERE) is not None
        return heard + self.ears.buzz(self.tape.cut(self.ears.now, self.ears.now + self._needed), ours, self.listen_on)

    @property
    def _needed(self) -> int:
        return BUZZER_RINGS if self.listen_on else AFTER

    def _search(self, earliest: int) -> int | None:
        """At a glimpse of the buzzer, the ears start on the words before it."""
        now = self.tape.end
        if now > self._suspected + SEARCHED:
            if now % (2 * BLOCK):
                return None
            start = max(earliest, now - SEARCHED + SIGNATURE - GLIMPSE)
            if (glimpse := find_buzzer(self.tape.cut(start, now), _GLIMPSED, GLIMPSE)) is not None:
                self._suspected = start + glimpse
                self.ears.anticipate(self.tape.cut(self.ears.now, self._suspected - GUARD))
        start = max(earliest, now - SEARCHED)
        found = find_buzzer(self.tape.cut(start, now), NEARBY if self.due else ANYWHERE)
        return None if found is None else start + found
