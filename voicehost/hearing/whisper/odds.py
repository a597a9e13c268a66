"""Turns Whisper's scores into a verdict: a phrase, sure or not, or none of them."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import numpy.typing as npt

from voicehost.hearing.activity import envelope
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.hearing.whisper.scores import Scores
from voicehost.hearing.whisper.sentences import as_a_sentence
from voicehost.words.talk import is_talk

Look = Literal["only", "first", "second"]

WEIGHTS = Path(__file__).parent / "fits" / "odds.json"

# The chance of being right that it takes to be sure. It is higher where a second look can still be had.
_SURE: dict[Look, float] = {"only": 0.88, "first": 0.95, "second": 0.87}
_HUNCH = 0.3  # the chance of being an answer at which a sound is worth a question
# Log probabilities:
_MUMBLE = -5.0
_CLEAR_COMMAND, _POSSIBLE_COMMAND = -5.0, -9.0
_RIVAL_LEAD, _HOPELESS_LEAD = 2.0, 5.0  # of the transcript over a command
_COMMAND_GAP = 1.0


def evidence(scores: Scores, expectation: Expectation) -> npt.NDArray[np.float64]:
    """What bears on whether the best phrase was said."""
    best, *others = scores.finalists
    merit = max(scores.phrases[best], -16)
    gap = min([5, *(merit - scores.phrases[other] for other in others)])
    lead = float(np.clip(scores.transcript - merit, 0, 10))
    levels = envelope(scores.sound).sum(axis=1) + 1e-9
    # Noise spoils the transcript more than the scores, so it counts for less against them.
    clarity = min(float(np.log10(levels.max() / np.percentile(levels, 10))), 3.5) - 2
    borne_out = _borne_out(scores, expectation)
    talk, sentence = is_talk(scores.heard) and not borne_out, len(scores.words) > best.count(" ") + 2
    return np.array([1, merit, np.sqrt(-merit), gap, lead, clarity, lead * clarity, borne_out, talk, sentence])


def chances(facts: npt.NDArray[np.float64], weights: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    """That it is the best phrase, another phrase, or none. training/calibrate.py fits the weights."""
    odds = np.exp(facts @ weights)
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def decide(scores: Scores, expectation: Expectation, look: Look) -> Utterance:
    phrase = hunch = None
    sure = scores.transcript > _MUMBLE
    if scores.phrases:
        best = scores.finalists[0]
        if expectation.shouted:
            weights = _weights()["second" if look == "second" else "first"]
            right, _, none = chances(evidence(scores, expectation), weights)
            taken, certain, possible = right > none, right > _SURE[look], 1 - none > _HUNCH
        elif expectation.examples:
            taken, certain, possible = as_a_sentence(scores)
        else:
            taken, certain, possible = _as_a_command(scores, expectation)
        if taken:
            phrase, sure = best, bool(certain)
        elif possible and scores.words:
            hunch = best
    weight = max([scores.transcript, *scores.phrases.values()])
    heard = scores.heard or phrase or ""
    return Utterance(0, len(scores.sound), heard, phrase, sure, hunch=hunch, weight=weight, evidence=scores)


def _as_a_command(scores: Scores, expectation: Expectation) -> tuple[bool, bool, bool]:
    """Whether to take the best phrase, be sure of it, or keep it as a hunch."""
    best, *others = scores.finalists
    merit = scores.phrases[best] + 0.6 * best.count(" ")  # every word costs a little, however clear it is
    lead = scores.transcript - scores.phrases[best]
    gap = min([_COMMAND_GAP, *(scores.phrases[best] - scores.phrases[other] for other in others)])
    borne_out = _borne_out(scores, expectation)
    certain = merit > _CLEAR_COMMAND and (borne_out or (lead < _RIVAL_LEAD and gap >= _COMMAND_GAP))
    possible = merit > _POSSIBLE_COMMAND or borne_out
    return possible and lead < _HOPELESS_LEAD, certain, possible


def _borne_out(scores: Scores, expectation: Expectation) -> bool:
    """Whether the free transcript is the best phrase too."""
    match = expectation.matcher.match(scores.heard)
    return bool(match and match.exact and match.phrase == scores.finalists[0])


@cache
def _weights() -> dict[str, npt.NDArray[np.float64]]:
    return {look: np.array(rows) for look, rows in json.loads(WEIGHTS.read_text(encoding="utf-8")).items()}
