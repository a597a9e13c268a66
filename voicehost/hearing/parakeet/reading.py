"""Reads one piece of a window: which phrase it is, what else it could be, and how sure that is.

A small network turns the scores' leads into chances. training/fit_odds.py fits it.
"""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import product
from pathlib import Path

import numpy as np

from voicehost.hearing import network
from voicehost.hearing.network import Rows
from voicehost.hearing.parakeet.cutting import Piece
from voicehost.hearing.parakeet.graphs import Chances
from voicehost.hearing.parakeet.phrases import graph_of, phonemes_in, said
from voicehost.hearing.parakeet.scoring import Scorer, Scores, Text
from voicehost.hearing.parakeet.window import Tokens, Window
from voicehost.hearing.recognizer import Expectation, Rescored, Rescorer, Utterance
from voicehost.words.lexicon import is_word
from voicehost.words.spelling import key, words_in
from voicehost.words.talk import is_exclamation, is_laughter, is_talk

WEIGHTS = Path(__file__).parent / "fits" / "odds.npz"
RIGHT, ANOTHER_PHRASE, OTHER_SPEECH, NOISE = range(4)  # what a piece may be

_TRANSCRIBED = 1.0  # in log chance, for real words in a free transcript, as the dictionary has many rare ones
_GUIDED = 4.0  # and for one in the game's own words
_RIVAL = 8.0  # how far behind the best phrase
_LINKS, _MOST_CALLS = (",", " stuff,"), 6000  # beyond that many, a call's parts are heard one by one
_FAINT = "bdgptkfT"
_LONG = 7  # phonemes, whose bonus can lift a phrase over talk
_FAR_BEHIND, _A_POOR_FIT = 20.0, 9.0  # in log chances
_PER_NAT, _A_REMARK, _A_LAUGH = 0.35, 1.5, 5.0
_CONFIRMED = 3.0  # in log odds, for a command that Whisper also hears unprompted. Parakeet misspells many lone words
_SAME_CUT = 2  # steps
_SENTENCE = 4  # words, from which Parakeet's transcript needs no help
# Chances, chosen on the "tune" part of benchmarks/rounds.py:
_SETTLED, _SURE, _CLEAR, _NO_REMARK, _LIKELY, _POSSIBLE, _ONLY_NOISE = 0.95, 0.85, 0.6, 0.6, 0.4, 0.15, 0.6
_SURELY_LISTED, _LIKELIEST, _UNLISTED = 0.9, 0.5, 0.06
_A_COMMAND, _DOUBTED, _OTHER_WORDS = 0.72, -2.4, 16.0  # on benchmarks/replies.py. The last two are log chances
_SETTLED_MOVE, _SURE_MOVE = 0.97, 0.8  # and on that of benchmarks/moves.py

_graph_of = lru_cache(maxsize=8)(graph_of)


