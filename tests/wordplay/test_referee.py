from tests.support.evening import FRUIT, KITCHEN
from voicehost.audio.clock import samples
from voicehost.games.last_word.jump import JumpReferee
from voicehost.hearing.recognizer import Utterance
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.verdict import report
from voicehost.words.wordlist import Wordlist

COUNTRIES = Wordlist("Countries", (("South Africa",), ("Spain",), ("Sweden",), ("Samoa",)))


def heard(start, end, text, phrase=None, **details):
    return Utterance(samples(start), samples(end), text, phrase, **details)


def judged(*utterances):
    result = report(Referee(COUNTRIES, "S", samples(9), list(utterances)))
    return [(each["answer"], each["verdict"]) for each in result["answers"]], result["last_word"]


def test_an_answer_with_a_breath_in_it_is_one_answer():
    assert judged(heard(1, 1.4, "South"), heard(1.7, 2.3, "Africa"))[0] == [("South Africa", "valid")]


def test_a_second_look_replaces_the_first():
    assert judged(heard(1, 2, "stain"), heard(1, 2, "Spain", "Spain"))[0] == [("Spain", "valid")]


def test_a_hunch_about_what_would_be_passed_over_makes_the_host_ask():
    answers, last = judged(heard(1, 2, "Spain", "Spain"), heard(3, 4, "reading", hunch="Sweden"))
    assert answers == [("Spain", "valid"), (None, "unlisted")]
    assert last == {"answer": "Spain", "player": None, "sure": False}


def test_an_exclamation_is_never_an_answer():
    assert judged(heard(1, 2, "So close!", "Samoa"), heard(3, 4, "come on", hunch="Samoa")) == ([], None)


def test_the_last_piece_of_a_sentence_is_no_answer_unless_it_is_clearly_one():
    sentence = heard(1, 2.8, "could you please pass me the")
    assert judged(sentence, heard(2.8, 3.3, "salt"))[0] == []
    assert judged(sentence, heard(2.8, 3.3, "Spain", "Spain"))[0] == [("Spain", "valid")]


def test_in_a_jump_start_no_answer_is_taken_for_the_next_one_s_title():
    referee = JumpReferee({"Ana": KITCHEN, "Ben": FRUIT}, "C")
    referee.utterances += [Utterance(0, 8000, "Colander", "Colander"), Utterance(9000, 16000, "Carrot", "Carrot")]
    assert [(call.word, call.speaker) for _, call in referee.answers()] == [("Colander", "Ana"), ("Carrot", "Ben")]


def test_an_opening_call_s_title_is_passed_over():
    heard = ["Kitchen utensils", "utensils, a corkscrew", "kitchen chopper"]
    referee = Referee(
        KITCHEN, "C", utterances=[Utterance(n * 30000, n * 30000 + 9000, text) for n, text in enumerate(heard)]
    )
    assert [call.word for _, call in referee.answers()] == ["Corkscrew", "Kitchen chopper"]


def test_a_doubtful_answer_right_after_talk_is_put_to_the_table():
    sentence = heard(1, 2.8, "could you please pass me the")
    _, last = judged(sentence, heard(2.8, 3.3, "spade", "Spain", sure=False))
    assert last == {"answer": "Spain", "player": None, "sure": False}


def test_a_word_that_is_heard_again_whole_replaces_its_first_half():
    assert judged(heard(1, 1.3, "sweet"), heard(1, 1.7, "Sweden", "Sweden"))[0] == [("Sweden", "valid")]


def test_an_unclear_repeat_may_have_been_a_new_word():
    answers, last = judged(heard(1, 2, "Spain", "Spain"), heard(3, 4, "spin", "Spain", sure=False))
    assert answers == [("Spain", "valid"), ("Spain", "repeat")]
    assert last == {"answer": "Spain", "player": None, "sure": False}


def test_a_sentence_that_was_cut_into_short_pieces_is_still_talk():
    assert judged(heard(1, 1.4, "she must"), heard(1.4, 2, "seek them"), heard(2, 2.5, "soon"))[0] == []
    assert judged(heard(1, 1.4, "Dublin"), heard(1.4, 2, "Sydney"))[0] == [(None, "wrong_letter"), (None, "unlisted")]
