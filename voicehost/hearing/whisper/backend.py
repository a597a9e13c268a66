"""The Whisper back end: a quick model for every word, and a stronger one for a second look."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from voicehost.audio.clock import Samples, samples
from voicehost.hearing.activity import quietest
from voicehost.hearing.pieces.listener import Decoder, PieceRecognizer
from voicehost.hearing.pieces.runs import answers_in_a_row
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.hearing.whisper.model import Encoding, WhisperModel
from voicehost.hearing.whisper.odds import decide
from voicehost.hearing.whisper.scores import Scores, averaged, score
from voicehost.hearing.whisper.sentences import score_sentence
from voicehost.hearing.whisper.two_parts import Hearing, two_part_call

_QUICK_SHORTLIST, _STRONG_SHORTLIST = 16, 4
_JOIN_ERROR = samples(0.15)
_PIECES_TO_REHEAR = 3  # the last of a run, since only they can decide a round


class Whisper(PieceRecognizer):
    def __init__(self, folder: Path, stronger: Path | None = None) -> None:
        with ThreadPoolExecutor() as pool:
            loading = pool.submit(WhisperModel, stronger) if stronger else None
            self._quick = WhisperModel(folder)
        self._strong = loading.result() if loading else None

    def decoder(self, expectation: Expectation) -> Decoder:
        return _Decoder(self, expectation)

    def cannot_hear(self, phrases: Iterable[str]) -> list[str]:
        return []

    def look_again(self, first: Utterance, expectation: Expectation) -> Utterance:
        quick = first.evidence
        if self._strong is None or not isinstance(quick, Scores) or not quick.phrases:
            return first
        encoding = self._strong.encode(quick.sound)
        strong = _scores(self._strong, encoding, quick.sound, expectation, _STRONG_SHORTLIST, quick.finalists)
        second = decide(averaged(quick, strong), expectation, "second")
        return replace(second, start=first.start, end=first.end, close=first.close)

    def hear(self, sound: Samples, expectation: Expectation, may_split: bool) -> list[Utterance]:
        encoding = self._quick.encode(sound)
        scores = _scores(self._quick, encoding, sound, expectation, _QUICK_SHORTLIST)
        whole = decide(scores, expectation, "first" if self._strong else "only")
        doubtful = may_split and not whole.settled
        words_left = may_split and len(scores.words) > len((whole.phrase or "").split()) + 1
        hearings = self._hearings(encoding, scores, expectation)
        if (doubtful or words_left) and (call := two_part_call(hearings, expectation.leads)):
            return [call]
        if doubtful and (row := answers_in_a_row(scores.words, expectation)):
            return self._split(sound, expectation, encoding, scores.words, row)
        return [whole] if whole.heard else []

    def _hearings(self, encoding: Encoding, quick: Scores, expectation: Expectation) -> Iterator[Hearing]:
        yield self._quick, encoding, quick
        if self._strong:
            encoding = self._strong.encode(quick.sound)
            yield (
                self._strong,
                encoding,
                score(self._strong, encoding, quick.sound, expectation, 1, quick.finalists[:1]),
            )

    def _split(
        self,
        sound: Samples,
        expectation: Expectation,
        encoding: Encoding,
        words: list[str],
        row: list[tuple[slice, str | None]],
    ) -> list[Utterance]:
        starts = self._quick.word_starts(encoding, words, len(sound))
        joins = [
            quietest(sound, starts[span.start] - _JOIN_ERROR, starts[span.start] + _JOIN_ERROR) for span, _ in row[1:]
        ]
        pieces = [
            Utterance(start, end, " ".join(words[span]), phrase, sure=False)
            for (span, phrase), (start, end) in zip(row, pairwise([0, *joins, len(sound)]), strict=True)
        ]
        for number, piece in list(enumerate(pieces))[-_PIECES_TO_REHEAR:]:
            if piece.end - piece.start > _JOIN_ERROR:
                for alone in self.hear(sound[piece.start : piece.end], expectation, may_split=False):
                    if alone.phrase or not piece.phrase:
                        pieces[number] = replace(alone, start=piece.start, end=piece.end)
        return pieces


def _scores(
    model: WhisperModel,
    encoding: Encoding,
    sound: Samples,
    expectation: Expectation,
    most: int,
    also: Iterable[str] = (),
) -> Scores:
    if expectation.examples:
        return score_sentence(model, encoding, sound, expectation, list(also))
    return score(model, encoding, sound, expectation, most, also)


@dataclass
class _Decoder:
    whisper: Whisper
    expectation: Expectation
    sounds: list[Samples] = field(default_factory=list)

    def feed(self, sound: Samples) -> None:
        self.sounds.append(sound)

    def finish(self) -> list[Utterance]:
        return self.whisper.hear(np.concatenate(self.sounds), self.expectation, may_split=self.expectation.shouted)
