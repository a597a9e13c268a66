"""What the model makes of one window of sound."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import ThreadpoolController

from voicehost.audio.clock import BLOCK, Samples
from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.hearing.parakeet import head
from voicehost.hearing.parakeet.encoder import FRAME, Encoder
from voicehost.hearing.parakeet.enhancer import enhanced
from voicehost.hearing.parakeet.graphs import Chances, Logs, best_path, lattice
from voicehost.hearing.parakeet.head import END, SPACE, STEPS, SYMBOLS
from voicehost.words.pronouncing import PHONEMES
from voicehost.words.spelling import words_in

STEP = FRAME / STEPS  # in samples

_TEMPERATURE, _BLANK_PENALTY = 1.2, 2.0  # Parakeet's own head is too sure, and drops words that stand alone
_WORD_START = "▁"


class Tokens:
    """Parakeet's own head."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens
        # Without spaces and apostrophes, so that "cat fish" spells "catfish".
        plain = [token.strip(_WORD_START).replace("'", "") for token in tokens]
        self._pieces = {piece: number for number, piece in enumerate(sorted(set(plain) - {""}))}
        self._merged = np.array([self._pieces.get(piece, len(self._pieces)) for piece in (*plain, "")])
        self._longest = max(map(len, self._pieces))

    def transcript(self, logits: Rows) -> str:
        # The penalty makes it stutter, so it is only for a word that would be dropped.
        path = best_path(network.softmax(logits))[0] or best_path(self._chances(logits))[0]
        tokens = (self._tokens[each] for each in path)
        return " ".join("".join(each for each in tokens if "<" not in each).replace(_WORD_START, " ").split())

    def scores(self, logits: Rows, texts: list[str]) -> Logs:
        """The log chance of each text, against that of the likeliest path."""
        chances = np.array([np.bincount(self._merged, row) for row in self._chances(logits)], float)
        graph = lattice(["".join(words_in(text)) for text in texts], self._pieces, self._longest)
        return graph.scores(chances) - best_path(chances)[1]

    @staticmethod
    def _chances(logits: Rows) -> Chances:
        softened = logits / _TEMPERATURE
        softened[:, -1] -= _BLANK_PENALTY
        return network.softmax(softened)


@dataclass(frozen=True, eq=False)
class Window:
    start: int
    end: int
    sound: Samples
    phonemes: Chances  # for each STEP, with the boundaries counted as blanks
    spaces: Chances  # for each STEP, of a boundary between one person's words
    ends: Chances  # and of the end of their last
    logits: Rows  # of Parakeet's own tokens, for each FRAME

    def step_at(self, time: float) -> int:
        return int(np.clip(round((time - self.start) / STEP), 0, len(self.phonemes)))

    def sounding_from(self, first: int, last: int) -> int:
        """The first of these steps in which a phoneme is heard."""
        sounding = 1 - self.phonemes[first:last, -1]
        return first + int(np.argmax(sounding >= sounding.max() / 3)) if len(sounding) else first

    def time_of(self, step: float) -> int:
        return self.start + round(step * STEP)


class Model:
    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder)
        self._threads = ThreadpoolController()
        self.tokens = Tokens(self._encoder.tokens)

    def window(self, sound: Samples, end: int) -> Window:
        """Of up to ten seconds of sound."""
        sound = sound[len(sound) % BLOCK :]
        # BLAS threads would go on spinning on the cores that the encoder needs.
        with self._threads.limit(limits=1, user_api="blas"):
            rows, logits = self.encode(sound)
            chances = head.chances(rows)
        spaces, ends = (chances[:, SYMBOLS.index(each)] for each in (SPACE, END))
        phonemes = np.column_stack([chances[:, : len(PHONEMES)], chances[:, -1] + spaces + ends])
        return Window(end - len(sound), end, sound, phonemes, spaces, ends, logits)

    def encode(self, sound: Samples) -> tuple[Rows, Rows]:
        """What the phoneme head takes, and the logits of Parakeet's own."""
        gentle, masked = enhanced(sound)
        logits, layers = self._encoder.encode(gentle)
        return head.inputs(layers, masked), logits
