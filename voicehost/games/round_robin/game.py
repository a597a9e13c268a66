"""A game of Round Robin in progress, with its subject's list and the lines that its moves call for."""

import random
from collections.abc import Sequence

from voicehost.audio.effects import POINT
from voicehost.games.round_robin import lines, rules
from voicehost.games.round_robin.rules import moves
from voicehost.games.round_robin.rules.state import State, Word
from voicehost.host import Conversation, History, PlayEffect
from voicehost.wordplay.rules.answers import Answer
from voicehost.wordplay.subjects import Subjects
from voicehost.words.spelling import key
from voicehost.words.wordlist import Wordlist

_LIKELIEST = 4  # answers of a letter, among which a bot chooses


class RingGame(History[State]):
    def __init__(self, state: State, talk: Conversation, subjects: Subjects) -> None:
        super().__init__(rules, state, talk)
        self.subjects = subjects
        self._subject = (-1, Wordlist("", ()))

    @property
    def subject(self) -> Wordlist:
        """As it stood when the ring was dealt, so that a vote does not change what the recogniser listens for."""
        number, title = self.state.ring.number, self.state.ring.subject
        if (self._subject[0], self._subject[1].title) != (number, title):
            self._subject = number, self.subjects[title]
        return self._subject[1]

    def play_undoably(self, move: moves.Move, what: str) -> None:
        before = self.now(what)
        self.play(move)
        self.mark(before)

    def play(self, move: moves.Move) -> Sequence[moves.Event]:
        before = self.state
        events = super().play(move)
        state, talk = self.state, self.talk
        if isinstance(move, moves.TimeUp) and self.is_watched(before):
            word = None if before.clue else self.example(before)
            told = f"It was {before.clue.word}." if before.clue else f"You could have said {word}." * bool(word)
            out = "" if state.alone else lines.does(state, before.turn or "", "is out.", "are out.")
            talk.say(f"{out} {told}".strip())
        for event in events:
            if isinstance(event, moves.RingClosed) and self.is_watched(state):
                talk.say("The ring is closed! On we go, with less time.")
            elif isinstance(event, moves.RoundWon) and not state.winner:
                talk.do(PlayEffect(POINT))
                talk.say(lines.does(state, event.side, "wins the round.", "win the round."), lines.score(state))
                talk.say(talk.lessons.once(f"First to {state.rounds} rounds wins."))
        return events

    def is_watched(self, state: State) -> bool:
        """Once only bots are left in a round, they settle it in silence."""
        return not all(map(state.is_bot, state.standing))

    def everyday(self, state: State, letter: str) -> list[str]:
        """The letter's best-known answers, without those that this ring has had."""
        said = [word.word for word in state.ring.words]
        return self.subjects.examples(self.subject, letter, said)[:_LIKELIEST]

    def example(self, state: State) -> str | None:
        """A word that is good now, and another for each player who is out."""
        richest = sorted((state.ring.tiles[at] for at in state.ring.open), key=lambda tile: -tile.answers)
        out = (len(state.sides) - len(state.standing)) % len(richest)
        return next((word for tile in (*richest[out:], *richest) for word in self.everyday(state, tile.letter)), None)

    def bots_move(self) -> moves.Say | moves.TimeUp:
        state, name = self.state, self.state.turn
        rng = random.Random(f"{state.seed}/{state.ring.number}/{len(state.ring.words)}/{name}")
        move = rules.bot(rules.view(state, name), rules.legal_moves(state, name), rng)
        if isinstance(move, moves.Say):
            words = [state.clue.word] if state.clue else self.everyday(state, move.letter)
            return moves.Say(move.side, rng.choice(words), move.letter) if words else moves.TimeUp()
        return moves.TimeUp()

    def note_votes(self) -> None:
        """A clue's word that falls to a challenge was not said, which teaches nothing about the list."""
        if self.state.ring.tiles and not self.state.clues:
            self.subjects.note_votes(self.subject, self.state.ring.number, [*map(_answer, self.state.ring.words)])


def _answer(word: Word) -> Answer:
    meanings = frozenset([key(word.word)])
    return Answer(word.word, meanings, 0, word.listed, unclear=word.unclear, ruling=word.counts, voted=word.voted)
