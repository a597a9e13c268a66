"""Reads one saying: what it asks for, whom or what it is about, and how sure that is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from voicehost.words.sayings import features
from voicehost.words.sayings.names import is_plainly_a_name
from voicehost.words.sayings.polarity import NEGATORS, leanings
from voicehost.words.sayings.tokens import COLOUR, SPELLED, Token, tokens_in

Context = Literal["names", "rules", "between", "vote", "who", "won"]

ANYWHERE = ("", "repeat", "help", "pause", "quit", "slower", "faster")
INTENTS: dict[Context, tuple[str, ...]] = {
    "names": (*ANYWHERE, "join", "start", "children"),
    "rules": (*ANYWHERE, "skip"),
    "between": (
        *ANYWHERE,
        *("challenge", "credit", "said", "undo", "replay", "skip", "score", "join", "leave", "rename"),
        *("hint", "missed", "children"),
    ),
    "vote": (*ANYWHERE, "yes", "no", "replay"),
    "who": (*ANYWHERE, "player", "nobody"),
    "won": (*ANYWHERE, "again"),
}
_ABOUT_TEXT, _ABOUT_A_PLAYER = ("join", "rename", "said", "challenge"), ("player", "credit", "leave")
_NEEDS_ABOUT = ("player", "said")
_SIDES = {"yes": 1, "no": -1}
_LONGEST = 20  # words. More is talk
_SURE, _POSSIBLE, _RIVAL_VOTE = 0.55, 0.3, 0.15  # chances, chosen on training/sayings/tune.tsv
_NAME_BONUS = 1.0  # in log odds
_BEFORE_A_NAME = frozenset({"it", "was", "the", "even", "be", "that", "think"})
_UNSAID = frozenset({"didnt", "never", "wasnt", "hasnt"})


@dataclass(frozen=True)
class Meaning:
    intent: str
    about: str | None = None  # a player, a new name or a word
    sure: bool = True  # if not, it is worth one short question
    player: str | None = None  # who is to get a new name


def meaning_of(text: str, context: Context, players: Mapping[str, str]) -> Meaning | None:
    """None is table talk."""
    tokens = tokens_in(text, players)
    if not 0 < len(tokens) <= _LONGEST:
        return None
    chances = _chances(tokens, context)
    if context == "vote":
        chances = _sided(chances, tokens)
    intent = max(filter(None, chances), key=chances.__getitem__)
    if chances[intent] < _POSSIBLE or (intent in _SIDES and _may_be_reversed(intent, chances, tokens)):
        return None
    about = player = None
    if intent in _ABOUT_A_PLAYER:
        about = player_in(tokens)
    elif intent in _ABOUT_TEXT:
        chosen = _text_in(tokens, intent, needed=intent in ("said", "rename") or context == "names")
        about = " ".join(token.written for token in chosen) or None
        others = [token.player for token in tokens if token.player and token not in chosen]
        player = next(iter(others), None)
    if about is None and intent in _NEEDS_ABOUT:
        return None
    return Meaning(intent, about, chances[intent] >= _SURE, player)


def player_in(tokens: Sequence[Token]) -> str | None:
    """The one who is named and not denied, as in "not Ben, Jo"."""
    words, named = [token.word for token in tokens], []
    for at, token in enumerate(tokens):
        before = [word for word in words[max(0, at - 3) : at] if word not in _BEFORE_A_NAME][-1:]
        after = words[at + 1 : at + 3]
        is_denied = not NEGATORS.isdisjoint(before) or before in (["before"], ["after"], ["beat"], ["than"])
        is_denied |= bool(after) and after[0] in _UNSAID
        if token.player and not is_denied:
            named.append(token)
    named = [token for token in named if token.word != COLOUR] or named
    return None if not named or ("or" in words and len({each.player for each in named}) > 1) else named[-1].player


def _sided(chances: dict[str, float], tokens: Sequence[Token]) -> dict[str, float]:
    """Where the model wavers between yes and no, two cues or more that agree decide."""
    leaning = leanings([token.word for token in tokens])
    for vote, rival in (("yes", "no"), ("no", "yes")):
        if len(leaning) > 1 and set(leaning) == {_SIDES[vote]} and chances[vote] > _RIVAL_VOTE:
            return chances | {vote: chances[vote] + chances[rival], rival: 0.0}
    return chances


def _may_be_reversed(vote: str, chances: Mapping[str, float], tokens: Sequence[Token]) -> bool:
    """The model and the rules of negation must not disagree."""
    leaning = leanings([token.word for token in tokens])
    rival = chances["no" if vote == "yes" else "yes"]
    agrees = leaning[-1:] == [_SIDES[vote]]
    if leaning and _SIDES[vote] not in leaning:
        return True
    if not agrees and not NEGATORS.isdisjoint(token.word for token in tokens):
        return rival > _RIVAL_VOTE / 10
    return rival > _RIVAL_VOTE * (2 if agrees else 1)


class _Linear:
    def __init__(self, name: str) -> None:
        fits = _fits()
        self._rows = {each: row for row, each in enumerate(fits[f"{name}_features"].item().decode().split("\n"))}
        self._weights, self._bias = fits[f"{name}_weights"], fits[f"{name}_bias"]

    def scores(self, values: Mapping[str, float]) -> NDArray[np.float64]:
        known = [name for name in values if name in self._rows]
        weights = self._weights[[self._rows[name] for name in known]] / 16
        return np.asarray(np.array([values[name] for name in known]) @ weights + self._bias)


_linear = cache(_Linear)


@cache
def _fits() -> dict[str, NDArray[Any]]:
    with np.load(Path(__file__).parent / "fits" / "models.npz") as fits:
        return dict(fits)


@cache
def _known() -> frozenset[str]:
    return frozenset(_fits()["known"].item().decode().split("\n"))


def _chances(tokens: Sequence[Token], context: Context) -> dict[str, float]:
    scores = _linear("saying").scores(features.of_saying(tokens, _known(), context))
    odds = dict(zip(_fits()["intents"].tolist(), np.exp(scores - scores.max()), strict=True))
    total = sum(odds[intent] for intent in INTENTS[context])
    return {intent: float(odds[intent] / total) for intent in INTENTS[context]}


def _text_in(tokens: Sequence[Token], intent: str, needed: bool) -> list[Token]:
    """The run of words around the likeliest one. A name that is spelled out comes before any other."""
    if intent in ("join", "rename") and (spelled := [each for each in tokens if each.word == SPELLED]):
        return spelled[-1:]
    scores = [_linear("word").scores(features.of_word(tokens, at, _known(), intent))[0] for at in range(len(tokens))]
    if intent in ("join", "rename"):
        scores = [scores[at] + _NAME_BONUS * is_plainly_a_name(each.word) for at, each in enumerate(tokens)]
    best = int(np.argmax(scores))
    if scores[best] < (-2.5 if needed else 0):
        return []
    runs = (list(run) for _, run in groupby(range(len(tokens)), lambda at: at == best or scores[at] > 0))
    return list(dict.fromkeys(tokens[at] for run in runs if best in run for at in run))
