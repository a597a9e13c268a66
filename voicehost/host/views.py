"""Builds each seat's view, and works out what a tap on it means."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from voicehost.host import sentences as say
from voicehost.host.controls import ControlIds, buttons_for, hints_for
from voicehost.host.conversation import Conversation
from voicehost.host.game import GameHost
from voicehost.host.messages import Pressed, Tap, Typed
from voicehost.host.view import AnswerBox, Button, View

_CAPTIONS = 4


class Views:
    def __init__(self, talk: Conversation, frame: Callable[[], tuple[View, GameHost[Any] | None]]) -> None:
        """`frame` gives what is the same for every seat, and the game that is on."""
        self._talk, self._frame = talk, frame
        self._ids = ControlIds()
        self._captions: tuple[str, ...] = ()
        self._views: dict[str | None, View] = {}
        self._fresh: set[str | None] = set()

    def __getitem__(self, player: str | None) -> View:
        """The same object, until something in it changes. Whoever has no seat sees what the table sees."""
        player = player if player in self._talk.party.people else None
        if player not in self._fresh:
            self._fresh.add(player)
            if (view := self._built(player)) != self._views.get(player):
                self._views[player] = view
        return self._views[player]

    def refresh(self) -> None:
        self._fresh.clear()

    def caption(self, text: str) -> None:
        self._captions = (*self._captions, text)[-_CAPTIONS:]
        self.refresh()

    def withdraw_caption(self, text: str) -> None:
        self._captions = tuple(each for each in self._captions if each != text)

    def meaning_of(self, tap: Tap) -> Pressed | Typed | None:
        """None if its control has gone, which a phone is then told."""
        view, player = self[tap.player], tap.player
        if view.you != player:
            return None
        if view.typing and view.typing.id == tap.control:
            return Typed(tap.text, player) if tap.text else None
        if button := next((each for each in view.buttons if each.id == tap.control), None):
            self._ids.spend(player)
            return Pressed(
                replace(button.means, speaker=player or button.means.speaker, source="phone" if player else "keyboard")
            )
        self._talk.tell(player, f"Too late for {tap.text}." if tap.text else "Too late: the game had moved on.")
        return None

    def _built(self, player: str | None) -> View:
        talk, (frame, game) = self._talk, self._frame()
        question = talk.moment, talk.poll.question if talk.poll else talk.asked
        buttons: list[tuple[Button, Hashable]] = []
        boxes: list[tuple[AnswerBox, Hashable]] = []
        if game:
            buttons += [(button, game.context_of(button)) for button in game.buttons(player)]
            boxes += [(box, game.context_of(box)) for box in map(AnswerBox, filter(None, [game.typing(player)]))]
        for button in buttons_for(talk, player):
            buttons.append((button, talk.moment if button.means.intent is say.PAUSE else question))
        return replace(
            frame,
            you=player,
            hints=(*(game.hints() if game else ()), *hints_for(talk)),
            buttons=self._ids.numbered(player, Button, buttons),
            typing=next(iter(self._ids.numbered(player, AnswerBox, boxes)), None),
            captions=self._captions,
            board=game.board(player) if game else None,
            note=talk.notes.get(player or "", ""),
        )
