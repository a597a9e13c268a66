"""Where a host's actions happen and its events come from: a sound device, or plain text."""

import time
from collections.abc import Callable, Iterable
from typing import Protocol

from voicehost.audio.clock import samples, seconds
from voicehost.hearing.live import Buzzed
from voicehost.host import messages
from voicehost.host.evening import Host
from voicehost.host.messages import Action, Event, Go, SecondOpinion, Tick


class Captions(Protocol):
    def caption(self, text: str) -> None:
        """A line that the host is saying."""

    def notice(self, text: str) -> None:
        """Something for whoever runs the game, which is not read out."""


_LONGEST_TICK = samples(0.1)


class Stage(Protocol):
    def events(self) -> list[Event]:
        """Waits about 20 ms."""

    def perform(self, action: Action) -> None: ...


class TextStage:
    """No sound at all: lines are captions, and the timer runs on the wall clock."""

    def __init__(self, captions: Captions) -> None:
        self._captions = captions
        self._epoch = time.monotonic()
        self._ticked = 0
        self._buzz_at: int | None = None
        self._replies: list[Event] = []

    def events(self) -> list[Event]:
        time.sleep(0.02)
        now = self._now()
        if (stall := now - self._ticked - _LONGEST_TICK) > 0:  # or a wait would end before a script's next line
            self._epoch, now = self._epoch + seconds(stall), now - stall
        self._ticked = now
        events, self._replies = [Tick(now), *self._replies], []
        if self._buzz_at is not None and now >= self._buzz_at:
            self._buzz_at = None
            self._captions.caption("BUZZ!")
            events.append(Buzzed(now))
        return events

    def perform(self, action: Action) -> None:
        match action:
            case messages.Say(text) | messages.Show(text):
                self._captions.caption(text)
            case messages.RunTimer(length):
                self._captions.caption("Go!")
                self._replies.append(Go(self._ticked))
                self._buzz_at = self._ticked + samples(length)
            case messages.CutTimer() if self._buzz_at is not None:
                self._buzz_at = 0
            case messages.StopSound():
                self._buzz_at = None
            case messages.ListenAgain():
                self._replies.append(SecondOpinion(()))

    def _now(self) -> int:
        return samples(time.monotonic() - self._epoch)


def run(host: Host, stage: Stage, between_blocks: Callable[[], Iterable[Event]]) -> None:
    """The main loop. `between_blocks` updates the board, and returns what was typed."""

    def serve(events: Iterable[Event]) -> None:
        for event in events:
            for action in host.step(event):
                stage.perform(action)

    while not host.finished:
        serve(stage.events())
        serve(between_blocks())
