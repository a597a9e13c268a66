"""Chooses the windows that Parakeet hears, and reports each utterance in them once."""

from collections import deque
from dataclasses import replace

from voicehost.audio.clock import Samples, samples
from voicehost.audio.tape import Tape
from voicehost.hearing.bursts import Burst
from voicehost.hearing.edges import WordFinder
from voicehost.hearing.finish_line import GUARD, TOO_CLOSE
from voicehost.hearing.parakeet.cutting import Cut, Piece, pieces_of
from voicehost.hearing.parakeet.reading import Reader, Reading
from voicehost.hearing.parakeet.window import Model, Window
from voicehost.hearing.recognizer import Expectation, Speech, Utterance

_LEAD_IN, _SHORTEST_WINDOW, _LONGEST_WINDOW = samples(0.28), samples(0.8), samples(5)
_ENOUGH_AFTER, _MOST_AFTER = samples(0.04), samples(0.28)  # a word's end
_BREATH = samples(0.35)  # words this near may be one answer, so they are heard together
_LONGEST_RUN, _LONGEST_CALL = samples(1.7), samples(3.2)  # of such words, and of a call in two parts
_SAME_END = samples(0.14)
_FAINT_END = samples(0.12)  # a word's last sound may go unheard for this long, as the k in "music" does
_LAST_SYLLABLE = samples(0.22)  # of a word, where it was cut off and would pass for another
_TRAILING = samples(0.5)  # after this long, a word that seemed unfinished is taken as it is
_PARTING, _PARTING_A_CALL = 0.05, 0.5
_SOMEBODY_SPOKE = 0.15  # the edge network's mean chance. It does not hear the host's own voice


class Sentences:
    """Each burst is one utterance."""

    def __init__(self, model: Model, tape: Tape, reader: Reader) -> None:
        self._model, self._tape, self._reader = model, tape, reader

    def follow(self, speech: Speech) -> None:
        """Nobody waits on a sentence as they do on the buzzer."""

    def anticipate(self, speech: Speech, ahead: Samples) -> None:
        """Nor does a buzzer end one."""

    def hear(self, speech: Speech) -> list[Utterance]:
        return self._whole(replace(speech, now=min(speech.now, speech.burst.end + _MOST_AFTER)), self._reader)

    def rest(self, now: int | None) -> list[Utterance]:
        return []

    def review(self, buzz: int) -> list[Utterance]:
        return []

    def hear_again(self, start: int, end: int, expectation: Expectation) -> list[Utterance]:
        speech = Speech(Burst(start, end), start - 2 * _ENOUGH_AFTER, end + 2 * _ENOUGH_AFTER)
        return self._whole(speech, self._reader.expecting(expectation))

    def _whole(self, speech: Speech, reader: Reader) -> list[Utterance]:
        burst, window = speech.burst, self._window(speech.burst.start, speech.now)
        first = Cut(window.step_at(min(max(speech.since, burst.start - _LEAD_IN), burst.start)), burst.start, 1, 0)
        piece = Piece(first, Cut(len(window.phonemes), burst.end, 1, 0, edge=True))
        heard = reader.read(window, piece, speaking=1).utterance(burst.start, burst.end)
        return [heard] if heard else []

    def _window(self, start: int, end: int, ahead: Samples | None = None) -> Window:
        sound = self._tape.cut(max(min(start - _LEAD_IN, end - _SHORTEST_WINDOW), end - _LONGEST_WINDOW), end)
        if ahead is not None:
            sound[len(sound) - len(ahead) :] = ahead[-len(sound) :]
        return self._model.window(sound, end)


