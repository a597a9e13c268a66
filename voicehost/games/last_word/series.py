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
from voicehost.host import Choice, Choices, Files, Game, Seating, Series, Value
from voicehost.rules.interface import IllegalMove, require
from voicehost.wordplay.dealing import Deck, LibraryDeck
from voicehost.wordplay.rules.deck import Card, Letters, card_at
from voicehost.words.files.draft import packs_in
from voicehost.words.spelling import person
from voicehost.words.wordlist import GROWN_UP, WordlistError

_FOR_A_CLASS = f"A subject each is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players with names."


class LastWordSeries(Series):
    def __init__(self, game: Game, options: Namespace, warn: Callable[[str], None], deck: Deck | None = None) -> None:
        super().__init__(game, options, warn)
        check_timer(options.timer)
        self._deck = deck or LibraryDeck(options, warn)
        self._library = self._deck if isinstance(self._deck, LibraryDeck) else None
        cards, names = self._deck.cards(options.packs or ""), self.names
        if names is not None and options.subjects != "shared" and (len(names) > MOST_PLAYERS or options.no_names):
            raise UserError(f"{_FOR_A_CLASS} Leave out --subjects {options.subjects}.")
        if names is not None and options.subjects != "shared" and len(cards) < max(len(names), FEWEST_PLAYERS):
            raise UserError(
                f"With --subjects {options.subjects}, each player needs a subject. Give more, or use --packs."
            )
        self._head_starts = head_starts_in(options, names)
        if packs := tuple(Value(pack, pack.capitalize()) for pack in self._deck.packs):
            self.choices += (Choice("packs", "Packs", packs, options.packs or "", many=True),)
        self.files, self.can_paste = self._deck.files, deck is None
        self._highlights = Highlights()
        self._game: LastWordHost | None = None
        self._earlier: list[str] = []  # the subjects dealt from earlier decks
        self._pasted: list[str] = []  # in the lobby, for the next game

    def most(self, choices: Choices) -> int:
        return MOST_IN_TEAMS if choices["subjects"] == "shared" else MOST_PLAYERS

    def paste(self, title: str, text: str) -> str:
        if self._library is None:
            return super().paste(title, text)
        known, line = self._library.paste(title, text)
        self._pasted.append(known)
        return line

    def reopen(self, files: Files) -> None:
        if self._library:
            self._library.reopen(files)

    def close(self) -> None:
        if self._library:
            self._library.remember(self.dealt())

    def dealt(self) -> list[str]:
        """Tonight's subjects, in order."""
        states = [self._game.state] if self._game else []
        return [
            *self._earlier,
            *(card_at(s.cards, s.seed, number).subject for s in states for number in range(s.dealt)),
        ]

    def start(self, seating: Seating, choices: Choices, state: State | None) -> LastWordHost:
        fits = state or choices["subjects"] == "shared" or not seating.party.is_class
        require(fits, f"{_FOR_A_CLASS} Choose one subject for everybody.")
        state = state or self._new_state(seating.party.people, choices)
        if self._game and (self._game.state.cards, self._game.state.seed) != (state.cards, state.seed):
            self._earlier = self.dealt()
        self._deck.subjects.begin_game()
        packs = choices.get("packs", "")
        self._deck.subjects.grown_up = GROWN_UP in packs_in(packs)
        switched = choices["children"] == "True"
        children = Children(switched, not self._head_starts, lambda: self._easy_cards(packs))
        self._game = LastWordHost(state, seating, self._deck.subjects, self._highlights, children)
        return self._game

    def _easy_cards(self, packs: str) -> tuple[Card, ...]:
        self._earlier = self.dealt()
        return tuple(
            replace(c, recent=True, first=False) if c.subject in self._earlier else c
            for c in self._deck.cards(packs, True)
        )

    def _new_state(self, names: Sequence[str], choices: Choices) -> State:
        try:
            cards, timer = self._deck.cards(choices.get("packs", "")), timer_from(choices["timer"])
        except (UserError, WordlistError) as error:
            raise IllegalMove("Those packs have no subject to deal. Choose others.") from error
        state = State(
            self.seed, cards, int(choices["track"]), timer, self.options.difficulty, cast(Mode, choices["subjects"])
        )
        teams = self.teams(names, choices)
        state = replace(state, letter_rule=cast(Letters, choices["letters"]))
        for name in names:
            head_start = min(self._head_starts.get(person(name), 0), state.track - 1)
            state, _ = apply(state, Join(name, head_start, teams.get(name)))
        pasted, self._pasted = self._pasted, []
        last, seen = self._game.state if self._game else None, set(self.dealt())
        state = replace(state, played=last.played, played_out=last.played_out) if last else state
        # The letters and the deck go on from the last game. In another deck, tonight's subjects go to the bottom.
        if last and not pasted and [card.subject for card in last.cards] == [card.subject for card in cards]:
            return replace(state, seed=last.seed, letters=last.letters, cards=last.cards, dealt=last.dealt)

        def placed(card: Card) -> Card:
            if card.subject in pasted:
                return replace(card, first=True, recent=False)
            if card.subject in seen:
                return replace(card, first=False, recent=True)
            return replace(card, recent=True) if pasted and card.first else card  # behind what was just pasted

        state = replace(state, cards=tuple(map(placed, cards)))
        # With another seed, or secret subjects would come in an order that players have seen.
        return replace(state, seed=last.seed + 1, letters=last.letters) if last else state
