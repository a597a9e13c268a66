"""How soon an event reaches eight phones and the board, and what they cost the verdict. Run it on an idle machine.

python -m benchmarks.table [--rounds N] [--recognizer NAME]

The real main loop plays the same rounds three times in a simulated room, at a microphone's pace: with no server, with
nine pages, and with a stalled and a flooding page besides. The pages are WebSocket clients in another process.
"""

import argparse
import io
import json
import logging
import multiprocessing
import random
import threading
import time
from contextlib import closing, redirect_stderr, suppress

import numpy as np
from websockets.exceptions import WebSocketException

from benchmarks.options import recognizer_for
from tests.support.browser import screen_for
from tests.support.evening import NAMES, RoomEvening
from tests.support.sockets import Caller, dial
from tests.support.voices import shouts
from voicehost.audio.clock import samples, seconds
from voicehost.hearing.live import Buzzed
from voicehost.host.messages import Typed
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.engines import system_voice

PLAYERS = ("Ana", "Ben", "Cleo", "Dev", "Eve", "Fay", "Gus", "Hal")
_TIMER = 4
_TAPS = 40


def pages(address, code, rude, pipe):
    """Notes when each page first learns of each event. Asked to, it times taps, and then sends all that back."""
    callers = [Caller(address, page="board"), *(Caller(address, page="phone", code=code) for _ in PLAYERS)]
    arrivals = [[] for _ in callers]
    news, buttons = threading.Condition(), {}

    def listen(caller, arrived):
        with suppress(WebSocketException):
            for text in caller.socket:
                if view := json.loads(text).get("view"):
                    with news:
                        buttons[caller] = {button["says"]: button["id"] for button in view["buttons"]}
                        words = (view["board"] or {}).get("words", ())
                        arrived.append((time.monotonic(), (view["moment"], len(words))))
                        news.notify_all()

    for caller, name in zip(callers[1:], PLAYERS, strict=True):
        caller.send(do="sit", name=name)
    for each in zip(callers, arrivals, strict=True):
        threading.Thread(target=listen, args=each, daemon=True).start()
    if rude:
        threading.Thread(target=misbehave, args=[address], daemon=True).start()
    pipe.recv()
    taps = []
    for number in range(_TAPS):
        time.sleep(random.uniform(0.1, 0.2))
        paused, began = arrivals[0][-1][1][0] == "paused", time.monotonic()
        seat = 1 + number % len(PLAYERS)
        callers[seat].send(do="tap", control=str(buttons[callers[seat]]["resume" if paused else "pause"]))
        with news:
            assert news.wait_for(lambda was=paused: all((each[-1][1][0] == "paused") != was for each in arrivals), 10)
        taps.append(max(each[-1][0] for each in arrivals) - began)
    pipe.send((arrivals, taps))


def misbehave(address):
    logging.disable()  # the client complains each time that it is cut off
    with dial(address, max_queue=1) as stalled:
        stalled.send('{"page": "board"}')
        while True:
            with suppress(WebSocketException, OSError), dial(address) as flooding:
                while True:
                    flooding.send('{"page": "board", "do": "ping"}')
            time.sleep(0.05)


class Night:
    def __init__(self, recognizer, announcer, served):
        self.evening = RoomEvening(recognizer, announcer, players=PLAYERS, track=30, seconds=_TIMER)
        self.host, self.room = self.evening.host, self.evening.room
        self.screen = screen_for(self.host) if served else None
        with redirect_stderr(io.StringIO()):  # the links and the QR code
            self.serve_pages()
        self.events, self.verdicts = [], []
        self._epoch = self._onset = None

    @property
    def news(self):
        view = self.host.view()
        return view.moment, len(view.board.words) if view.board else 0

    def turn(self):
        """As in `stages.run`. An event counts from when hearing hands it over."""
        if self._epoch:
            time.sleep(max(0, self._epoch + seconds(self.room.now) - time.monotonic()))
        before, events = self.news, self.evening.stage.events()
        began = time.monotonic()
        for event in events:
            self._onset = event.onset if isinstance(event, Buzzed) else self._onset
            self.evening.send(event)
        self.serve_pages()
        if self._epoch and self.news != before:
            self.events.append((began, self.news))

    def serve_pages(self):
        for event in self.screen.events() if self.screen else ():
            self.evening.send(event)

    def paced(self, until):
        self._epoch = time.monotonic() - seconds(self.room.now)
        while not until():
            self.turn()
        epoch, self._epoch = self._epoch, None
        return epoch

    def play_round(self, rng):
        while self.news[0] != "round" or self.evening.stage.speaking:
            if self.news[0] in ("who", "vote", "rules"):
                self.evening.send(Typed({"who": "Ana", "vote": "yes", "rules": "skip"}[self.news[0]]))
            self.turn()
        sound = shouts(rng.sample(NAMES, 4), gap=0.3)[samples(0.5) :]
        self.room.say(sound, after=max(0, _TIMER - rng.uniform(0.1, 0.6) - seconds(len(sound))))
        epoch = self.paced(until=lambda: self.news[0] != "round")
        self.verdicts.append(time.monotonic() - epoch - seconds(self._onset))
        time.sleep(0.2)  # before time races on


def delays(events, arrivals):
    """Until the last of the pages has each event."""
    return [
        max(next(at for at, shown in page if at >= began and shown == news) for page in arrivals) - began
        for began, news in events
    ]


def spread(values):
    return "median {:.0f} ms, 95th {:.0f} ms, worst {:.0f} ms".format(*np.percentile(values, [50, 95, 100]) * 1000)


def measure(name, night, rounds, rude=False):
    if night.screen:
        ours, theirs = multiprocessing.Pipe()
        arguments = night.screen.server.invitation.address, night.screen.keys.code, rude, theirs
        crowd = multiprocessing.get_context("spawn").Process(target=pages, args=arguments, daemon=True)
        crowd.start()
        while len(night.host.party.phones) < len(PLAYERS):
            night.serve_pages()
            time.sleep(0.01)
    for seed in range(rounds):
        night.play_round(random.Random(seed))
    print(f"{name}\n  buzzer's onset to verdict: {spread(night.verdicts)}", flush=True)
    if night.screen:
        heard = list(night.events)
        ours.send("tap")
        night.paced(until=lambda: ours.poll() or not crowd.is_alive())
        arrivals, taps = ours.recv()
        print(f"  {len(heard)} words and verdicts to all nine pages: {spread(delays(heard, arrivals))}")
        print(f"  {len(taps)} taps to all nine pages: {spread(taps)}", flush=True)
        crowd.join()
        night.screen.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--recognizer", default="whisper", help="as for `voicehost play`")
    options = parser.parse_args()
    recognizer = recognizer_for(options)
    with closing(Announcer([system_voice], print)) as announcer:
        Night(recognizer, announcer, False).play_round(random.Random(-1))  # warms the caches
        measure("no server", Night(recognizer, announcer, False), options.rounds)
        measure("nine pages", Night(recognizer, announcer, True), options.rounds)
        measure("with a stalled and a flooding page", Night(recognizer, announcer, True), options.rounds, rude=True)


if __name__ == "__main__":
    main()
