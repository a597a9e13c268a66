"""Decides what a word does in the turn that is being played."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from voicehost.games.round_robin.rules.state import State, Tile
from voicehost.hearing.recognizer import Utterance
from voicehost.wordplay.referee import Referee
from voicehost.words.spelling import initial, key
from voicehost.words.wordlist import Wordlist

# "doubtful" would be good, if that is what was said.
Verdict = Literal["good", "doubtful", "unlisted", "closed", "no_letter", "voted_out", "wrong"]

# The chance of being some listed word that passes unasked, chosen on the "tune" part of benchmarks/turns.py.
# Less will do where the transcript has the same first letter, as that letter would close either way.
_LIKELY, _LIKELY_LETTER = 0.8, 0.5


@dataclass(frozen=True)
class Attempt:
    word: str
    letter: str
    verdict: Verdict
    sure: bool = True  # of which word it was


def judge(heard: Utterance, subject: Wordlist, state: State, denied: Collection[str] = ()) -> Attempt | None:
    """None is table talk, or too rude to be shown. The table has said that it was none of `denied`."""
    if {subject.written(each) for each in (heard.phrase, heard.hunch) if each} & set(denied):
        heard = Utterance(heard.start, heard.end, heard.heard, sure=False)
    is_typed = heard.start == heard.end
    call = Referee(subject, None, typed_by={heard.end: "somebody"} if is_typed else {}).call(heard)
    if call is None or (call.word in denied and call.unclear) or (heard.garbled and not call.listed):
        return None
    sure = is_typed or (call.listed and not call.unclear)
    # The player gets the benefit of a homophone, as with Carl and Karl.
    same = [call.word, *map(subject.written, subject.matcher.sounding_like(call.word))] if call.listed else []
    is_likely = heard.chance >= (
        _LIKELY_LETTER if initial(heard.heard) == initial(call.word) and not state.clue else _LIKELY
    )
    if state.clue:
        if is_likely and any(_answers(word, state.clue, subject) for word in (call.word, *same)):
            return Attempt(state.clue.word, state.clue.letter, "good", sure)
        return Attempt(call.word, initial(call.word), "wrong", sure)
    refused = {key(word.word) for word in state.ring.words if not word.counts}
    others = [subject.written(each) for each in (heard.hunch, *heard.rivals[:1]) if each and each not in denied]
    for word in (*same, *(each for each in others if each in subject.answer_of)):
        if initial(word) in state.open_letters and key(word) not in refused:
            return Attempt(word, initial(word), "good" if word in same and is_likely else "doubtful", sure)
    letter = initial(call.word)
    if letter in state.open_letters:
        return Attempt(call.word, letter, "voted_out" if key(call.word) in refused else "unlisted", sure)
    is_in_the_ring = any(tile.letter == letter for tile in state.ring.tiles)
    return Attempt(call.word, letter, "closed" if is_in_the_ring else "no_letter", sure)


def judge_text(text: str, subject: Wordlist, state: State) -> Attempt | None:
    """What was typed, or named in an answer to the host."""
    return judge(Utterance(0, 0, text), subject, state) if key(text) else None


def _answers(word: str, clue: Tile, subject: Wordlist) -> bool:
    """A glossary may give two words one definition."""
    answer, definitions = subject.answer_of.get(word, word), dict(subject.definitions)
    return key(answer) == key(clue.word) or definitions.get(answer, "") == definitions.get(clue.word)