class Shouts(Sentences):
    """Words come on each other's heels. The edge network says when to listen, and the decoder where to cut."""

    def __init__(self, model: Model, tape: Tape, reader: Reader, words: WordFinder) -> None:
        super().__init__(model, tape, reader)
        self._words = words
        self._began = tape.end
        self._bursts: deque[Burst] = deque(maxlen=8)
        self._reported: deque[Utterance] = deque(maxlen=8)
        self._latest: Window | None = None
        self._unfinished: Speech | None = None
        self._in_a_lull = False

    def follow(self, speech: Speech) -> None:
        """Hears a word as soon as it seems over, while the edge network is still placing its end."""
        if self._words.in_a_lull and not self._in_a_lull:
            self._read_ahead(self._covering(speech.burst, speech.now, speech.now - _ENOUGH_AFTER), speech, speech.now)
        self._in_a_lull = self._words.in_a_lull

    def anticipate(self, speech: Speech, ahead: Samples) -> None:
        if not self._words.in_a_lull:
            self._latest = self._window(self._run_start(speech.burst), self._tape.end + len(ahead), ahead)
            self._read_ahead(self._latest, speech, self._latest.end - 2 * _ENOUGH_AFTER)

    def hear(self, speech: Speech) -> list[Utterance]:
        burst, until = speech.burst, speech.now
        is_last = speech.onset is not None and (not burst.whole or burst.end < speech.onset + TOO_CLOSE)
        if speech.onset is not None and is_last:
            until = speech.onset - GUARD
        window = self._covering(burst, until, min(burst.end + _ENOUGH_AFTER, until - _ENOUGH_AFTER))
        self._bursts.append(burst)
        return self._report(window, speech, is_last)

    def rest(self, now: int | None) -> list[Utterance]:
        speech = self._unfinished
        if speech is None or (now is not None and now < speech.burst.end + _TRAILING):
            return []
        until = min(now or self._tape.end, speech.burst.end + _TRAILING)
        return self._report(self._covering(speech.burst, until, until), speech, is_last=True)

    def review(self, buzz: int) -> list[Utterance]:
        speech = self._unfinished
        if speech and self._latest and speech.burst.end < buzz <= self._tape.end + GUARD:
            return self._report(self._latest, replace(speech, onset=buzz), is_last=True)
        return []

    def _covering(self, burst: Burst, until: int, at_least: int) -> Window:
        """The latest window, if it holds the burst and the sound up to `at_least`. Else a new one."""
        if not (self._latest and self._latest.start < burst.start and self._latest.end >= at_least):
            self._latest = self._window(self._run_start(burst), until)
        return self._latest

    def _run_start(self, burst: Burst) -> int:
        start, longest = burst.start, _LONGEST_CALL if self._reader.expectation.leads else _LONGEST_RUN
        for earlier in reversed(self._bursts):
            is_owed = self._unfinished and earlier is self._unfinished.burst
            if not is_owed and (start - earlier.end > _BREATH or burst.end - earlier.start > longest):
                break
            start = min(start, earlier.start)
        return start

    def _report(self, window: Window, speech: Speech, is_last: bool) -> list[Utterance]:
        """`is_last` means that no later window will hold more of this burst."""
        burst = speech.burst
        *pieces, left = self._pieces(window, speech)
        if not burst.whole:  # what reaches the end of the window may be half a word, however whole it sounds
            while pieces and pieces[-1].before.time > window.end - 2 * _ENOUGH_AFTER:
                left = Piece(pieces.pop().after, left.before)
        self._unfinished = None
        if left.after.time < burst.end - _SAME_END and left.after.step < left.before.step:
            if not is_last:
                self._unfinished = speech
            elif burst.whole or speech.onset is None or not pieces:
                pieces.append(Piece(left.after, replace(left.before, time=burst.end, edge=burst.whole)))
        limit = window.end + _SAME_END if is_last or not speech.more_to_come else burst.end + _SAME_END
        heard = []
        for piece in [each for each in pieces if self._news_from(speech) < each.before.time <= max(limit, burst.end)]:
            if utterance := self._utterance(window, piece, speech):
                heard.append(utterance)
                self._reported.append(utterance)
        return heard

    def _read_ahead(self, window: Window, speech: Speech, until: int) -> None:
        """The pieces that end by then. The reader keeps their scores."""
        for piece in self._pieces(window, speech)[:-1]:
            if self._news_from(speech) < piece.before.time <= until:
                self._reader.read(window, piece, speaking=1)

    def _pieces(self, window: Window, speech: Speech) -> list[Piece]:
        edges = [each.end for each in self._bursts if each.whole and each.end > window.start]
        parting = _PARTING_A_CALL if self._reader.expectation.leads else _PARTING
        return pieces_of(window, self._first_cut(window, speech), edges, self._reader.phrases, parting)

    def _news_from(self, speech: Speech) -> int:
        """A piece that ends by then has been reported."""
        return max([speech.since, *(each.end for each in self._reported)]) + _SAME_END

    def _first_cut(self, window: Window, speech: Speech) -> Cut:
        """Before the first reported word that the window holds whole, as what follows may make more of it."""
        ends = [each.end for each in self._reported if each.start < window.start]
        before_us = min(speech.since, self._began)
        time = max([window.start, before_us, *ends])
        return Cut(window.step_at(time), time, 1, 0)

    def _utterance(self, window: Window, piece: Piece, speech: Speech) -> Utterance | None:
        start, end = self._start(window, piece), piece.before.time
        if end <= start or (speaking := self._words.speaking(start, end)) < _SOMEBODY_SPOKE:
            return None
        late = speech.onset is not None and end > speech.onset + TOO_CLOSE
        reading = self._reader.read(window, piece, speaking, late)
        last = self._reported[-1] if self._reported else None
        if last and start <= last.start and last.phrase and not reading.is_clear:
            # Only a clear reading may join an answer to what follows it after a pause.
            rest = Piece(Cut(window.step_at(last.end + _ENOUGH_AFTER), last.end, 1, 0), piece.before)
            if rest.after.step < rest.before.step and self._start(window, rest) > last.end + _SAME_END:
                return self._utterance(window, rest, speech)
        if last and last.start < start <= last.end and end - last.end < _LAST_SYLLABLE and not reading.is_clear:
            return None
        heard = reading.utterance(start, end)
        return heard and replace(heard, close=_is_close(heard, reading, speech))

    def _start(self, window: Window, piece: Piece) -> int:
        """At its first sound, or where a burst or a word that it takes in began."""
        start = window.time_of(window.sounding_from(piece.after.step, piece.before.step) - 1.5)
        near = [each.start for each in self._bursts if abs(each.start - start) < _SAME_END]
        start = min(near, default=start)
        taken_in = [each.start for each in self._reported if (each.start + each.end) / 2 > piece.after.time]
        return min(taken_in) if taken_in else max([start, *(each.start + 1 for each in self._reported)])


def _is_close(utterance: Utterance, reading: Reading, speech: Speech) -> bool:
    if speech.onset is None or (utterance.end == speech.burst.end and not speech.burst.whole):
        return False  # a burst that was cut off ends later than it says
    return speech.marked([utterance])[0].close or (reading.may_go_on and 0 < speech.onset - utterance.end < _FAINT_END)
