"""A subject and its answers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol

from voicehost.words.answer_matching import AnswerMatcher
from voicehost.words.lemmas import verbs_of
from voicehost.words.matching import Match
from voicehost.words.rude import is_rude
from voicehost.words.spelling import initial, key, singulars, words_in
from voicehost.words.talk import is_small_word, without_hedges

GROWN_UP = "grown-up"
PLAYABLE = 5  # everyday answers that make a letter worth dealing
_FEWEST_TO_GO_BY, _SAMPLE = 30, 1000  # one-word answers
_VERBS = 0.3  # of them. Animals has 0.14, Weather 0.36


class WordlistError(Exception):
    """A list that cannot be found or read. The message names the cause and the cure."""


class Source(Protocol):
    """Where an included list is read from, once its answers are wanted."""

    @property
    def wordlist(self) -> "Wordlist": ...


@dataclass(frozen=True)
class Wordlist:
    """`answers` are the list's own. `all_answers` adds those of the subjects that it includes."""

    title: str
    answers: tuple[tuple[str, ...], ...]  # each answer's forms, such as ("Eggplant", "Aubergine")
    packs: tuple[str, ...] = ()
    hints: tuple[tuple[str, str], ...] = ()  # what a form sounds like, and the form: ("shiv awn", "Siobhan")
    replaces: bool = False  # any earlier list of this title, rather than extending it
    extends: bool = False  # it says so, which alone lets it join a grown-up list
    includes: tuple[str, ...] = ()  # titles of subjects whose answers count here too
    obscure: frozenset[str] = frozenset()  # first forms of answers that count, but that few people would think of
    definitions: tuple[tuple[str, str], ...] = ()  # an answer's first form, and what a glossary says that it means
    duplicates: tuple[str, ...] = field(default=(), compare=False)  # left out in reading
    doubts: tuple[str, ...] = field(default=(), compare=False)  # how ambiguous lines were read
    set_aside: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # what it was taken for, and the text
    comments: tuple[str, ...] = field(default=(), compare=False)
    file: Path | None = field(default=None, compare=False)
    own: tuple["Wordlist", ...] = field(default=(), compare=False)  # the user's lists that are part of it
    votes_under: str = field(default="", compare=False)  # where its title is also another list's
    sources: tuple[Source, ...] = field(default=(), compare=False)  # what the library found for `includes`
    voted_out: frozenset[str] = field(default=frozenset(), compare=False)  # keys, which no source brings back

    @cached_property
    def _included(self) -> list["Wordlist"]:
        return [source.wordlist for source in self.sources]

    @cached_property
    def all_answers(self) -> tuple[tuple[str, ...], ...]:
        if not self.sources:
            return self.answers
        answers = distinct(forms for subject in (self, *self._included) for forms in subject.answers)[0]
        return tuple(forms for forms in answers if not self.voted_out or key(forms[0]) not in self.voted_out)

    @cached_property
    def all_hints(self) -> tuple[tuple[str, str], ...]:
        return tuple(hint for subject in (*self._included, self) for hint in subject.hints)

    @cached_property
    def answer_of(self) -> dict[str, str]:
        """Each form, and the first form of its answer."""
        return {form: forms[0] for forms in self.all_answers for form in forms}

    @cached_property
    def matcher(self) -> AnswerMatcher:
        return AnswerMatcher([*self.answer_of, *self._form_of_hint], self.names_things)

    @cached_property
    def names_things(self) -> bool:
        """The title says what the answers are, and few of them could be verbs: Animals, but not Weather."""
        words = [word.lower() for forms in self.answers[:_SAMPLE] if (word := forms[0]).isalpha()]
        is_telling = bool(self._nouns) and len(words) >= _FEWEST_TO_GO_BY
        return is_telling and sum(bool(verbs_of(word)) for word in words) < _VERBS * len(words)

    @cached_property
    def _form_of_hint(self) -> dict[str, str]:
        return {hint: form for hint, form in self.all_hints if form in self.answer_of and hint not in self.answer_of}

    @cached_property
    def _everyday(self) -> list[tuple[str, ...]]:
        return [forms for forms in self.answers if forms[0] not in self.obscure]

    @cached_property
    def _initials(self) -> dict[str, str]:
        return {form: initial(form) for form in self.answer_of}

    def forms(self, letter: str | None = None) -> tuple[str, ...]:
        return tuple(form for form in self.answer_of if letter is None or self._initials[form] == letter)

    def everyday(self, letter: str | None = None) -> tuple[str, ...]:
        """The forms that may serve as a hint: the list's own, and not obscure."""
        return tuple(form for forms in self._everyday for form in forms if letter in (None, initial(form)))

    def phrases(self, letter: str | None = None) -> tuple[str, ...]:
        """What a recogniser listens for: the letter's forms, and what they sound like."""
        hints = (hint for hint, form in self._form_of_hint.items() if letter in (None, self._initials[form]))
        return (*self.forms(letter), *hints)

    def written(self, phrase: str) -> str:
        """The form that one of `phrases` stands for."""
        return self._form_of_hint.get(phrase, phrase)

    def match(self, text: str, letter: str | None = None) -> Match | None:
        match = self.matcher.match(text, letter) or self._with_the_subject_understood(text, letter)
        return match and replace(match, phrase=self.written(match.phrase))

    def _with_the_subject_understood(self, text: str, letter: str | None) -> Match | None:
        """Among trees "oak tree" is Oak, and among nuts "brazil" may be Brazil nut."""
        words = without_hedges(text)
        if len(words) > 1 and not self._nouns.isdisjoint([words[-1], *singulars(words[-1])]):
            return self.matcher.match(" ".join(words[:-1]), letter)
        phrase = self._without_noun.get("".join(words))
        return Match(phrase, exact=False) if phrase else None

    @cached_property
    def _nouns(self) -> frozenset[str]:
        """What every answer is, where the title says: "Herbs and spices", but not "Things in a garden"."""
        words = [word for word in words_in(self.title) if word != "and"]
        if any(map(is_small_word, words)):
            return frozenset()
        return frozenset(one for word in words for one in singulars(word) or [word])

    @cached_property
    def _without_noun(self) -> dict[str, str]:
        parted = ((form, *form.rpartition(" ")) for form in self.answer_of)
        return {key(rest): form for form, rest, _, last in parted if rest and last.lower() in self._nouns}

    def bars(self, word: str) -> bool:
        """Whether a word that is not on the list is too rude to be shown, voted on or learned."""
        return GROWN_UP not in self.packs and is_rude(word)

    def answers_per_letter(self) -> Counter[str]:
        """Of the everyday ones."""
        return Counter(letter for forms in self._everyday for letter in sorted(set(map(initial, forms))))

    def playable_letters(self) -> list[str]:
        return sorted(letter for letter, count in self.answers_per_letter().items() if count >= PLAYABLE)

    def extended(self, other: "Wordlist") -> "Wordlist":
        """Where both list an answer, `other` decides whether it is obscure."""
        answers = distinct([*self.answers, *other.answers])[0]
        first_of = {key(form): forms[0] for forms in answers for form in forms} if self.obscure or other.obscure else {}
        everyday = {first_of.get(key(forms[0])) for forms in other._everyday} if first_of else set()
        obscure = frozenset(first_of.get(key(form), form) for form in self.obscure | other.obscure)
        return replace(
            self,
            answers=answers,
            packs=tuple(dict.fromkeys(self.packs + other.packs)),
            hints=tuple(dict.fromkeys(self.hints + other.hints)),
            includes=tuple(dict.fromkeys(self.includes + other.includes)),
            obscure=obscure - everyday,
            sources=tuple(dict.fromkeys(self.sources + other.sources)),
            definitions=tuple(dict(self.definitions + other.definitions).items()),
            duplicates=self.duplicates + other.duplicates,
            doubts=self.doubts + other.doubts,
            set_aside=self.set_aside + other.set_aside,
            comments=self.comments + tuple(each for each in other.comments if each not in self.comments),
        )

    def amended(self, added: Iterable[str], removed: Iterable[str]) -> "Wordlist":
        """With the words that a table voted in, and without the answers that it voted down."""
        new, gone = [(word,) for word in added], set(map(key, removed))
        if not (new or gone):
            return self
        answers = distinct([*self.answers, *new])[0]
        kept = tuple(forms for forms in answers if key(forms[0]) not in gone)
        return replace(self, answers=kept, voted_out=self.voted_out | gone)


def distinct(answers: Iterable[Iterable[str]]) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...]]:
    """Each form once, and the forms that came again. An answer that comes again gives its new forms to the first."""
    kept: list[list[str]] = []
    answer_of: dict[str, list[str]] = {}
    again: list[str] = []
    for forms in answers:
        keyed = [(each, form) for form in forms if (each := key(form))]
        if not keyed:
            continue
        answer = answer_of.get(keyed[0][0])
        if answer is None:
            kept.append(answer := [])
        again += [form for each, form in keyed if each in answer_of]
        for each, form in keyed:
            if each not in answer_of:
                answer_of[each] = answer
                answer.append(form)
    return tuple(map(tuple, kept)), tuple(again)
