"""From what a recogniser reports to the calls that were meant, and whether to ask first."""

from dataclasses import replace

from voicehost.cardplay import sentences as say
from voicehost.hearing.recognizer import Utterance
from voicehost.host import Command, Language, Said, Source
from voicehost.words.matching import likeness
from voicehost.words.spelling import words_in

_WORTH_ASKING = 68  # of 100: the least likeness of a transcript to a phrase that it might have been
_EXTRA_WORDS = 1  # a transcript with more than this beyond its phrase may be talk about a move


def understand(language: Language, utterance: Utterance) -> Said | None:
    """The transcript and the phrase are two witnesses. Nothing here knows a hand, or which moves are legal."""
    heard, phrase = utterance.heard, utterance.phrase or ""
    if words_in(heard)[:2] == ["oh", "no"]:  # what people say when they are attacked, and no pass
        return None
    free, listed = language.parse(heard), language.parse(phrase)
    sure = bool(phrase) and utterance.sure
    if free and free == listed:
        return Said(free, phrase, sure or len(words_in(heard)) != len(words_in(phrase)))
    if free and not (_rivals(free, listed) and len(words_in(heard)) <= len(words_in(phrase))):
        return Said(free, heard)
    if phrase and not listed:  # one of the evening's commands
        return None
    name, heard = _leading_name(language, heard, phrase)
    phrase = phrase or utterance.hunch or ""
    listed, extra = language.parse(phrase), len(words_in(heard)) - len(words_in(phrase))
    if not listed or (not utterance.phrase and likeness(heard, phrase) < _WORTH_ASKING):
        return None
    if extra > _EXTRA_WORDS and (not utterance.phrase or " ".join(words_in(phrase)) in " ".join(words_in(heard))):
        return None
    return Said((*name, *listed), phrase, sure and not free)


def _leading_name(language: Language, heard: str, phrase: str) -> tuple[tuple[Command, ...], str]:
    """No phrase says whose call it is, so that is taken from the transcript alone."""
    first, _, rest = heard.partition(" ")
    calls = language.parse(first)
    is_name = rest and [call.intent for call in calls] == [say.PLAYER] and words_in(first) != words_in(phrase)[:1]
    return (calls, rest) if is_name else ((), heard)


def _rivals(free: tuple[Command, ...], listed: tuple[Command, ...]) -> bool:
    """Whether the phrase is another reading of the same words, rather than the nearest to a longer sentence."""
    shapes = [[(call.intent, set(call.slots)) for call in calls] for calls in (free, listed)]
    return shapes[0] == shapes[1]


def signed(heard: Said, speaker: str | None, source: Source) -> Said:
    """A leading name, as in "Ben, five of diamonds", says whose call it is. A phone acts only for its own seat."""
    first, *rest = heard.commands
    if first.intent is say.PLAYER and rest:
        name = speaker if source == "phone" else first.slots["name"]
        return replace(heard, commands=tuple(rest), speaker=name, source=source, named=True)
    return replace(heard, speaker=speaker, source=source, named=source == "phone")
