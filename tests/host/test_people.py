"""Nobody is stranded, and every tap and word is its own player's."""

import json

import pytest

from tests.support.card_evening import at
from tests.support.cards import cards, last_hand_table, last_one_table
from tests.support.evening import DECK, Evening, subject_of
from tests.support.saves import SavedEvening
from voicehost.cli.main import main
from voicehost.games.last_one.rules.state import Options
from voicehost.hearing.live import Buzzed
from voicehost.host.messages import EndGame, Leaving, Newcomer, NotMe, Phones, RunTimer, Setup, Tap
from voicehost.storage.games import GameFile
from voicehost.words.wordlist import Wordlist

ALL = ("Ana", "Ben", "Cleo")
WHEN = {
    "last-word": "from the next round",
    "last-one": "from the next deal",
    "last-hand-standing": "from the next game",
}
every_game = pytest.mark.parametrize("game", WHEN)
FILMS = Wordlist("Films", (("Star Wars: A New Hope",), ("Shrek",), ("Superman",)))


def playing(game, *more, players=ALL):
    evening = SavedEvening(game, "--players", ",".join(players), "--seed", "3", *more)
    evening.type("skip")
    return evening


def waiting(evening):
    return [(each.name, each.when) for each in evening.host.view().waiting]


def history(capsys):
    main(["history", "--json"])
    return json.loads(capsys.readouterr().out)


@every_game
def test_a_newcomer_is_greeted_shown_and_saved(game):
    evening = playing(game)
    assert evening.send(Newcomer("Dev")) == f"Hello, Dev! You'll play {WHEN[game]}."
    assert waiting(evening) == [("Dev", WHEN[game])]
    evening.crash()
    evening = SavedEvening("--resume")
    assert "Dev" in evening.host.game.players or waiting(evening) == [("Dev", WHEN[game])]
    evening.send(EndGame())
    assert evening.host.party.people == (*ALL, "Dev")


def test_each_is_told_truly_when_there_will_be_room():
    evening = playing("last-one", "--bots", "1", players=(*ALL, "Dev"))
    for name in ("Eve", "Flo", "Gus"):
        evening.send(Newcomer(name))
    assert waiting(evening) == [
        ("Eve", "from the next deal"),
        ("Flo", "from the next game"),
        ("Gus", "when a seat is free"),
    ]


@every_game
def test_one_who_comes_during_the_rules_plays_at_once(game):
    evening = SavedEvening(game, "--players", "Ana,Ben")
    evening.send(Newcomer("Cleo"))
    evening.type("skip")
    assert evening.host.game.players == ALL and len(GameFile().games()) == 1


def test_one_who_comes_when_too_few_are_left_lets_the_game_go_on():
    evening = playing("last-word", players=ALL[:2])
    evening.send(Leaving("Ben"))
    assert "Cleo joins us" in evening.send(Newcomer("Cleo"))
    evening.tap("Start", "Cleo")
    assert (evening.moment, evening.host.game.players) == ("subject", ("Ana", "Cleo"))


@every_game
@pytest.mark.parametrize("seated", [False, True])
def test_not_me_withdraws_a_mistyped_name(game, seated):
    evening = SavedEvening(game, "--players", "Ana,Ben")
    evening.type("" if seated else "skip")
    evening.send(Newcomer("Celo"))
    evening.type("skip" if seated else "score")
    assert ("Celo" in evening.host.game.players) == seated
    evening.send(NotMe("Celo"))
    evening.send(NotMe("Ana"))  # which frees a seat that the host named, and no more
    assert (evening.host.game.players, waiting(evening), evening.saves.game.left) == (ALL[:2], [], ())


def test_but_not_from_another_phone_than_the_one_that_typed_it():
    evening = Evening(players=(), lobby=True)
    for event in (Newcomer("Cleo"), Phones(("Cleo",)), Phones(()), Phones(("Cleo",)), Phones(()), NotMe("Cleo")):
        evening.send(event)
    assert evening.host.party.people == ("Cleo",)


def test_not_me_in_the_lobby():
    evening = Evening(players=(), lobby=True)
    evening.send(Newcomer("Celo"))
    evening.send(NotMe("Celo"))
    assert evening.host.party.people == ()


