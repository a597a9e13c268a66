"""Reads one piece of a window: which phrase it is, what else it could be, and how sure that is.

Both heads score the nearest phrases, the nearest words of English and the free transcript. A small network turns
their leads into chances. training/fit_odds.py fits it.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.hearing.parakeet.cutting import Piece
from voicehost.hearing.parakeet.graphs import NEVER, Graph, best_path
from voicehost.hearing.parakeet.head import STEPS
from voicehost.hearing.parakeet.phrases import graph_of, said, words_like
from voicehost.hearing.parakeet.window import Tokens, Window
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.words.lexicon import is_word
from voicehost.words.matching import Matcher
from voicehost.words.pronouncing import PHONEMES
from voicehost.words.spelling import words_in
from voicehost.words.talk import is_exclamation, is_talk

WEIGHTS = Path(__file__).parent / "fits" / "odds.npz"
RIGHT, ANOTHER_PHRASE, OTHER_SPEECH, NOISE = range(4)  # what a piece may be

_NEAREST_PHRASES, _NEAR_WORDS, _NEAREST_WORDS = 10, 60, 8
_LONGEST_WORD = 14  # phonemes
_OWN_HEAD, _OWN_HEAD_IN_SENTENCES = 0.5, 1.0  # its weight beside the phoneme head's
_TRANSCRIBED = 1.0  # in log chance, for real words in the free transcript, as the dictionary has many rare ones
_RIVAL = 6.0  # how far behind the best phrase
# Chances, chosen on the "tune" part of benchmarks/rounds.py:
_SURE, _LIKELY, _POSSIBLE, _ONLY_NOISE = 0.9, 0.4, 0.08, 0.6


@dataclass(frozen=True)
class _Text:
    text: str
    phonemes: float  # the log chance by each head, against that of its likeliest path
    tokens: float
    both: float


_NOTHING = _Text("", NEVER, NEVER, NEVER)


@dataclass(frozen=True)
class Reading:
    phrase: str | None  # the nearest
    rivals: tuple[str, ...]
    heard: str
    facts: Rows

    def utterance(self, start: int, end: int) -> Utterance | None:
        chances = network.softmax(network.run(network.weights_in(WEIGHTS), self.facts[None]))[0]
        listed = chances[RIGHT] + chances[ANOTHER_PHRASE] if self.phrase else 0
        if self.phrase and chances[RIGHT] > _SURE:
            return Utterance(start, end, self.phrase.lower(), self.phrase)
        if listed > _LIKELY:
            return Utterance(start, end, self.heard, self.phrase, False, rivals=self.rivals if listed > _SURE else ())
        if listed <= _POSSIBLE and (chances[NOISE] > _ONLY_NOISE or not self.heard):
            return None
        return Utterance(start, end, self.heard, sure=False, hunch=self.phrase if listed > _POSSIBLE else None)


@dataclass(frozen=True)
class Reader:
    tokens: Tokens
    expectation: Expectation
    phrases: Graph

    def read(self, window: Window, piece: Piece, speaking: float) -> Reading:
        """`speaking` is the edge network's mean chance of speech in it."""
        chances = window.phonemes[piece.after.step : piece.before.step]
        logits = window.logits[min(round(piece.after.step / STEPS), len(window.logits) - 1) :]
        logits = logits[: max(1, -(-piece.before.step // STEPS) - round(piece.after.step / STEPS))]
        (phonemes, path), transcript = best_path(chances), self.tokens.transcript(logits)
        sounds = "".join(PHONEMES[each] for each in phonemes)
        near = words_like(sounds, _NEAR_WORDS) if 0 < len(sounds) <= _LONGEST_WORD else []
        listed = _best(self.expectation.phrases, self.phrases.scores(chances) - path, _NEAREST_PHRASES)
        free = _best(near, graph_of(near).scores(chances) - path, _NEAREST_WORDS)
        if transcript:
            free[transcript] = graph_of([transcript]).scores(chances)[0] - path
        weight = _OWN_HEAD if self.expectation.shouted else _OWN_HEAD_IN_SENTENCES
        texts = [*listed.items(), *free.items()]
        own = self.tokens.scores(logits, [text for text, _ in texts])
        scored = [_Text(text, one, other, one + weight * other) for (text, one), other in zip(texts, own, strict=True)]
        is_english = all(map(is_word, words_in(transcript)))

        def merit(each: _Text) -> float:
            return each.both + _TRANSCRIBED * (each.text == transcript) * (1 if is_english else -1)

        heard = max(scored[len(listed) :], key=merit, default=_NOTHING)
        (best, *rivals), other = self._ranked(scored[: len(listed)], scored[len(listed) :])
        second = rivals[0] if rivals else _NOTHING
        length, spoken = len(min(said(best.text), key=len, default="")), np.flatnonzero(chances[:, -1] < 0.5)
        match = self.expectation.matcher.match(transcript)
        leads = [
            *(best.both - each.both for each in (second, other)),
            *(best.phonemes - each.phonemes for each in (second, other)),
            *(best.phonemes, best.tokens, other.phonemes, other.tokens, best.both / (length + 1) * 4),
            *(path, np.log(chances[:, -1] + 1e-9).sum() - path, len(sounds) - length),
        ]
        facts = [
            *np.arcsinh(np.clip(leads, -40, 40) / 3),
            *np.log1p([length, len(sounds), len(transcript.split()), int(np.ptp(spoken)) if len(spoken) else 0]) - 1.5,
            np.log1p(len(self.expectation.phrases)) / 2 - 2,
            *(piece.after.end, piece.before.end, piece.before.edge, speaking, self.expectation.shouted),
            *(bool(match and match.phrase == best.text), is_english, is_talk(other.text), is_exclamation(other.text)),
        ]
        close = tuple(each.text for each in rivals if each is second or each.both > best.both - _RIVAL)
        return Reading(best.text or None, close, heard.text, np.array(facts, np.float32))

    def _ranked(self, listed: list[_Text], free: list[_Text]) -> tuple[list[_Text], _Text]:
        """The phrases, best first and without the best's homophones, and the best text that is none of them."""
        others = []
        for each in free:
            match = self.expectation.matcher.match(each.text)
            if match and match.exact:  # a plural, or a phrase after "um"
                listed = [*listed, _Text(match.phrase, each.phonemes, each.tokens, each.both)]
            else:
                others.append(each)
        best, *rest = sorted(listed, key=lambda each: -each.both) or [_NOTHING]
        same, ways = Matcher([best.text]), set(said(best.text))
        others = [each for each in others if ways.isdisjoint(said(each.text))]
        rest = [each for each in rest if ways.isdisjoint(said(each.text)) and not _is_among(each.text, same)]
        return [best, *rest], max(others, key=lambda each: each.both, default=_NOTHING)


def _is_among(text: str, phrases: Matcher) -> bool:
    return bool((match := phrases.match(text)) and match.exact)


def _best(texts: tuple[str, ...] | list[str], scores: np.ndarray, count: int) -> dict[str, float]:
    return {texts[at]: float(scores[at]) for at in np.argsort(-scores, kind="stable")[:count]}
