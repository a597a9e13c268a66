"""The last seconds of a round: what a board draws of them, and what the host says."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicehost.audio.clock import samples, seconds
from voicehost.games.last_word.board import PhotoFinish, Span
from voicehost.games.last_word.rules.state import Round
from voicehost.wordplay.rules.answers import Answer, labels, verdicts

BEFORE, AFTER = samples(3), samples(0.38)
_CLOSE = samples(0.5)
_MEASURED = samples(0.3)  # hearing stops soon after the buzzer, so a later end is not known
_WORDS_TOLD = 3


@dataclass
class Finish:
    buzz: int
    levels: tuple[float, ...] = ()
    forced: bool = False  # a script sounded the buzzer, so there was no race

    @property
    def window(self) -> tuple[int, int]:
        return self.buzz - BEFORE, self.buzz + AFTER

    def margin(self, played: Round) -> float | None:
        """Seconds from the winning word's end to the buzzer, unless only a vote put it in time."""
        call = None if played.best is None or played.doubt is not None else played.calls[played.best]
        return seconds(self.buzz - call.end) if call and not call.late and call.end < self.buzz else None

    def is_close(self, played: Round) -> bool:
        contenders = [call for call in played.calls if call.on_letter and call.end != self.buzz]
        winner = [] if played.best is None else [played.calls[played.best]]
        near = (call for call in contenders if call in winner or call.close or call == self._just_missed(played))
        return not self.forced and any(abs(call.end - self.buzz) < _CLOSE for call in near)

    def line(self, played: Round) -> str:
        if played.doubt is not None:
            call = played.calls[played.doubt]
            if call.close or call.end >= self.buzz:
                return f"{call.word} is too close to call."
            return f"{call.word}, by {spoken_time(seconds(self.buzz - call.end))}, if it counts."
        parts = []
        if (margin := self.margin(played)) is not None and played.best is not None:
            parts.append(f"{played.calls[played.best].word}, by {spoken_time(margin)}.")
        elif played.best is not None:
            parts.append(f"{played.calls[played.best].word}, by the table's vote.")
        if missed := self._just_missed(played):
            late_by = missed.end - self.buzz
            parts.append(
                f"{missed.word} was {spoken_time(seconds(late_by)) if late_by < _MEASURED else 'just'} too late."
            )
        return " ".join(parts) or "No word beat the buzzer."

    def told(self, played: Round) -> str:
        """For a replay where there is no sound."""
        timed = [call for call in played.calls if call.end < self.buzz][-_WORDS_TOLD:]
        return " ".join(f"{call.word}, with {spoken_time(seconds(self.buzz - call.end))} to go." for call in timed)

    def picture(self, played: Round) -> PhotoFinish:
        first, last = self.window

        def at(time: int) -> float:
            return round(seconds(min(max(time, first), last) - first), 2)

        spans = tuple(
            Span(call.word, call.speaker, label, at(call.end - call.length), at(call.end), index == played.best)
            for index, (call, label) in enumerate(zip(played.calls, labels(played.calls), strict=True))
            if call.end > first
        )
        return PhotoFinish(self.line(played), at(last), at(self.buzz), self.levels, spans)

    def _just_missed(self, played: Round) -> Answer | None:
        """A word that would have won, had it been in time."""
        return next(filter(lambda call: call.end - self.buzz < _CLOSE, _good_but_late(played.calls)), None)


def spoken_time(time: float) -> str:
    """To a tenth, which is all that hearing can vouch for."""
    return "a whisker" if time < 0.05 else "1 second" if round(time, 1) == 1 else f"{round(time, 1):g} seconds"


def _good_but_late(calls: Sequence[Answer]) -> list[Answer]:
    said = {meaning for call in calls if not call.late for meaning in call.meanings}
    late = (call for call, verdict in zip(calls, verdicts(calls), strict=True) if verdict == "late" and not call.ruling)
    return [call for call in late if call.listed and call.on_letter and not call.unclear and not call.meanings & said]
