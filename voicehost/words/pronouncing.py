"""How words are said, by the CMU Pronouncing Dictionary. english/NOTICE credits it."""

from collections.abc import Iterator
from pathlib import Path

from voicehost.words.lexicon import entry_in, lines_of

FILE = Path(__file__).parent / "english" / "pronunciations.txt"
PHONEMES = "a@AcWYbCdDERefghIiJklmnGoOprsStTUuvwyzZ"  # ARPAbet, in its one-letter form


def pronunciations(word: str) -> list[str]:
    """Of a word as `words_in` spells it. Nothing if the dictionary lacks it."""
    return entry_in(FILE, word)[1:]


def dictionary() -> Iterator[tuple[str, list[str]]]:
    return ((word, ways) for word, *ways in map(str.split, lines_of(FILE)))
