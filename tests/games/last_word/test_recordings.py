"""From `judge --json` to `check_recording`."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.voices import shouts
from voicehost import UserError, check_recording
from voicehost.audio import files
from voicehost.cli.main import main
from voicehost.games.last_word.comparing import Round, differences, side_by_side
from voicehost.games.last_word.judging import Setting
from voicehost.games.last_word.recordings import setting_beside, verdict_beside, verdict_of
from voicehost.storage.plain import as_type
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.shelf import Shelf
from voicehost.words.wordlist import Wordlist

FIXTURES = Path(__file__).parents[2] / "fixtures"
SOUND, VERDICT, PETS = Path("rounds/round.wav"), Path("rounds/round.json"), Path("pets.txt")


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    (tmp_path / "repository" / "rounds").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repository")
    PETS.write_text("Camel\nCanary\n")


def keep(subject=None, hands=(), buzz=None, **changes):
    """A verdict as `judge --json` prints it, for a round in which nothing was said."""
    setting = Setting(subject, dict(hands), letter="C", buzz=buzz)
    referee = Referee(subject or Wordlist("Nobody opened", ()), "C", buzz or 32000)
    VERDICT.write_text(json.dumps(verdict_of(str(SOUND), referee, setting) | changes))
    return setting


@pytest.mark.slow
def test_any_recording_becomes_a_test_of_the_list_as_it_is_now(capsys):
    files.write(SOUND, shouts(["Camel", "Canary"]))  # no buzzer, and it ends with its last word
    command = ["judge", str(SOUND), "--subject", str(PETS), "--letter", "C", "--recognizer", "whisper-base", "--json"]
    assert main(command) == 0
    VERDICT.write_text(capsys.readouterr().out, "utf-16", newline="\r\n")  # as PowerShell's > saves it
    check_recording(SOUND, subject=PETS, recognizer="whisper-base")
    PETS.write_text("Zebra\n")
    with pytest.raises(AssertionError, match=r"(?s)expected Canary, got none.*\n! .*Camel, valid +\|"):
        check_recording(SOUND, recognizer="whisper-base")


def test_a_given_list_takes_the_place_of_the_copy():
    shutil.copy(FIXTURES / "rulebook-example.json", VERDICT)
    zebra = Wordlist("Zoo", (("Zebra",),))
    assert setting_beside(SOUND, zebra) == Setting(zebra, {}, letter="C", buzz=134800)


@pytest.mark.parametrize(("title", "holder"), [("birds", "Ben"), ("Irish names", "Ana"), ("Renamed", "Ana")])
def test_among_hands_it_replaces_its_namesake_or_else_the_opener_s(title, holder):
    shutil.copy(FIXTURES / "format-1" / "round.json", VERDICT)
    before, after = setting_beside(SOUND), setting_beside(SOUND, given := Wordlist(title, (("Zebra",),)))
    assert after.hands == {**before.hands, holder: given}
    assert after.subject == after.hands["Ana"]


def test_a_list_that_nobody_holds_is_not_passed_over():
    keep(hands={"Ana": Shelf().find("Birds")})
    with pytest.raises(UserError, match=r"holds Fish\. Give one of: Birds"):
        setting_beside(SOUND, Wordlist("Fish", ()))


def test_a_verdict_leads_back_to_its_lists_after_the_repository_moves(tmp_path, monkeypatch):
    shelf = Shelf()
    setting = keep(hands={"Ana": shelf.find("pets.txt"), "Ben": shelf.find("Birds"), "Cy": Wordlist("X", (("Cat",),))})
    monkeypatch.chdir(tmp_path)
    Path("repository").rename("moved")
    assert setting_beside("moved" / SOUND) == setting


def test_a_lost_list_is_never_replaced_by_the_shipped_one_of_its_title():
    Path("birds.txt").write_text("Crow\n")
    keep(Shelf().find("birds.txt"))
    Path("birds.txt").unlink()
    with pytest.raises(UserError, match=r"birds\.txt.*subject="):
        setting_beside(SOUND)


def test_what_the_first_release_s_judge_printed_needs_only_its_subject():
    VERDICT.write_text('{"subject": "Birds", "letter": null, "buzz": 2.0, "answers": [], "last_word": null}')
    birds = Wordlist("Birds", (("Crow",),))
    assert setting_beside(SOUND, birds) == Setting(birds, {}, buzz=32000)
    with pytest.raises(UserError, match="subject="):
        setting_beside(SOUND)


@pytest.mark.parametrize(
    ("told", "changes", "buzz"), [(None, {}, None), (32000, {}, 32000), (None, {"buzz": 1}, 16000)]
)
def test_a_buzzer_that_was_found_is_looked_for_again_unless_it_was_corrected(told, changes, buzz):
    keep(Wordlist("Pets", (("Cat",),)), buzz=told)
    VERDICT.write_text(json.dumps(verdict_beside(SOUND) | changes))
    assert setting_beside(SOUND).buzz == buzz


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_verdict_as_editors_save_it(encoding):
    VERDICT.write_text('\n{"subject": "Cafés"}\n', encoding, newline="\r\n")
    assert verdict_beside(SOUND) == {"subject": "Cafés"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty.*Make it with: voicehost judge"),
        ('{"file": "a.wav"}\n{"file": "round.wav"}\n', "several verdicts"),
        ('{\n"buzz": 1\n"answers": []}', "line 3"),
        ('{"buzz": 1, "answers": [{"answer": "Cat", "verdict": "vaild"}], "last_word": null}', r"vaild.*answers\[0\]"),
        ('{"buzz": 1, "answers": []}', "last_word"),
        ('{"format": 2}', "newer voicehost"),
    ],
)
def test_a_verdict_that_cannot_be_used_is_explained(text, message):
    VERDICT.write_text(text)
    with pytest.raises(UserError, match=message):
        check_recording(SOUND, subject=PETS)


def test_the_timeline_puts_expected_beside_heard():
    def round_of(last, *answers):
        return as_type({"buzz": 3, "answers": answers, "last_word": {"answer": last}}, Round)

    cat = {"start": 0.5, "end": 1, "answer": "Cat", "verdict": "valid"}
    cow = {"start": 2.8, "end": 3.2, "answer": "Cow", "verdict": "late"}
    expected = round_of("camel", cat, {"answer": "camel", "verdict": "valid"}, cow)
    heard = round_of(
        "Cat", cat, {"start": 2, "end": 2.4, "heard": "cam\x1bo", "answer": None, "verdict": "unlisted"}, cow
    )
    assert side_by_side(expected, heard) == [
        "  Expected                  | Heard",
        "    0.50-1.00  Cat, valid   |   0.50-1.00  Cat, valid",
        '!              camel, valid |   2.00-2.40  "camo", unlisted',
        "         3.00  BUZZER       |        3.00  BUZZER",
        "    2.80-3.20  Cow, late    |   2.80-3.20  Cow, late",
    ]
    assert differences(expected, heard)[::2] == [
        "last word: expected camel, got Cat",
        "unlisted words: expected 0, got 1",
    ]
    assert not differences(expected, round_of("Camel", cat, {"answer": "Camel", "verdict": "valid"}, cow))
