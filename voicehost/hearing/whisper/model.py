"""Whisper on CTranslate2, reduced to a few questions about a short sound."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import numpy.typing as npt
from tokenizers import Tokenizer

from voicehost.audio.clock import Samples, samples
from voicehost.audio.spectrum import mel_filters, spectra
from voicehost.hearing.network import threads
from voicehost.models.installed import ADAPTED

_FFT, _HOP = 400, 160
_LARGEST_BATCH = 5  # each token of a batch takes 0.6 MB
_WINDOW_STEP = samples(0.32)
_UNADAPTED_WINDOW = samples(10)  # at 6 s it loops and loses words; its usual 30 s gains next to nothing

Tokens = tuple[int, ...]
TokenSet = npt.NDArray[np.int32]  # a list of most tokens would take ten times the memory
Encoding = npt.NDArray[np.float32]


@dataclass(frozen=True)
class Transcript:
    text: str
    first_token: npt.NDArray[np.float32]  # the log probability of each token as the first one


def window_for(length: int) -> int:
    """How much the adapted encoder takes in: the sound and a little silence."""
    return (length + _WINDOW_STEP // 2) // _WINDOW_STEP * _WINDOW_STEP + _WINDOW_STEP


def features(sound: Samples, bands: int, window: int) -> npt.NDArray[np.float32]:
    sound = sound[:window] * (0.5 / max(float(np.abs(sound).max()), 1e-6))
    power = np.abs(spectra(np.pad(sound, (0, _FFT)), _FFT, _HOP)[: window // _HOP]) ** 2
    # einsum stays on this thread, where a matrix product would leave BLAS threads spinning beside the model's.
    mels = np.log10(np.maximum(np.einsum("mf,tf->mt", mel_filters(bands, _FFT), power), 1e-10))
    padded = np.full((1, bands, window // _HOP), mels.max() - 8, np.float32)
    padded[0, :, : mels.shape[1]] = np.maximum(mels, mels.max() - 8)
    return np.asarray((padded + 4) / 4, np.float32)


class WhisperModel:
    def __init__(self, folder: Path, window: float | None = None) -> None:
        """`window` is how many seconds the encoder takes in, where that is not to be left to the model."""
        adapted = (folder / ADAPTED).exists()
        self._window = samples(window) if window else None if adapted else _UNADAPTED_WINDOW
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        start = ["startoftranscript", *(["en", "transcribe"] if self._model.is_multilingual else [])]
        self._start = [self._special(name) for name in start]
        self.tokens = lru_cache(maxsize=4096)(self._tokens)

    def encode(self, sound: Samples) -> Encoding:
        window = self._window or window_for(len(sound))
        if window == 2 * _HOP * self._model.n_mels:
            window += 2 * _HOP  # CTranslate2 takes an encoding with as many rows as there are bands for features
        return np.array(
            self._model.encode(ctranslate2.StorageView.from_array(features(sound, self._model.n_mels, window)))
        )

    def transcribe(self, encoding: Encoding, most_tokens: int) -> Transcript:
        [result] = self._model.generate(
            ctranslate2.StorageView.from_array(encoding),
            [[*self._start, self._special("notimestamps")]],
            beam_size=1,
            max_length=2 * max(most_tokens, 4),  # half of it is reserved for a prompt
            return_logits_vocab=True,
        )
        logits = np.array(result.logits[0][0])[: self._special("endoftext")]
        logits -= logits.max()
        text = self._tokenizer.decode(result.sequences_ids[0])
        return Transcript(text, logits - np.log(np.exp(logits).sum()))

    def search(self, encoding: Encoding, prompt: str, barred: TokenSet, beam: int, most_tokens: int) -> list[str]:
        """The likeliest texts that would follow the prompt, and have no barred token."""
        start = [self._special("startofprev"), *self.tokens(prompt), *self._start, self._special("notimestamps")]
        [result] = self._model.generate(
            ctranslate2.StorageView.from_array(encoding),
            [start],
            beam_size=beam,
            num_hypotheses=beam,
            max_length=len(start) + most_tokens,
            suppress_tokens=barred.tolist(),
        )
        end = self._special("endoftext")
        return [self._tokenizer.decode([token for token in each if token < end]) for each in result.sequences_ids]

    def tokens_outside(self, texts: Iterable[str]) -> TokenSet:
        used = {self._special("endoftext"), *(token for text in texts for token in self.tokens(text))}
        return np.delete(np.arange(self._tokenizer.get_vocab_size(), dtype=np.int32), list(used))

    def score(self, encoding: Encoding, texts: list[str]) -> list[float]:
        """Each text's log probability. The full stop after it keeps "cat" from matching "catfish"."""
        return self.begins(encoding, [f"{text}." for text in texts])

    def begins(self, encoding: Encoding, texts: list[str]) -> list[float]:
        """The log probability that the speech begins with each text."""
        results = self._align(encoding, [self.tokens(text) for text in texts], frames=2, smoothing=1)
        return [float(np.log(np.add(result.text_token_probs, 1e-12)).sum()) for result in results]

    def word_starts(self, encoding: Encoding, words: list[str], length: int) -> list[int]:
        """The sample at which each word of a transcript begins, roughly."""
        pieces = [self.tokens(word) for word in words]
        [result] = self._align(
            encoding, [sum(pieces, ())], frames=min(length // _HOP, 2 * encoding.shape[1]), smoothing=7
        )
        first_frame = dict(reversed(result.alignments))
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        return [first_frame.get(start, 0) * 2 * _HOP for start in starts]

    def _align(self, encoding: Encoding, texts: list[Tokens], frames: int, smoothing: int) -> list[Any]:
        results = []
        for first in range(0, len(texts), _LARGEST_BATCH):
            batch = list(map(list, texts[first : first + _LARGEST_BATCH]))
            copies = np.repeat(encoding, len(batch), axis=0)
            view = ctranslate2.StorageView.from_array(copies)
            results += self._model.align(view, self._start, batch, frames, median_filter_width=smoothing)
        return results

    def _tokens(self, text: str) -> Tokens:
        # encode_special_tokens makes "<|endoftext|>" in a user's list plain text.
        return tuple(self._tokenizer.encode(f" {text}", add_special_tokens=False, encode_special_tokens=True).ids)

    def _special(self, name: str) -> int:
        return int(self._tokenizer.token_to_id(f"<|{name}|>"))
