"""The real command on real PortAudio, with the speaker leaking into the microphone. Runs in real time.

On a busy machine the host falls behind and a reply can miss its moment. So the table here follows no script: like
people, it answers whatever the host said last, as often as it is asked.
"""

import queue
import re
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from tests.support.evening import NAMES
from tests.support.offline import NetworkWatch
from tests.support.saves import VOICEHOST
from tests.support.voices import shouts, spoken
from voicehost.audio.clock import seconds
from voicehost.doctor.recognisers import WORDS
from voicehost.hearing.backends import choose_model

PLAY = [*VOICEHOST, "play", "--no-voices", "--voice", "system", "--recognizer", "whisper-base"]


class Running:
    def __init__(self, process):
        self.process, self.log = process, []
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.strip())
        self._lines.put(None)

    def next(self, timeout=None):
        """None if nothing is printed in that time."""
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            return None
        assert line is not None, self.log
        self.log.append(line)
        return line

    def until(self, text):
        while text not in (line := self.next()):
            pass
        return line

    def said(self, text):
        return any(text in line for line in self.log)


@contextmanager
def running(card, *command):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*map(str, command)], env=card.environment, encoding="utf-8", **pipes) as process:
        program = Running(process)
        try:
            yield program
        finally:
            process.kill()
            print(*program.log, sep="\n")


def converse(game, card, announcer, until):
    """Lets each line of the host's finish and, unless another follows, replies to it."""
    line = game.next()
    while until not in line:
        pause = seconds(len(announcer.render(line.removeprefix("Host: ")))) + 0.45 if line.startswith("Host") else 0
        following = game.next(pause)
        if following is None and (reply := reply_to(line, game)) is not None:
            card.speak(reply)
        line = following or game.next()


def reply_to(line, game):
    joining = [name for name in ("Maria", "Oliver") if not game.said(f"{name}, you're")]
    name = spoken(f"My name is {joining[0]}", "slt") if joining else spoken("That's everyone")
    last_word = ("Casper", "Cody", "Chico", "Carmine")[
        sum("Whose?" in each for each in game.log) % 4
    ]  # none wins twice
    replies = {
        ", for ": shouts(["Carl", "Calvin", last_word]),
        "Whose?": spoken("That was Maria"),
        "Say resume": spoken("resume"),
        "or quit?": spoken("quit the game"),
        **dict.fromkeys(("your name", "Who's next", "say start", "or start?"), name),
        "?": spoken("yes"),
    }
    return next(
        (sound for cue, sound in replies.items() if line.startswith("Host") and cue.lower() in line.lower()), None
    )


@pytest.mark.timeout(900)
def test_a_game_by_voice_ends_offline_though_the_sound_card_stops_in_mid_round(
    sound_card, tmp_path, announcer, resemblyzer
):
    subject = tmp_path / "names.txt"
    subject.write_text("\n".join(NAMES))
    options = "--subject", subject, "--letters", "one", "--track", 2, "--timer", 6, "--record", tmp_path / "kept"
    network = NetworkWatch(tmp_path, sound_card.environment)
    with running(sound_card, *PLAY, *options) as game:
        converse(game, sound_card, announcer, until=", for ")
        game.next(3)
        sound_card.speak(spoken("Charlie"))
        sound_card.stop()
        game.until("so the game is paused")
        sound_card.start()
        game.until("The sound is back")
        converse(game, sound_card, announcer, until="Thanks for playing")
        assert game.process.wait() == 0

    assert 'Microphone: "Table USB microphone". Speaker: "default".' in game.log
    assert game.said("A first check of the sound")
    assert game.said("play it again with a new letter") and not game.said("Charlie!")
    assert game.said("Carl: valid") and game.said("Maria wins!")
    assert not game.said("Traceback")
    assert network.processes > 3 and network.attempts == []
    assert len(list((tmp_path / "kept").glob("*.wav"))) >= 2


def test_saved_devices_are_used_or_give_way_and_a_muted_one_is_named_with_the_cure(sound_card, home, resemblyzer):
    home.mkdir()
    (home / "settings.toml").write_text('mic = "muted"\nspeaker = "Kitchen"')
    network = NetworkWatch(home, sound_card.environment)
    with running(sound_card, *VOICEHOST, "play") as game:
        assert "--mic" in game.until("The microphone is silent")
    assert game.said('The saved speaker, "Kitchen", is not here')
    assert game.said("Telling voices apart") and network.attempts == []


def test_the_doctor_hears_three_words_and_measures_a_bluetooth_speaker(sound_card, tmp_path, announcer):
    sound_card.stop()
    sound_card.start(delay=300)
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "whisper-base").symlink_to(choose_model("whisper-base").folder)
    sound_card.environment["VOICEHOST_MODELS"] = str(tmp_path / "models")
    with running(sound_card, *VOICEHOST, "doctor", "--mic", "table", "--remember") as doctor:
        prompt = doctor.until("After the chime")
        doctor.next(seconds(len(announcer.render(prompt))) + 1.5)
        sound_card.speak(shouts(WORDS * 2))  # in case a busy machine is still reading the prompt
        doctor.until("Saved mic")
        assert doctor.process.wait() == 0
    assert doctor.said("whisper-base heard all three") and doctor.said("ok       Clipping")
    [delay] = re.findall(r"hears it after (\d+) ms", "".join(doctor.log))
    assert int(delay) >= 300


FAR_BEHIND = """
import time
from voicehost.audio.soundcard import SoundCard
from voicehost.terminal.display import Terminal
from voicehost.hearing import backends
from voicehost.hearing.live import Buzzed
from voicehost.host import messages
from voicehost.wordplay.referee import Referee
from voicehost.host.sound_stage import SoundStage
from voicehost.words.wordlist import Wordlist

recognizer = backends.load(backends.choose_model("whisper-base"))
referee = Referee(Wordlist("Names", (("Calvin",), ("Casper",), ("Charlie",))), "C")
card = SoundCard()
stage = SoundStage(card, recognizer, None, Terminal({}))
stage.perform(messages.Listen(referee.expectation()))
stage.perform(messages.RunTimer(6))
print("ready", flush=True)
end = time.monotonic() + 8
while time.monotonic() < end:  # holds the interpreter, and hears nothing until long after the buzzer
    pass
events = []
while not any(isinstance(event, Buzzed) for event in events):
    events = stage.events()
    referee.utterances += [event for event in events if hasattr(event, "heard")]
print("heard", *(call.word for _, call in referee.answers()))
card.close()
"""


def test_a_machine_that_falls_far_behind_drops_nothing(sound_card):
    speech = shouts(["Calvin", "Casper", "Charlie"])
    with running(sound_card, sys.executable, "-c", FAR_BEHIND) as program:
        program.until("ready")
        program.next(1)
        sound_card.speak(speech)
        assert program.until("heard") == "heard Calvin Casper Charlie"
