"""Tells several answers with no pause between them from a sentence or one long answer."""

from voicehost.hearing.recognizer import Expectation
from voicehost.words.spelling import initial, key
from voicehost.words.talk import FILLERS, is_small_word

_FAINT_LIKENESS = 65


def answers_in_a_row(words: list[str], expectation: Expectation) -> list[tuple[slice, str | None]]:
    """Each answer's words, with its phrase where it is listed. Empty if it is one answer, or a sentence."""
    letters = {initial(phrase) for phrase in expectation.phrases}
    letter = letters.pop() if len(letters) == 1 else None
    groups = [
        (span, phrase)
        for span, phrase in expectation.matcher.groups(words)
        if phrase or key(words[span.start]) not in FILLERS
    ]
    listed = plausible = 0
    for span, phrase in groups:
        word = words[span.start]
        if phrase or not is_small_word(key(word)):
            alike = any(score >= _FAINT_LIKENESS for _, score in expectation.matcher.nearest(word, 1))
            listed += phrase is not None
            plausible += bool(phrase or alike or initial(word) == letter)
    # Two words are enough for "Chico" and the stump of a late one; a longer run must be mostly answers.
    is_row = plausible >= max(2, 0.6 * len(groups)) and (listed or letter)
    only_small_talk = all(phrase or is_small_word(key(words[span.start])) for span, phrase in groups)
    ends_an_exclamation = 1 < len(groups) <= 4 and groups[-1][1] and only_small_talk  # "come on... Carl!"
    return groups if is_row or ends_an_exclamation else []
