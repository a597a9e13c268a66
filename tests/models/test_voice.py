"""Getting a voice model, from a local server that stands in for both makers."""

import http.server
import os
import pickle
import shutil
import threading
import time
import zipfile
from dataclasses import replace
from hashlib import sha256

import pytest

from voicehost import paths
from voicehost.errors import UserError
from voicehost.host.roster import roster_for_play
from voicehost.models import install, voice
from voicehost.models.catalogue import RemoteFile, entry_for
from voicehost.models.checkpoint import read_weights

REAL_WEIGHTS = paths.model_cache() / "resemblyzer" / "pretrained.pt"


@pytest.fixture
def hubs(resemblyzer, empty_cache, tmp_path, monkeypatch):
    """Serves what is in `hubs.folder`, at first only a wheel."""
    folder = tmp_path / "served"
    folder.mkdir()
    with zipfile.ZipFile(folder / "maker.whl", "w") as wheel:
        wheel.write(REAL_WEIGHTS, "resemblyzer/pretrained.pt")
        wheel.writestr("resemblyzer/__init__.py", "")
    data = (folder / "maker.whl").read_bytes()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            server.asked.append(self.path)
            time.sleep(server.delay * ("campplus" in self.path))
            super().do_GET()

        def log_message(self, *_):
            pass

    def local_entry(name):
        entry = replace(entry_for(name), source=f"http://127.0.0.1:{server.server_port}/")
        wheel = RemoteFile("maker.whl", len(data), sha256(data).hexdigest())
        return replace(entry, files=(wheel,)) if name == "resemblyzer" else entry

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.asked, server.delay = folder, [], 0
        monkeypatch.setattr(voice, "entry_for", local_entry)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_better_model_is_taken_where_its_hub_answers(campplus_folder, hubs, capsys):
    [weights] = campplus_folder.iterdir()
    shutil.copy(weights, hubs.folder)
    assert voice.voice_model().kind == "campplus"
    assert "(28 MB)" in capsys.readouterr().err


def test_otherwise_only_the_wheel_s_weights_are_kept_and_no_hub_is_asked_again(hubs):
    assert [file.name for file in voice.voice_model().folder.iterdir()] == ["pretrained.pt"]
    assert voice.voice_model().kind == "resemblyzer"
    assert len(hubs.asked) == 2


def test_a_slow_hub_is_waited_for(campplus_folder, hubs):
    [weights] = campplus_folder.iterdir()
    shutil.copy(weights, hubs.folder)
    hubs.delay = 4.5
    assert voice.voice_model().kind == "campplus"


def test_a_hub_that_was_too_slow_is_asked_again_at_the_next_game(campplus_folder, hubs, capsys, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DOWNLOAD_TIMEOUT", 0.2)
    [weights] = campplus_folder.iterdir()
    shutil.copy(weights, hubs.folder)
    hubs.delay = 0.5
    assert roster_for_play(print).voices.model.startswith("resemblyzer")
    assert roster_for_play(print).voices.model.startswith("campplus")
    assert "warms up once more" in capsys.readouterr().err


def test_one_that_refused_is_asked_again_only_by_set_up(campplus_folder, hubs):
    voice.voice_model()
    [weights] = campplus_folder.iterdir()
    shutil.copy(weights, hubs.folder)
    assert roster_for_play(print).voices.model.startswith("resemblyzer") and len(hubs.asked) == 2
    assert voice.voice_model(retry="always").kind == "campplus"


def test_an_imported_model_is_preferred(campplus_folder, hubs):
    voice.voice_model()
    install.import_models(campplus_folder)
    assert voice.voice_model().kind == "campplus"


def test_with_no_model_the_game_asks(hubs, capsys):
    (hubs.folder / "maker.whl").unlink()
    assert [roster_for_play(print) for _ in range(4)] == [None] * 4
    assert "I'll ask who spoke" in capsys.readouterr().err
    assert sum("campplus" in path for path in hubs.asked) == 2  # and then it is left alone for a day


def test_damaged_weights_are_refused_on_import_and_survived_in_play(hubs, empty_cache, capsys):
    weights = voice.voice_model().folder / "pretrained.pt"
    weights.write_bytes(weights.read_bytes()[:1_000_000])
    with pytest.raises(UserError, match="damaged"):
        install.import_models(weights.parent)
    assert roster_for_play(print) is None
    assert "Delete that folder" in capsys.readouterr().err


def test_a_checkpoint_may_name_nothing_but_weights(tmp_path):
    (tmp_path / "odd.pt").write_bytes(pickle.dumps(os.getcwd))
    with pytest.raises(ValueError, match="not a weight"):
        read_weights(tmp_path / "odd.pt")
