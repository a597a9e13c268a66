"""Finds an opening call, a subject and then a word, in what is heard. It may come in one piece or in several.

Both halves are evidence: a clear title carries a garbled word, and a word from a subject's list a garbled title.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from voicehost.audio.clock import samples
from voicehost.hearing.recognizer import Lead, Utterance
from voicehost.words.matching import Matcher
from voicehost.words.spelling import initial, words_in
from voicehost.words.talk import FILLERS, is_small_word, is_talk
from voicehost.words.titles import is_generic, title
from voicehost.words.wordlist import Wordlist

_LONGEST_PAUSE = samples(2.5)  # between the subject and its word
_COMMA = samples(0.12)
_AFTER_A_TITLE = ("stuff", "things")
_PIECES = 6
_LONGEST_TITLE, _LONGEST_ANSWER = 9, 4  # words
_SAME_TITLE = 88  # of 100
_SOUNDS_LIKE = 60
# For each kind of word, how like its title the subject must sound, out of 100, and what the word adds to that.
_KINDS = {"listed": (45, 45), "unclear": (70, 20), "unlisted": (80, 5), "garbled": (88, 0), "wrong_letter": (80, 0)}
_IN_A_SENTENCE = 80  # what a title needs when other words lead up to it
_GUESSED = 8  # what a reading loses for each piece that is not taken as transcribed


@dataclass(frozen=True)
class Opened:
    player: str
    words: tuple[Utterance, ...]  # the opening word, and any that came on its heels
    began: int
    on_letter: bool = True  # if not, it opens nothing
    rival: str | None = None  # a player whose subject it could as well have been
    clear_title: bool = True  # rather than one that only its word points to


@dataclass(frozen=True)
class _Word:
    text: str
    start: int
    end: int
    piece: Utterance
    leads: bool  # nothing but fillers comes before it in its piece
    guessed: bool  # the recogniser was not sure of it


@dataclass(frozen=True)
class _Reading:
    score: float
    alike: float
    player: str
    kind: str
    phrase: str | None
    began: int
    word: Sequence[_Word]
    rest: Sequence[_Word]


class Openings:
    def __init__(self, hands: Mapping[str, Wordlist], letter: str | None) -> None:
        """`hands` holds each player's subject."""
        self._hands, self._letter = hands, letter
        self._pieces: list[Utterance] = []
        self._find_once = lru_cache(maxsize=256)(self.find)
        self._answers = {player: Matcher(subject.forms(letter)) for player, subject in hands.items()}
        titles = (form for subject in hands.values() for form in title(subject.title).spoken)
        answers = (phrase for subject in hands.values() for phrase in subject.phrases(letter))
        self.phrases = tuple(dict.fromkeys((*titles, *answers, *_AFTER_A_TITLE)))
        self.leads = tuple(Lead(title(subject.title).spoken, subject.phrases(letter)) for subject in hands.values())

    def start_over(self) -> None:
        """Hearing the same pieces again costs next to nothing."""
        self._pieces = []

    def hear(self, utterance: Utterance) -> Opened | None:
        if self._pieces and utterance.start - self._pieces[-1].end > _LONGEST_PAUSE:
            self._pieces.clear()
        # A piece may be reported again, alone or as part of a longer one.
        earlier = (piece for piece in self._pieces if piece.start < utterance.start and piece.end != utterance.end)
        self._pieces = [*earlier, utterance][-_PIECES:]
        opened = self._find_once(tuple(self._pieces))
        if opened and opened.on_letter:
            self._pieces = []
        return opened

    def find(self, pieces: Sequence[Utterance], only: str | None = None) -> Opened | None:
        """The call whose word reaches into the last piece. `only` is its speaker, where that is certain."""
        players = [player for player in self._hands if only in (None, player)]
        readings = [each for words in _transcripts(pieces) for p in players for each in self._readings(words, p)]
        best = max(readings, key=lambda each: each.score, default=None)
        if best is None:
            return None
        rival = next(
            (each.player for each in readings if each.player != best.player and each.score == best.score), None
        )
        first = replace(_utterance(best.word, best.phrase), speaker=best.player)
        groups = self._hands[best.player].matcher.groups([word.text for word in best.rest])
        followers = (_utterance(best.rest[span], phrase) for span, phrase in groups if phrase)
        words = (replace(first, sure=first.sure and best.kind != "unclear"), *followers)
        return Opened(best.player, words, best.began, best.kind != "wrong_letter", rival, best.alike >= _IN_A_SENTENCE)

    def _readings(self, words: list[_Word], player: str) -> Iterator[_Reading]:
        texts, named = [word.text for word in words], title(self._hands[player].title)
        newest = sum(word.piece is not words[-1].piece for word in words) if words else 0
        for split in range(max(1, newest - _LONGEST_ANSWER + 1), len(words)):
            starts = range(max(0, split - _LONGEST_TITLE), split)
            first = max(starts, key=lambda at: (named.likeness(texts[at:split]), words[at].leads))
            alike = named.likeness(texts[first:split])
            if split > 1 and texts[split - 1] in _AFTER_A_TITLE:  # some title was said, and the word may tell which
                alike = max(alike, _KINDS["listed"][0])
            if alike < _KINDS["listed"][0] or not (found := self._answer(player, words[split:])):
                continue
            kind, phrase, length = found
            word, (needed, evidence) = words[split : split + length], _KINDS[kind]
            # "Swimming pool" is all title, though "swimming" would do for it and a pool is on its list.
            all_title = named.likeness(texts[first : split + length]) >= max(alike, _SAME_TITLE)
            # But a listed "can" or "well" only seems so, as titles are compared without their small words.
            is_small = kind == "listed" and is_generic(phrase or "") and texts[split] not in words_in(named.text)
            if (all_title and not is_small) or split + length <= newest:
                continue
            if kind == "garbled" and word[0].start - words[split - 1].end < _COMMA:
                continue  # it may be the rest of the title
            if not words[first].leads:  # without the list's backing, that is only talk about the subject
                needed = _IN_A_SENTENCE if kind == "listed" else 101
            guesses = words[first].guessed + word[-1].guessed
            if word[-1].guessed:
                needed = max(needed, _IN_A_SENTENCE)
            if alike >= needed + _GUESSED * words[first].guessed * (kind == "listed"):
                score = alike + evidence - _GUESSED * guesses + 5 * (words[first].piece.speaker == player)
                yield _Reading(score, alike, player, kind, phrase, words[first].start, word, words[split + length :])

    def _answer(self, player: str, words: list[_Word]) -> tuple[str, str | None, int] | None:
        """What kind of answer these words begin with, its listed spelling, and how many of them it takes."""
        subject, lengths = self._hands[player], range(min(len(words), _LONGEST_ANSWER), 0, -1)
        texts = {length: " ".join(word.text for word in words[:length]) for length in lengths}
        matches = [(match, length) for length in lengths if (match := subject.match(texts[length], self._letter))]
        for match, length in sorted(matches, key=lambda each: not each[0].exact):
            if self._letter in (None, initial(match.phrase)):
                only_a_hunch = words[0].guessed and not words[0].piece.phrase and not words[0].leads
                return "listed" if match.exact and not only_a_hunch else "unclear", match.phrase, length
        text = texts.get(len(words))
        if text is None or words[0].guessed or is_talk(text) or is_generic(words[0].text):
            return None
        if self._letter in (None, initial(text)):
            return None if is_small_word(words[0].text) else ("unlisted", None, len(words))
        if words[0].start == words[0].end or any(match.exact for match, _ in matches):
            return "wrong_letter", None, len(words)
        for near, alike in self._answers[player].nearest(text, 1):
            if alike >= _SOUNDS_LIKE:
                return "unclear", near, len(words)
        return "garbled", None, len(words)


