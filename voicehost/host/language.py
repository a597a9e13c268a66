"""Reads sentences of several parts, as in "three of hearts, eight of clubs, make it spades, last one"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from typing import Any

from hassil import Intents, recognize
from rapidfuzz import fuzz, process

from voicehost.host.intents import Command, Intent, Slots, phrases_of, slot_lists, templates_in
from voicehost.words.spelling import sound, words_in

_LONGEST = 40  # words. More is talk
_LONGEST_SAYING = 14
_NEARLY_A_NAME = 75  # of 100
# The parser reads templates and speech alike without these words, and with one spelling for words that sound alike.
_UNHEEDED = frozenset({"a", "an", "the", "of", "um", "uh", "er", "oh", "ah", "hmm", "okay", "please", "well", "now"})
_LINKS = frozenset({"and", "then", "so", "also", "right", "alright"})
_SAME = {"to": "two", "too": "two", "for": "four", "fore": "four", "won": "one", "ate": "eight", "whos": "whose"}
_CONTRACTED = re.compile(r"\b(what|that|it|who) is\b")
_TEMPLATE_WORD = re.compile(r"\{[^}]*\}|[A-Za-z']+")


@dataclass(frozen=True)
class Vocabulary:
    intents: tuple[Intent, ...]  # where two read the same, the first wins
    slots: Slots
    unlisted: Slots  # further ways to fill the slots, for the parser only
    joined: str  # templates of several sayings in one breath, for the recogniser only
    typical: str  # a few sentences that show the recogniser the game's style. A name is put in at each {}
    same: Mapping[str, str]  # other spellings of a word
    shorthand: tuple[tuple[str, str], ...]  # patterns in written text, and the words that they stand for


class Language:
    def __init__(self, vocabulary: Vocabulary, names: Mapping[str, str], called: Sequence[str]) -> None:
        """`names` holds each way to name a player. Only those that are `called` are listed for the recogniser."""
        self.vocabulary = vocabulary
        self._same = {**_SAME, **vocabulary.same}
        listed = {**vocabulary.slots, **_name_slots({name: name for name in called})}
        every = {slot: {**values, **vocabulary.unlisted.get(slot, {})} for slot, values in vocabulary.slots.items()}
        every = {slot: self._plain_keys(values) for slot, values in every.items()}
        # A player may be called An, which is otherwise a word to pass over.
        self._small_names = _UNHEEDED & {" ".join(words_in(name)) for name in names}
        every |= {slot: self._plain_keys(values, self._small_names) for slot, values in _name_slots(names).items()}
        self.phrases = tuple(
            dict.fromkeys(
                phrases_of(";".join([*(each.listed for each in vocabulary.intents), vocabulary.joined]), listed)
            )
        )
        in_turn = cycle(called)
        self.typical = tuple(templates_in(re.sub(r"\{\}", lambda _: next(in_turn), vocabulary.typical)))
        templates = [templates_in(self._plain_template(f"{each.listed};{each.also}")) for each in vocabulary.intents]
        intents = {str(number): {"data": [{"sentences": each}]} for number, each in enumerate(templates)}
        self._intents = Intents.from_dict({"language": "en", "intents": intents})
        self._lists = slot_lists(every)
        self._names = {sound(form): form for slot in ("name", "whose") for form in every[slot] if " " not in form}
        texts = [*(text for each in templates for text in each), *(form for each in every.values() for form in each)]
        self._words = frozenset(re.findall(r"\w+", " ".join(texts))) | _LINKS
        self._saying = lru_cache(2048)(self._recognise)

    def parse(self, text: str) -> tuple[Command, ...]:
        """The sayings that make up the whole text, or none. The same words inside a sentence are table talk."""
        if keyed := [saying for saying in self.vocabulary.intents if saying.key and saying.key == text]:
            return (Command(keyed[0]),)
        for pattern, words in self.vocabulary.shorthand:
            text = re.sub(pattern, words, text, flags=re.IGNORECASE)
        if not self._small_names.isdisjoint(words_in(text)):
            calls = self._calls(text, self._small_names)
            # "An eight of clubs" is nobody's name and a card, unless a comma or a colon says so.
            may_be_an_article = len(calls) > 1 and words_in(text)[0] in self._small_names
            if calls and not (may_be_an_article and not re.match(r"\s*\w+\s*[,:]", text)):
                return calls
        return self._calls(text, frozenset())

    def _calls(self, text: str, kept: frozenset[str]) -> tuple[Command, ...]:
        plain = [self._known(word) for word in self._plain(text, kept)]
        if len(plain) > _LONGEST or not self._words.issuperset(plain):
            return ()
        return self._split(tuple(plain), set()) or ()

    def _split(self, words: tuple[str, ...], dead_ends: set[int]) -> tuple[Command, ...] | None:
        """Longest saying first."""
        if not words:
            return ()
        if len(words) in dead_ends:
            return None
        for length in range(min(len(words), _LONGEST_SAYING), 0, -1):
            call = self._saying(" ".join(words[:length]))
            if call and (rest := self._split(words[length:], dead_ends)) is not None:
                return (call, *rest)
        dead_ends.add(len(words))
        return self._split(words[1:], dead_ends) if words[0] in _LINKS else None

    def _recognise(self, text: str) -> Command | None:
        if (found := recognize(text, self._intents, self._lists)) is None:
            return None
        slots = {name: entity.value for name, entity in found.entities.items()}
        return Command(self.vocabulary.intents[int(found.intent.name)], slots)

    def _known(self, word: str) -> str:
        """A recogniser spells names as it likes."""
        if word in self._words:
            return word
        near = process.extractOne(sound(word), list(self._names), scorer=fuzz.ratio, score_cutoff=_NEARLY_A_NAME)
        return self._names[near[0]] if near else word

    def _plain(self, text: str, kept: frozenset[str] = frozenset()) -> list[str]:
        words = _CONTRACTED.sub(r"\1s", " ".join(words_in(text))).split()
        return [self._same.get(word, word) for word in words if word not in _UNHEEDED or word in kept]

    def _plain_keys(self, values: Mapping[str, Any], kept: frozenset[str] = frozenset()) -> dict[str, Any]:
        plain = ((" ".join(self._plain(form, kept)), value) for form, value in reversed([*values.items()]))
        return {form: value for form, value in plain if form}

    def _plain_template(self, template: str) -> str:
        text = _TEMPLATE_WORD.sub(lambda word: word[0] if "{" in word[0] else " ".join(self._plain(word[0])), template)
        return re.sub(r"(?<=[(\[|]) | (?=[)\]|])", "", " ".join(text.replace(",", "").split()))


def _name_slots(names: Mapping[str, str]) -> dict[str, dict[str, str]]:
    return {"name": dict(names), "whose": {f"{form}'s": name for form, name in names.items()}}