@dataclass(frozen=True)
class Reading:
    phrase: str | None  # the nearest
    rivals: tuple[str, ...]
    heard: str
    facts: Rows
    expectation: Expectation
    misfit: float  # in log odds, against its being any phrase
    is_disputed: bool  # it is a command, and every transcript says one other thing, as "stop" for "start"
    is_garbled: bool = False
    is_transcribed: bool = False  # it is a command, and a free transcript says so too

    @cached_property
    def chances(self) -> Chances:
        logits = network.run(network.weights_in(WEIGHTS), self.facts[None]).ravel()
        logits[[RIGHT, ANOTHER_PHRASE]] -= self.misfit
        return network.softmax(logits)

    @property
    def _is_a_sentence(self) -> bool:
        return len(self.heard.split()) >= _SENTENCE

    @property
    def is_settled(self) -> bool:
        """A second opinion would not be worth its time."""
        enough = [RIGHT, NOISE, OTHER_SPEECH] if self._is_a_sentence else [RIGHT, NOISE]
        needed = _SETTLED_MOVE if self.expectation.examples else _SETTLED
        return bool(self.chances[enough].max() > needed and not self.is_disputed)

    @property
    def is_sure(self) -> bool:
        if self.expectation.examples:
            return bool(self.chances[RIGHT] > _SURE_MOVE)
        return bool(self.chances[RIGHT] > _SURE and self.chances[OTHER_SPEECH] < _UNLISTED and not self.is_disputed)

    @property
    def is_clear(self) -> bool:
        return bool(self.chances[[RIGHT, OTHER_SPEECH]].max() > _CLEAR)

    @property
    def may_go_on(self) -> bool:
        """The phrase ends in a faint sound, or is longer than what was heard."""
        phrase = self.phrase or ""
        return any(way[-1] in _FAINT for way in said(phrase)) or phonemes_in(self.heard) < phonemes_in(phrase)

    def utterance(self, start: int, end: int) -> Utterance | None:
        heard = self._utterance(start, end)
        return heard and replace(heard, garbled=self.is_garbled)

    def _utterance(self, start: int, end: int) -> Utterance | None:
        chances = self.chances
        listed = chances[RIGHT] + chances[ANOTHER_PHRASE] if self.phrase else 0
        if self.phrase and self.is_sure:
            has_more = f" {self.phrase.lower()} " in f" {self.heard} "  # "oh no" is not "no"
            return Utterance(start, end, self.heard if has_more else self.phrase.lower(), self.phrase)
        if self.phrase and listed > _LIKELY:
            # A word in an echo is often transcribed as "come on", which nobody would be asked about.
            if _are_commands(self.expectation):
                is_likelier = chances[RIGHT] > _LIKELIEST or (self.is_transcribed and listed > _A_COMMAND)
            else:
                is_likelier = listed > _NO_REMARK and is_exclamation(self.heard)
            heard = self.phrase.lower() if is_likelier and not self.is_disputed else self.heard
            rivals, chance = self.rivals if listed > _SURELY_LISTED else (), listed / (listed + chances[OTHER_SPEECH])
            return Utterance(start, end, heard, self.phrase, False, rivals=rivals, chance=float(chance))
        is_noise = listed <= _POSSIBLE and (chances[NOISE] > _ONLY_NOISE or not self.heard)
        if (is_noise or (chances.argmax() == NOISE and not self.expectation.shouted)) and not self._is_a_sentence:
            return None
        # Among thousands of long calls, one is always near.
        is_possible = listed > _POSSIBLE and not (self.expectation.leads and "," in (self.phrase or ""))
        return Utterance(start, end, self.heard, sure=False, hunch=self.phrase if is_possible else None)


