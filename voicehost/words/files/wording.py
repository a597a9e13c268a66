"""Tells from its wording whether a text is a title, an explanation or a sentence."""

import re
from collections.abc import Iterable

from voicehost.words.files.draft import LONGEST
from voicehost.words.spelling import key, singulars, words_in

ANSWER_HEADINGS = frozenset({"answer", "word", "item", "name", "entry", "term", "value"})
_TITLE_WORDS = re.compile(r"^(things|kinds of|types of|list of|names of|reasons|ways to)\b|\blist$|^my .*s$")
_LINKS = "a an and as at by da de del der di du for from in into la le of on or the to v van von vs with"
_SMALL_IN_TITLES = frozenset(_LINKS.split())


def heading_key(text: str) -> str:
    word = key(text[:LONGEST])
    return singulars(word)[-1] if singulars(word) else word


def is_plural(text: str) -> bool:
    return bool(re.search(r"[^sui]s$", text.lower()))


def has_title_words(text: str) -> bool:
    return bool(_TITLE_WORDS.search(" ".join(words_in(text[:LONGEST]))))


def is_like_a_subject(text: str) -> bool:
    return is_plural(text) or has_title_words(text)


def is_explanation(text: str) -> bool:
    """Whether it is in the case of a sentence, unlike the "A New Hope" of "Star Wars: A New Hope"."""
    words = re.findall(r"[^\W\d_][\w'’-]*", text[: 2 * LONGEST])
    return any(word.islower() and (at == 0 or word not in _SMALL_IN_TITLES) for at, word in enumerate(words))


def is_sentence(text: str) -> bool:
    """Running text, as opposed to an answer or a row of answers."""
    words = len(text.split())
    has_long_clauses = words > 3 * (1 + sum(map(text.count, ",;\t")))
    is_long = len(text) > LONGEST or (words >= 5 and text.endswith(".")) or (words >= 8 and text[-1] in ":!")
    return is_long and has_long_clauses and is_explanation(text)


def share(facts: Iterable[object]) -> float:
    """Of those that hold."""
    held = [bool(fact) for fact in facts]
    return sum(held) / len(held) if held else 0
