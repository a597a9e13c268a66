"""Tells another spelling of a listed answer from a different word that looks like it."""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from voicehost.words.lemmas import lemmas
from voicehost.words.lexicon import homophones, is_word
from voicehost.words.pronouncing import pronunciations
from voicehost.words.spelling import singulars, sound

# Likenesses out of 100.
_NEAR = 85
_NEAR_WITH_THE_SAME_CONSONANTS = 70
_NEAR_IN_OTHER_WORDS = 90
_LETTERS_TO_A_SLIP = 7
_SHORTEST_MISSPELLING = 5  # in fewer letters, one wrong letter is another word or name
_LONG = 8  # letters. In fewer, another consonant or first vowel makes another word: gilet and gimlet
_VOWEL = re.compile("[a@AcWYEeIiOoUu]")  # among the phonemes


def said_the_same(heard: list[str], listed: list[str]) -> bool:
    """For two texts that are spelled alike by sound: Carl and Karl, but not diner and dinner."""
    if len(heard) != len(listed):
        return True
    return all(
        _is_same(one, other) or not (is_word(one) and is_word(other)) for one, other in zip(heard, listed, strict=True)
    )


def could_be_misheard(heard: list[str], listed: list[str]) -> bool:
    """Whether a recogniser might write `heard` for `listed`. A real word is taken to be meant."""
    whole, other = "".join(heard), "".join(listed)
    if len(heard) == len(listed):
        odd = [pair for pair in zip(heard, listed, strict=True) if not _is_same(*pair)]
        if any(_is_another_word(*pair) for pair in odd):
            return False
        return all(_is_near(*pair) for pair in odd) or (len(heard) > 1 and _is_near(whole, other, _NEAR_IN_OTHER_WORDS))
    if whole in other or other in whole or (len(heard) == 1 and is_word(whole)):
        return False
    if not all(map(is_word, heard)):
        return _is_near(whole, other)
    # A long word that it lacks comes out as short ones that it has: "arty choke".
    enough = _NEAR_IN_OTHER_WORDS if len(other) > _LONG else 100
    return len(heard) > len(listed) and fuzz.ratio(sound(whole), sound(other)) >= enough


def _is_same(one: str, other: str) -> bool:
    return not {other, *singulars(other)}.isdisjoint([one, *singulars(one), *homophones(one)])


def _is_another_word(heard: str, listed: str) -> bool:
    """A rare word or a name is one too, if the dictionary says it with other consonants: Connor is no condor."""
    ways, listed_ways = ({_VOWEL.sub("", way) for way in pronunciations(word)} for word in (heard, listed))
    return is_word(heard) or bool(lemmas(heard)) or bool(ways and listed_ways and ways.isdisjoint(listed_ways))


def _is_near(heard: str, listed: str, enough: float = _NEAR) -> bool:
    one, other = sound(heard), sound(listed)
    if (heard in listed or listed in heard) and abs(len(one) - len(other)) > 1:
        return False
    if one == other:
        return True
    if min(len(heard), len(listed)) < _SHORTEST_MISSPELLING:
        return False
    if len(other) < _LONG and _first_vowel(one) != _first_vowel(other) and sorted(one) != sorted(other):
        return False
    consonants = _consonants(one)
    if max(len(heard), len(listed)) < _LONG and consonants != _consonants(other):
        return False
    few_slips = Levenshtein.distance(one, other) <= 1 + len(other) // _LETTERS_TO_A_SLIP
    if len(consonants) > 2 and consonants == _consonants(other) and few_slips:
        enough -= _NEAR - _NEAR_WITH_THE_SAME_CONSONANTS
    return max(fuzz.ratio(one, other), fuzz.ratio(heard, listed)) >= enough


def _first_vowel(sounded: str) -> list[str]:
    return re.findall("[aeiou]", sounded)[:1]


def _consonants(sounded: str) -> str:
    return re.sub("[aeiouhwy]", "", sounded).replace("z", "s").replace("j", "g")