class Reader:
    def __init__(self, tokens: Tokens, rescorer: Rescorer | None, expectation: Expectation) -> None:
        self.expectation = expectation = _with_whole_calls(expectation)
        self.phrases = _graph_of(expectation.phrases)
        self.expecting = partial(Reader, tokens, rescorer)
        self._new_scorer = partial(Scorer, tokens, expectation, self.phrases, rescorer)
        self._scorers: deque[Scorer] = deque(maxlen=4)

    def read(self, window: Window, piece: Piece, speaking: float, late: bool = False) -> Reading:
        """`speaking` is the edge network's mean chance of speech in it. A late word is not worth a second opinion."""
        scorer = self._scorer(window, piece.after.step, piece.before.step)
        first = self._reading(scorer, scorer.scores, piece, speaking)
        return first if late or first.is_settled else self._reading(scorer, scorer.rescored, piece, speaking)

    def _scorer(self, window: Window, first: int, last: int) -> Scorer:
        """A piece is first read before its end is certain, and a small change in that is not worth reading again."""
        for each in self._scorers:
            if each.window is window and max(abs(each.first - first), abs(each.last - last)) <= _SAME_CUT:
                return each
        self._scorers.append(self._new_scorer(window, first, last))
        return self._scorers[-1]

    def _reading(self, scorer: Scorer, scores: Scores, piece: Piece, speaking: float) -> Reading:
        (best, *rivals), other, (sounds, path), blanks = scores.listed, scores.other, scorer.path, scorer.chances[:, -1]
        rescored = scores.second or Rescored("", [], {})
        second, transcripts = rivals[0] if rivals else Text(""), (scores.transcript, rescored.transcript)
        length, spoken = phonemes_in(best.text), np.flatnonzero(blanks < 0.5)
        leads = [
            *(best.total - each.total for each in (second, other)),
            *(best.phonemes - each.phonemes for each in (second, other)),
            *(best.rescored - each.rescored for each in (second, other)),
            *(best.tokens - each.tokens for each in (second, other)),
            *(best.phonemes, best.tokens, best.rescored, other.phonemes, other.tokens, best.total / (length + 1) * 4),
            *(path, np.log(blanks + 1e-9).sum() - path, len(sounds) - length, scores.second_chance),
        ]
        counts = [
            length,
            len(sounds),
            *(len(each.split()) for each in transcripts),
            int(np.ptp(spoken)) if len(spoken) else 0,
        ]
        facts = [
            *np.arcsinh(np.clip(leads, -40, 40) / 3),
            *np.log1p(counts) - 1.5,
            np.log1p(len(self.expectation.phrases)) / 2 - 2,
            *(piece.after.end, piece.before.end, piece.before.edge, speaking, self.expectation.shouted),
            *(self._says(each, best.text) for each in transcripts),
            *(
                scores.second is not None,
                key(transcripts[0]) == key(transcripts[1]),
                [best.text] == rescored.phrases[:1],
            ),
            *(bool(self.expectation.examples), bool(self.expectation.leads)),
            *(_is_english(scores.transcript), is_talk(other.text), is_exclamation(other.text)),
        ]

        def merit(each: Text) -> float:
            transcribed = transcripts.count(each.text) * (1 if _is_english(each.text) else -1)
            return each.total + _TRANSCRIBED * transcribed + _GUIDED * (each.text == rescored.guided)

        close = tuple(each.text for each in rivals if each is second or each.total > best.total - _RIVAL)
        heard = max(scores.free, key=merit, default=Text("")).text
        is_disputed = _are_commands(self.expectation) and all(_differs(each, best.text) for each in transcripts if each)
        is_disputed &= {key(each) for each in transcripts if each} == {key(heard)}
        misfit = self._misfit(best, other, transcripts)
        if _are_commands(self.expectation) and self._says(rescored.transcript, best.text):
            misfit -= _CONFIRMED
        reading = Reading(
            best.text or None, close, heard, np.array(facts, np.float32), self.expectation, misfit, is_disputed
        )
        if scores.second is None or not _are_commands(self.expectation):
            return reading
        says = [self._says(each, best.text) for each in transcripts]
        return replace(reading, is_garbled=self._is_garbled(reading, scores, says), is_transcribed=any(says))

    def _is_garbled(self, reading: Reading, scores: Scores, says: list[bool]) -> bool:
        """Both models make words of a laugh or a yell, but Whisper doubts its own, and the two seldom agree."""
        transcripts, chances = (scores.transcript, scores.second.transcript if scores.second else ""), reading.chances
        if scores.other.total - scores.listed[0].total > _OTHER_WORDS:
            return False
        if reading.is_sure and len(scores.listed[0].text.split()) > 2:
            return False
        if scores.second_chance < (_DOUBTED - 1 if reading.is_sure else _DOUBTED):
            return True
        if reading.is_sure or key(transcripts[0]) == key(transcripts[1]):
            return False
        are_two_phrases = all(map(self.expectation.matcher.match, transcripts))
        return not (any(says) and chances[[RIGHT] if are_two_phrases else [RIGHT, ANOTHER_PHRASE]].sum() > _A_COMMAND)

    def _misfit(self, best: Text, other: Text, transcripts: tuple[str, str]) -> float:
        """The network has met few talkers and laughs, and is too trusting far outside its training."""
        laugh = _A_LAUGH * is_laughter(transcripts[1])
        behind = _PER_NAT * max(0, other.total - best.total - _FAR_BEHIND)
        if phonemes_in(best.text) < _LONG:  # a short shout in an echo fits badly too, and is often transcribed as "ha"
            return behind
        if self.expectation.examples or self.expectation.leads:  # their sentences always score lower
            return laugh
        remarks = sum(is_talk(each) and len(each.split()) > len(best.text.split()) + 1 for each in transcripts)
        return behind + laugh + _A_REMARK * remarks + _PER_NAT * max(0, -best.phonemes - _A_POOR_FIT)

    def _says(self, transcript: str, phrase: str) -> bool:
        match = self.expectation.matcher.match(transcript)
        return bool(match and match.phrase == phrase) or (bool(phrase) and key(transcript) == key(phrase))


def _with_whole_calls(expectation: Expectation) -> Expectation:
    """A call in two parts is one more phrase, so that each part is evidence for the other."""
    calls = [
        f"{form}{link} {ending}"
        for lead in expectation.leads
        for form, link, ending in product(lead.forms, _LINKS, lead.endings)
    ]
    if not 0 < len(calls) <= _MOST_CALLS:
        return expectation
    return replace(expectation, phrases=tuple(dict.fromkeys((*expectation.phrases, *calls))))


def _are_commands(expectation: Expectation) -> bool:
    return not (expectation.shouted or expectation.examples)


def _differs(transcript: str, phrase: str) -> bool:
    """In real words, that do not sound like the phrase or take it in."""
    return _is_english(transcript) and not any(way in each for way in said(phrase) for each in said(transcript))


def _is_english(text: str) -> bool:
    return all(map(is_word, words_in(text)))
