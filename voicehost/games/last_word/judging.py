"""Judges a recording as one round, by the same path as live play."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from voicehost.audio.clock import BLOCK, Samples, samples, silence
from voicehost.audio.tape import Tape
from voicehost.errors import UserError
from voicehost.games.last_word.jump import JumpReferee
from voicehost.games.last_word.opening import Opened, Openings
from voicehost.hearing.buzzer_watch import BuzzerWatch
from voicehost.hearing.ears import Ears
from voicehost.hearing.finish_line import GUARD
from voicehost.hearing.recognizer import Expectation, Recognizer, Utterance
from voicehost.wordplay.referee import Referee
from voicehost.words.spelling import initial, key
from voicehost.words.wordlist import Wordlist

_LONGEST_RECORDING = 1e6  # seconds
_HELD_SECONDS = 2
_SAME_WORD = samples(0.15)  # two hearings place a word's end this far apart at most


@dataclass(frozen=True)
class Setting:
    """How a round was played: with a subject, with one in each player's hand, or both if it is known who opened."""

    subject: Wordlist | None
    hands: Mapping[str, Wordlist]
    jump_start: bool = False
    letter: str | None = None
    buzz: int | None = None
    won: tuple[str, ...] = ()  # words that had won earlier rounds

    def overridden(self, letter: str | None, buzz: int | None) -> "Setting":
        return replace(self, letter=letter or self.letter, buzz=self.buzz if buzz is None else buzz)


def checked_letter(letter: str | None, name: str) -> str | None:
    """`name` is what its user calls it."""
    if letter is not None and not (len(key(letter)) == 1 and letter.strip().isalpha()):
        raise UserError(f'{name} takes one letter, such as C, not "{letter}".')
    return initial(letter) if letter else None


def checked_buzz(buzz: float | None, name: str) -> int | None:
    if buzz is not None and not 0 <= buzz < _LONGEST_RECORDING:
        raise UserError(f"{name} takes the seconds from the recording's start to the buzzer, such as 11.2.")
    return None if buzz is None else samples(buzz)


def judge(
    recording: Callable[[], Iterable[Samples]],
    recognizer: Recognizer,
    subject: Wordlist,
    letter: str | None = None,
    buzz: int | None = None,
    other_words: Iterable[str] = (),
    listen_on: bool = True,
) -> Referee:
    """`recording` gives the sound in chunks. Without `listen_on`, no more of it is read than the verdict takes."""
    return _listen(recording(), recognizer, Referee(subject, letter), buzz, other_words, listen_on)


def judge_as(
    recording: Callable[[], Iterable[Samples]],
    recognizer: Recognizer,
    setting: Setting,
    other_words: Iterable[str] = (),
) -> Referee:
    """A round of any mode."""
    referee = _hear_round(recording, recognizer, setting, other_words)
    referee.won = setting.won
    return referee


def _hear_round(
    recording: Callable[[], Iterable[Samples]], recognizer: Recognizer, setting: Setting, other_words: Iterable[str]
) -> Referee:
    hands, letter = setting.hands, setting.letter
    if setting.jump_start:
        return _listen(recording(), recognizer, JumpReferee(hands, letter), setting.buzz, other_words)
    opened = find_opening(recording(), recognizer, Openings(hands, letter)) if hands else None
    if opened is None:
        if setting.subject is None:
            return Referee(Wordlist("Nobody opened", ()), letter, setting.buzz)
        return judge(recording, recognizer, setting.subject, letter, setting.buzz, other_words)
    referee = Referee(hands[opened.player], letter, hands=hands, opener=opened.player)
    _listen(recording(), recognizer, referee, setting.buzz, other_words)
    later = (each for each in referee.utterances if each.end > opened.words[-1].end + _SAME_WORD)
    referee.utterances = [*opened.words, *later]
    return referee


def find_opening(recording: Iterable[Samples], recognizer: Recognizer, openings: Openings) -> Opened | None:
    ears = Ears(recognizer)
    ears.expect(Expectation(openings.phrases, shouted=True, leads=openings.leads))

    def utterances() -> Iterator[Utterance]:
        for block in _in_blocks(recording):
            yield from ears.feed(block)
        yield from ears.flush()

    calls = filter(None, map(openings.hear, utterances()))
    return next((opened for opened in calls if opened.on_letter and not opened.rival), None)


def _listen(
    recording: Iterable[Samples],
    recognizer: Recognizer,
    referee: Referee,
    buzz: int | None,
    other_words: Iterable[str],
    listen_on: bool = True,
) -> Referee:
    ears, tape, blocks = Ears(recognizer), Tape(_HELD_SECONDS), _in_blocks(recording)
    ears.expect(referee.expectation(other_words))
    watch = BuzzerWatch(tape, ears, lambda until: ears.feed(tape.cut(ears.now, until)), onset=buzz, listen_on=listen_on)
    for block in blocks:
        tape.append(block)
        referee.utterances += watch.step()
        if watch.settled is not None:
            break
    referee.buzz = onset = watch.onset
    if onset is None or onset - GUARD > tape.end:
        referee.utterances += watch.hear_until(tape.end) + ears.flush()
        referee.buzz = max([tape.end, *(each.end for each in referee.utterances)]) if onset is None else onset
        referee.utterances += ears.review(referee.buzz)
        return referee
    if watch.settled is None:  # the recording ends in the buzzer
        referee.utterances += watch.settle(onset)
    if listen_on:
        rest = chain([tape.cut(ears.now, max(ears.now, tape.end))], blocks)
        referee.utterances += [each for block in rest for each in ears.feed(block)] + ears.flush()
    return referee


def _in_blocks(sounds: Iterable[Samples]) -> Iterator[Samples]:
    """The same blocks however the sound arrives, so that a pipe and a file are judged alike."""
    held = silence(0)
    for sound in sounds:
        held = np.concatenate([held, sound])
        *blocks, held = np.split(held, range(BLOCK, len(held) + 1, BLOCK))
        yield from blocks
    yield held
