"""Matches answers, which people shout more loosely than commands: "running" for Run, "is it celery?", "cat, cat"."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, filterfalse

from voicehost.words.lemmas import lemmas, verbs_of
from voicehost.words.matching import LONGEST_PHRASE, Match, Matcher, gists
from voicehost.words.spelling import initial, singulars, without_article, words_in
from voicehost.words.talk import is_small_word, without_fillers, without_hedges


class AnswerMatcher(Matcher):
    def __init__(self, phrases: Iterable[str], things: bool = False) -> None:
        """With `things`, a listed noun is not taken for a verb: "fishing" is no Fish."""
        super().__init__(phrases)
        self._things = things
        self._by_lemmas: dict[str, dict[str, str]] = {}  # filled a letter at a time, as a round needs few of them

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        by_initial: dict[str, list[str]] = {}
        for each, phrase in self._by_key.items():
            by_initial.setdefault(each[:1].upper(), []).append(phrase)
        return by_initial

    def _same_matches(self, text: str) -> Iterator[Match]:
        yield from super()._same_matches(text)
        bare = _bare(text)
        plain = super()._same_matches(" ".join(bare)) if bare != without_fillers(text) else ()
        # "Kidding" and "is it on?" are more often talk, so the host asks.
        exact = not all(map(is_small_word, bare)) or set(words_in(text)) == set(bare) <= self._by_key.keys()
        for phrase in chain((match.phrase for match in plain), self._other_forms(bare)):
            yield Match(phrase, exact)

    def _near_matches(self, text: str) -> Iterator[Match]:
        return super()._near_matches(" ".join(_bare(text)))

    def _other_forms(self, words: list[str]) -> Iterator[str]:
        """Only those with the same first letter, which is judged by what was said."""
        letter = initial(" ".join(words))
        is_inflected = any(set(verbs_of(word)) - {word} for word in words)
        if letter not in self._by_lemmas:
            phrases = filterfalse(_is_a_state, reversed(self._by_initial.get(letter, [])))
            self._by_lemmas[letter] = {each: phrase for phrase in phrases for each in _lemma_keys(words_in(phrase))}
        for phrase in filter(None, map(self._by_lemmas[letter].get, _lemma_keys(words))):
            if not self._things or (_names_an_action(phrase) and not is_inflected):
                yield phrase


def _bare(text: str) -> list[str]:
    """Once, and without the words round it."""
    words = without_hedges(text)
    for length in range(1, min(len(words) // 2, LONGEST_PHRASE) + 1):
        rest = without_fillers(" ".join(words[length:]))
        if rest == words[:length] * (len(rest) // length):
            return words[:length]
    return words


def _lemma_keys(words: list[str]) -> list[str]:
    words = without_article(words)
    return gists(words, _lone_lemmas if len(words) == 1 else _lemmas_in_a_phrase)


def _lone_lemmas(word: str) -> list[str]:
    return [word, *verbs_of(word)]


def _lemmas_in_a_phrase(word: str) -> list[str]:
    """The other words keep "lost my keys" and "saw a film" from being mistaken."""
    return list(dict.fromkeys([*verbs_of(word), *lemmas(word).get("VERB", ()), *singulars(word)])) or [word]


def _is_a_state(phrase: str) -> bool:
    """A lone Pumped or Bored describes somebody, and is no pump or bore."""
    return phrase.endswith("ed") and any("NOUN" in lemmas(verb) for verb in verbs_of(phrase.lower()))


def _names_an_action(phrase: str) -> bool:
    """By the dictionary, and no guess: Sneezing, but not the bird Brambling."""
    return any(word.endswith("ing") and "VERB" in lemmas(word) for word in words_in(phrase))
