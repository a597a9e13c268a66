"""Answers players' questions in a card game."""

from typing import Any

from voicehost.cardplay import sentences as say
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.narrator import counted
from voicehost.host import Command, Said, listed


def answer(game: CardGame[Any], call: Command, heard: Said) -> str:
    """Only an open hand is ever read out, and other answers do not depend on any hand."""
    people, turn = game.people, game.public.turn
    name = call.slots.get("name") or call.slots.get("whose") or heard.speaker
    name = name or (turn if turn in people else people[0] if len(people) == 1 else None)
    open_hands = game.open_hands
    is_open = name in open_hands and name in people
    waited_for = game.host.waited_for()
    match call.intent:
        case say.WHOSE_TURN:
            return game.host.situation()
        case say.OPTIONS if waited_for and set(waited_for) <= set(open_hands) and not (call.slots or heard.speaker):
            return " ".join(map(game.host.choices, waited_for))
        case say.OPTIONS:
            return game.host.choices(name if is_open else None)
        case say.MY_HAND if is_open:
            return f"{name}, you have {game.host.hand_of(name or '')}."
        case say.MY_HAND if game.mode == "aloud":
            return f"{name}'s cards aren't open." if name else "Whose? Say, for instance, read Ben's hand."
        case say.MY_HAND:
            return "I can't see real cards." if game.mode == "real" else "Hands are secret. Look at your phone."
        case say.HOW_MANY:
            view = game.public
            hands = listed([f"{seat.name} has {counted(seat.held, 'card')}" for seat in view.seats if not seat.out])
            return f"{hands}. {game.host.explain(call)}"
        case say.WHAT_HAPPENED:
            return " ".join([*game.narrator.lately, game.host.situation()])
        case say.RULES:
            return " ".join(game.host.rules())
    return game.host.explain(call)
