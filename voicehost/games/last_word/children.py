"""Makes a game suit children, once the table or the lobby has said that some are playing."""

from collections.abc import Callable
from dataclasses import dataclass

from voicehost.games.last_word.rules import moves
from voicehost.games.last_word.track import Track
from voicehost.host import Dialogue, who
from voicehost.rules.interface import IllegalMove
from voicehost.wordplay.rules.deck import Card

_HEAD_START = 2  # spaces


@dataclass
class Children:
    switched_on: bool  # by the option
    offers_head_start: bool
    easy_cards: Callable[[], tuple[Card, ...]]

    def follow(self, track: Track) -> Dialogue[None]:
        """Does nothing to a game that has been eased, also before it was saved."""
        talk = track.talk
        if not (self.switched_on or talk.children) or track.state.eased:
            return
        track.play(moves.Ease(self.easy_cards()))
        track.steps = ()  # or an undo would ask it all again
        talk.say("Easy subjects, and more time.")
        question, given = "Who gets a head start? Or say nobody.", set[str]()
        while self.offers_head_start and (name := (yield from who(talk, (question,)))):
            if (side := track.state.side_of(name)) and side not in given:
                given.add(side)
                try:
                    track.play(moves.HeadStart(name, min(_HEAD_START, track.state.track // 3 or 1)))
                except IllegalMove as refusal:
                    talk.say(str(refusal))
            if len(given) >= len(track.state.positions) - 1:
                return
            question = "Anybody else?"
