"""More than eight people, and teams without names."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.classes import PUPILS, point_for
from tests.support.evening import DECK, Evening, RoomEvening, new_host
from tests.support.saves import SavedEvening, saving_host
from voicehost.cli.main import main
from voicehost.errors import UserError
from voicehost.hearing.speakers.voices import Voices
from voicehost.host.arrivals import check_name
from voicehost.host.messages import EndGame, Enrol, Forget, Learn, Leaving, Newcomer, Phones, Seated, Setup, Typed
from voicehost.host.roster import Roster
from voicehost.host.teams import teams_asked_for, teams_for
from voicehost.rules.interface import IllegalMove
from voicehost.storage import voiceprints

CLASS = PUPILS[:24]


def done(evening, *kinds):
    return [action for action in evening.actions if isinstance(action, kinds)]


def sizes(evening):
    return [len(pawn.members) for pawn in evening.board.pawns]


@pytest.mark.parametrize(("people", "teams"), [(8, 0), (9, 2), (24, 4), (30, 5), (40, 7)])
def test_a_class_gets_equal_teams_unasked(people, teams):
    counts = Counter(teams_for(PUPILS[:people], "0", most_alone=8).values()).values()
    assert len(counts) == teams and max(counts, default=0) - min(counts, default=0) <= 1
    assert teams_for(PUPILS[:people], "0") == {}


def test_a_class_plays_a_whole_game_with_no_name_read_out_and_no_voice_learned():
    evening = Evening(("Ana",), players=CLASS, track=2)
    assert "Owls" in point_for(evening, "Owls")
    point_for(evening, "blue")
    evening.until("over")
    assert evening.host.view().winners == CLASS[1::4] and "The Owls win!" in evening.lines
    assert not any(name in line for line in evening.lines for name in CLASS)
    assert done(evening, Enrol, Learn, Seated) == []


@pytest.mark.parametrize("answer", ["the bears", "green team", "3", "Cleo"])
def test_a_team_is_named_by_its_name_colour_key_or_member(answer):
    point_for(evening := Evening(players=CLASS), answer)
    assert evening.positions == {"Foxes": 0, "Owls": 0, "Bears": 1, "Sharks": 0}


def test_a_name_that_was_only_half_heard_is_checked():
    evening = Evening(players=CLASS)
    evening.round("Carl")
    assert evening.hear("bing", "Ben", sure=False) == "Was it Ben?"
    evening.hear("no", "no")
    evening.hear("bears", "Bears", sure=False)
    assert evening.positions == {"Foxes": 0, "Owls": 0, "Bears": 1, "Sharks": 0}


def test_a_teams_point_can_be_corrected_and_undone():
    point_for(evening := Evening(players=PUPILS, teams="8"), "Zebras")
    assert "The Zebras go back to the start." in evening.type("that was the Tigers")
    evening.wait(3)
    evening.type("undo")
    assert (evening.positions["Zebras"], evening.positions["Tigers"]) == (1, 0)
    evening.wait(3)
    assert "the Zebras' point" in evening.type("undo") and not any(evening.positions.values())


def test_a_team_has_as_many_skips_as_members():
    evening = Evening(players=PUPILS[:9], subjects=DECK)
    evening.until("subject")
    replies = [evening.type("skip for Owls") for _ in range(5)]
    assert ["That's the Owls' skip." in each for each in replies] == [True] * 4 + [False]


def test_latecomers_join_the_smallest_team_up_to_forty():
    evening = Evening(players=PUPILS[:39], teams="8")
    evening.until("subject")
    with pytest.raises(IllegalMove, match="FOXES is taken"):
        check_name(evening.host.party, "FOXES", evening.host.capacity)
    evening.type("new player")
    evening.type("Nia")
    assert "Nia joins the Zebras." in evening.wait(3) and sizes(evening) == [5] * 8
    assert "full: 40" in evening.type("new player")


def test_a_ninth_waits_for_the_next_game_if_there_are_no_teams():
    evening = Evening(players=PUPILS[:8])
    evening.until("subject")
    evening.send(Newcomer("Ivy"))
    assert evening.host.view().waiting[0].when == "from the next game"


def test_the_last_team_of_a_class_splits_in_two_and_keeps_its_point():
    point_for(evening := Evening(players=CLASS, teams="2"), "Foxes")
    for name in CLASS[1::2]:
        evening.send(Leaving(name))
    evening.until("round")
    assert sizes(evening) == [6, 6] and evening.positions == {"Foxes": 1, "Owls": 1}


def test_voices_learned_before_the_ninth_came_are_forgotten():
    evening = Evening(("Ben",), players=())
    for name in PUPILS[:9]:
        evening.type(name)
        for word in ["one", "two", "three", "four", "five", "six"] * (evening.moment == "warm_up"):
            evening.hear(word)
        evening.wait(2)
    strangers = set(PUPILS[:8]) - {"Ben"}
    assert {each.name for each in done(evening, Enrol)} == {each.name for each in done(evening, Forget)} == strangers
    assert done(evening, Seated)[-1].names == ()


def test_a_household_keeps_its_voices_when_guests_make_it_a_class():
    evening = Evening((), lobby=True)
    evening.type("skip")
    evening.until("subject")
    evening.send(EndGame())
    evening.send(Setup(players=CLASS))
    assert done(evening, Forget) == []
    evening.send(Setup(players=CLASS[::8]))
    view = evening.host.view()
    assert not view.is_class and len({seat.colour for seat in view.seats}) == 3


def test_chatter_leaves_a_pasted_list_alone():
    evening = Evening(players=(), lobby=True)
    evening.send(Setup(players=CLASS))
    for heard, phrase in (("no", "no"), ("Charlotte", None), ("I'm Bob", None)):
        assert evening.hear(heard, phrase) == ""
    assert evening.host.party.names == CLASS


def test_a_game_that_needs_no_voices_has_no_warm_up():
    host = new_host()
    series = host._next.series
    series.game = replace(series.game, needs_voices=False)
    evening = Evening((), host=host)
    assert evening.moment == "rules" and done(evening, Seated) == []


@pytest.mark.parametrize("sayings", [["three teams"], ["we're a class", "3"], ["can we split into three groups?"]])
def test_only_teams_play_if_nobody_gives_a_name(sayings):
    evening = Evening((), players=(), track=1)
    for saying in [*sayings, "start"]:
        evening.type(saying)
    assert "The Bears win!" in point_for(evening, "green") + evening.wait()
    evening.type("play again")
    assert evening.positions == {"Foxes": 0, "Owls": 0, "Bears": 0}
    evening.send(EndGame())
    assert evening.host.party.names == () and done(evening, Enrol, Learn) == []


@pytest.mark.parametrize(
    ("saying", "setting"),
    [
        ("No, four teams", "4"),
        ("no teams", "0"),
        ("we want to play in teams", ""),
        ("I don't want to play in teams", None),
        ("twenty-four teams", None),
        ("Ella is in my class", None),
    ],
)
def test_a_request_for_teams_is_told_from_talk(saying, setting):
    assert teams_asked_for(saying) == setting


def test_a_subject_each_is_refused_with_its_cure():
    evening = Evening(players=(), lobby=True, subjects=DECK, mode="open")
    assert "Choose one subject for everybody" in evening.send(Setup(players=CLASS, start=True))
    assert evening.host.party.names == CLASS
    for flags in (["--players", ",".join(CLASS)], ["--no-names"]):
        with pytest.raises(UserError, match="Leave out --subjects hidden"):
            saving_host("--subjects", "hidden", *flags, warn=print)
    with pytest.raises(UserError, match="has no teams"):
        saving_host("last-one", "--no-names", warn=print)


@pytest.mark.parametrize(("phones", "stands"), [(3, False), (20, True)])
def test_a_voice_reports_the_vote_unless_most_of_the_class_has_phones(phones, stands):
    evening = Evening(players=CLASS)
    evening.send(Phones(CLASS[:phones]))
    point_for(evening, "Owls")
    evening.type("challenge")
    for name in CLASS[:2]:
        evening.tap("Yes", name)
    evening.hear("no", "no")
    evening.wait(8)
    assert evening.positions["Owls"] == stands


def test_the_vote_of_a_class_ends_once_it_is_decided():
    evening = Evening(players=CLASS)
    evening.send(Phones(CLASS))
    point_for(evening, "Owls")
    evening.type("challenge")
    assert "0 for, 13 against." in [evening.tap("No", name) for name in CLASS[:13]][-1]
    assert evening.positions["Owls"] == 0


@pytest.mark.parametrize(
    ("flags", "ranked"), [(["--players", ",".join(CLASS)], 24), (["--no-names", "--teams", "4"], 0)]
)
def test_a_class_resumes_with_its_teams_and_its_undo_and_enters_the_history(flags, ranked, capsys):
    before = SavedEvening(*flags, "--track", "2", "--seed", "1")
    point_for(before, "Sharks")
    before.crash()
    after = SavedEvening("--resume")
    assert after.host.party.seats == before.host.party.seats and after.positions["Sharks"] == 1
    after.type("undo")
    assert after.positions["Sharks"] == 0
    for _ in range(2):
        point_for(after, "Owls")
    after.saves.close()
    capsys.readouterr()
    assert main(["history", "--json"]) == 0
    history = json.loads(capsys.readouterr().out)
    assert history["games"][0]["winners"] == (list(CLASS[1::4]) if ranked else ["Owls"])
    assert len(history["leaderboard"]) == ranked


def test_a_class_is_heard_in_a_room_and_leaves_no_voiceprint(parakeet, announcer, resemblyzer):
    roster = Roster.remembered(Voices(resemblyzer), print)
    evening = RoomEvening(parakeet, announcer, roster=roster, players=CLASS, track=1)
    evening.run(1)
    evening.send(Typed("skip"))
    evening.until_line("Find your name")
    evening.say("start")
    evening.until_line("Letter ")
    evening.say("Christopher", after=1.5)
    evening.until_line("Which team?")
    evening.say("the sharks", "slt")
    evening.until_line("The Sharks win!", finished=False)
    assert voiceprints.stored() == {}
