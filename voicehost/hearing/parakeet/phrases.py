"""Texts as the decoder needs them: the expected phrases, and the rest of English for comparison."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voicehost.hearing.parakeet.graphs import Graph, tree
from voicehost.hearing.parakeet.pronouncer import ways_to_say
from voicehost.words.lexicon import real_words
from voicehost.words.pronouncing import PHONEMES, dictionary
from voicehost.words.spelling import words_in
from voicehost.words.spoken import spoken_forms

_MOST_WAYS = 4


@lru_cache(maxsize=4096)
def said(text: str) -> list[str]:
    """Its pronunciations. None if it has a word that is not in English letters."""
    forms = (product(*map(ways_to_say, words_in(form))) for form in (text, *spoken_forms(text)))
    return list(dict.fromkeys("".join(way) for ways in forms for way in islice(ways, _MOST_WAYS) if way))


def phonemes_in(text: str) -> int:
    return min(map(len, said(text)), default=0)


def graph_of(texts: Iterable[str]) -> Graph:
    return tree([said(text) for text in texts], PHONEMES)


def words_like(phonemes: str, count: int) -> list[str]:
    ways, words = english()
    return [words[at] for _, _, at in process.extract(phonemes, ways, scorer=Levenshtein.distance, limit=count)]


@cache
def english() -> tuple[list[str], list[str]]:
    """Each pronunciation of a real word, and that word."""
    real = real_words()
    pairs = [(way, word) for word, ways in dictionary() if word in real and len(word) > 1 for way in ways]
    return [way for way, _ in pairs], [word for _, word in pairs]
