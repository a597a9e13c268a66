"""The host of any card game."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from voicehost.cardplay import sentences as say
from voicehost.cardplay.dialogue import CardDialogue
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.seats import sync_seats
from voicehost.cardplay.turns import Turns
from voicehost.host.conversation import Dialogue
from voicehost.host.game import GameHost
from voicehost.host.intents import Intent, Said
from voicehost.host.moments import Moment
from voicehost.host.seating import Seating
from voicehost.host.sentences import UNDO
from voicehost.host.view import AnswerBox, Button, Hint


class CardHost(GameHost):
    def __init__(self, dialogue: type[CardDialogue[Any]], game: CardGame[Any], seating: Seating) -> None:
        super().__init__(game, seating)
        self.game, self.turns = game, Turns(game, seating, dialogue.vocabulary)
        self.dialogue = game.dialogue = dialogue(game, self.turns)
        game.queued_type = dialogue.queued_type

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players

    def rules(self) -> list[str]:
        return self.dialogue.rules()

    def score(self) -> str:
        return self.dialogue.standings()

    def situation(self) -> str:
        return self.dialogue.situation()

    def vacancies(self) -> tuple[int, str]:
        return self.dialogue.vacancies()

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        return self.dialogue.context_of(control)

    def late_commands(self) -> Sequence[Intent]:
        return (UNDO,)

    def serve(self, said: Said) -> Dialogue[None]:
        return self.turns.serve(said)

    def play(self) -> Dialogue[None]:
        game = self.game
        yield from sync_seats(game, self.seating)
        while not self.winners:
            if not game.people and not game.narrator.muted:
                self.talk.say("The bots will settle the rest between them.")
            game.narrator.muted = not game.people
            yield from self.dialogue.step()
            if not self.winners:
                yield from sync_seats(game, self.seating)
        game.narrator.muted = False

    def hints(self) -> tuple[Hint, ...]:
        intents = (*self.dialogue.awaited(), say.OPTIONS) if self.talk.moment is Moment.TURN else ()
        return tuple(Hint(each.example, each.key) for each in intents)

    def board(self, player: str | None) -> object:
        view, open_hands = self.game.rules.view, self.game.open_hands
        seen = view(self.state, player)
        seats = (view(self.state, s.name).seats[at] if s.name in open_hands else s for at, s in enumerate(seen.seats))
        return replace(seen, seats=tuple(seats))

    def buttons(self, player: str | None) -> tuple[Button, ...]:
        game, turn = self.game, self.game.public.turn
        name = player or (turn if turn in game.open_hands else None)
        if self.talk.moment is not Moment.TURN or name is None or name not in game.people:
            return ()
        buttons = (each for each in self.dialogue.buttons_of(name) if game.mode != "real" or not each.group)
        # Where all hands are open, the board is the whole table's, like the keyboard.
        signer = name if player or game.mode != "aloud" else None
        return tuple(replace(each, means=replace(each.means, speaker=signer, named=bool(signer))) for each in buttons)
