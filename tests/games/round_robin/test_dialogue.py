from dataclasses import replace

import pytest

from tests.support.evening import Evening
from tests.support.robin_evening import FRUIT, GLOSSARY, TERMS, RobinEvening, robin_host
from voicehost.audio.clock import samples
from voicehost.games.round_robin.sounds import GOOD
from voicehost.hearing.recognizer import Utterance
from voicehost.host import messages
from voicehost.storage.learned import Learned
from voicehost.words.wordlist import Wordlist


def test_a_good_word_gets_a_sound_and_the_next_name_and_nothing_else():
    evening = RobinEvening()
    assert evening.lines[-2:] == ["Subject: Fruit.", "Ana."]
    assert evening.hear("banana", "Banana") == "Ben."
    sounds = [each for each in evening.actions if isinstance(each, messages.Ding | messages.Say)]
    assert sounds[-2:] == [messages.Ding(GOOD), messages.Say("Ben.")]


def test_there_is_no_warm_up_and_no_voice_is_learned():
    evening = Evening(known_voices=(), host=robin_host())
    evening.until("round")
    evening.hear("banana", "Banana")
    assert "Warm-up" not in " ".join(evening.lines)
    assert not [each for each in evening.actions if isinstance(each, messages.Enrol | messages.Learn)]


def test_the_clock_is_heard_and_seen_and_a_silent_player_goes_out_with_a_word_they_could_have_said():
    evening = RobinEvening()
    assert evening.pause_for(9.5) == "" and evening.board.left == 1
    assert [each.left for each in evening.actions if isinstance(each, messages.Beat)] == [*range(10, 0, -1)]
    assert evening.pause_for(1) == "Ana is out. You could have said Apple."


def test_the_clock_stops_while_the_host_talks_or_the_table_votes():
    evening = RobinEvening()
    evening.pause_for(4)
    evening.type("Quince")
    evening.type("no")
    evening.now += samples(5)
    evening.send(messages.Tick(evening.now, host_busy=True))
    evening.wait(0.5)
    assert (evening.board.turn, evening.board.left) == ("Ana", 6)
    evening.type("pause")
    evening.wait(100)
    evening.type("resume")
    evening.wait(0.1)
    assert (evening.board.turn, evening.board.left) == ("Ana", 6)


@pytest.mark.parametrize(("begun", "counts"), [(9.9, True), (10.15, False)])
def test_a_word_begun_in_time_counts(begun, counts):
    evening = RobinEvening()
    start = evening.now
    evening.send(messages.Tick(start + samples(1)))
    evening.send(messages.Tick(start + samples(11), table_busy=True))
    evening.send(Utterance(start + samples(begun), start + samples(10.9), "strawberry", "Strawberry"))
    assert evening.closed == ["Strawberry"] * counts


def test_after_a_closed_letter_the_player_tries_again():
    evening = RobinEvening()
    evening.type("Apple")
    assert evening.speak("apricot", "Apricot") == "Letter A is gone."
    assert evening.type("Zebra") == "There's no Z in this ring."
    assert evening.type("cherries") == "Cleo." and evening.closed == ["Apple", "Cherry"]


def test_a_word_said_twice_or_heard_in_two_parts_is_not_the_next_player_s():
    evening = RobinEvening()
    evening.hear("grape", "Grape")
    assert evening.send(Utterance(evening.now + samples(0.1), evening.now + samples(0.5), "fig", "Fig")) == ""
    assert evening.speak("grape", "Grape") == "" and evening.closed == ["Grape"]
    assert evening.time_out().startswith("Ben is out.")


def test_a_homophone_takes_the_open_letter():
    evening = RobinEvening(subjects=[Wordlist("Names", (("Carl",), ("Karl",), ("Colin",), ("Dan",)))])
    evening.type("Colin")
    evening.speak("carl", "Carl")
    assert evening.closed == ["Colin", "Karl"]


def test_an_unlisted_word_goes_to_the_table_at_once_and_is_learned_until_it_is_undone():
    evening = RobinEvening(learned=(learned := Learned()))
    assert evening.speak("guava", sure=False) == "Guava isn't on my list. Does it count?"
    assert evening.type("yes") == "Ben." and list(learned.outcome("Fruit").added) == ["Guava"]
    assert evening.type("undo") == "I've taken back Guava." and not learned.outcome("Fruit").added
    evening.to_a_turn()
    assert (evening.board.turn, evening.closed) == ("Ana", [])


