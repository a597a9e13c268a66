"""Parakeet as a recogniser."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from voicehost.audio.clock import samples, silence
from voicehost.audio.tape import Tape
from voicehost.hearing.edges import WordFinder
from voicehost.hearing.parakeet.listener import Sentences, Shouts
from voicehost.hearing.parakeet.phrases import english, said
from voicehost.hearing.parakeet.reading import Reader
from voicehost.hearing.parakeet.window import Model
from voicehost.hearing.recognizer import Expectation, Listener, Rescorer

_SLOW_SECONDS = 0.5  # any slower, and a lively round leaves the host behind


class Parakeet:
    def __init__(self, folder: Path, rescorer: Rescorer | None) -> None:
        self._rescorer = rescorer
        with ThreadPoolExecutor() as pool:
            pool.submit(english)
            self.model = Model(folder)
        # The first try includes warming up. A damaged model fails here, rather than in a round.
        self.too_slow = all(self._seconds_a_word() > _SLOW_SECONDS for _ in range(3))

    def listener(self, tape: Tape, words: WordFinder, expectation: Expectation) -> Listener:
        reader = Reader(self.model.tokens, self._rescorer, expectation)
        return Shouts(self.model, tape, reader, words) if expectation.shouted else Sentences(self.model, tape, reader)

    def cannot_hear(self, phrases: Iterable[str]) -> list[str]:
        return [phrase for phrase in phrases if not said(phrase)]

    def _seconds_a_word(self) -> float:
        began = time.perf_counter()
        self.model.window(silence(samples(1)), 0)
        return time.perf_counter() - began
