"""A long evening in the simulated room: whether memory grows, the buzzer drifts, or saving holds up the sound.

    python -m benchmarks.soak [--minutes 180] [--recognizer whisper] [--games last-word,last-one,...]

It is set up as `voicehost play` is, with the whole library, voiceprints and saved games. The players are synthetic
voices. They say their card moves too, and tap a move that the host has not understood after a few seconds.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from itertools import cycle

import numpy as np
import psutil

from tests.support.saves import every_series
from voicehost import memory
from voicehost.app.games import GAMES
from voicehost.audio.clock import BLOCK, RATE, samples, seconds
from voicehost.audio.room import Acoustics, Room
from voicehost.games.last_word.demo_players import NAMES, DemoPlayers, enrol_players
from voicehost.hearing import backends
from voicehost.hearing.live import BUZZER_LEAD, Buzzed
from voicehost.host import stages
from voicehost.host.evening import Host
from voicehost.host.messages import Event, RunTimer, Typed
from voicehost.host.party import Party
from voicehost.host.roster import roster_for_play
from voicehost.host.saves import Saves
from voicehost.host.sound_stage import SoundStage
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.engines import system_voice
from voicehost.storage.games import GameFile
from voicehost.wordplay.shelf import library

_NO_CARD = ("draw", "pass")
_TAP_AFTER, _STUCK_AFTER = samples(5), samples(20)
_WEIGH_EVERY = samples(10)


def megabytes(announcer: Announcer) -> float:
    """Resident in the host's process and its announcer's, without libraries' code, which Linux may page out."""
    sizes = [psutil.Process(pid).memory_info() for pid in (None, announcer._worker._process.pid)]
    return sum(each.rss - getattr(each, "shared", 0) for each in sizes) / 1e6


class TimedRoom(Room):
    """Knows when each start sound and buzzer really reached the microphone."""

    start = buzzer = 0

    def read(self):
        block = super().read()
        if block.played and block.played.first:
            heard = self.now - BLOCK + self.latency
            self.start = heard if block.played.sound.kind == "start" else self.start
            self.buzzer = heard + BUZZER_LEAD if block.played.sound.kind == "buzzer" else self.buzzer
        return block


class Soak:
    """Stands between the main loop and the host, and plays the table's part."""

    def __init__(self, host: Host, room: TimedRoom, voices: Announcer, games: list[str], minutes: float) -> None:
        self.host, self.room, self.voices = host, room, voices
        self.buzzers: list[tuple[float, float]] = []  # errors in ms: of the onset that was found, and of the timer
        self.after_games: list[float] = []  # megabytes
        self.in_play: list[float] = []
        self.megabytes: Callable[[], float] = float
        self.played: Counter[str] = Counter()
        self.verbose = False
        self._next = cycle([*games[1:], games[0]])
        self._end, self._timer = samples(60 * minutes), 0.0
        self._random, self._view, self._since, self._move = random.Random(0), None, 0, None

    @property
    def finished(self) -> bool:
        return self.host.finished or self.room.now >= self._end

    def step(self, event: Event):
        if isinstance(event, Buzzed):
            found, timer = event.onset - self.room.buzzer, self.room.buzzer - self.room.start - samples(self._timer)
            self.buzzers.append((1000 * found / RATE, 1000 * timer / RATE))
        actions = self.host.step(event)
        self._timer = next((action.seconds for action in actions if isinstance(action, RunTimer)), self._timer)
        return actions

    def act(self, host_speaking: bool) -> list[Event]:
        view, now = self.host.view(), self.room.now
        if now % _WEIGH_EVERY == 0:
            self.in_play.append(self.megabytes())
        if host_speaking or view is not self._view:
            self._view, self._since = view, now
            return []
        if view.moment == "over":
            self.played[view.game] += 1
            self.after_games.append(self.megabytes())
            print(f"{seconds(now) / 60:6.1f} min  {self.after_games[-1]:6.1f} MB  after {view.title}", flush=True)
            return [Typed(f"let's play {GAMES[next(self._next)].title}")]
        moves = [button.says for button in view.buttons if hasattr(button, "cards") or button.says in _NO_CARD]
        if view.game != "last-word" and view.moment in ("vote", "who"):
            moves = [view.buttons[0].says]
        if moves and now == self._since + samples(0.6):
            self._move = moves[0] if self._random.random() < 0.8 else self._random.choice(moves)
            self.room.say(self.voices.render(self._move, NAMES.index(view.board.turn) + 1) * 0.6)
        elif self._move in moves and now == self._since + _TAP_AFTER:
            return [Typed(self._move)]
        elif view.moment == "paused" and now >= self._since + _STUCK_AFTER:
            return [Typed("resume")]
        return []

    def caption(self, text: str) -> None:
        self.host.caption(text)
        if self.verbose:
            print(f"{seconds(self.room.now):8.1f}  {text}")

    def notice(self, text: str) -> None:
        print(text)


