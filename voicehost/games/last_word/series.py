"""Sets up each game of Last Word in an evening, from the house rules and the lobby's choices."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from voicehost.errors import UserError
from voicehost.games.last_word.children import Children
from voicehost.games.last_word.dialogue import LastWordHost
from voicehost.games.last_word.highlights import Highlights
from voicehost.games.last_word.options import check_timer, head_starts_in
from voicehost.games.last_word.rules.moves import Join
from voicehost.games.last_word.rules.play import apply
from voicehost.games.last_word.rules.state import FEWEST_PLAYERS, MOST_IN_TEAMS, MOST_PLAYERS, Mode, State
from voicehost.games.last_word.rules.timer import timer_from
from voicehost.host import Choices, Game, Seating
from voicehost.rules.interface import require
from voicehost.wordplay.dealing import Deck
from voicehost.wordplay.rules.deck import Letters
from voicehost.wordplay.series import WordSeries
from voicehost.words.spelling import person

_FOR_A_CLASS = f"A subject each is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players with names."


class LastWordSeries(WordSeries):
    def __init__(self, game: Game, options: Namespace, warn: Callable[[str], None], deck: Deck | None = None) -> None:
        super().__init__(game, options, warn, deck)
        check_timer(options.timer)
        cards, names = self.deck.cards(options.packs or ""), self.names
        if names is not None and options.subjects != "shared" and (len(names) > MOST_PLAYERS or options.no_names):
            raise UserError(f"{_FOR_A_CLASS} Leave out --subjects {options.subjects}.")
        if names is not None and options.subjects != "shared" and len(cards) < max(len(names), FEWEST_PLAYERS):
            raise UserError(
                f"With --subjects {options.subjects}, each player needs a subject. Give more, or use --packs."
            )
        self._head_starts = head_starts_in(options, names)
        self._highlights = Highlights()

    def most(self, choices: Choices) -> int:
        return MOST_IN_TEAMS if choices["subjects"] == "shared" else MOST_PLAYERS

    def start(self, seating: Seating, choices: Choices, state: State | None) -> LastWordHost:
        fits = state or choices["subjects"] == "shared" or not seating.party.is_class
        require(fits, f"{_FOR_A_CLASS} Choose one subject for everybody.")
        state = state or self._new_state(seating.party.people, choices)
        children = Children(choices["children"] == "True", not self._head_starts, lambda: self.easy_cards(choices))
        self.begin(game := LastWordHost(state, seating, self.deck.subjects, self._highlights, children), choices)
        return game

    def _new_state(self, names: Sequence[str], choices: Choices) -> State:
        timer, mode = timer_from(choices["timer"]), cast(Mode, choices["subjects"])
        state = State(self.seed, self.cards(choices), int(choices["track"]), timer, self.options.difficulty, mode)
        teams = self.teams(names, choices)
        state = replace(state, letter_rule=cast(Letters, choices["letters"]))
        for name in names:
            head_start = min(self._head_starts.get(person(name), 0), state.track - 1)
            state, _ = apply(state, Join(name, head_start, teams.get(name)))
        cards, seed, dealt = self.next_deck(choices)
        if last := self.last_game.state if self.last_game else None:
            state = replace(state, letters=last.letters, played=last.played, played_out=last.played_out)
        return replace(state, cards=cards, seed=seed, dealt=dealt)
