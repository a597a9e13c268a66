"""Hands each burst to a recogniser by itself, and cuts it again where that makes more sense."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Protocol

from voicehost.audio.clock import Samples
from voicehost.audio.tape import Tape
from voicehost.hearing.bursts import MARGIN, Burst
from voicehost.hearing.edges import WordFinder
from voicehost.hearing.finish_line import GUARD
from voicehost.hearing.pieces.rejoining import Rejoining
from voicehost.hearing.pieces.shouts import INTO_THE_NEXT, Shouts, placed
from voicehost.hearing.recognizer import Expectation, Listener, Speech, Utterance


class Decoder(Protocol):
    """Recognises one stretch of speech."""

    def feed(self, sound: Samples) -> None: ...

    def finish(self) -> list[Utterance]:
        """What was said, with times that count from the first sample fed."""


class PieceRecognizer(ABC):
    too_slow = False

    def listener(self, tape: Tape, words: WordFinder, expectation: Expectation) -> Listener:
        return PieceListener(self, tape, expectation)

    @abstractmethod
    def decoder(self, expectation: Expectation) -> Decoder: ...

    @abstractmethod
    def look_again(self, first: Utterance, expectation: Expectation) -> Utterance:
        """A slower and better judgement of one doubtful word, where the back end has one."""

    @abstractmethod
    def cannot_hear(self, phrases: Iterable[str]) -> list[str]: ...


class PieceListener:
    def __init__(self, recognizer: PieceRecognizer, tape: Tape, expectation: Expectation) -> None:
        self._recognizer, self._tape, self._expectation = recognizer, tape, expectation
        self._decoder: Decoder | None = None
        self._decoded = (0, 0)
        self._taken = 0  # the end of the last burst with words in it, even if they are held back
        hear, look_again = partial(self._hear, expectation), partial(recognizer.look_again, expectation=expectation)
        self._shouts = Shouts(hear, look_again) if expectation.shouted else None
        self._rejoining = Rejoining(hear, expectation) if expectation.leads else None

    def follow(self, speech: Speech) -> None:
        self._decode(speech, min(speech.now, speech.burst.end))

    def anticipate(self, speech: Speech, ahead: Samples) -> None:
        """A piece cannot be heard before its end is known."""

    def hear(self, speech: Speech) -> list[Utterance]:
        burst, start = speech.burst, self._start_of(speech)
        until = min(burst.end + burst.tail, speech.now)
        if speech.onset is not None and burst.end < speech.onset:
            until = min(until, max(burst.end, speech.onset - GUARD))
        pieces, self._decoder = self._decode(speech, until).finish(), None
        utterances = placed(pieces, burst, start)
        if self._rejoining:
            utterances = self._rejoining.recut(utterances, until, speech.more_to_come)
        elif self._shouts:
            utterances = speech.marked(self._shouts.recut(utterances, burst, until))
            self._shouts.keep(utterances)
        elif len(utterances) == 1 and not utterances[0].settled:
            utterances = [self._recognizer.look_again(utterances[0], self._expectation)]
        if pieces or utterances:
            self._taken = burst.end
        return _bare(utterances)

    def rest(self, now: int | None) -> list[Utterance]:
        if self._rejoining:
            return _bare(self._rejoining.release())
        if self._shouts and now is not None:
            self._shouts.use_a_pause()
        return []

    def review(self, buzz: int) -> list[Utterance]:
        return _bare(self._shouts.review(buzz)) if self._shouts else []

    def hear_again(self, start: int, end: int, expectation: Expectation) -> list[Utterance]:
        return self._hear(expectation, Burst(start, end), start - MARGIN // 2, end + MARGIN // 2)

    def _start_of(self, speech: Speech) -> int:
        taken = max(self._taken, speech.since)
        if self._expectation.shouted:
            taken = min(taken, speech.burst.start) - INTO_THE_NEXT
        return max(speech.burst.start - MARGIN, taken)

    def _decode(self, speech: Speech, until: int) -> Decoder:
        """Streams the burst to the recogniser as it arrives."""
        start, (decoded_from, decoded) = self._start_of(speech), self._decoded
        if self._decoder is None or decoded_from != start or decoded > until:
            self._decoder, decoded = self._recognizer.decoder(self._expectation), start
        if until > decoded:
            self._decoder.feed(self._tape.cut(decoded, until))
        self._decoded = start, max(until, decoded)
        return self._decoder

    def _hear(self, expectation: Expectation, burst: Burst, start: int, until: int) -> list[Utterance]:
        """Recognises a stretch of the past, which ends any streaming."""
        decoder, self._decoder = self._recognizer.decoder(expectation), None
        decoder.feed(self._tape.cut(start, until))
        return placed(decoder.finish(), burst, start)


def _bare(utterances: list[Utterance]) -> list[Utterance]:
    """Without the recogniser's notes, which would make a long recording's record ever larger."""
    return [replace(each, evidence=None) for each in utterances]
