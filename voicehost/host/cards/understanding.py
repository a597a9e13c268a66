"""From what a recogniser reports to the calls that were meant, and whether to ask first."""

from dataclasses import dataclass, replace

from voicehost.hearing.recognizer import Utterance
from voicehost.host.cards import sayings as say
from voicehost.host.cards.language import Call, Language
from voicehost.host.commands import Source
from voicehost.words.matching import likeness
from voicehost.words.spelling import words_in

_WORTH_ASKING = 68  # of 100: the least likeness of a transcript to a phrase that it might have been
_EXTRA_WORDS = 1  # a transcript with more than this beyond its phrase may be talk about a move


@dataclass(frozen=True)
class Heard:
    calls: tuple[Call, ...]
    text: str  # to read back
    sure: bool = True
    player: str | None = None  # who said it, or whom it was said for
    source: Source = "voice"
    named: bool = False  # the player is known by more than a voice
    reassigned: bool = False  # by "that was Ben"


def understand(language: Language, utterance: Utterance) -> Heard | None:
    """The transcript and the phrase are two witnesses. Nothing here knows a hand, or which moves are legal."""
    heard, phrase = utterance.heard, utterance.phrase or ""
    if words_in(heard)[:2] == ["oh", "no"]:  # what people say when they are attacked, and no pass
        return None
    free, listed = language.parse(heard), language.parse(phrase)
    sure = bool(phrase) and utterance.sure
    if free and free == listed:
        return Heard(free, phrase, sure or len(words_in(heard)) != len(words_in(phrase)))
    if free and not (_rivals(free, listed) and len(words_in(heard)) <= len(words_in(phrase))):
        return Heard(free, heard)
    if phrase and not listed:  # one of the evening's commands
        return None
    name, heard = _leading_name(language, heard, phrase)
    phrase = phrase or utterance.hunch or ""
    listed, extra = language.parse(phrase), len(words_in(heard)) - len(words_in(phrase))
    if not listed or (not utterance.phrase and likeness(heard, phrase) < _WORTH_ASKING):
        return None
    if extra > _EXTRA_WORDS and (not utterance.phrase or " ".join(words_in(phrase)) in " ".join(words_in(heard))):
        return None
    return Heard((*name, *listed), phrase, sure and not free)


def _leading_name(language: Language, heard: str, phrase: str) -> tuple[tuple[Call, ...], str]:
    """No phrase says whose call it is, so that is taken from the transcript alone."""
    first, _, rest = heard.partition(" ")
    calls = language.parse(first)
    is_name = rest and [call.saying for call in calls] == [say.PLAYER] and words_in(first) != words_in(phrase)[:1]
    return (calls, rest) if is_name else ((), heard)


def _rivals(free: tuple[Call, ...], listed: tuple[Call, ...]) -> bool:
    """Whether the phrase is another reading of the same words, rather than the nearest to a longer sentence."""
    shapes = [[(call.saying, set(call.slots)) for call in calls] for calls in (free, listed)]
    return shapes[0] == shapes[1]


def signed(heard: Heard, speaker: str | None, source: Source) -> Heard:
    """A leading name, as in "Ben, five of diamonds", says whose call it is. A phone acts only for its own seat."""
    first, *rest = heard.calls
    if first.saying is say.PLAYER and rest:
        name = speaker if source == "phone" else first.slots["name"]
        return replace(heard, calls=tuple(rest), player=name, source=source, named=True)
    return replace(heard, player=speaker, source=source, named=source == "phone")
