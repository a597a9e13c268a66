"""What the host does with voices: first as a dialogue alone, then with real models in a simulated room."""

from tests.support.evening import Evening, RoomEvening
from tests.support.voices import shouts, spoken
from voicehost.audio.clock import samples
from voicehost.hearing.speakers.voices import Voices
from voicehost.host.messages import Enrol, Forget, KnownVoices, Learn, Seated, Tick, Typed
from voicehost.host.roster import Roster
from voicehost.host.warm_up import DRILLS
from voicehost.storage import voiceprints

ALL = ("Ana", "Ben", "Cleo")


def done(evening, kind):
    return [action for action in evening.actions if isinstance(action, kind)]


def lessons(evening):
    return [(each.utterance.heard, each.name) for each in done(evening, Learn)]


def drill(evening):
    for word in ["one", "two", "three", "four", "five", "six"]:
        evening.hear(word)
    return evening.wait(2)


def test_a_known_voice_scores_unasked_and_only_its_sure_words_are_learned():
    evening = Evening(ALL)
    assert "Welcome back, Ana, Ben and Cleo." in evening.lines
    doubtful, sure = {"speaker": "Ana", "phrase": "Cody", "sure": False}, {"speaker": "Ben", "phrase": "Carl"}
    assert "Whose" not in evening.round(("Cody", doubtful), ("Carl", sure))
    assert evening.positions["Ben"] == 1
    assert [word.speaker for word in evening.board.words] == ["Ana", "Ben"]
    assert lessons(evening) == [("Carl", "Ben")]


def test_answers_and_corrections_are_learned_and_undo_unlearns():
    evening = Evening(ALL)
    assert "Whose?" in evening.round("Carl")
    evening.type("Ana")
    evening.type("that was Ben")
    evening.wait(3)
    evening.type("undo")
    evening.wait(3)
    evening.type("undo")
    assert lessons(evening) == [("Carl", "Ana"), ("Carl", "Ben"), ("Carl", "Ana"), ("Carl", None)]


def test_me_skip_and_leaving_go_by_the_voice():
    evening = Evening(ALL)
    evening.round("Carl")
    assert "your name" in evening.hear("me", "me")
    evening.hear("me", "me", speaker="Cleo")
    assert evening.positions["Cleo"] == 1
    evening.until("subject")
    assert "That's Ben's skip." in evening.hear("skip", "skip", speaker="Ben")
    assert "take Ana out" in evening.hear("I'm leaving", "I'm leaving", speaker="Ana")
    evening.hear("yes", "yes", speaker="Ana")
    assert done(evening, Seated)[-1].names == ("Ben", "Cleo")


def test_nobody_reports_the_vote_on_their_own_word():
    evening = Evening(ALL)
    evening.round(("Catfish", {"speaker": "Ana"}))
    assert "Somebody else" in evening.hear("yes", "yes", speaker="Ana")
    evening.hear("yes", "yes", speaker="Ben")
    assert evening.positions["Ana"] == 1


def test_a_speaker_who_insists_gets_the_default():
    evening = Evening(ALL)
    evening.round(("Catfish", {"speaker": "Ana"}))
    replies = [evening.hear("yes", "yes", speaker="Ana") for _ in range(3)]
    assert "No majority, so Catfish is out." in replies[-1]


def test_named_players_warm_up_unless_known_and_one_skip_ends_it():
    evening = Evening(("ana",), players=(*ALL, "Dev"))
    assert evening.lines[-1].startswith("Ben, shout five")
    assert "Cleo, shout five" in drill(evening)
    assert "Dev" not in evening.hear("skip", "skip")
    assert [(each.name, len(each.utterances)) for each in done(evening, Enrol)] == [("Ben", 6)]
    assert evening.moment == "rules"


def test_a_silent_or_endless_warm_up_ends():
    evening = Evening(("Cleo",))
    assert "I'll learn Ana's voice as we play" in evening.wait(6)
    evening.send(Tick(evening.now + samples(14), table_busy=True))
    assert evening.moment == "rules"
    assert done(evening, Enrol) == []


def test_a_wrong_name_takes_its_new_print_with_it_but_never_an_old_one():
    evening = Evening(("Maria",), players=())
    assert "Welcome back! Maria, you're red." in evening.hear("Mariah", speaker="Maria")
    evening.hear("wrong", "wrong")
    assert "Shout five" in evening.hear("Mariah", speaker="Maria")
    assert "Who's next?" in drill(evening)
    evening.send(KnownVoices(("Maria", "Mariah")))
    evening.hear("wrong", "wrong")
    assert done(evening, Forget) == [Forget("Mariah")]


def test_a_latecomer_warms_up():
    evening = Evening(ALL)
    evening.until("subject")
    evening.type("new player")
    evening.type("Dev")
    assert "Shout five" in evening.wait(3)
    drill(evening)
    assert [each.name for each in done(evening, Enrol)] == ["Dev"]


def test_a_game_in_a_room_is_awarded_by_name_and_remembered(parakeet, announcer, resemblyzer):
    def evening_with(**options):
        roster = Roster.remembered(Voices(resemblyzer), warn=print)
        return RoomEvening(parakeet, announcer, roster=roster, seconds=4, **options)

    def play_round(evening, words, voices, line):
        evening.until_line("Letter ")
        evening.room.say(shouts(words, voices=voices), 0.5)
        evening.until_line(line, finished=False)

    first = evening_with(players=(), track=2)
    first.until_line("First player")
    for seat, (name, voice) in enumerate([("Maria", "slt"), ("Oliver", "rms")]):
        first.say(f"My name is {name}", voice)
        first.until_line("Shout five")
        first.room.say(shouts(DRILLS[seat][1].split()[:5], gap=0.25, voices=[voice]))
        first.until_line("Next, or start?" if seat else "Who's next?")
    first.send(Typed("start"))
    first.send(Typed("skip"))
    play_round(first, ["Calvin", "Casper"], ["slt", "rms"], "Oliver needs one more")
    play_round(first, ["Charlie", "Calvin"], ["rms", "slt"], "Maria needs one more")
    play_round(first, ["Christopher", "Charlie"], ["slt", "awb"], "Whose?")  # a guest
    first.send(Typed("nobody"))
    play_round(first, ["Christopher"], ["slt"], "Maria wins!")
    assert sum("Whose?" in line for line in first.lines) == 1
    assert sorted(voiceprints.stored()) == ["Maria", "Oliver"]

    second = evening_with(players=("Oliver", "Maria"))
    second.until_line("Welcome back, Oliver and Maria.")
    second.send(Typed("skip"))
    play_round(second, ["Calvin"], ["slt"], "Maria leads")
    before = {name: len(models[resemblyzer.name]) for name, models in voiceprints.stored().items()}
    second.run(30, until=lambda: not second.stage.speaking)
    second.room.say(spoken("That was Oliver"), 0.4)
    second.until_line("The score: Oliver 1")
    assert len(voiceprints.stored()["Oliver"][resemblyzer.name]) == before["Oliver"] + 1
    second.send(Typed("undo"))
    assert {name: len(models[resemblyzer.name]) for name, models in voiceprints.stored().items()} == before