@every_game
def test_whoever_leaves_has_lost_even_after_a_restart(game, capsys):
    evening = playing(game, "--track", "1")
    assert "Goodbye, Cleo" in evening.send(Leaving("Cleo"))
    evening.crash()
    evening = SavedEvening("--resume")
    if game == "last-word":
        evening.until("round")
        evening.round((f"{evening.board.letter}xyz", {"speaker": "Ana"}))
        evening.type("yes")
    else:
        evening.type("Ben is leaving"), evening.type("yes")
    past = history(capsys)
    assert sorted(past["games"][0]["players"]) == list(ALL) and "Cleo" in past["games"][0]["left"]
    assert [(each["name"], each["wins"], each["played"]) for each in past["leaderboard"]] == [
        ("Ana", 1, 1),
        ("Ben", 0, 1),
        ("Cleo", 0, 1),
    ]


def test_the_last_person_to_leave_by_phone_leaves_the_lobby_open():
    evening = SavedEvening()
    evening.host._between.patient = True
    evening.send(Setup("last-one", ("Ana",), start=True))
    evening.type("skip")
    evening.send(Leaving("Ana"))
    assert (evening.moment, GameFile().games()[0].left) == ("lobby", ("Ana",))


def test_every_spelling_of_a_name_is_one_row_of_the_leaderboard(capsys):
    for name in ("Zoe", "ZOË", "Zoe\u0308"):
        evening = playing("last-one", players=(name, "Ben"))
        evening.type("Ben is leaving"), evening.type("yes")
        evening.saves.close()
    assert [(each["name"], each["wins"]) for each in history(capsys)["leaderboard"]] == [("Zoë", 3), ("Ben", 0)]


@pytest.mark.parametrize("name", ["1", "2", "C", "0"])
@pytest.mark.parametrize("tapped", [False, True])
def test_a_name_comes_before_a_seat_s_number_or_a_key(name, tapped):
    evening = Evening(players=("2", "1", "C", "0"))
    evening.round("Carl")
    evening.tap(name) if tapped else evening.type(name)
    assert [each for each, at in evening.positions.items() if at] == [name]


def late(evening, label, player):
    """A tap that is sent now and arrives later."""
    tap = Tap(evening.button(label, player).id, player)
    return lambda: evening.send(tap)


def test_one_screen_is_good_for_one_tap():
    evening = at(last_one_table("9h", Ana="3h 5h 7c 9d", Ben="6h 2c"), cards="phones")
    again, neighbour = late(evening, "Three of hearts", "Ana"), late(evening, "Five of hearts", "Ana")
    again(), again(), neighbour()
    assert (evening.state.pile, evening.state.phase) == (cards("9h 3h"), "cover")
    assert "Too late" in evening.host.view("Ana").note and not evening.host.view("Ben").note
    evening.tap("Pass", "Ana")
    assert not evening.host.view("Ana").note


def test_last_one_still_counts_when_somebody_else_has_just_moved():
    evening = at(last_one_table("9h", Ana="7h 5c", Ben="6h 2c 2d", Cleo="Kd Qd"), cards="phones")
    evening.tap("Seven of hearts", "Ana")
    call = late(evening, "Last one!", "Ana")
    evening.tap("Six of hearts", "Ben")
    call()
    assert evening.state.seats[0].call == "made"


def test_a_late_vote_does_not_answer_the_next_question():
    evening = Evening(players=ALL)
    evening.send(Phones(ALL))
    evening.round(("Cxyz", {"speaker": "Ana"}), ("Cwab", {"speaker": "Ben"}))
    vote = late(evening, "No", "Cleo")
    evening.tap("No", "Ana"), evening.tap("No", "Ben")
    vote()
    assert evening.host.view().poll.voted == () and "Cxyz" in evening.host.view().poll.question


def hidden(subjects=DECK):
    evening = Evening(mode="hidden", subjects=subjects)
    evening.send(Phones(ALL))
    evening.until("opening")
    return evening


@pytest.mark.parametrize("winner", ["opening", "jump start"])
def test_what_loses_the_race_to_open_is_no_answer(winner):
    evening = hidden()
    jump, box = late(evening, "Jump Start", "Ben"), evening.host.view("Cleo").typing
    if winner == "opening":
        evening.answer(subject_of(evening.host, "Ana").forms("C")[0], "Ana")
    else:
        evening.tap("Jump Start", "Ana")
    jump()
    evening.send(Tap(box.id, "Cleo", "Cxyz"))
    assert {word.speaker for word in evening.board.words} <= {"Ana"}
    assert evening.host.view("Cleo").note == "Too late for Cxyz."


def test_a_word_that_was_typed_on_a_phone_is_nobody_else_s():
    evening = Evening()
    evening.until("round")
    evening.answer("Carl", "Ana")
    evening.send(Buzzed(evening.now + 999))
    assert evening.button("That was me", "Ben") is None
    evening.hear("that was me", "that was me", speaker="Ben")
    for claim in ("that was Ben", "I said Carl"):
        assert "Carl was typed on Ana's phone" in evening.hear(claim, claim, speaker="Ben")
    assert evening.positions == {"Ana": 1, "Ben": 0, "Cleo": 0}


