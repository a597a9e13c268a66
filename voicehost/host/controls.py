"""The hints and buttons that stand for the commands on offer, and the ids by which a tap finds its button."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from voicehost.host import sentences as say
from voicehost.host.conversation import Conversation
from voicehost.host.intents import Intent, Said
from voicehost.host.moments import Moment
from voicehost.host.view import AnswerBox, Button, Hint

Control = TypeVar("Control", Button, AnswerBox)


def hints_for(talk: Conversation) -> tuple[Hint, ...]:
    seats = f"1-{len(talk.party.sides)}"
    return tuple(
        Hint(command.example.replace("NEWCOMER", "NAME"), seats if command is say.PLAYER else command.key)
        for command in talk.offered
    )


def buttons_for(talk: Conversation, player: str | None) -> tuple[Button, ...]:
    buttons = []
    for command in talk.offered:
        if (command.needs == "host" and player) or (command.needs == "player" and not player):
            continue
        if command is say.PLAYER:
            mine = player if say.ME in talk.offered else None
            buttons += [
                Button(name, name, Said.of(command, name=name), "who") for name in talk.party.sides if name != mine
            ]
        elif command in (say.PLAY_GAME, say.WHICH_GAME) and talk.moment is Moment.OVER:
            for title, game in talk.slots["game"].items():
                buttons.append(
                    Button(title, command.example.replace("GAME", title), Said.of(command, game=game), "game")
                )
        elif command in (say.OPEN_HAND, say.SIT_OUT):
            buttons += [_for_one_player(command, name) for name in talk.phoneless]
        elif command.button:
            group = "vote" if command in (say.YES, say.NO) else ""
            buttons.append(Button(command.button, command.example, Said.of(command), group))
    return tuple(dict.fromkeys(buttons))


def _for_one_player(command: Intent, name: str) -> Button:
    sentence = command.example.replace("NAME", name)
    return Button(sentence, sentence, Said.of(command, name=name), "seat", name)


class ControlIds:
    """A control keeps its id for as long as it is on offer and means the same, so a late tap finds nothing.

    Each seat has a count of its own, or its ids would tell how many moves the others have.
    """

    def __init__(self) -> None:
        self._issued: Counter[str | None] = Counter()
        self._ids: dict[tuple[str | None, type], dict[Hashable, int]] = {}

    def numbered(
        self, player: str | None, kind: type[Control], controls: Sequence[tuple[Control, Hashable]]
    ) -> tuple[Control, ...]:
        """Each control comes with the situation that gives it its meaning."""
        earlier = self._ids.get((player, kind), {})
        ids: dict[Hashable, int] = {}
        for each in controls:
            self._issued[player] += each not in earlier
            ids[each] = earlier.get(each, self._issued[player])
        self._ids[player, kind] = ids
        return tuple(replace(control, id=ids[control, situation]) for control, situation in controls)

    def spend(self, player: str | None) -> None:
        """One screen is good for one tap."""
        self._ids.pop((player, Button), None)
