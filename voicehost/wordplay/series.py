"""An evening's games of one word game: their deck, and the lists that are pasted for them."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.errors import UserError
from voicehost.host import Choice, Choices, Files, Game, GameHost, Series, Value
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.dealing import Deck, LibraryDeck
from voicehost.wordplay.rules.deck import Card, card_at
from voicehost.words.files.draft import packs_in
from voicehost.words.wordlist import GROWN_UP, WordlistError


class WordSeries(Series):
    """Its game's state has `cards`, a `seed` that orders them, and the number `dealt`."""

    def __init__(self, game: Game, options: Namespace, warn: Callable[[str], None], deck: Deck | None = None) -> None:
        super().__init__(game, options, warn)
        # The evening's word games share one, so that each knows what another has been given, dealt or taught.
        self.deck: Deck = deck or getattr(options, "deck", None) or LibraryDeck(options, warn)
        self.deck.cards(options.packs or "")
        options.deck = self.deck
        self._library = self.deck if isinstance(self.deck, LibraryDeck) else None
        if packs := tuple(Value(pack, pack.capitalize()) for pack in self.deck.packs):
            self.choices += (Choice("packs", "Packs", packs, options.packs or "", many=True),)
        self.files, self.can_paste = self.deck.files, deck is None
        self.last_game: GameHost[Any] | None = None

    def paste(self, title: str, text: str) -> str:
        if self._library is None:
            return super().paste(title, text)
        known, line = self._library.paste(title, text)
        self.deck.wanted = (*self.deck.wanted, known)
        return line

    def reopen(self, files: Files) -> None:
        if self._library:
            self._library.reopen(files)

    def close(self) -> None:
        if self._library and self.last_game and self.last_game is self.deck.game:
            self._library.remember(self.dealt())

    def dealt(self) -> list[str]:
        """Tonight's subjects, in order."""
        states = [self.deck.game.state] if self.deck.game else []
        return [*self.deck.earlier, *(card_at(s.cards, s.seed, n).subject for s in states for n in range(s.dealt))]

    def cards(self, choices: Choices, easy: bool = False) -> tuple[Card, ...]:
        try:
            return self.deck.cards(choices.get("packs", ""), easy)
        except (UserError, WordlistError) as error:
            raise IllegalMove("Those packs have no subject to deal. Choose others.") from error

    def next_deck(self, choices: Choices) -> tuple[tuple[Card, ...], int, int]:
        """A new game's cards, seed and number dealt. In a deck other than the last, tonight's go to the bottom."""
        cards, pasted, self.deck.wanted = self.cards(choices), self.deck.wanted, ()
        last, seen = self.deck.game.state if self.deck.game else None, set(self.dealt())
        if last and not pasted and [card.subject for card in last.cards] == [card.subject for card in cards]:
            return last.cards, last.seed, last.dealt

        def placed(card: Card) -> Card:
            if card.subject in pasted:
                return replace(card, first=True, recent=False)
            if card.subject in seen:
                return replace(card, first=False, recent=True)
            return replace(card, recent=True) if pasted and card.first else card  # behind what was just pasted

        # With another seed, or secret subjects would come in an order that players have seen.
        return tuple(map(placed, cards)), last.seed + 1 if last else self.seed, 0

    def easy_cards(self, choices: Choices) -> tuple[Card, ...]:
        """For the game that is on."""
        seen = self.deck.earlier = self.dealt()
        return tuple(
            replace(c, recent=True, first=False) if c.subject in seen else c for c in self.cards(choices, True)
        )

    def begin(self, game: GameHost[Any], choices: Choices) -> None:
        deck, state = self.deck, game.state
        if deck.game and (deck.game.state.cards, deck.game.state.seed) != (state.cards, state.seed):
            deck.earlier = self.dealt()
        deck.game = self.last_game = game
        deck.subjects.begin_game()
        deck.subjects.grown_up = GROWN_UP in packs_in(choices.get("packs", ""))
