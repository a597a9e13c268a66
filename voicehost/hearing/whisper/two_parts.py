"""Hears a call in two parts, such as "casino, cards", by scoring first how it begins and then how it goes on.

In a loud room the free transcript of such a call is often nonsense, and there are too many whole calls to score.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voicehost.audio.clock import seconds
from voicehost.hearing.recognizer import Lead, Utterance
from voicehost.hearing.whisper.model import Encoding, WhisperModel
from voicehost.hearing.whisper.scores import Scores
from voicehost.words.matching import likeness
from voicehost.words.spelling import capitalised

_LINKS = (",", "", " stuff,", " things,")  # between the two parts
_MOST_WORDS, _MOST_ENDINGS = 9, 20
_AROUND, _PER_LETTER, _ONE_PART = 0.5, 0.07, 1.0  # seconds: of margin, of slow speech, and too few for two parts
_PER_TOKEN = 1.5  # what a longer beginning may cost and still be preferred
# Log probabilities, chosen on the "tune" part of benchmarks/openings.py:
_WORTH_SCORING, _LIKELY_LEAD, _CLEAR_LEAD = -9.0, -7.5, -3.0
_OVER_OTHER_LEADS = 2.0
_SURE, _LIKELY, _POSSIBLE = 1.5, 6.0, 12.0  # how far the free transcript may be ahead of the whole call
_SHORTEST_LEAD = 0.6

Hearing = tuple[WhisperModel, Encoding, Scores]


@dataclass(frozen=True)
class _Beginning:
    score: float
    form: str
    lead: Lead


def two_part_call(hearings: Iterable[Hearing], leads: tuple[Lead, ...]) -> Utterance | None:
    """Its phrase is a lead's form, followed by one of its endings unless the sound stops there.

    A further hearing is asked for only if the one before found what may be a beginning, but no call.
    """
    call = None
    for model, encoding, scores in hearings:
        if not (leads and 0 < len(scores.words) <= _MOST_WORDS):
            break
        found = _beginnings(model, encoding, scores, leads)
        call = (_completed(model, encoding, scores, found) if found else None) or call
        if (call and call.phrase) or not found or seconds(len(scores.sound)) < _SHORTEST_LEAD:
            break
    return call


def _completed(model: WhisperModel, encoding: Encoding, scores: Scores, found: list[_Beginning]) -> Utterance | None:
    best = max(found, key=lambda each: each.score)
    rival = max(
        (each.score for each in found if each.lead != best.lead and each.form.lower() != best.form.lower()),
        default=-np.inf,
    )
    if best.score < _LIKELY_LEAD or best.score - rival < _OVER_OTHER_LEADS:
        return None
    lead = best.lead
    heads = [f"{each.form}{link}" for each in found if each.lead == lead for link in _LINKS]
    merits = [v + _PER_TOKEN * len(model.tokens(h)) for h, v in zip(heads, model.begins(encoding, heads), strict=True)]
    head, ending = heads[int(np.argmax(merits))], " ".join(scores.words[-2:])
    # Two subjects may begin alike ("names"), and then the ending tells them apart.
    endings = {each for other in found if other.form == best.form for each in other.lead.endings}
    nearest = sorted(sorted(endings), key=lambda each: -max(likeness(each, ending), likeness(each, scores.words[-1])))
    calls = [f"{head} {_as_written(model, each)}" for each in nearest[:_MOST_ENDINGS]]
    # Whisper is quick to put a full stop after the first part, however much sound is left.
    filling = [h.rstrip(",") for h in heads if seconds(len(scores.sound)) < _AROUND + _PER_LETTER * len(h) or not calls]
    alone = list(dict.fromkeys(filling))
    weight, call = max(zip(model.score(encoding, calls + alone), calls + alone, strict=True))
    behind = scores.transcript - weight
    stops = call in alone
    if behind > (_LIKELY if stops else _POSSIBLE if best.score < _CLEAR_LEAD else np.inf):
        return None
    if weight < max(scores.phrases.values(), default=-np.inf) and seconds(len(scores.sound)) < _ONE_PART:
        return None
    call = max((form for form in lead.forms if call.lower().startswith(form.lower())), key=len) if stops else call
    phrase, hunch = (call, None) if behind < _LIKELY else (None, call)
    weight = max(weight, scores.transcript)
    return Utterance(0, len(scores.sound), scores.heard, phrase, behind < _SURE, hunch=hunch, weight=weight)


def _beginnings(model: WhisperModel, encoding: Encoding, scores: Scores, leads: tuple[Lead, ...]) -> list[_Beginning]:
    first_token = scores.first_token
    forms = [(capitalised(form), lead) for lead in leads for form in lead.forms]
    forms += [(form.lower(), lead) for form, lead in forms]
    likely = [
        each for each in forms if first_token is not None and first_token[model.tokens(each[0])[0]] > _WORTH_SCORING
    ]
    values = model.begins(encoding, [form for form, _ in likely]) if likely else []
    return [_Beginning(value, *each) for value, each in zip(values, likely, strict=True) if value > _WORTH_SCORING - 3]


def _as_written(model: WhisperModel, ending: str) -> str:
    """In the case that Whisper has the fewest tokens for, as it knows that spelling best."""
    return min((ending.lower(), ending), key=lambda text: len(model.tokens(text)))