def test_a_word_that_was_voted_out_is_not_asked_about_again():
    evening = RobinEvening()
    evening.type("Lettuce")
    assert (evening.type("no"), evening.type("Lettuce")) == ("Try again.", "Lettuce was voted out.")


def test_a_subject_with_no_list_has_every_letter():
    evening = RobinEvening(subjects=[Wordlist("Things in our attic", ())])
    assert len(evening.board.ring) == 26 and "Does it count?" in evening.type("Xylophone")


@pytest.mark.parametrize("say", [lambda evening: evening.speak("fucking fig tree"), lambda e: e.type("bullshit")])
def test_a_rude_word_is_not_said_shown_or_voted_on(say):
    evening = RobinEvening()
    assert say(evening) in ("", "That's no answer.")
    assert evening.moment == "round" and evening.board.words == ()


def test_a_word_may_be_challenged_until_the_next_good_one():
    evening = RobinEvening()
    evening.pause_for(4)
    evening.type("Date")
    evening.time_out()
    assert evening.type("challenge") == "Date is challenged. Does it count?"
    assert evening.type("no") == "Date is out. Ana."
    assert (evening.state.standing, evening.board.left) == (("Ana", "Ben", "Cleo"), 6)
    assert evening.type("Date") == "Date was voted out."


def test_a_challenged_word_stands_when_nobody_votes():
    evening = RobinEvening()
    evening.type("Date")
    evening.speak("challenge", "challenge")
    assert "Date stands." in evening.wait() + evening.wait() and evening.closed == ["Date"]


def test_a_likely_word_passes_and_its_speaker_can_put_it_right():
    evening = RobinEvening()
    assert evening.speak("lemming", "Melon", sure=False, chance=0.9) == "Ben."
    assert evening.speak("i said lemon", sure=False) == "Lemon, then. Ben." and evening.closed == ["Lemon"]


def test_a_less_likely_word_is_asked_about_and_may_be_an_unlisted_one():
    evening = RobinEvening()
    assert evening.speak("beach", "Peach", sure=False, chance=0.6) == "Was that Peach?"
    assert evening.type("no") == "Beach isn't on my list. Does it count?"


@pytest.mark.parametrize(
    ("replies", "closed", "standing"),
    [
        (["no"], [], ("Ben", "Cleo")),
        (["yes", "Kiwi"], ["Kiwi"], ("Ben", "Cleo", "Ana")),
        (["I said Kiwi", "yes"], ["Kiwi"], ("Ben", "Cleo", "Ana")),
        (["Kiwi", "no"], [], ("Ben", "Cleo")),
        (["yes", ""], [], ("Ben", "Cleo")),
    ],
)
def test_the_host_asks_before_it_puts_out_somebody_who_spoke(replies, closed, standing):
    evening = RobinEvening()
    evening.speak("come on", sure=False)
    assert evening.pause_for(9) == "Time! Did I miss a word from Ana?"
    for reply in replies:
        evening.type(reply)
    assert (evening.closed, evening.state.standing) == (closed, standing)


def test_a_word_that_the_host_never_makes_out_costs_nothing():
    evening = RobinEvening()
    evening.speak("come on", sure=False)
    evening.time_out()
    assert evening.type("yes") == "Say it again."
    evening.speak("come on", sure=False)
    assert "I can't make it out" in evening.time_out()
    evening.type("yes")
    assert (evening.closed, evening.state.standing) == ([], ("Ben", "Cleo", "Ana"))


@pytest.mark.parametrize("lost", [lambda now: messages.AudioGap(), lambda now: messages.Tick(now, table_busy=True)])
def test_a_gap_in_the_sound_or_a_voice_with_no_words_puts_nobody_out_unasked(lost):
    evening = RobinEvening()
    evening.send(lost(evening.now + samples(0.5)))
    assert "Did I miss" in evening.time_out()


