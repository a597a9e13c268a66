"""The dictionary forms of English words, from LemmInflect."""

from functools import lru_cache
from typing import Literal

Part = Literal["NOUN", "VERB", "ADJ"]


@lru_cache(maxsize=8192)
def lemmas(word: str) -> dict[Part, tuple[str, ...]]:
    """By part of speech. Nothing for a word that the dictionary lacks."""
    import lemminflect  # here, as commands that match no word need not wait for it

    return dict(lemminflect.getAllLemmas(word))


@lru_cache(maxsize=8192)
def guessed_lemmas(word: str, part: Part) -> tuple[str, ...]:
    import lemminflect

    return tuple(lemminflect.getAllLemmasOOV(word, part).get(part, ()))


def verbs_of(word: str) -> tuple[str, ...]:
    """The verbs that the word is a form of: "run" for run, running and ran, but not "see" for the tool saw."""
    known = lemmas(word)
    if word.endswith("ing"):
        return known.get("VERB", ()) if known else guessed_lemmas(word, "VERB")
    verbs = known.get("VERB", ())
    return tuple(verb for verb in verbs if verb == word) if "NOUN" in known or "ADJ" in known else verbs
