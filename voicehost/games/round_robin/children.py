"""Makes a game suit children, once the table or the lobby has said that some are playing."""

from collections.abc import Callable
from dataclasses import dataclass

from voicehost.games.round_robin.rules import moves
from voicehost.games.round_robin.rules.play import can_skip
from voicehost.games.round_robin.rules.state import State
from voicehost.host import Dialogue, History, who
from voicehost.wordplay.rules.deck import Card

_SECONDS = 15
_A_FAMILY = 8  # people. In a class, all are children


@dataclass
class Children:
    switched_on: bool  # by the option
    offers_extra_time: bool
    easy_cards: Callable[[], tuple[Card, ...]]

    def follow(self, game: History[State]) -> Dialogue[None]:
        """Does nothing to a game that has been eased, also before it was saved."""
        talk = game.talk
        if not (self.switched_on or talk.children) or game.state.eased:
            return
        game.play(moves.Ease(cards := self.easy_cards(), _SECONDS))
        if can_skip(game.state) and game.state.ring.subject not in (card.subject for card in cards):
            game.play(moves.Skip())
        game.steps = ()  # or an undo would ask it all again
        talk.say("More time for everybody." if game.state.clues else "Easy subjects, and more time.")
        question, people = (
            "Who gets double time? Or say nobody.",
            [each for each in game.state.players if not each.strength],
        )
        others = {each.name for each in people} if self.offers_extra_time and len(people) <= _A_FAMILY else set()
        while len(others) > 1 and (name := (yield from who(talk, (question,)))) in others:
            others.remove(name)
            game.play(moves.GiveTime(name, 2 * game.state.seconds))
            talk.say(f"{name} has {2 * game.state.seconds} seconds.")
            question = "Anybody else?"
