"""Scores what one piece of a window may say: the nearest phrases, the nearest words of English and the transcripts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from voicehost.audio.clock import samples
from voicehost.hearing.parakeet.graphs import NEVER, Graph, best_path
from voicehost.hearing.parakeet.head import STEPS
from voicehost.hearing.parakeet.phrases import graph_of, phonemes_in, said, words_like
from voicehost.hearing.parakeet.window import STEP, Tokens, Window
from voicehost.hearing.recognizer import Expectation, Rescored, Rescorer
from voicehost.words.matching import Matcher
from voicehost.words.pronouncing import PHONEMES

_NEAREST_PHRASES, _NEAREST_NAMED, _NEAR_WORDS, _NEAREST_WORDS = 12, 2, 60, 8
_LONGEST_WORD = 14  # phonemes
_RESCORED_PHRASES, _RESCORED_WORDS, _OUT_OF_REACH = 6, 2, 14.0
_BEFORE, _AFTER = samples(0.16), samples(0.08)  # the first sound that the head heard, and the end
_WORST = -40.0  # one scorer's say against a text, which it may simply be unable to spell
# Weights and bonuses, chosen on the "tune" part of benchmarks/rounds.py:
_PHONEMES, _TOKENS, _RESCORER = 0.6, 0.6, 1.2
_A_PHONEME = 2.5  # an echo hides sounds from every scorer, so without this bonus the shortest text wins
_LESS_BLANK = 0.3  # for the same reason, in the path that finds near words
_AN_EXAMPLE = 2.5  # of one word, such as "draw", is said far more often than any other phrase
_A_CALLER = -3.0


@dataclass(frozen=True)
class Text:
    """With its log chance by each scorer, against that scorer's best, and their weighted sum."""

    text: str
    phonemes: float = NEVER
    tokens: float = NEVER
    rescored: float = 0
    total: float = NEVER


@dataclass(frozen=True)
class Scores:
    listed: list[Text]  # the best first, and without its homophones
    other: Text  # the best that is no phrase
    free: list[Text]
    transcript: str
    second: Rescored | None = None
    second_chance: float = 0  # the log chance of its best text


@dataclass(frozen=True)
class Scorer:
    """Of the steps from `first` to `last`. Each kind of scores is worked out once."""

    tokens: Tokens
    expectation: Expectation
    phrases: Graph
    rescorer: Rescorer | None
    window: Window
    first: int
    last: int

    @property
    def chances(self) -> np.ndarray:
        return self.window.phonemes[self.first : self.last]

    @cached_property
    def path(self) -> tuple[str, float]:
        """The likeliest phonemes, and their log chance."""
        phonemes, chance = best_path(self.chances)
        return _spelling(phonemes), chance

    @cached_property
    def scores(self) -> Scores:
        """By Parakeet's two heads."""
        transcript, chances = self.tokens.transcript(self._logits), self.chances
        sounds = _spelling(best_path(np.column_stack([chances[:, :-1], _LESS_BLANK * chances[:, -1]]))[0])
        near = words_like(sounds, _NEAR_WORDS) if 0 < len(sounds) <= _LONGEST_WORD else []
        listed = _best(self.expectation.phrases, self.phrases.scores(chances, _A_PHONEME), _NEAREST_PHRASES)
        named = [f"{name}, {phrase}" for name in self.expectation.callers for phrase in listed]
        listed += _best(named, graph_of(named).scores(chances, _A_PHONEME), _NEAREST_NAMED)
        free = [*_best(near, graph_of(near).scores(chances, _A_PHONEME), _NEAREST_WORDS), *filter(None, [transcript])]
        return Scores(*self._ranked(self._scored(listed), free_texts := self._scored(free)), free_texts, transcript)

    @cached_property
    def rescored(self) -> Scores:
        """The best of those, and the rescorer's own, by all three."""
        if self.rescorer is None:
            return self.scores
        scores, window = self.scores, self.window
        floor = max(scores.listed[0].total, scores.other.total) - _OUT_OF_REACH
        listed = [each for n, each in enumerate(scores.listed[:_RESCORED_PHRASES]) if n < 2 or each.total > floor]
        free = sorted(scores.free, key=lambda each: -each.total)[:_RESCORED_WORDS]
        start = round((self.first - 1) * STEP)
        if self.expectation.shouted:  # the piece may begin with the echo of another word
            start = max(start, round(window.sounding_from(self.first, self.last) * STEP) - _BEFORE)
        sound = window.sound[max(0, start) : round(self.last * STEP) + _AFTER]
        second = self.rescorer.rescore(sound, [each.text for each in (*listed, *free, scores.other)], self.expectation)
        listed += self._scored(second.phrases)
        guided = second.guided if scores.transcript or second.transcript else ""  # the search finds one in any noise
        free += [scores.other, *self._scored([second.transcript, guided])]
        best = max(second.scores.values(), default=0)

        def blended(texts: list[Text]) -> list[Text]:
            leads = ((each, max(_WORST, second.scores[each.text] - best)) for each in texts if each.text)
            return [replace(each, rescored=lead, total=each.total + _RESCORER * lead) for each, lead in leads]

        free = blended(free)
        return Scores(*self._ranked(blended(listed), free), free, scores.transcript, second, best)

    @property
    def _logits(self) -> np.ndarray:
        first = min(round(self.first / STEPS), len(self.window.logits) - 1)
        return self.window.logits[first : max(first + 1, -(-self.last // STEPS))]

    def _scored(self, texts: Sequence[str]) -> list[Text]:
        phonemes = graph_of(texts).scores(self.chances) - self.path[1]
        tokens = np.maximum(self.tokens.scores(self._logits, list(texts)), 2 * _WORST)
        totals = _PHONEMES * phonemes + _TOKENS * tokens + [self._bonus(text) for text in texts]
        return [
            Text(text, p, t, total=total) for text, p, t, total in zip(texts, phonemes, tokens, totals, strict=True)
        ]

    def _bonus(self, text: str) -> float:
        caller, comma, _ = text.partition(", ")
        is_example = text in self.expectation.examples and " " not in text
        is_named = bool(comma) and caller in self.expectation.callers
        return _A_PHONEME * phonemes_in(text) + _AN_EXAMPLE * is_example + _A_CALLER * is_named

    def _ranked(self, listed: list[Text], free: list[Text]) -> tuple[list[Text], Text]:
        others = []
        for each in free:
            match = self.expectation.matcher.match(each.text)
            if match and match.exact:  # a plural, or a phrase after "um"
                listed = [*listed, replace(each, text=match.phrase)]
            else:
                others.append(each)
        best, *rest = sorted(listed, key=lambda each: -each.total) or [Text("")]
        same, ways = Matcher([best.text]), set(said(best.text))
        others = [each for each in others if ways.isdisjoint(said(each.text))]
        rest = [each for each in rest if ways.isdisjoint(said(each.text)) and not _is_among(each.text, same)]
        rest = list({each.text: each for each in reversed(rest)}.values())
        ranked = [best, *sorted(rest, key=lambda each: -each.total)]
        return ranked, max(others, key=lambda each: each.total, default=Text(""))


def _spelling(phonemes: list[int]) -> str:
    return "".join(PHONEMES[each] for each in phonemes)


def _is_among(text: str, phrases: Matcher) -> bool:
    return bool((match := phrases.match(text)) and match.exact)


def _best(texts: Sequence[str], scores: np.ndarray, count: int) -> list[str]:
    return [texts[at] for at in np.argsort(-scores, kind="stable")[:count]]
