"""Referees a Jump Start, in which each player answers for their own subject, with or without naming it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from voicehost.games.last_word.opening import Openings
from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.rules.answers import Answer
from voicehost.words.wordlist import Wordlist


class JumpReferee(Referee):
    def __init__(self, hands: Mapping[str, Wordlist], letter: str | None) -> None:
        """`hands` holds the subjects of those who are not sitting out."""
        together = Wordlist("Jump Start", ())
        for subject in hands.values():
            together = together.extended(subject)
        super().__init__(together, letter, hands=hands, jump_start=True)
        self._openings = Openings(hands, letter)

    def expectation(self, other_words: Iterable[str] = ()) -> Expectation:
        return replace(super().expectation(other_words), phrases=self._openings.phrases)

    def heard(self) -> list[Utterance]:
        """A word that follows its subject's title is taken to be that player's."""
        self._openings.start_over()
        pieces: list[Utterance] = []
        for utterance in super().heard():
            opened = self._openings.hear(utterance)
            typed_by = utterance.speaker if utterance.start == utterance.end else None
            if opened and opened.clear_title and not opened.rival and typed_by in (None, opened.player):
                pieces = [*(p for p in pieces if p.end <= opened.began and p.end != utterance.end), *opened.words]
            else:
                pieces.append(utterance)
        return pieces

    def call(self, utterance: Utterance) -> Answer | None:
        call = super().call(utterance)
        if call is None or (call.speaker and call.speaker not in self.hands):
            return None
        fits = tuple(name for name, subject in self.hands.items() if (m := subject.match(call.word)) and m.exact)
        # With several subjects that it fits, or none, the table has to say whose word it was.
        speaker = call.speaker or (fits[0] if len(fits) == 1 and call.listed else None)
        return replace(call, fits=fits, speaker=speaker, listed=call.listed and (speaker is None or speaker in fits))
