"""Open and hidden subjects, with events fed straight in."""

import json
from dataclasses import asdict, replace

import pytest

from tests.support.evening import DECK, Evening, subject_of, watch_states
from voicehost.audio.clock import samples
from voicehost.hearing.live import Buzzed
from voicehost.hearing.recognizer import Utterance
from voicehost.host.messages import Phones, RunTimer, Tick

ALL = ("Ana", "Ben", "Cleo")


class Game(Evening):
    """At its first letter, which is always C."""

    def __init__(self, mode="open", phones=(), **options):
        super().__init__(mode=mode, subjects=DECK, **options)
        self.send(Phones(phones))
        self.until("opening")

    def title(self, player):
        return subject_of(self.host, player).title

    def word(self, player, number=0):
        return subject_of(self.host, player).forms("C")[number]

    def buzz(self):
        return self.send(Buzzed(self.now + samples(2)))


def test_a_round_opens_with_a_subject_and_a_word_and_the_opener_draws_again():
    game = Game()
    title, first, second = game.title("Ben"), game.word("Ben"), game.word("Ben", 1)
    assert f"Ben, your subject is: {title}." in game.lines
    assert game.hear(f"{title}, {first}!") == ""
    assert isinstance(game.actions[-2], RunTimer)
    assert (game.board.opener, game.board.subject) == ("Ben", title)
    game.hear(second, speaker="Ana")
    assert game.buzz() == f"{second}! Ana leads with 1. First to 7 wins."
    assert game.wait() == f"Ben, your new subject is: {game.title('Ben')}."
    assert game.title("Ben") != title


def test_the_subject_names_its_opener_so_nobody_is_asked():
    game = Game()
    game.hear(game.title("Cleo"))
    game.hear(game.word("Cleo"))
    assert "Cleo leads" in game.buzz()


def test_a_word_on_the_opener_s_heels_counts_though_the_start_sound_is_still_to_come():
    game = Game()
    second = game.word("Ana", 1)
    game.host.step(Utterance(game.now, game.now + 9000, f"{game.title('Ana')} {game.word('Ana')}"))
    game.host.step(Utterance(game.now + 9500, game.now + 14000, second, second))
    assert [word.text for word in game.board.words] == [game.word("Ana"), second]


def test_what_is_no_opening_call_starts_nothing():
    game = Game()
    assert game.hear(game.word("Ana")) + game.hear(f"I can't stand {game.title('Ana')}, can you?") == ""
    assert game.hear(f"{game.title('Ana')}, Denmark") == "Denmark doesn't start with C. Letter C."
    game.type(f"Ben: {game.title('Ana')}, {game.word('Ana')}")
    assert game.moment == "opening"


def test_an_unlisted_opening_word_is_put_to_the_table_if_it_decides():
    game = Game()
    game.hear(f"{game.title('Ana')}, Catapult")
    assert game.buzz() == "Catapult isn't on my list. Does it count?"
    assert "Ana leads" in game.type("yes")


def test_a_jump_start_that_is_won_ends_early_and_spends_the_subject():
    game = Game()
    title, word = game.title("Cleo"), game.word("Cleo")
    assert game.hear("jump start", "jump start") == "Jump start! Who called it?"
    assert game.type("Ana") == "Jump start! Ana sits out."
    game.hear(game.word("Ana"), speaker="Ana")
    game.hear(title)
    game.hear(word)
    game.hear(game.word("Ben"))
    assert game.wait(4) == f"{word}! Cleo leads with 1. First to 7 wins."
    game.type("challenge")
    assert "Ben 1" in game.type("no")
    assert game.wait().startswith("Ben, your new subject is")


def test_a_jump_start_that_nobody_answers_moves_its_caller_two_and_can_be_undone():
    game = Game()
    game.hear("jump start", "jump start", speaker="Ben")
    game.hear(game.word("Ben"), speaker="Ben")
    assert game.buzz() == "Nobody could answer! Ben jumps two spaces. Ben leads with 2. First to 7 wins."
    assert "Ben goes back to the start" in game.type("undo")


def test_in_a_jump_start_another_player_s_word_goes_to_the_table():
    game = Game()
    game.type("Ana jump start")
    game.hear(game.word("Cleo"), speaker="Ben")
    assert game.buzz() == f"{game.word('Cleo')} isn't on my list for {game.title('Ben')}. Does it count?"
    assert "Ana jumps two" in game.type("no")


def test_a_missed_word_can_be_claimed_after_a_jump_start():
    game = Game(phones=("Ben",))
    game.type("Ana jump start")
    game.buzz()
    assert "Was it the first word" in game.type(f"I said {game.word('Ben')}", "Ben")
    game.type("yes")
    assert game.positions == {"Ana": 0, "Ben": 1, "Cleo": 0}


def test_one_trade_in_each():
    game = Game()
    before = game.title("Ana")
    said = game.hear("trade in", "trade in", speaker="Ana")
    assert said == f"That's Ana's trade-in. Ana, your new subject is: {game.title('Ana')}. Letter C."
    assert game.title("Ana") != before
    assert "Ana has used their trade-in" in game.type("Ana trades in")


def test_a_command_in_two_pieces_is_one_command():
    game = Game()
    game.send(Utterance(game.now, game.now + 4000, "Jump"))
    assert "Jump start!" in game.send(Utterance(game.now + 7000, game.now + 11000, "start."))


