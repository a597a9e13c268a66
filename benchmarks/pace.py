"""How much of a game is the host's: three new synthetic players in a simulated room, and a typed game.

python -m benchmarks.pace [GAMES]
"""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from contextlib import closing

from tests.support.evening import RoomEvening
from tests.support.voices import spoken
from voicehost.audio.clock import samples, seconds
from voicehost.games.last_word import GAME
from voicehost.games.last_word.demo_players import NAMES, DemoPlayers
from voicehost.games.last_word.series import LastWordSeries
from voicehost.hearing.loading import recognizer_for
from voicehost.hearing.speakers.loading import fresh_voices
from voicehost.host import Moment, Party
from voicehost.host.evening import Host
from voicehost.host.roster import Roster
from voicehost.host.warm_up import DRILLS
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.engines import system_voice
from voicehost.wordplay.dealing import Deck
from voicehost.wordplay.shelf import library

_VOICES = ("slt", "rms", "awb")
_REACTION, _BETWEEN_WORDS = 0.5, 0.3  # seconds


class Newcomers:
    """They give their names and warm up as they are asked to."""

    def __init__(self, evening):
        self._evening, self._ready_at = evening, 0

    def act(self, view, host_speaking):
        room, seated = self._evening.room, len(view.seats)
        if host_speaking:
            self._ready_at = room.now + samples(_REACTION)
        if room.now < self._ready_at:
            return
        if view.moment is Moment.WARM_UP:
            self._say(DRILLS[seated - 1][1].split()[:5], seated - 1)
        elif view.moment is Moment.LOBBY:
            self._say([f"I'm {NAMES[seated]}" if seated < len(NAMES) else "Let's start"], seated % len(NAMES))

    def _say(self, texts, player):
        after = 0.0
        for text in texts:
            sound = spoken(text, _VOICES[player])
            self._evening.room.say(sound, after)
            after += seconds(len(sound)) + _BETWEEN_WORDS
        self._ready_at = self._evening.room.now + samples(after + 4)


def spoken_game(recognizer, announcer, seed):
    subjects = [entry.wordlist for entry in library().in_packs(["kids"])[seed::5]]
    host = Host([LastWordSeries(GAME, GAME.options_with(seed=seed), print, Deck(subjects))], GAME.name, Party([]))
    evening = RoomEvening(recognizer, announcer, host=host, roster=Roster(fresh_voices("")))
    players = DemoPlayers(evening.room, lambda text, seat: spoken(text, _VOICES[seat - 1]), subjects, seed)
    newcomers, first_round, sounding, then = Newcomers(evening), None, 0, 0
    while not (view := host.view()).winners and evening.room.now < samples(900):
        evening.run(0.01)
        sounding += (evening.room.now - then) * evening.stage.speaking
        then = evening.room.now
        first_round = first_round or (then if view.moment is Moment.ROUND and not evening.stage.speaking else None)
        (players if view.board else newcomers).act(view, evening.stage.speaking)
    print(
        f"first round at {seconds(first_round or 0):.1f} s; host sounds {sounding / then:.0%} of {seconds(then):.0f} s"
    )
    return evening.lines


def typed_game(seed):
    """Ana and Ben score in turn, with a listed word that is typed as soon as its letter is known."""
    command = [sys.executable, "-m", "voicehost", "play", "--text", "--players", "Ana,Ben,Cleo", "--seed", str(seed)]
    rounds, script = 0, "\n\n\n"
    while True:
        with tempfile.TemporaryDirectory() as home:
            run = subprocess.run(
                command, input=script, capture_output=True, text=True, env=os.environ | {"VOICEHOST_HOME": home}
            )
        lines = [line.removeprefix("Host: ") for line in run.stdout.splitlines() if line.startswith("Host: ")]
        if any("wins!" in line for line in lines):
            break
        title = [line for line in lines if line.startswith("Subject: ")][rounds][9:-1]
        letter = [line for line in lines if line.startswith("Letter ")][rounds][7]
        script += f"{('Ana', 'Ben')[rounds % 2]}: {library()[title].everyday(letter)[0]}\n\n\n\n"
        rounds += 1
    first = next(at for at, line in enumerate(lines) if line.startswith("Letter ")) + 1
    won = next(at for at, line in enumerate(lines) if "wins!" in line)
    before, during = (len(" ".join(part).split()) for part in (lines[:first], lines[first - 2 : won]))
    print(f"typed: {before} words before the first round, {during / rounds:.1f} in each of {rounds}")


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else 3
    for seed in range(games):
        typed_game(seed)
    with closing(Announcer([system_voice], print)) as announcer:
        recognizer = recognizer_for(Namespace(recognizer=None))
        for seed in range(games):
            with tempfile.TemporaryDirectory() as os.environ["VOICEHOST_HOME"]:
                lines = spoken_game(recognizer, announcer, seed)
    print(*lines, sep=" | ")


if __name__ == "__main__":
    main()
