"""Turns what was heard in a round into the game's calls."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from voicehost.audio.clock import samples
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.wordplay.rules.answers import Answer
from voicehost.words.matching import Match
from voicehost.words.spelling import capitalised, initial, key, singulars, words_in
from voicehost.words.talk import is_exclamation, is_small_word, is_talk, lone_word, request_in, without_fillers
from voicehost.words.titles import title
from voicehost.words.wordlist import Wordlist

_MOST_DECOYS = 150
_BREATH = samples(0.45)
_NO_PAUSE = samples(0.15)
_NECK_AND_NECK = samples(0.08)
_IS_THE_TITLE = 85  # of 100


@dataclass
class Referee:
    """The record of one round."""

    subject: Wordlist
    letter: str | None
    buzz: int | None = None
    utterances: list[Utterance] = field(default_factory=list)
    hands: Mapping[str, Wordlist] = field(default_factory=dict)  # where each player holds a subject
    opener: str | None = None
    began: int | None = None  # where a player's call began the round
    jump_start: bool = False
    typed_by: dict[int, str] = field(default_factory=dict)  # on a phone, by each such word's end
    won: tuple[str, ...] = ()  # words that have won earlier rounds, and do not count again

    def expectation(self, other_words: Iterable[str] = ()) -> Expectation:
        """The letter's answers, with words from other subjects as decoys."""
        others = sorted(set(other_words))
        decoys = others[:: len(others) // _MOST_DECOYS + 1]
        return Expectation(
            self.subject.phrases(self.letter), tuple(decoys), shouted=True, things=self.subject.names_things
        )

    def answers(self) -> list[tuple[Utterance, Answer]]:
        """Everything but table talk, in the order in which it ended."""
        answers = [(utterance, call) for utterance in self.heard() if (call := self.call(utterance))]
        for index, ((ahead, _), (utterance, call)) in enumerate(pairwise(answers[:]), start=1):
            if utterance.end - ahead.end < _NECK_AND_NECK and (ahead.start < ahead.end or call.length):
                answers[index] = utterance, replace(call, tied=True)
        return answers

    def heard(self) -> list[Utterance]:
        latest = {utterance.end: utterance for utterance in self.utterances}  # a second look replaces the first
        whole: list[Utterance] = []
        for _, utterance in sorted(latest.items()):
            while whole and utterance.start <= whole[-1].start < whole[-1].end:
                whole.pop()  # it was a part of this one
            if whole and (joined := self._joined(whole[-1], utterance)):
                whole[-1] = joined
            elif whole and (sentence := self._one_sentence(whole[-1], utterance)):
                whole[-1] = sentence
            else:
                whole.append(utterance)
        return whole

    def _joined(self, first: Utterance, second: Utterance) -> Utterance | None:
        """One answer with a breath in it: "South... Africa"."""
        heard = f"{first.heard} {second.heard}"
        if first.start == first.end or second.start - first.end > _BREATH or (first.phrase and second.phrase):
            return None
        match = self.subject.matcher.match(heard)
        if match is None or match.phrase in (first.phrase, second.phrase) or " " not in match.phrase.replace("-", " "):
            return None
        return replace(second, start=first.start, heard=heard, phrase=match.phrase, sure=match.exact, hunch=None)

    def _one_sentence(self, first: Utterance, second: Utterance) -> Utterance | None:
        """Talk is heard in pieces, and each alone can look like an unlisted answer."""
        if first.start == first.end or second.start == second.end or second.start - first.end >= _NO_PAUSE:
            return None
        if any(each.phrase or self.subject.match(each.heard, self.letter) for each in (first, second)):
            return None
        heard = f"{first.heard} {second.heard}"
        words = words_in(heard)
        if len(words) < 3 and not any(map(is_small_word, words)):
            return None
        return replace(second, start=first.start, heard=heard, hunch=second.hunch if len(words) <= 3 else None)

    def call(self, utterance: Utterance) -> Answer | None:
        form, unclear = utterance.phrase and self.subject.written(utterance.phrase), not utterance.sure
        match = self.subject.match(utterance.heard, self.letter) or self._after_the_title(utterance.heard)
        if form not in self.subject.answer_of:  # it was heard with other subjects in mind
            form = None
        if not match and self._is_only_a_title(utterance.heard):
            return None
        if form is None and match:
            form, unclear = match.phrase, unclear or not match.exact
        elif form and not match and is_exclamation(utterance.heard):
            return None  # "come on" is no Carmen
        typed_by = self.typed_by.get(utterance.end)  # what is typed as an answer is never table talk
        word = form or capitalised(utterance.heard if typed_by else " ".join(without_fillers(utterance.heard)))
        talk = form is None and not typed_by and is_talk(utterance.heard)
        lone = None if form else lone_word(utterance.heard)
        if lone and initial(lone) == self.letter and (talk or initial(word) != self.letter):
            word, talk = capitalised(lone), False
        # What would be passed over in silence is worth a question if it might have been an answer.
        passed_over = form is None and (talk or self.letter not in (None, initial(word)))
        hunch = utterance.hunch if passed_over and not is_exclamation(utterance.heard) else None
        hunch = hunch if hunch and self.subject.written(hunch) in self.subject.answer_of else None
        if talk and (not hunch or request_in(utterance.heard)):
            return None
        word = self.subject.written(hunch) if hunch else word
        if not (form or hunch) and self.subject.bars(word):
            return None
        meanings = self._meanings(word)
        return Answer(
            word,
            meanings=meanings,
            end=utterance.end,
            listed=form is not None,
            on_letter=self.letter in (None, initial(word)),
            late=self.buzz is not None and utterance.end > self.buzz,
            unclear=bool(hunch) or (unclear and form is not None),
            close=utterance.close,
            length=utterance.end - utterance.start,
            speaker=utterance.speaker,
            typed_by=typed_by,
            rivals=self._rivals(utterance) if form else frozenset(),
            has_won=any(meanings & self._meanings(each) for each in self.won),
        )

    def _meanings(self, word: str) -> frozenset[str]:
        meaning = key(self.subject.answer_of.get(word, word))
        return frozenset([meaning, *singulars(meaning)])

    def is_listed(self, text: str) -> bool:
        """For the letter. Such a word is an answer, even if it is also a request: "hint", "pause"."""
        match = self.subject.match(text, self.letter)
        return bool(match and match.exact and self.letter in (None, initial(match.phrase)))

    def _rivals(self, utterance: Utterance) -> frozenset[str]:
        answers = [self.subject.answer_of.get(self.subject.written(each)) for each in utterance.rivals]
        won = [self.subject.answer_of.get(word) for word in self.won]
        all_good = all(each and each not in won for each in answers)
        return frozenset(key(each) for each in answers if each) if all_good else frozenset()

    def _after_the_title(self, heard: str) -> Match | None:
        """As in an opening call: "men's names, Carl"."""
        words, named = words_in(heard), title(self.subject.title)
        splits = (at for at in range(1, len(words)) if named.likeness(words[:at]) >= _IS_THE_TITLE)
        matches = (self.subject.match(" ".join(words[at:]), self.letter) for at in splits)
        return next((each for each in matches if each and self.letter in (None, initial(each.phrase))), None)

    def _is_only_a_title(self, heard: str) -> bool:
        """Part of a title may be meant as an answer, if it has the letter."""
        enough = 100 if self.letter in (None, initial(heard)) else 95
        subjects = self.hands.values() if self.jump_start else [self.subject]
        return any(title(subject.title).likeness(words_in(heard)) >= enough for subject in subjects)
