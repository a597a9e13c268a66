"""Lays out a subject as a ring: its letters, or its definitions."""

import random
import re
from collections import Counter
from string import ascii_uppercase

from voicehost.games.round_robin.rules.state import State, Tile
from voicehost.wordplay.subjects import Subjects
from voicehost.words.spelling import initial, key, singulars
from voicehost.words.wordlist import Wordlist

_MOST_CLUES = 26
_BLANK = "blank"


def tiles_for(subject: Wordlist, state: State, subjects: Subjects) -> tuple[Tile, ...]:
    """A subject that has no list, or only a few words that were voted in, has the whole alphabet."""
    if state.clues:
        return _next_clues(clues_in(subject), state)
    everyday, listed = Counter(map(initial, subject.everyday())), set(map(initial, subject.forms()))
    letters = sorted(listed if subjects.letters(subject) else listed.union(ascii_uppercase))
    return tuple(Tile(letter, everyday[letter]) for letter in letters)


def clues_in(subject: Wordlist) -> list[Tile]:
    defined = ((word, text) for word, text in subject.definitions if word in subject.answer_of and key(text))
    return [Tile(initial(word), word=word, definition=_without(word, text)) for word, text in defined]


def _without(word: str, definition: str) -> str:
    """A definition must not give its own word away."""
    forms = "|".join(map(re.escape, (word, *singulars(word.lower()))))
    return re.sub(rf"(?<!\w)({forms})(e?s)?(?!\w)", _BLANK, definition, flags=re.IGNORECASE)


def _next_clues(clues: list[Tile], state: State) -> tuple[Tile, ...]:
    """Those that this game has not asked come first, then those that it has missed."""
    solved = {*state.solved, *(state.ring.tiles[word.tile] for word in state.ring.good)}
    shuffled = random.Random(f"{state.seed}/clues/{state.ring.number}").sample(clues, len(clues))
    return tuple(sorted(shuffled, key=lambda clue: (clue in solved, clue in state.missed))[:_MOST_CLUES])
