"""Listens while a turn's clock runs, until there is a word, a command or no more time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voicehost.audio.clock import samples, seconds
from voicehost.games.round_robin.judging import Attempt
from voicehost.games.round_robin.rules.state import State
from voicehost.games.round_robin.sentences import GIVE_UP, LETTERS
from voicehost.games.round_robin.understanding import Understanding
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host import Conversation, Dialogue, Goodbye, Intent, Moment, Said, Typed
from voicehost.host import sentences as say
from voicehost.host.messages import AudioGap, Beat, Listen, Pressed, StopSound, Tick, Waited
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.sentences import CHALLENGE, HINT
from voicehost.words.spelling import key
from voicehost.words.talk import without_fillers
from voicehost.words.wordlist import Wordlist

# The recogniser is told of these alone, as each further phrase could be taken for an answer or hide one.
_EXPECTED = tuple(each.example for each in (CHALLENGE, say.UNDO, say.PAUSE, say.REPEAT, HINT, LETTERS, GIVE_UP))
_MOST_PHRASES = 1200
_SENTENCE = 4  # words
_BREATH = samples(0.45)  # what follows a word sooner than this may be more of the same
_SAID_TWICE = samples(2)  # by somebody who missed the sound for the first time
_ONSET = samples(0.2)  # it takes this long to notice that a word has begun
_SHORTEST_WORD, _LONGEST_WORD = samples(0.1), samples(3)
_LONGEST_SAYING = samples(2)  # after its first piece. A noisy room may never fall silent


@dataclass
class Turn:
    """One side's, with a clock that runs only while the host listens."""

    left: int  # samples
    running: bool = False
    heard: list[Utterance] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)  # what the host asked about, and had misheard
    missed_some: bool = False  # of the microphone's sound
    voiced: int = 0  # samples in which somebody seemed to speak, whatever came of it

    @property
    def seconds_left(self) -> int:
        return max(0, math.ceil(seconds(self.left)))

    @property
    def may_hold_a_word(self) -> bool:
        return bool(self.heard) or self.missed_some or self.voiced >= _SHORTEST_WORD


class Listener:
    def __init__(self, talk: Conversation) -> None:
        self._talk = talk
        self._taken_until = -_SAID_TWICE  # the end of the last speech that was acted on
        self._last_good = ""

    def listen(
        self, turn: Turn, subject: Wordlist, state: State, commands: Sequence[Intent]
    ) -> Dialogue[Attempt | Said | None]:
        """Returns None when the time is up. The clock starts once the host has finished speaking."""
        talk = self._talk
        talk.enter(Moment.ROUND, commands)
        talk.do(Listen(_expectation(subject)))
        try:
            return (yield from self._listen(turn, Understanding(talk, subject, state, commands, turn.denied)))
        finally:
            turn.running = False

    def _listen(self, turn: Turn, reader: Understanding) -> Dialogue[Attempt | Said | None]:
        talk, quiet_since, allowed, beat = self._talk, self._talk.now, turn.left, 0
        speech = Referee(reader.subject, None)  # which joins the pieces of what is being said
        while True:
            meant: Attempt | Said | None = None
            is_late = False
            if talk.seats_changed:
                return self._hushed(Said.of(say.SEATS_CHANGED))
            match event := (yield from talk.next_event()):
                case Tick(now, host_busy=True) if not turn.running:
                    quiet_since = now
                case Tick(now, _, table_busy):
                    left = allowed - (now - quiet_since)
                    turn.voiced += (turn.left - left) * (table_busy and now > quiet_since + _ONSET)
                    turn.running, turn.left = True, left
                    if 0 < turn.seconds_left != beat:
                        talk.do(Beat(beat := turn.seconds_left))
                    is_speaking = table_busy or speech.utterances
                    is_late = -turn.left >= (_LONGEST_WORD if is_speaking else _ONSET * talk.audible)
                    hurried = is_late or any(now > each.end + _LONGEST_SAYING for each in speech.utterances)
                    if speech.utterances and (hurried or not table_busy):
                        meant = self._after_a_pause(speech, reader, quiet_since, hurried)
                case Utterance(start) if start >= self._taken_until + _BREATH and not self._is_said_twice(event):
                    turn.heard.append(event)
                    if start <= quiet_since + allowed:
                        speech.utterances.append(event)
                        whole = speech.heard()[-1]
                        if whole.settled and (good := reader.good_word(whole)):
                            meant = self._taken(whole, good)
                case AudioGap(paused=True):  # the host is saying that the sound is back
                    turn.left = max(turn.left, samples(reader.state.seconds_for(reader.state.turn)))
                    return Said.of(say.REPEAT)
                case AudioGap():
                    turn.missed_some = True
                case Waited(script_over=True):
                    raise Goodbye
                case Waited() | Typed("", None):
                    turn.left, is_late = 0, True
                case Pressed(said) if said.intent in reader.commands:
                    meant = said
                case Typed():
                    meant = reader.typed(event)
            if meant or is_late:
                return self._hushed(meant)

    def _hushed(self, meant: Attempt | Said | None) -> Attempt | Said | None:
        self._talk.do(StopSound())
        return meant

    def _is_said_twice(self, utterance: Utterance) -> bool:
        is_the_same = utterance.phrase is not None and key(utterance.phrase) == self._last_good
        return is_the_same and utterance.start < self._taken_until + _SAID_TWICE

    def _taken(self, utterance: Utterance, good: Attempt) -> Attempt:
        self._taken_until, self._last_good = utterance.end, key(good.word)
        return good

    def _after_a_pause(
        self, speech: Referee, reader: Understanding, quiet_since: int, hurried: bool
    ) -> Attempt | Said | None:
        """A doubtful good word counts as soon as nobody speaks. Anything else waits, as more may follow."""
        pieces = speech.heard()
        last = pieces[-1]
        whole = replace(last, start=pieces[0].start, heard=" ".join(each.heard for each in pieces), phrase=None)
        said = reader.command(whole) if len(pieces) > 1 or not last.phrase or last.phrase in _EXPECTED else None
        said = said or (reader.command(last) if last.phrase in _EXPECTED else None)
        is_over_the_host = last.end <= quiet_since  # so it may be a scrap of the host's echo
        words = len(without_fillers(whole.heard))
        if not said and (last.phrase or not is_over_the_host):
            for piece in reversed(pieces):
                if good := reader.good_word(piece):
                    is_in_a_sentence = words >= max(_SENTENCE, len(good.word.split()) + 2)
                    return self._taken(last, replace(good, verdict="doubtful") if is_in_a_sentence else good)
        if not hurried and self._talk.now < last.end + _BREATH:
            return None
        speech.utterances.clear()
        is_talk = words >= _SENTENCE and not last.settled
        return said or (None if is_over_the_host or is_talk else reader.attempt(last))


def _expectation(subject: Wordlist) -> Expectation:
    """Closed letters too, or their words would pass for others.

    Thousands of phrases make hearing slow and unsure, so a list's included answers are then left to the transcript.
    """
    phrases = subject.phrases()
    if len(phrases) > _MOST_PHRASES:
        own = {form for forms in subject.answers for form in forms}
        phrases = tuple(phrase for phrase in phrases if subject.written(phrase) in own)
    return Expectation(tuple(dict.fromkeys((*phrases, *_EXPECTED))), shouted=True, things=subject.names_things)
