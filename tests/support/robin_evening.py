"""Drives a game of Round Robin line by line."""

from tests.support.evening import Evening
from voicehost.games.round_robin import GAME
from voicehost.games.round_robin.series import RoundRobinSeries
from voicehost.host import Moment, Party
from voicehost.host.evening import Host
from voicehost.wordplay.dealing import Deck
from voicehost.words.wordlist import Wordlist

WORDS = (
    "Apple Apricot Banana Blueberry Cherry Coconut Date Fig Grape Kiwi Lemon Mango Melon Orange Peach Pear Strawberry"
)
FRUIT = Wordlist("Fruit", (*((word,) for word in WORDS.split()), ("Ugli fruit",)), obscure=frozenset({"Ugli fruit"}))
TERMS = {
    "Nucleus": "The part of a cell that holds its genes",
    "Membrane": "A membrane is the thin skin around a cell",
    "Osmosis": "Water moving from a weak solution to a strong one",
    "Enzyme": "A protein that speeds up a reaction",
}
GLOSSARY = Wordlist("Cells", tuple((word,) for word in TERMS), definitions=tuple(TERMS.items()))


def robin_host(players=("Ana", "Ben", "Cleo"), subjects=(FRUIT,), learned=None, lobby=False, **rules):
    series = RoundRobinSeries(GAME, GAME.options_with(**{"seed": 1} | rules), print, Deck(subjects, learned))
    return Host([series], GAME.name, Party(players), lobby)


class RobinEvening(Evening):
    """It begins at the first turn."""

    def __init__(self, *arguments, host=None, **rules):
        super().__init__(host=host or robin_host(*arguments, **rules))
        self.to_a_turn()

    @property
    def state(self):
        return self.host.game.state

    @property
    def closed(self):
        return [word.word for word in self.state.ring.good]

    def to_a_turn(self):
        self.until(Moment.ROUND)

    def pause_for(self, seconds):
        """In the steps of a microphone's blocks, roughly."""
        return " ".join(filter(None, (self.wait(0.1) for _ in range(round(10 * seconds)))))

    def speak(self, heard, phrase=None, **details):
        """Followed by a second's silence."""
        return f"{self.hear(heard, phrase, **details)} {self.pause_for(1)}".strip()

    def time_out(self):
        return self.type("")