def timed(function, times: list[tuple[float, float]]):
    def wrapper(*arguments):
        wall, cpu = time.perf_counter(), time.thread_time()
        function(*arguments)
        times.append((1000 * (time.perf_counter() - wall), 1000 * (time.thread_time() - cpu)))

    return wrapper


def run(options: argparse.Namespace, stack: ExitStack) -> None:
    games = options.games.split(",")
    flags = ["--seed", "1", "--track", str(options.track), "--limit", "1", "--hand-size", "4"]
    saves, saving = stack.enter_context(closing(Saves(print))), []
    GameFile.save = timed(GameFile.save, saving)
    host = Host(every_series(*flags), games[0], Party(NAMES), saves=saves)
    announcer, voices = (stack.enter_context(closing(Announcer([system_voice], print))) for _ in range(2))
    roster, room = roster_for_play(print), TimedRoom(Acoustics())
    enrol_players(roster.voices, voices.render)
    soak = Soak(host, room, voices, games, options.minutes)
    soak.verbose = options.verbose
    stage = SoundStage(room, backends.load(*backends.choose_models(options.recognizer)), announcer, soak, None, roster)
    announcer.render("Hello")  # its engine has now loaded
    before = megabytes(announcer)
    subjects = library().subjects
    for subject in subjects:
        subject.forms("A")
    players_share = megabytes(announcer) - before  # their copy of the lists, which would flatter the percentage
    soak.megabytes = lambda: megabytes(announcer) - players_share
    cast = DemoPlayers(room, voices.render, subjects, 1)

    def between_blocks() -> list[Event]:
        cast.act(host.view(), stage.speaking)
        return soak.act(stage.speaking)

    began = time.process_time()
    with suppress(KeyboardInterrupt):  # which reports what there is so far
        stages.run(soak, stage, between_blocks)
    print(f"{seconds(room.now) / 60:.0f} min of play took {(time.process_time() - began) / 60:.1f} min of CPU.")
    print(f"Games finished: {dict(soak.played)}")
    if soak.after_games:
        first, last, most = soak.after_games[0], soak.after_games[-1], max(soak.after_games)
        print(f"Memory: {first:.0f} MB after the first game, {last:.0f} MB after the last ({last / first - 1:+.1%}),")
        print(f"  and at most {most:.0f} MB after any game ({most / first - 1:+.1%}).")
    for name, part in zip(("first", "second", "last"), np.array_split(soak.in_play, 3), strict=True):
        print(f"  During play, in the {name} third: median {np.median(part):.0f} MB, at most {part.max():.0f} MB.")
    for name, errors in zip(("Buzzer's onset as found", "Timer's length"), np.array(soak.buzzers).T, strict=False):
        early, _, late = np.array_split(errors, 3)
        print(f"{name}, error in {len(errors)} rounds: {early.mean():+.2f} ms in the first third, ", end="")
        print(f"{late.mean():+.2f} ms in the last, at worst {np.abs(errors).max():.2f} ms.")
    for name, times in zip(("wall clock", "CPU"), np.array(saving).T, strict=True):
        median, high, worst = np.percentile(times, [50, 99, 100])
        print(
            f"{len(times)} saves, {name}: median {median:.2f} ms, 99th percentile {high:.2f} ms, worst {worst:.1f} ms."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=180)
    parser.add_argument("--recognizer", default="whisper")
    parser.add_argument("--games", default="last-word,last-one,last-word,last-hand-standing", help="played in turn")
    parser.add_argument("--track", type=int, default=7)
    parser.add_argument("--verbose", action="store_true", help="print the host's lines")
    options = parser.parse_args()
    memory.share_one_heap()
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        os.environ["VOICEHOST_HOME"] = home
        run(options, stack)


if __name__ == "__main__":
    main()
