"""Tells a turn's answers from its commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicehost.games.round_robin.judging import Attempt, judge, judge_text
from voicehost.games.round_robin.rules.state import State
from voicehost.hearing.recognizer import Utterance
from voicehost.host import Conversation, Grammar, Intent, Moment, Said, Typed
from voicehost.host import sentences as say
from voicehost.wordplay.sentences import HINT
from voicehost.words.spelling import printable
from voicehost.words.talk import is_exclamation, is_talk, request_in
from voicehost.words.wordlist import Wordlist

_LONGEST_TYPED = 100  # letters


@dataclass
class Understanding:
    """A good word comes first, as a list may hold "Pause" or "Score"."""

    talk: Conversation
    subject: Wordlist
    state: State
    commands: Sequence[Intent]
    denied: Sequence[str]

    def attempt(self, utterance: Utterance) -> Attempt | None:
        return judge(utterance, self.subject, self.state, self.denied)

    def good_word(self, utterance: Utterance) -> Attempt | None:
        attempt = self.attempt(utterance)
        return attempt if attempt and attempt.verdict == "good" else None

    def command(self, utterance: Utterance) -> Said | None:
        """What is half understood is left, as a player who is thinking aloud should not be asked about it."""
        heard = utterance.heard
        if request := request_in(heard):
            return Said.of(HINT if request == "hint" else say.REPEAT)
        if is_exclamation(heard) or ((match := self.subject.match(heard)) and match.exact):
            return None
        grammar = Grammar(self.commands, self.talk.slots, Moment.ROUND if is_talk(heard) or " " in heard else None)
        said = grammar.exactly(heard) or grammar.heard(utterance)
        return said if said and said.sure else None

    def typed(self, typed: Typed) -> Attempt | Said | None:
        """What a phone types is always an answer."""
        talk, state, phone, text = self.talk, self.state, typed.player, printable(typed.text)[:_LONGEST_TYPED]
        if phone and not state.has_the_turn(phone):
            talk.tell(phone, "It's not your turn.")
            return None
        attempt = judge_text(text, self.subject, state) if len(text) > 1 else None
        if not (phone or (attempt and attempt.verdict == "good")):
            said = Grammar(self.commands, talk.slots).typed(text) or self.command(Utterance(0, 0, text))
            if said:
                return talk.signed(said, typed)
        return attempt or (Attempt("", "", "wrong") if len(text) > 1 else None)
