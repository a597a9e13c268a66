"""Kills `voicehost play --text` at random moments, and checks that it resumes with every move that it announced.

    python -m benchmarks.kills [--kills 200] [--seed 0]

The host is the real command, fed random lines without its usual pause between them, so that a kill seldom finds it
idle. It also logs each state and each spoken line, with pickle, which shares nothing with the code that saves.
"""

import argparse
import os
import pickle
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from voicehost.app.games import GAMES
from voicehost.storage.games import GameFile
from voicehost.storage.plain import as_type

_WORDS = ("Camel", "Cat", "Cheetah", "Cobra", "Cougar", "Crab", "Crow")
_LINES = {
    "last-word": [*(f"{name}: {word}" for name in ("Ana", "Ben") for word in _WORDS), "Ben: Cyclops", "Ana", "skip"],
    "last-one": ["draw", "pass", "last one", "hearts"],
    "last-hand-standing": ["pass", "Ana, knife Ben's thumb", "Ben, trap Ana"],
    "round-robin": [*_WORDS, "Cyclops", "give up", "skip"],
}
_ANY_GAME = ["yes", "no", "undo", "resume", "play again"]
_SAID = "said"
_MOST_STATES = 40  # that a host lives through, before a last random wait


def host(log: str, arguments: list[str]) -> None:
    from voicehost.cli.main import main
    from voicehost.host import stages
    from voicehost.host.history import History
    from voicehost.terminal.display import Terminal

    file = Path(log).open("ab", buffering=0)  # noqa: SIM115 (open until the kill)

    def logged(method, entry):
        def wrapper(self, value):
            file.write(pickle.dumps(entry(value)))
            method(self, value)

        return wrapper

    History._set = logged(History._set, lambda state: state)
    Terminal.caption = logged(Terminal.caption, lambda text: _SAID)
    stages.time = SimpleNamespace(monotonic=time.monotonic, sleep=lambda seconds: time.sleep(0))
    main(arguments)


def entries_in(log: Path) -> list:
    entries = []
    with log.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):  # the last may be cut short
        while True:
            entries.append(pickle.load(file))
    return entries


def play_and_kill(game: str, folder: Path, rng: random.Random) -> tuple[list, bool]:
    """Returns the log, and False if the host had said goodbye before the kill."""
    log, subject = folder / "log", folder / "Creatures.txt"
    log.write_bytes(b"")
    subject.write_text("\n".join(_WORDS))
    pool = [*_LINES[game], *_ANY_GAME, *[""] * len(_LINES[game])]
    arguments = ["play", game, "--text", "--players", "Ana,Ben", "--bots", "1", "--subject", str(subject)]
    command = [sys.executable, "-m", "benchmarks.kills", "host", str(log), *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        try:
            process.stdin.write("\n".join(["resume", *rng.choices(pool, k=3000), ""]).encode())
            process.stdin.flush()
            life = rng.randint(1, _MOST_STATES)
            while process.poll() is None and sum(entry != _SAID for entry in entries_in(log)) < life:
                time.sleep(0.02)
            time.sleep(rng.uniform(0, 0.02))
        finally:
            process.kill()
    assert process.returncode in (0, -signal.SIGKILL), "the host failed"
    return entries_in(log), process.returncode != 0


def kill_many(kills: int, seed: int, folder: Path) -> Counter:
    """The three games take turns in one VOICEHOST_HOME, and each goes on from where its last kill left it."""
    rng, totals, saved = random.Random(seed), Counter(), {}
    while totals["kills"] < kills:
        game = list(GAMES)[totals["kills"] % len(GAMES)]
        entries, killed = play_and_kill(game, folder, rng)
        states = [entry for entry in entries if entry != _SAID]
        if game in saved and not GAMES[game].rules.winners(saved[game]):
            totals["resumed"] += 1
            totals["resumed from another state"] += states[0] != saved[game]
        last_line = max((at for at, entry in enumerate(entries) if entry == _SAID), default=0)
        announced = sum(entry != _SAID for entry in entries[:last_line])
        kept = [each for each in GameFile().games() if each.game == game]
        if kept:
            saved[game] = as_type(max(kept, key=lambda each: each.updated).state, type(states[0]))
        if not killed:
            del saved[game]  # a game that ends with a goodbye is not offered again
            continue
        totals["kills"] += 1
        totals["moves"] += len(states) - 1
        totals["kills between a move and its line"] += announced < len(states)
        totals["kills that lost an announced move"] += announced > 0 and saved.get(game) not in states[announced - 1 :]
    totals["files set aside"] = len(list(GameFile().path.parent.glob("*.damaged-*")))
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VOICEHOST_HOME"] = str(Path(folder) / "home")
        for name, total in kill_many(options.kills, options.seed, Path(folder)).items():
            print(f"{total:>7}  {name}")


if __name__ == "__main__":
    host(sys.argv[2], sys.argv[3:]) if sys.argv[1:2] == ["host"] else main()