def _transcripts(pieces: Sequence[Utterance]) -> Iterator[list[_Word]]:
    """The pieces as they were transcribed, and with the last two as the phrases that they may have been."""
    earlier = [word for piece in pieces[:-2] for word in _timed(piece, piece.heard)]
    choices = [dict.fromkeys([piece.heard, piece.phrase or piece.hunch or piece.heard]) for piece in pieces[-2:]]
    for texts in product(*choices):
        yield earlier + [word for piece, text in zip(pieces[-2:], texts, strict=True) for word in _timed(piece, text)]


def _timed(piece: Utterance, text: str) -> Iterator[_Word]:
    """Each word, placed within its piece by counting letters."""
    words, guessed = words_in(text), text != piece.heard and not piece.settled
    pace, before, leads = (piece.end - piece.start) / max(1, len("".join(words))), 0, True
    for word in words:
        start, before = piece.start + round(before * pace), before + len(word)
        yield _Word(word, start, piece.start + round(before * pace), piece, leads, guessed)
        leads = leads and (word in FILLERS or is_generic(word))


def _utterance(words: Sequence[_Word], phrase: str | None) -> Utterance:
    last = words[-1]
    return Utterance(
        words[0].start, last.end, " ".join(w.text for w in words), phrase, not last.guessed, last.piece.close
    )
