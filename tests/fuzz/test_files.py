"""Whatever a file holds, it is used, set aside, or refused with a message."""

import argparse
import io
import json
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest

from tests.support.fuzz import ODD_TEXT, encoded, mutated_bytes, mutated_json, mutated_text, rounds
from tests.support.saves import settings_for
from voicehost.app.games import GAMES
from voicehost.app.settings import SETTINGS
from voicehost.cli import history, players
from voicehost.errors import UserError
from voicehost.games.last_word.recordings import setting_beside
from voicehost.storage import settings
from voicehost.storage.games import GameFile
from voicehost.storage.learned import saved_learning
from voicehost.storage.recent import recent_subjects, remember_subjects
from voicehost.wordplay import shelf
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.subjects import Subjects
from voicehost.wordplay.verdict import report
from voicehost.words.files.reading import read_wordlists
from voicehost.words.files.writing import as_text
from voicehost.words.library import Library
from voicehost.words.wordlist import WordlistError

SAMPLES = Path(__file__).parents[1] / "fixtures" / "format-1"
TABLE = [["Subject", "Answer", "Aliases", "Sounds like"], ["Birds", "Crow", "Rook, Raven", "kro"], ["Fish", "Cod", 7]]


def use(subject):
    subject.playable_letters()
    assert all(subject.match(form) for form in subject.forms()[:3])
    Referee(subject, "C").expectation(())


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in TABLE:
        book.active.append(row)
    book.save(data)
    with zipfile.ZipFile(data) as parts:
        return {name: parts.read(name).decode() for name in parts.namelist() if name != "docProps/core.xml"}


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), encoded(text), zipfile.ZIP_DEFLATED)
    return data.getvalue()


DOCUMENTS = {
    ".text": "Birds[edit]\n1. crow (n.) - a black bird[1]\n2. rook/raven: the same\nName\tCode\nJay\tJ1\nOwl\tO2",
    ".tsv": "#separator:tab\n#deck column:1\nBirds\t<b>crow</b>\tcaws\nFish\t{{c1::cod}} swims\t",
    ".md": "# Birds\n\n- **Crow**: caws\n  - Rook\n\n## Fish\n\n| Name | Fins |\n|---|---|\n| Cod | 7 |",
    ".html": "<h1>Birds</h1><ul><li>Crow</ul><dl><dt>Rook<dd>caws</dl><table><tr><th>Name<tr><td rowspan=2>Cod</table>",
    ".json": '{"title": "Birds", "words": ["Crow"], "fish": [{"name": "Cod", "fins": 7}], "more": {"Jay": "blue"}}',
    ".yaml": "Birds:\n- Crow\n- Rook: caws\nFish:\n- name: Cod\n  aliases: [Codling]",
}


@pytest.mark.parametrize(
    ("suffix", "count"), [(".txt", 300), (".csv", 300), (".xlsx", 60), *((suffix, 60) for suffix in DOCUMENTS)]
)
def test_wordlists(suffix, count, tmp_path):
    texts = {
        ".txt": (SAMPLES / "wordlists" / "irish-names.txt").read_text(),
        ".csv": "\n".join(";".join(map(str, row)) for row in TABLE),
        **DOCUMENTS,
    }
    path, parts, read = tmp_path / f"list{suffix}", workbook(), 0
    for rng in rounds(count):
        if suffix in texts:
            data = encoded(mutated_text(texts[suffix], rng))
        else:
            name = rng.choice(sorted(parts))
            data = zipped(parts | {name: mutated_text(parts[name], rng)})
        path.write_bytes(mutated_bytes(data, rng) if rng.random() < 0.3 else data)
        with suppress(WordlistError):
            for subject in read_wordlists(path):
                use(subject)
                assert as_text(subject).replace("\n", "").isprintable()
            read += 1
    assert read


def test_settings(home, monkeypatch):
    """As far as the games' own checks of their options. No device is opened, and no address is listened on."""
    monkeypatch.setattr(shelf, "library", lambda: Library(SAMPLES / "wordlists"))
    monkeypatch.chdir(home.parent)
    home.mkdir()
    used = 0
    for rng in rounds(500):
        name, text = rng.choice(list(SETTINGS)), rng.choice(ODD_TEXT)
        value = rng.choice([text, json.dumps(text), json.dumps([text]), json.dumps(mutated_text("Ana=2", rng))])
        data = encoded(f"{name} = {value}\n" + 'players = "Ana,Ben"' * (name != "players"))
        if rng.random() < 0.3:
            data = encoded(mutated_text((SAMPLES / "settings.toml").read_text("utf-8"), rng))
        settings.path().write_bytes(mutated_bytes(data, rng) if rng.random() < 0.1 else data)
        saved = settings_for(rng.choice(["last-word", "last-one"]))
        with suppress(UserError, WordlistError), saved.applied():
            for game in GAMES.values():
                game.series(game, saved.options, print)
            settings.remember({"track": 3})
            used += 1
    assert used


def use_learned(home):
    learned = saved_learning()
    for title in learned.titles():
        use(Subjects({}, learned)[title])
    learned.add_subject("Another")


def use_recorded_round(home):
    setting = setting_beside(home / "round.wav")
    for subject in filter(None, (setting.subject, *setting.hands.values())):
        report(referee := Referee(subject, setting.letter, setting.buzz))
        referee.expectation(())


USES = {
    "learned.json": use_learned,
    "recent-subjects.json": lambda home: remember_subjects([*recent_subjects(), "Another"], 9),
    "voiceprints.json": lambda home: players.run(argparse.Namespace(action="list", names=[], all=False, json=True)),
    "round.json": use_recorded_round,
}


@pytest.mark.parametrize("name", USES)
def test_json_stores(name, home):
    home.mkdir()
    sample, used = (SAMPLES / name).read_bytes(), 0
    for rng in rounds(150):
        data = json.dumps(mutated_json(json.loads(sample), rng)).encode()
        (home / name).write_bytes(mutated_bytes(sample, rng) if rng.random() < 0.2 else data)
        with suppress(UserError):
            USES[name](home)
            used += 1
    assert used


def test_a_file_that_lacks_its_end_is_set_aside(home):
    home.mkdir()
    sample = (SAMPLES / "games.db").read_bytes()
    for count, length in enumerate(range(1000, len(sample), 4096), start=1):
        (home / "games.db").write_bytes(sample[:length])
        GameFile().games()
        assert len(list(home.glob("games.db.damaged-*[0-9]"))) == count


def test_a_damaged_game_is_never_taken_for_a_sound_one_nor_written_over(home):
    shutil.copytree(SAMPLES, home)
    sample, games, outcomes = (SAMPLES / "games.db").read_bytes(), GameFile().games(), set()
    for rng in rounds(120):
        shutil.rmtree(home)
        home.mkdir()
        (home / "games.db").write_bytes(damaged := mutated_bytes(sample, rng))
        try:
            found = GameFile().games()
        except UserError as error:
            assert "newer voicehost" in str(error)
            continue
        assert all(game in games for game in found)
        aside = [file.read_bytes() for file in home.glob("games.db.damaged-*[0-9]")]
        assert aside == [damaged] or found == games or not damaged
        history.run(argparse.Namespace(all=True, json=False))
        (file := GameFile()).save(games[0])
        assert games[0] in file.games()
        outcomes.add(len(aside))
    assert outcomes == {0, 1}