def test_somebody_who_was_not_heard_at_all_can_claim_a_word_even_after_the_win():
    evening = RobinEvening(("Ana", "Ben"), rounds=1)
    assert "Ben wins!" in evening.time_out()
    assert evening.type("I said Mango") == "Did Ana say Mango in time?"
    assert evening.type("yes") == "Ben." and (evening.closed, evening.state.won) == (["Mango"], ())


@pytest.mark.parametrize(
    ("saying", "reply"),
    [
        ("can you give me a hint", "I know one that starts with A, P."),
        ("what letters are left", "Gone: F."),
        ("sorry what was the subject", "Subject: Fruit. Gone: F."),
        ("can we take that back", "I've taken back Fig."),
        ("I don't think that counts", "Fig is challenged."),
        ("who is in the lead", "Nobody has won a round yet."),
        ("I give up", "Do you give up?"),
    ],
)
def test_ordinary_english_is_understood_in_a_turn(saying, reply):
    evening = RobinEvening()
    evening.type("Fig")
    assert evening.speak(saying, sure=False).startswith(reply)


@pytest.mark.parametrize("saying", ["um", "hang on", "oh I don't know", "who wants more tea and biscuits"])
def test_thinking_aloud_is_left_alone(saying):
    assert RobinEvening().speak(saying, sure=False) == ""


def test_a_listed_word_is_an_answer_though_it_is_a_command_too():
    evening = RobinEvening(subjects=[Wordlist("Music words", (("Pause",), ("Score",), ("Note",)))])
    evening.speak("pause", "Pause")
    evening.type("score")
    assert evening.closed == ["Pause", "Score"]


def test_only_the_phones_of_the_side_whose_turn_it_is_can_answer():
    evening = RobinEvening(("Ana", "Ben", "Cleo", "Dev"), teams="2")
    evening.answer("Fig", "Ben")
    assert evening.host.view("Ben").note == "It's not your turn." and not evening.button("Give up", "Ben")
    assert evening.answer("Fig", "Cleo") == "Owls."
    assert evening.tap("Give up", "Dev").startswith("The Owls are out. You could have said Apple. The Foxes win")


def test_people_join_at_the_next_round_and_leave_at_once():
    evening = RobinEvening()
    evening.send(messages.Newcomer("Dev"))
    assert evening.send(messages.Leaving("Ana")) == "Goodbye, Ana. Ben."
    evening.time_out()
    evening.to_a_turn()
    assert evening.state.standing == ("Cleo", "Dev", "Ben")


def test_a_name_can_be_changed_to_a_letter_without_touching_the_ring():
    evening = RobinEvening(("A", "Ben"))
    evening.host.game.history.rename("A", "Ana")
    assert (evening.state.turn, evening.state.open_letters[0]) == ("Ana", "A")


def test_thirty_play_alone_and_the_host_reads_out_no_register():
    evening = RobinEvening([f"Pupil {number}" for number in range(30)], rounds=1)
    for _ in range(29):
        evening.to_a_turn()
        evening.time_out()
    assert evening.host.view().winners == ("Pupil 29",) and max(map(len, evening.lines)) < 120


def test_children_get_more_time_and_one_of_them_double():
    evening = Evening(host=robin_host(children=True))
    evening.until("who")
    assert evening.type("Ben") == "Ben has 30 seconds. Anybody else?"
    evening.type("nobody")
    assert [evening.host.game.state.seconds_for(name) for name in ("Ana", "Ben")] == [15, 30]


def test_alone_the_best_for_the_subject_is_kept_and_an_undo_takes_it_back():
    def play(*words):
        evening = RobinEvening(["Ana"])
        assert [evening.type(word) for word in words] == [""] * len(words)
        return evening, evening.time_out()

    assert "2 of 13 letters. Well played! That's the score to beat." in play("Fig", "Date")[1]
    assert "1 of 13 letters. Your best is 2." in play("Fig")[1]
    evening, said = play("Fig", "Date", "Kiwi")
    assert "A new best! Your best was 2." in said and evening.host.view().headline == "A new best!"
    evening.type("undo")
    assert RobinEvening(["ANA"]).board.best == 2 and RobinEvening(["Ben"]).board.best == 0