def test_a_doubtful_command_will_do_if_its_transcript_sounds_the_same():
    assert Game().hear("Trading", "trade in", sure=False) == "Whose trade-in is that?"
    assert Game().hear("Terrible", "trade in", sure=False) == ""


def test_what_s_my_subject():
    game = Game()
    assert game.hear("What's my subject?", speaker="Ben") == f"Ben has {game.title('Ben')}. Letter C."
    assert game.hear("What's my subject?").count(" has ") == 3
    assert game.type("what's Cleo's subject").startswith(f"Cleo has {game.title('Cleo')}.")


def test_if_nobody_opens_a_new_letter_is_offered_then_taken_and_at_last_the_host_waits():
    game = Game()
    assert game.wait().endswith("Nobody? Shall I swap C for a new letter?")
    assert game.type("no") == "Letter C."
    game.wait()
    assert game.wait().startswith("A new letter, then. Letter C, for")
    game.wait()
    assert "gone quiet" in game.wait()
    assert game.host.game.state.letters == 3


def test_asking_for_a_new_letter_needs_the_majority():
    game = Game()
    assert game.type("new letter") == "A new letter. Agreed?"
    game.type("no")
    assert game.host.game.state.letters == 1


def test_teams_are_announced_score_together_and_sit_out_together():
    game = Game(players=(*ALL, "Dev"), teams="2", track=2)
    assert "The Foxes: Ana and Cleo. The Owls: Ben and Dev." in game.lines
    assert game.type("Dev jump start") == "Jump start! Ben and Dev sit out."
    assert "Dev jumps the Owls two spaces" in game.buzz()
    assert "The Owls win! Well played, Ben and Dev." in game.wait()


def test_teams_with_a_shared_subject():
    evening = Evening(teams="Ana+Ben,Cleo")
    assert "Ben takes it for the Foxes. The Foxes lead with 1." in evening.round(("Carl", {"speaker": "Ben"}))


def test_a_phone_types_its_opening_and_answers_only_for_its_own_seat():
    game = Game("hidden", ALL)
    title, word = game.title("Ben"), game.word("Ben")
    assert game.type("Doughnut", "Ben") + game.type("quit", "Ben") == ""
    assert game.type(word, "Ben") == f"Ben opens. {title}: {word}!"
    game.type(game.word("Ben", 1), "Cleo")
    game.type(f"Ana: {game.word('Ben', 2)}", "Cleo")
    assert "Cleo leads" in game.buzz()


def test_hidden_subjects_wait_for_phones_and_whoever_has_none_plays_in_the_open():
    evening = Evening(mode="hidden", subjects=DECK)
    evening.send(Phones(("Ana",)))
    assert evening.type("skip").startswith("Ben and Cleo: scan the code")
    evening.send(Phones(("Ana", "Ben")))
    said = evening.type("play without phones")
    assert said.startswith("No phone, so no secrets for Cleo. Ana and Ben, look at your phones. Cleo, your subject is")
    assert [hand.player for hand in evening.board.hands if hand.subject] == ["Cleo"]


def test_no_line_or_view_gives_a_secret_away():
    game = Game("hidden", ALL)
    steps = [
        lambda: game.type("what's my subject", "Ana"),
        lambda: game.hear("what are the subjects"),
        lambda: game.type("trade in", "Ana"),
        lambda: game.type("undo"),
        lambda: game.type("yes"),
        lambda: game.wait(3),
        lambda: game.type("help"),
        lambda: game.type("jump start", "Cleo"),
        lambda: game.type("Catapult", "Ana"),
        lambda: game.type(game.word("Ben"), "Ben"),
        game.buzz,
        lambda: game.type("no"),
        lambda: game.type("what did you hear"),
        game.wait,
        game.wait,
    ]
    for step in steps:
        step()
        state = game.host.game.state
        for viewer in (None, *ALL):
            seen = json.dumps(asdict(game.host.view(viewer))) + " ".join(game.lines)
            mine = [game.title(viewer)] if viewer else []
            assert [subject.title for subject in DECK if subject.title in seen] == mine
            assert f"{state.seconds:.1f}" not in seen
    assert game.positions["Ben"] == 1


def test_the_letter_s_example_does_not_depend_on_hidden_subjects():
    without_names = Evening(mode="hidden", subjects=DECK[1:])
    without_names.send(Phones(ALL))
    without_names.until("opening")
    assert without_names.lines[-1] == Game("hidden", ALL).lines[-1] == "Letter C, for careful."


def test_a_card_seen_in_an_undone_trade_in_is_not_dealt_next():
    game = Game("hidden", ALL)
    game.type("trade in", "Ana")
    seen = game.title("Ana")
    game.type("undo")
    assert "taken back Ana's trade-in" in game.type("yes")
    game.wait(3)
    game.type("trade in", "Ben")
    assert game.title("Ben") != seen


@pytest.mark.parametrize("mode", ["shared", "open"])
def test_a_game_goes_on_from_every_state_that_it_passes_through(mode):
    game, states = Evening(mode=mode, subjects=DECK), []
    watch_states(game.host, states.append)
    game.until("opening" if mode == "open" else "round")
    game.type("Ana: Catapult")
    for _ in range(4):
        game.send(Buzzed(game.now + 9))
        game.wait()
    assert {state.phase for state in states} >= {"deal", "ready", "running"}
    for state in states:
        resumed = Evening(mode=mode, subjects=DECK, state=replace(state))
        resumed.send(Tick(1))
        resumed.until("opening" if mode == "open" else "round")
        assert resumed.host.game.state.last.doubt is None
