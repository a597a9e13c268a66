"""Sets up each game of Round Robin in an evening, from the house rules and the lobby's choices."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from voicehost.errors import UserError
from voicehost.games.round_robin.bests import Bests
from voicehost.games.round_robin.children import Children
from voicehost.games.round_robin.dialogue import RoundRobinHost
from voicehost.games.round_robin.options import own_times_in
from voicehost.games.round_robin.rings import clues_in
from voicehost.games.round_robin.rules.state import SEATS, Player, State, Strength
from voicehost.host import Choices, Game, Seating
from voicehost.host.bots import bot_names, seat_bots
from voicehost.rules.interface import IllegalMove, require
from voicehost.wordplay.dealing import Deck
from voicehost.wordplay.rules.deck import Card
from voicehost.wordplay.series import WordSeries
from voicehost.words.spelling import person

_NO_CLUES = (
    "Clues need a list with definitions, and none is in the deck. Add a glossary or flashcards, or play without."
)


class RoundRobinSeries(WordSeries):
    def __init__(self, game: Game, options: Namespace, warn: Callable[[str], None], deck: Deck | None = None) -> None:
        super().__init__(game, options, warn, deck)
        self._own_times, self._bests = own_times_in(options, self.names), Bests(warn)
        # A lobby can still be given a list.
        if self.names is not None and options.clues and not (options.screen or options.phones):
            try:
                self.cards({"clues": "True", "packs": options.packs or ""})
            except IllegalMove as refusal:
                raise UserError(f"--clues: {refusal}") from refusal

    def cards(self, choices: Choices, easy: bool = False) -> tuple[Card, ...]:
        if choices["clues"] != "True":
            return super().cards(choices, easy)
        cards = tuple(card for card in super().cards(choices) if clues_in(self.deck.subjects[card.subject]))
        require(cards, _NO_CLUES)
        return cards

    def start(self, seating: Seating, choices: Choices, state: State | None) -> RoundRobinHost:
        state = state or self._new_state(seating.party.people, choices)
        seat_bots(seating, [player.name for player in state.players if player.strength])
        children = Children(choices["children"] == "True", not self._own_times, lambda: self.easy_cards(choices))
        self.begin(game := RoundRobinHost(state, seating, self.deck.subjects, self._bests, children), choices)
        return game

    def _new_state(self, names: Sequence[str], choices: Choices) -> State:
        teams, strength = self.teams(names, choices), cast(Strength, choices["bot-strength"])
        players = [Player(name, teams.get(name), seconds=self._own_times.get(person(name))) for name in names]
        bots = bot_names(names, min(int(choices["bots"]), SEATS[-1] - len(names)))
        players += [Player(name, strength=strength) for name in bots]
        cards, seed, dealt = self.next_deck(choices)
        seconds, rounds, clues = int(choices["turn-time"]), int(choices["rounds"]), choices["clues"] == "True"
        state = State(seed, cards, tuple(players), seconds, rounds, clues, len(players) == 1, dealt=dealt)
        last = self.last_game.state if self.last_game else None
        if state.alone and last and last.alone and last.winner and last.dealt == dealt > 0:
            return replace(state, dealt=dealt - 1)  # another try at the same subject, for a new best
        return state