def test_alone_a_rematch_keeps_the_subject_until_it_is_skipped():
    evening = RobinEvening(["Ana"], [FRUIT, replace(FRUIT, title="Snacks")])
    subject = evening.board.subject
    evening.time_out()
    evening.type("play again")
    evening.until("subject")
    assert evening.board.subject == subject
    evening.type("skip")
    assert evening.board.subject != subject


def test_bots_know_only_everyday_answers_and_an_undo_goes_back_past_them():
    evening = RobinEvening(["Ana"], bots=2, bot_strength="hard", rounds=1)
    evening.type("Fig")
    evening.to_a_turn()
    assert len(evening.closed) == 3 and f"{evening.closed[1]}!" in evening.lines
    evening.type("undo")
    evening.to_a_turn()
    assert evening.closed == []
    evening.time_out()
    evening.until("over")
    assert "Ugli" not in repr(evening.state.ring.words) and evening.host.view().winners[0] in ("Robo", "Gizmo")


def test_clues_are_read_without_their_word_and_the_game_ends_with_those_that_were_missed():
    evening, missed = RobinEvening(["Ana"], [FRUIT, GLOSSARY], clues=True), []
    for number in range(len(TERMS)):
        word = evening.state.clue.word
        assert word.lower() not in (evening.lines[-1] + repr(evening.host.view("Ana"))).lower()
        if number % 2:
            missed.append(word)
            assert evening.time_out().startswith(f"It was {word}.")
        else:
            other = next(each for each in TERMS if each != word)
            assert evening.type(other) == f"Not {other}."
            evening.type(word)
    assert "A blank is the thin skin around a cell" in evening.lines
    assert f"The words that were missed: {missed[0]} and {missed[1]}." in evening.lines


def test_a_clue_s_word_is_asked_about_before_its_player_goes_out():
    evening = RobinEvening(subjects=[GLOSSARY], clues=True)
    word = evening.state.clue.word
    assert evening.speak("mumble", sure=False) == "Try again."
    assert evening.time_out() == f"Time! Did Ana say {word}?"
    evening.type("yes")
    assert evening.closed == [word]


def test_the_next_ring_asks_new_clues_first_and_then_the_missed():
    evening = RobinEvening(("Ana", "Ben"), [GLOSSARY], clues=True)
    evening.type(solved := evening.state.clue.word)
    missed = evening.state.clue.word
    evening.time_out()
    evening.to_a_turn()
    assert [tile.word for tile in evening.state.ring.tiles][2:] == [missed, solved]


@pytest.mark.parametrize(("sure", "votes"), [(True, [("Date", False)]), (False, [])])
def test_a_challenge_counts_against_a_listed_word_unless_it_may_have_been_misheard(sure, votes):
    evening = RobinEvening(learned=(learned := Learned()))
    evening.speak("date", "Date", sure=sure)
    evening.type("challenge")
    evening.type("no")
    assert evening.closed == [] and [(vote.word, vote.counts) for vote in learned.votes] == votes


@pytest.mark.parametrize(("reply", "closed"), [("no", ["Mango"]), ("yes", ["Melon"])])
def test_a_letter_that_a_doubtful_word_closed_is_asked_about_when_somebody_needs_it(reply, closed):
    evening = RobinEvening()
    evening.speak("lemming", "Melon", sure=False, chance=0.9)
    assert evening.speak("mango", "Mango") == "Earlier I closed M for Melon. Did I hear that right?"
    evening.type(reply)
    assert evening.closed == closed and evening.type("Mango") == "Letter M is gone."


def test_a_likely_word_counts_though_the_room_never_falls_silent():
    evening = RobinEvening()
    evening.hear("lemming", "Lemon", sure=False)
    assert evening.send(messages.Tick(evening.now + samples(2.1), table_busy=True)) == "Ben."


def test_after_two_silent_rounds_the_host_waits():
    evening = RobinEvening(("Ana", "Ben"))
    evening.send(messages.Tick(evening.now, host_busy=True))
    evening.until("paused")
    assert evening.state.played == 2


def test_a_doubtful_word_inside_a_sentence_is_asked_about_and_a_laugh_is_no_word():
    evening = RobinEvening()
    assert evening.speak("yucca", sure=False, garbled=True) == ""
    assert evening.speak("he left it late again", "Date", sure=False) == "Was that Date?"
