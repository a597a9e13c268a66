"""Open subjects through the whole audio path: real recogniser, announcer and echo canceller, in a simulated room."""

import json

import numpy as np
import pytest

from tests.support.evening import DECK, RoomEvening, subject_of
from tests.support.voices import shouts, spoken
from voicehost.audio.clock import samples, seconds
from voicehost.cli.main import main
from voicehost.host.messages import Typed
from voicehost.host.recorder import Recorder

SHORT = {"Things at a casino": "Casino", "Kitchen utensils": "Utensils", "Fruit and vegetables": "Vegetables"}


class OpenEvening(RoomEvening):
    def words(self, player):
        """The subject as that player shortens it, and its longest answers."""
        subject = subject_of(self.host, player)
        return SHORT.get(subject.title, subject.title), sorted(subject.forms("C"), key=len, reverse=True)

    def until_moment(self, moment):
        self.run(30, until=lambda: self.host.view().moment == moment)
        assert self.host.view().moment == moment, (self.lines, self.heard)


def test_a_game_with_openings_a_trade_in_jump_starts_and_a_replay(parakeet, announcer, tmp_path, capsys):
    recorder = Recorder(tmp_path / "rounds", pytest.fail)
    game = OpenEvening(parakeet, announcer, recorder=recorder, mode="open", subjects=DECK, seconds=4, track=3)
    game.send(Typed("skip"))

    # In one breath, with another player's word on its heels.
    game.until_line("Letter ")
    title, words = game.words("Ben")
    call = spoken(f"{title}, {words[0]}!")
    game.room.say(np.concatenate([call, shouts([words[1]], voices=["slt"])[samples(0.2) :]]), 0.3)
    call_ends = game.room.now + samples(0.3) + len(call)
    game.until_moment("round")
    assert seconds(game.room.now - call_ends) < 0.6  # on the microphone's clock
    game.until_line(f"{words[1]}! Whose?")
    game.say("red", after=0.6)
    game.until_line("Ben, your new subject is", finished=False)

    game.until_line("Letter ")
    game.say("Trade in")
    game.until_line("Whose trade-in is that?")
    game.say("green", after=0.6)
    game.until_line("Cleo, your new subject is", finished=False)

    # With a pause between subject and word, and nobody following.
    game.until_line("Letter ")
    title, words = game.words("Cleo")
    game.room.say(shouts([title, words[0]], gap=0.8, voices=["slt"]))
    game.until_line("Cleo levels")
    game.say("Replay")
    game.until_moment("replay")
    heard_before = len(game.heard)
    game.until_line(f"{words[0]}, by ")
    assert len(game.heard) == heard_before
    assert max(game.host.view().board.finish.levels) == 1

    game.until_line("Letter ")
    game.say("Jump start")
    game.until_line("Who called it?")
    game.say("blue", after=0.6)
    game.until_line("Ben sits out")
    jump_word = game.words("Cleo")[1][0]
    game.say(jump_word, "slt", after=0.8)
    game.until_line("Cleo needs one more")

    game.until_line("Letter ")
    game.say("Jump start")
    game.until_line("Who called it?")
    game.say("red", after=0.6)
    game.until_line("Ana jumps two spaces")
    game.until_line("Ana wins!", finished=False)

    # Each recording is judged again as it was played, from nothing but its files.
    sounds = sorted((tmp_path / "rounds").glob("*.wav"))
    assert main(["judge", *map(str, sounds), "--json", "--recognizer", "parakeet"]) == 0
    again = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    live = [json.loads(sound.with_suffix(".json").read_text()) for sound in sounds]
    assert [outcome(each) for each in again] == [outcome(each) for each in live]
    assert [outcome(each)[:2] for each in live] == [("Ben", False), ("Cleo", False), (None, True), (None, True)]
    assert outcome(live[2])[2:] == (jump_word, "Cleo")


def outcome(verdict):
    last = verdict["last_word"] or {}
    return verdict["opener"], verdict["jump_start"], last.get("answer"), last.get("player")
