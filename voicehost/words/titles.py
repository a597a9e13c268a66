"""Recognises a subject's title, however it is shortened: "casino", "casino stuff", "things in a casino"."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations

from rapidfuzz import fuzz, process

from voicehost.words.spelling import singulars, sound, words_in
from voicehost.words.talk import FILLERS

# Words that tell no subject from another, in titles and in the ways that people shorten them.
_GENERIC_WORDS = """
about are associated at be can do find for found from in is item items its ive got have kind kinds made mine my not of
on related should something sort sorts stuff subject that thing things to type types with you your
"""
_SYNONYMS = """
men boy guy male man, women girl lady female woman, australia aussie, america usa, britain british uk england,
france french, vegetable veg veggie, movie film cinema, autumn fall, soccer football, sea ocean, vacation holiday,
shop store, candy sweet, job occupation profession, fridge refrigerator, math maths, barbecue bbq, afraid fear scary,
clothes clothing wear, alcoholic alcohol booze, dog doggy, surname lastname, colour color, flavour flavor
"""
_GENERIC = FILLERS | frozenset(_GENERIC_WORDS.split())
_MEANS = {word: group.split()[0] for group in _SYNONYMS.split(",") for word in group.split()}
_MOST_KEYWORDS = 6
_PER_MISSING_KEYWORD = 2  # so that "animals" is Animals sooner than Zoo animals
_sound = lru_cache(maxsize=4096)(sound)


class Title:
    def __init__(self, text: str) -> None:
        self.text = text
        self._words = words_in(text)
        self._keywords = ([word for word in self._words if word not in _GENERIC] or self._words)[:_MOST_KEYWORDS]

    @cached_property
    def spoken(self) -> tuple[str, ...]:
        """The likeliest ways to say it, for a recogniser to listen for."""
        written = self.text.replace(",", "").split()
        telling = [at for at, word in enumerate(written) if not is_generic(word)] or [0]
        words = [written[at] for at in telling[:_MOST_KEYWORDS]]
        forms = [written, written[telling[0] :], written[telling[-1] :], words, *([word] for word in words)]
        return tuple(dict.fromkeys(" ".join(form) for form in forms))

    def likeness(self, words: Sequence[str]) -> float:
        """Out of 100, for words as `words_in` gives them."""
        whole = fuzz.ratio("".join(map(_sound, words)), self._whole) if len(words) > 1 else 0
        core = "".join(_stem(word) for word in words if word not in _GENERIC or word in self._keywords)
        if not core:
            return 0
        found = process.extract(core, list(self._cores), scorer=fuzz.ratio, limit=3)
        # The words around the telling one are no evidence, or every "things in a" would be every other.
        return max(min(whole, found[0][1] + 25), *(score - self._cores[each] for each, score, _ in found))

    @cached_property
    def _whole(self) -> str:
        return "".join(map(_sound, self._words))

    @cached_property
    def _cores(self) -> dict[str, int]:
        """Any of its telling words in order, or two of them turned round, each with its handicap."""
        stems, cores = [_stem(word) for word in self._keywords], {}
        for size in range(1, len(stems) + 1):
            for some in combinations(stems, size):
                for order in (some, some[::-1], (*some[1:], some[0])):
                    cores["".join(order)] = _PER_MISSING_KEYWORD * (len(stems) - size)
        return cores or {"": 0}


def is_generic(word: str) -> bool:
    return all(each in _GENERIC for each in words_in(word))


@cache
def title(text: str) -> Title:
    return Title(text)


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = {"mens": "men", "womens": "women"}.get(word, word)
    forms = (word, *singulars(word))
    return sound(next((_MEANS[form] for form in forms if form in _MEANS), word.removesuffix("s") or word))
