"""The settings that both card games have, and the bots that fill empty seats."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal, cast

from voicehost.games.game import Game, IllegalMove, require
from voicehost.games.seats import SEATS
from voicehost.host.conversation import Conversation
from voicehost.host.game import Choices, GameHost, GameKind
from voicehost.host.party import listed
from voicehost.host.seating import Seating
from voicehost.host.view import Choice, Option
from voicehost.words.spelling import key

Mode = Literal["aloud", "phones", "real"]

_BOTS = ("Robo", "Gizmo", "Pixel", "Sparky", "Widget", "Turbo")


@dataclass(frozen=True)
class Manner:
    """How a game is hosted, as against its rules."""

    mode: Mode = "aloud"
    answer_seconds: float = 4


def choice(name: str, label: str, value: str, options: Mapping[Any, str], free: bool = False) -> Choice:
    return Choice(name, label, tuple(Option(str(each), text) for each, text in options.items()), value, free=free)


SHARED_CHOICES = (
    choice("cards", "Cards", "aloud", {"aloud": "Read aloud", "phones": "On phones", "real": "Real cards"}),
    choice("bots", "Bots", "0", {0: "Only if needed"} | {bots: str(bots) for bots in range(1, SEATS[-1])}),
    choice("answer-time", "Time to answer", "4", {each: f"{each} seconds" for each in (2, 4, 6, 10)}, free=True),
)


def whole_number(choices: Choices, name: str, allowed: range) -> int:
    text = choices[name]
    if not (text.isascii() and text.isdigit() and len(text) < 9 and int(text) in allowed):
        raise IllegalMove(f"The {name.replace('-', ' ')} must be a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(text)


def manner_of(choices: Choices) -> Manner:
    return Manner(cast(Mode, choices["cards"]), whole_number(choices, "answer-time", range(1, 31)))


def players_for(people: Sequence[str], choices: Choices) -> tuple[str, ...]:
    """The people, and then the bots, who make way for them. One person alone always gets a bot."""
    bots = max(min(int(choices["bots"]), SEATS[-1] - len(people)), SEATS[0] - len(people))
    require(not bots or choices["cards"] != "real", "Bots can't hold real cards. Those need two people, and no bots.")
    return (*people, *[name for name in _BOTS if key(name) not in map(key, people)][:bots])


def card_kind(
    game: Game[Any, Any, Any, Any],
    state_type: type,
    own_choices: Sequence[Choice],
    new: Callable[[Sequence[str], int, Choices], Any],
    host: Callable[[Conversation, Seating, Any, Manner], GameHost],
    given: Choices,
    seed: int,
) -> GameKind:
    """`given` replaces the choices' usual values."""
    played = count()

    def start(talk: Conversation, seating: Seating, choices: Choices, state: Any) -> GameHost:
        manner = manner_of(choices)
        if state is None:
            games_seed = random.Random(f"{seed}/{game.name}/{next(played)}").getrandbits(48)
            state = new(players_for(talk.party.people, choices), games_seed, choices)
        bots = [seat.name for seat in game.view(state, None).seats if seat.name not in talk.party.names]
        for name in bots:
            talk.party.seat(name, bot=True)
        talk.say(f"I'll play as {listed(bots)}." if bots else "")
        return host(talk, seating, state, manner)

    choices = tuple(replace(each, value=given.get(each.name, each.value)) for each in (*SHARED_CHOICES, *own_choices))
    return GameKind(
        game.name,
        game.title,
        1,
        SEATS[-1],
        start,
        choices,
        lambda chosen: chosen["cards"] == "phones",
        () if "cards" in given else (("cards", "phones"),),
        state=state_type,
    )
