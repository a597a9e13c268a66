"""Finds the listed phrase that some heard text stands for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, product

from rapidfuzz import fuzz, process

from voicehost.words.kinship import could_be_misheard, said_the_same
from voicehost.words.lexicon import homophones
from voicehost.words.spelling import ARTICLES, initial, key, singulars, sound, without_article, words_in
from voicehost.words.spoken import spoken_forms
from voicehost.words.talk import without_fillers

_FAINTEST = 70  # the least likeness at which a misspelling is looked into
_CANDIDATES = 4
LONGEST_PHRASE = 6
_MOST_GISTS = 16
_LINKS = ARTICLES | {"and", "n", "my", "your"}


@dataclass(frozen=True)
class Match:
    phrase: str
    exact: bool  # the same word, its plural or a homophone, not merely a near spelling


class Matcher:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_key: dict[str, str] = {}
        for phrase in phrases:
            self._by_key.setdefault(key(phrase), phrase)

    # Most words are found by their key, so the other indexes wait until they are needed.
    @cached_property
    def _by_singular(self) -> dict[str, str]:
        return {one: phrase for each, phrase in self._by_key.items() for one in singulars(each)}

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        by_sound = defaultdict(list)
        for each, phrase in self._by_key.items():
            by_sound[sound(each)].append(phrase)
        return dict(by_sound)

    @cached_property
    def _sounds(self) -> list[str]:
        return list(self._by_sound)

    @cached_property
    def _sounds_by_onset(self) -> dict[str, list[str]]:
        by_onset = defaultdict(list)
        for each in self._by_sound:
            by_onset[_onset(each)].append(each)
        return dict(by_onset)

    @cached_property
    def _by_gist(self) -> dict[str, str]:
        by_gist: dict[str, str] = {}
        for phrase in self._by_key.values():
            for form in (phrase, *spoken_forms(phrase)):
                for gist in gists(words_in(form)):
                    by_gist.setdefault(gist, phrase)
        return by_gist

    def match(self, text: str, letter: str | None = None) -> Match | None:
        """The phrase that the text stands for. Among homophones, one that starts with `letter` wins."""
        first = next(chain(self._same_matches(text), self._near_matches(text)), None) if words_in(text) else None
        if first is None or letter is None or initial(first.phrase) == letter:
            return first
        alike = self.sounding_like(first.phrase)
        return next((Match(each, first.exact) for each in alike if initial(each) == letter), first)

    def sounding_like(self, text: str) -> Iterator[str]:
        """The phrases that cannot be told from the text by ear."""
        words = without_article(words_in(text))
        for phrase in self._by_sound.get(sound("".join(words)), ()):
            if said_the_same(words, without_article(words_in(phrase))):
                yield phrase
        for at, word in enumerate(words[:LONGEST_PHRASE]):
            for other in homophones(word):
                if found := self._by_key.get("".join([*words[:at], other, *words[at + 1 :]])):
                    yield found

    def nearest(self, text: str, count: int) -> list[tuple[str, float]]:
        """The phrases that sound most like the text, however little, each with a likeness out of 100."""
        found = process.extract(sound(key(text)), self._sounds, scorer=fuzz.ratio, limit=count)
        return [(phrase, score) for near, score, _ in found for phrase in self._by_sound[near]]

    def groups(self, words: list[str]) -> list[tuple[slice, str | None]]:
        """Cuts a run of words into listed phrases, longest first, and the single words between them."""
        groups: list[tuple[slice, str | None]] = []
        start = 0
        while start < len(words):
            for stop in range(min(len(words), start + LONGEST_PHRASE), start, -1):
                if phrase := self._same_word(key(" ".join(words[start:stop]))):
                    break
            groups.append((slice(start, stop), phrase))
            start = stop
        return groups

    def _same_word(self, heard: str) -> str | None:
        if heard in self._by_key:
            return self._by_key[heard]
        found = map(self._by_key.get, singulars(heard))
        return next(filter(None, found), None) or self._by_singular.get(heard)

    def _same_matches(self, text: str) -> Iterator[Match]:
        # The text as it stands comes first, in case what looks like a filler is part of the answer.
        words = words_in(text)
        readings = list(dict.fromkeys(map(tuple, (without_article(words), words, without_fillers(text)))))
        for heard in readings:
            if phrase := self._same_word("".join(heard)):
                yield Match(phrase, exact=True)
        for form in (*map(" ".join, readings), *spoken_forms(text)):
            for phrase in filter(None, map(self._by_gist.get, gists(words_in(form)))):
                yield Match(phrase, exact=True)
        for heard in readings:
            for singular in (heard[-1], *singulars(heard[-1])):
                for phrase in self.sounding_like(" ".join([*heard[:-1], singular])):
                    yield Match(phrase, exact=True)

    def _near_matches(self, text: str) -> Iterator[Match]:
        words = without_fillers(text)
        heard = sound("".join(words))
        sounds = self._sounds_by_onset.get(_onset(heard), [])
        for near, _, _ in process.extract(heard, sounds, scorer=fuzz.ratio, limit=_CANDIDATES, score_cutoff=_FAINTEST):
            for phrase in self._by_sound[near]:
                if could_be_misheard(words, without_article(words_in(phrase))):
                    yield Match(phrase, exact=False)


def likeness(text: str, other: str) -> float:
    """How alike two texts sound, out of 100."""
    return fuzz.ratio(sound(key(text)), sound(key(other)))


def _onset(sounded: str) -> str:
    """A misspelling keeps the first consonant, or starts with some vowel."""
    return re.sub("[aeiou]", "a", sounded[:1]).replace("z", "s").replace("j", "g")


def gists(words: list[str], forms: Callable[[str], list[str]] | None = None) -> list[str]:
    """What "cups of tea" shares with "cup of tea", and "rock 'n' roll" with "rock and roll".

    `forms` gives what stands for each word, in place of its singulars.
    """
    words = without_article(words)
    if len(words) < 2 and not forms:
        return words
    kept = [word for at, word in enumerate(words) if at in (0, len(words) - 1) or word not in _LINKS]
    choices = (forms(word) if forms else singulars(word) or [word] for word in kept)
    return ["".join(each) for each in islice(product(*choices), _MOST_GISTS)]
