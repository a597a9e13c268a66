"""Real recognisers on synthetic speech: in a simulated room, and on real PortAudio."""

import json

import pytest

from tests.support.evening import RoomEvening
from tests.support.robin_evening import GLOSSARY, WORDS, robin_host
from tests.support.voices import spoken
from tests.test_sound_card import PLAY, running
from voicehost import check_recording
from voicehost.audio.clock import seconds
from voicehost.games.round_robin.lines import rules
from voicehost.games.round_robin.rules import new
from voicehost.host.messages import Typed
from voicehost.host.recorder import Recorder
from voicehost.storage.taught import remember_taught


def test_turns_are_heard_over_the_clock_and_each_recording_is_a_regression_test(parakeet, announcer, tmp_path):
    evening = RoomEvening(parakeet, announcer, recorder=Recorder(tmp_path, pytest.fail), host=robin_host())
    evening.send(Typed("skip"))
    evening.until_line("Subject")
    evening.until_line("Ana.")
    for word, reply in [("Banana", "Ben."), ("Blueberry", "Letter B is gone."), ("Strawberry", "Cleo.")]:
        evening.say(word, after=0.9)
        evening.until_line(reply)
    evening.say("Challenge", after=0.9)
    evening.until_line("Strawberry is challenged")
    verdicts = sorted(tmp_path.glob("*.json"))
    kept = [[answer["answer"] for answer in json.loads(each.read_text())["answers"]] for each in verdicts]
    assert kept == [["Banana"], ["Blueberry", "Strawberry"]]
    check_recording(verdicts[0].with_suffix(".wav"), recognizer="parakeet")


def test_the_host_takes_nothing_from_its_own_clues(parakeet, announcer):
    evening = RoomEvening(parakeet, announcer, host=robin_host(["Ana"], [GLOSSARY], clues=True, turn_time=3))
    evening.send(Typed("skip"))
    evening.until_line("It was")
    evening.run(20, until=lambda: evening.host.view().board.running)
    evening.say(word := evening.host.game.state.clue.word)
    evening.run(3, until=lambda: evening.host.view().board.score)
    assert [each.word for each in evening.host.game.state.ring.good] == [word]
    assert not any(line.startswith(("Time!", "Not", "Try")) for line in evening.lines)


@pytest.mark.timeout(900)
def test_a_whole_game_by_voice_on_the_sound_card(sound_card, tmp_path, announcer):
    """The table answers whatever the host said last, as often as it takes. Oliver thinks of one word only."""
    (subject := tmp_path / "fruit.txt").write_text("\n".join(WORDS.split()))
    remember_taught(rules(new(["Maria", "Oliver"], 0)))
    options = "--subject", subject, "--players", "Maria,Oliver", "--rounds", 1, "--turn-time", 120
    with running(sound_card, *PLAY, "round-robin", *options) as game:
        line = game.until("Host: Maria.")
        while "wins!" not in line:
            said = line.removeprefix("Host: ")
            if (following := game.next(seconds(len(announcer.render(said))) + 0.5)) is None:
                word = ["Banana", "Strawberry", "Orange", "I give up"][min(3, "".join(game.log).count(": good"))]
                sound_card.speak(spoken("yes" if said.endswith("?") else word))
                following = game.next(6)
            while following and not following.startswith("Host"):
                following = game.next(0.5)
            line = following or line
    assert all(map(game.said, ["Banana: good (Maria)", "Strawberry: good (Oliver)", "Orange: good (Maria)"]))
    assert game.said("Oliver is out. You could have said") and game.said("Maria wins!") and not game.said("Traceback")
