"""What may go wrong with a list in a game."""

from dataclasses import replace

from voicehost.words.spelling import key, singulars
from voicehost.words.wordlist import Wordlist

FEWEST_LETTERS = 8  # playable ones, for a subject to stay fresh


def alone(subject: Wordlist) -> Wordlist:
    """Without the subjects that it includes, which are checked under their own titles."""
    return replace(subject, sources=())


def is_flawed(subject: Wordlist) -> bool:
    """Plurals and sound-alikes are no flaw, as they may be different things: glass and glasses, hair and hare."""
    return bool(subject.duplicates or subject.doubts) or len(subject.playable_letters()) < FEWEST_LETTERS


def duplicates(subject: Wordlist) -> list[str]:
    """Forms that were listed twice, and plurals that are listed apart from their singulars."""
    answer_of = {key(form): answer for form, answer in subject.answer_of.items()}
    plurals = [
        form
        for form, answer in subject.answer_of.items()
        if any(answer_of.get(one, answer) != answer for one in singulars(key(form)))
    ]
    return [*subject.duplicates, *plurals]


def sound_alikes(subject: Wordlist) -> list[tuple[str, str]]:
    """Different answers that no ear could tell apart."""
    pairs = set()
    for phrase in subject.phrases():
        form = subject.written(phrase)
        for other in map(subject.written, subject.matcher.sounding_like(phrase)):
            if subject.answer_of[other] != subject.answer_of[form]:
                pairs.add((min(form, other), max(form, other)))
    return sorted(pairs)


def unheard(subject: Wordlist, phrases: list[str]) -> list[str]:
    """Given the phrases that a recogniser cannot hear, the forms that no hint makes up for."""
    lost = set(phrases)
    heard = {subject.written(phrase) for phrase in subject.phrases() if phrase not in lost}
    return [form for form in subject.forms() if form not in heard]
