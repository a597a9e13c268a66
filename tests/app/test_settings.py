"""settings.toml, as `play` reads and writes it."""

import io
import re
from pathlib import Path

import pytest

from tests.support.saves import every_series, settings_for
from voicehost.app.games import GAMES
from voicehost.app.settings import SETTINGS, remember, remember_choice
from voicehost.cli.main import main
from voicehost.storage import settings

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "fixtures" / "format-1" / "settings.toml"


@pytest.fixture
def write(home):
    home.mkdir()
    return lambda text, encoding="utf-8": (home / "settings.toml").write_bytes(text.encode(encoding))


@pytest.fixture
def played(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n" * 3))
        code = main(["play", "--text", "--players", "Ana,Ben", *arguments])
        return code, "".join(capsys.readouterr())

    return run


def options_for(*arguments):
    with (saved := settings_for(*arguments)).applied():
        return saved.options


def test_an_option_is_remembered_overridden_and_forgotten(played, capsys):
    assert "Saved" in played("--track", "3", "--seed", "1", "--remember")[1]
    assert settings.saved() == {"players": "Ana,Ben", "track": 3}
    assert options_for().track == 3
    assert options_for("--track", "7").track == 7
    assert main(["settings", "--forget", "players"]) == 0
    assert "  track = 3" in capsys.readouterr().out
    assert main(["settings", "--forget", "players"]) == 2


def test_a_bad_option_is_not_remembered(played):
    assert played("--timer", "soon", "--remember")[0] == 2
    assert not settings.path().exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_stored_sample_opens_however_notepad_saved_it(write, encoding):
    write(SAMPLE.read_text("utf-8").replace("\n", "\r\n"), encoding)
    options = options_for()
    assert (options.mic, options.voice, options.timer, options.hand_size) == ("Røde", "system", "8-20", 4)
    assert (options.wake_speaker, options.packs) == (True, "food,kids")


@pytest.mark.parametrize("name", SETTINGS)
def test_every_option_of_play_survives_being_saved_and_is_documented(name, tmp_path):
    option = SETTINGS[name]
    value = {bool: [], Path: [str(tmp_path)]}.get(option.kind, [str(option.allowed[-1]) if option.allowed else "2"])
    arguments = [f"--{name}"] * (name != "game") + value
    expected = getattr(options_for(*arguments), option.dest)
    remember(settings_for(*arguments).given)
    assert getattr(options_for(), option.dest) == expected
    assert f"`{name}`" in (ROOT / "docs" / "settings.md").read_text("utf-8")


def test_every_choice_in_the_lobby_is_a_setting_that_the_next_evening_accepts():
    for choice in (choice for series in every_series() for choice in series.choices):
        assert choice.name in SETTINGS
        remember_choice(choice.name, choice.options[-1].value)
    assert {"timer", "hand-size"} <= set(settings.saved())
    assert not {"cards", "subjects"} & set(settings.saved())
    assert len([game.series(game, options_for(), pytest.fail) for game in GAMES.values()]) == len(GAMES)


def test_the_command_line_replaces_a_saved_list_and_a_saved_rival(write):
    write('subject = ["Animals", "Birds"]\nrecord = "rounds"')
    assert options_for("--subject", "Fish").subject == ["Fish"]
    options = options_for("--packs", "food", "--text")
    assert (options.subject, options.record) == ([], None)
    remember({"packs": "food"})
    assert set(settings.saved()) == {"packs", "record"}


def test_keys_and_values_may_be_written_loosely(write):
    write('Hand_Size = "9"\n--timer = 12\nscreen = "Yes"\nvoice = "System"\nmic = ""')
    options = options_for()
    assert (options.hand_size, options.timer, options.screen, options.voice) == (9, "12", True, "system")
    assert options.mic is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('timmer = "long"', "Did you mean timer"),
        ("timer = long", "straight quotes"),
        ('timer = "soon"', r"--timer.*timer: as saved in"),
        ("track = 2.5", "a whole number"),
        ("track = true", "a whole number"),
        ('voice = "loud"', "one of natural, system, none"),
        ('screen = "maybe"', "true or false"),
        ("[play]\ntrack = 3", r"\[play\] is not needed"),
        ("track = 3\nTrack = 4", "sets track twice"),
        ('subject = "Birds"\npacks = "food"', "both subject and packs"),
        ("text = true", "not a setting"),
    ],
)
def test_a_bad_file_is_named_with_its_cure_and_left_alone(write, played, text, complaint):
    write(text)
    code, output = played("--remember")
    assert code == 2
    assert "settings.toml" in output and re.search(complaint, output)
    assert settings.path().read_text() == text


@pytest.mark.parametrize(
    ("saved", "arguments", "line"),
    [
        ('teams = "2"', "last-one --players Ana", "Welcome to Last One"),
        ('teams = "Ana+Ben,Cleo+Dev"\nhead-start = ["Cleo=2"]', "last-hand-standing --players Ana", "Welcome to Last"),
        ('subject = ["gone.txt"]', "last-one", "The saved setting subject is left out tonight"),
        ('teams = "4"', "last-word", "The saved setting teams is left out tonight"),
        ('head-start = ["Cleo=2"]', "last-word", "The saved setting head-start is left out tonight"),
        ("bots = 5", "last-one", "The saved setting bots is left out tonight"),
    ],
)
def test_settings_that_were_saved_for_other_players_or_another_game_stop_no_game(write, played, saved, arguments, line):
    write(saved)
    code, output = played(*arguments.split())
    assert code == 0 and line in output
