"""`play --record` keeps each turn as a round with any letter, which `judge` can hear again."""

from collections.abc import Sequence

from voicehost.audio.clock import samples
from voicehost.hearing.recognizer import Utterance
from voicehost.host.messages import Record
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.verdict import report, stored_list
from voicehost.words.wordlist import Wordlist

_LEAD_IN, _LONGEST = samples(0.6), samples(60)


def record_of(heard: Sequence[Utterance], subject: Wordlist, end: int) -> Record:
    """From its first word. Nothing is kept of a turn in which nobody spoke."""
    referee = Referee(
        subject, None, end, [each for each in heard if each.start > min(end - _LONGEST, heard[-1].start - 1)]
    )
    start = max(0, referee.utterances[0].start - _LEAD_IN)
    return Record(start, lambda origin: report(referee, origin) | stored_list(subject))