@pytest.mark.parametrize(
    ("text", "phone", "speaker"),
    [
        ("Star Wars: A New Hope", "Ana", "Ana"),
        ("Ana: Star Wars: A New Hope", None, "Ana"),
        ("Star Wars: A New Hope", None, None),
    ],
)
def test_a_colon_is_part_of_an_answer(text, phone, speaker):
    evening = Evening(subjects=[FILMS])
    evening.until("round")
    evening.type(text, phone)
    assert [(w.text, w.verdict, w.speaker) for w in evening.board.words] == [(FILMS.forms()[0], "valid", speaker)]


def test_and_of_an_opening_word():
    films = [Wordlist(f"Films {n}", (*FILMS.answers, ("Sing",), ("Soul",))) for n in "ABCD"]
    evening = hidden(films)
    evening.answer("star wars: a new hope", "Ana")
    assert [(w.text, w.verdict) for w in evening.board.words] == [("Star Wars: A New Hope", "valid")]


def test_a_phone_is_told_why_its_word_was_refused():
    evening = hidden()
    word = subject_of(evening.host, "Ana").forms("C")[0]
    notes = []
    for text, player in (("Dog", "Ana"), (word, "Ana"), (word, "Ben"), ("pause", "Ben"), ("Cxyz", "Ben"), ("!", "Ben")):
        evening.answer(text, player)
        notes.append(evening.host.view(player).note)
    assert notes == [
        "Dog doesn't start with C.",
        "",
        f"{word} has been said already.",
        "pause doesn't start with C.",
        "Cxyz isn't on my list. If it decides the round, the table votes.",
        "! isn't an answer.",
    ]
    evening.send(Buzzed(evening.now + 999))
    assert evening.host.view("Ben").note == ""


@pytest.mark.parametrize("name", ["An", "Oh", "Well"])
@pytest.mark.parametrize("tapped", [False, True])
def test_a_player_named_like_a_small_word_can_be_a_target(name, tapped):
    table = last_hand_table(3, Ben="s2", Cleo="w1", phase="tools", deadly=2, **{name: "w1"})
    evening = at(table, cards="phones", voice=False)
    evening.tap(f"Stun gun {name}", "Ben") if tapped else evening.type(f"Ben, stun {name}")
    assert [seat.name for seat in evening.state.seats if seat.stunned] == [name]


def test_an_eight_is_still_a_card_when_an_is_playing():
    evening = at(last_one_table("9h", Ben="8c 2c 2d", An="3c"), voice=False)
    evening.type("an eight of clubs")
    assert evening.held == [2, 1]


@pytest.mark.parametrize("sentence", ["no, I said five", "no, I said I rolled a five", "sorry, it was a five"])
def test_a_real_die_can_be_corrected(sentence):
    evening = at(last_hand_table(None, Ana=2, Ben=2, phase="roll"))
    evening.say("I rolled a four")
    assert "Shall I take that back?" in evening.say(sentence)
    evening.say("yes")
    assert (evening.state.die, evening.state.phase) == (5, "number")


def test_so_can_a_suit():
    evening = at(last_one_table("9h", Ana=4, Ben=4, options=Options(real=True)))
    evening.say("eight of clubs"), evening.say("spades")
    evening.say("no, I said hearts"), evening.say("yes")
    assert (evening.state.suit, evening.state.turn) == ("hearts", "Ben")


@every_game
@pytest.mark.parametrize("moments", [0, 1, 2])
def test_the_host_s_board_ends_a_game_at_any_moment(game, moments):
    evening = SavedEvening(game, "--players", "Ana,Ben")
    for _ in range(moments * 2):
        evening.wait()
    evening.send(EndGame())
    before = len(evening.actions)
    for _ in range(5):
        evening.wait()
    assert evening.moment == "lobby" and not any(isinstance(each, RunTimer) for each in evening.actions[before:])
    assert [each.status for each in GameFile().games()] == ["stopped"]


def test_a_refusal_leaves_the_captions_once_it_is_cured():
    evening = Evening(players=(), lobby=True)
    evening.send(Setup(players=ALL, choices=(("teams", "4"),), start=True))
    assert "at least 4" in evening.host.view().captions[-1]
    evening.send(Setup(choices=(("teams", "2"),)))
    assert "at least 4" not in " ".join((*evening.host.view().captions, evening.host.view().lobby.problem))
