"""Synthetic players who follow the board and speak into a simulated room, for the demo."""

import random
from collections.abc import Callable, Sequence

from voicehost.audio.clock import Samples, samples, seconds
from voicehost.audio.room import Room
from voicehost.games.last_word.board import Board
from voicehost.hearing.speakers.voices import Voices
from voicehost.host import Moment, View
from voicehost.words.wordlist import Wordlist

NAMES = ("Maria", "Oliver", "Sophie")
_WARM_UP = "Monday Saturday January October orange yellow purple seventy eleven window trumpet bicycle"

Voice = Callable[[str, int], Samples]  # renders a text as the player with that number, counted from 1


def enrol_players(voices: Voices, voice: Voice) -> None:
    for seat, name in enumerate(NAMES, start=1):
        voices.enrol(name, [voice(word, seat) for word in _WARM_UP.split()])


class DemoPlayers:
    def __init__(self, room: Room, voice: Voice, subjects: Sequence[Wordlist], seed: int) -> None:
        self._room, self._voice = room, voice
        self._subjects = {subject.title: subject for subject in subjects}
        self._random = random.Random(seed)
        self._said: dict[str, int] = {}
        self._ready_at = 0
        self._replayed = False

    def act(self, view: View, host_speaking: bool) -> None:
        """Called after every block."""
        if host_speaking:
            self._ready_at = self._room.now + samples(0.7)
        board = view.board
        if self._room.now < self._ready_at or not isinstance(board, Board):
            return
        if view.moment is Moment.ROUND and board.subject:
            self._shout(self._subjects[board.subject].everyday(board.letter))
        elif view.moment is Moment.WHO:
            player = self._said.get(next((word.text for word in board.words if word.last), ""), 0)
            self._say(f"That was {NAMES[player]}", player, pause=3)
        elif view.moment is Moment.VOTE:
            self._say("Yes, it counts", 0, pause=3)
        elif view.moment is Moment.CHALLENGE and board.finish and not self._replayed:
            self._replayed = True
            self._say("Replay that", 1, pause=3)
        elif view.moment is Moment.PAUSED:
            self._say("Resume the game", 1, pause=3)

    def _shout(self, answers: Sequence[str]) -> None:
        fresh = [answer for answer in answers if answer not in self._said and len(answer) > 4] or answers
        word, player = self._random.choice(fresh), self._random.randrange(len(NAMES))
        self._said[word] = player
        self._say(word, player, pause=self._random.uniform(0.5, 1.1))

    def _say(self, text: str, player: int, pause: float) -> None:
        sound = self._voice(text, player + 1) * 0.6
        self._room.say(sound)
        self._ready_at = self._room.now + samples(seconds(len(sound)) + pause)
