"""Reads out a letter so that it cannot be taken for another."""

from collections.abc import Callable

# The pilots' word first (but no whiskey), and a spare for when that would give an answer away.
_EXAMPLES = """
alpha always, bravo because, Charlie careful, delta during, echo every, foxtrot forever, golf going,
hotel however, India inside, Juliet justify, kilo keeping, Lima later, Mike maybe, November never, Oscar often,
papa perhaps, Quebec quickly, Romeo really, sierra someone, tango today, uniform until, Victor very,
water welcome, X-ray xylophone, Yankee yesterday, Zulu zigzag
"""
_EXAMPLES_BY_LETTER = {pair.strip()[0].upper(): pair.split() for pair in _EXAMPLES.split(",")}


def read_letter(letter: str, is_answer: Callable[[str], bool], spare: bool = False) -> str:
    """The comma matters: without one, engines read "A" as the article.

    With `spare`, the example is always the dull one, so that it says nothing about any subject.
    """
    examples = _EXAMPLES_BY_LETTER.get(letter, [])
    example = next(iter(examples[1:]) if spare else (word for word in examples if not is_answer(word)), None)
    return f"Letter {letter}, for {example}." if example else f"Letter {letter}."
