"""What the two linear models see of a saying. training/fit_sayings.py fits them."""

from collections.abc import Container, Sequence
from itertools import pairwise

from voicehost.words.sayings.names import is_name, is_plainly_a_name
from voicehost.words.sayings.polarity import NEGATORS, leanings
from voicehost.words.sayings.tokens import Token, stem
from voicehost.words.talk import is_small_word

_PADDING = frozenset({"um", "uh", "er", "erm", "oh", "hey", "please", "well", "mate", "love", "just", "voicehost"})
_ASKING = frozenset({"is", "was", "does", "did", "are", "do", "can", "could", "who", "what", "how", "why", "would"})


def shapes(tokens: Sequence[Token], known: Container[str]) -> list[str]:
    """A word that the models do not know stands as its kind."""
    words = [stem(token.word) for token in tokens]
    return [
        word if word in known or word.startswith("<") else "<name>" if is_plainly_a_name(token.word) else "<other>"
        for word, token in zip(words, tokens, strict=True)
    ]


def of_saying(tokens: Sequence[Token], known: Container[str], context: str) -> dict[str, float]:
    tokens = [token for token in tokens if token.word not in _PADDING] or tokens
    words = shapes(tokens, known)
    edged = ["^", *words, "$"]
    features = [*words, *map(" ".join, pairwise(edged)), *map(" ".join, zip(edged, words, edged[2:], strict=False))]
    features += [f"{word}..{other}" for at, word in enumerate(words) for other in words[at + 2 : at + 5]]
    features += [f"not {word}" for at, word in enumerate(words) if not NEGATORS.isdisjoint(words[max(0, at - 3) : at])]
    weights = dict.fromkeys(features, 1.0)
    for token in tokens:  # so that "slowly" is like "slower"
        if len(token.word) > 4 and token.word[0] != "<":
            weights[f"{token.word[:4]}-"] = 1.0
    scale = len(weights) ** -0.25
    weights = {name: scale * (1.5 if name in words else 1) for name in weights}
    strange = sum(word == "<other>" or not is_small_word(word) for word in words)
    weights |= dict.fromkeys(
        [f"#{min(len(words), 8)}", f"#other {min(words.count('<other>'), 3)}", f"#big {min(strange, 4)}"], 0.5
    )
    weights |= {f"{context}: {name}": weight for name, weight in weights.items()} | {context: 1}
    if context in ("vote", "won"):
        leaning = leanings([token.word for token in tokens])
        asks = words[0] in _ASKING
        weights |= {f"{context}: leans {leaning[-1:]} {asks}": 1, f"{context}: all {sorted(set(leaning))}": 1}
    return weights


def of_word(tokens: Sequence[Token], at: int, known: Container[str], intent: str) -> dict[str, float]:
    """For telling whether it is part of the name or the word that the saying is about."""
    edged, word = ["^", "^", *shapes(tokens, known), "$", "$"], tokens[at].word
    second, first, own, after, later = edged[at : at + 5]
    kind = word if word[0] == "<" else (is_small_word(word), is_name(word), is_plainly_a_name(word))
    features = [own, f"is {kind}", f"after {first}", f"after {second} {first}", f"before {after}"]
    features += [f"before {after} {later}", f"{first} {kind}", f"{kind} {after}"]
    return dict.fromkeys([*features, *(f"{intent}: {name}" for name in features)], 1)
