"""What differs on a Mac or on Windows, as far as any system can show it."""

import ast
import asyncio
import os
import re
import subprocess
import sys
import tomllib
from contextlib import closing
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from tests.support.saves import VOICEHOST, SavedEvening
from voicehost import libraries
from voicehost.models.catalogue import catalogue
from voicehost.speaking.announcer import system_voice_cure
from voicehost.web.addresses import house_address
from voicehost.web.keys import Keys
from voicehost.web.server import Server

ROOT = Path(__file__).parents[1]


def with_a_broken(library, folder, *arguments):
    (folder / f"{library}.py").write_text("raise ImportError('DLL load failed while importing _ext')")
    environment = os.environ | {"PYTHONPATH": str(folder), "HF_HUB_OFFLINE": "1"}
    return subprocess.run([*VOICEHOST, *arguments], env=environment, capture_output=True, encoding="utf-8", input="")


@pytest.mark.parametrize("library", ["ctranslate2", "onnxruntime", "soxr"])
@pytest.mark.parametrize("name", [[], ["parakeet"]])
@pytest.mark.slow
def test_a_library_that_does_not_load_is_named_before_the_download(library, name, empty_cache, tmp_path):
    failed = with_a_broken(library, tmp_path, "models", "download", *name)
    assert failed.returncode == 2 and "did not load (DLL load failed" in failed.stderr
    assert "Downloading parakeet" not in failed.stderr and "Traceback" not in failed.stderr


def test_an_installed_model_is_not_blamed_for_its_library(empty_cache, tmp_path):
    (empty_cache / "whisper-base").mkdir(parents=True)
    for name in ("model.bin", "tokenizer.json"):
        (empty_cache / "whisper-base" / name).touch()
    recording = str(ROOT / "tests" / "fixtures" / "rulebook-example.flac")
    failed = with_a_broken("ctranslate2", tmp_path, "judge", recording, "--subject", "Countries", "--letter", "C")
    assert "The library ctranslate2 did not load" in failed.stderr and "Delete that folder" not in failed.stderr


@pytest.mark.parametrize(
    ("system", "voice", "library"),
    [("linux", "apt", "system library"), ("darwin", "System Settings", "macOS"), ("win32", "Speech", "Visual C++")],
)
def test_cures_suit_the_system(system, voice, library, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        cures = system_voice_cure(), libraries.cure_for(ImportError())
    assert voice in cures[0] and library in cures[1]


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    imported = {
        name.partition(".")[0]
        for file in (ROOT / "voicehost").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in ([node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names])
    } - {*sys.stdlib_module_names, "voicehost", "piper"}
    makers = packages_distributions()
    assert {makers[name][0].lower().replace("_", "-") for name in imported} <= declared


def test_every_model_comes_by_https():
    assert all(entry.source.startswith("https://") for entry in catalogue())


def test_the_server_never_takes_the_system_s_usual_loop(monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", pytest.fail)
    with closing(Server(Keys(0), {})) as server:
        assert isinstance(server._loop, asyncio.SelectorEventLoop)


def test_saves_ask_a_mac_s_drive_to_empty_its_cache():
    evening = SavedEvening("--players", "Ana,Ben")
    evening.until("round")
    assert evening.saves._file._connection.execute("PRAGMA fullfsync").fetchone() == (1,)
    evening.crash()


@pytest.mark.parametrize(
    ("hotspot", "wins"),
    [
        (("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"), True),
        (("bridge100", "192.168.2.1"), True),
        (("wlan1", "10.42.0.1"), True),
        (("bridge100", "192.168.64.1"), False),  # a virtual machine's
        (("Hyper-V Virtual Ethernet Adapter", "192.168.137.1"), False),
    ],
)
def test_the_laptop_s_own_hotspot_comes_first(hotspot, wins):
    assert house_address([("Intel(R) Wi-Fi 6 AX201", "10.1.2.3"), hotspot]) == (hotspot[1] if wins else "10.1.2.3")


def test_scripts_keep_their_line_endings_in_a_windows_clone(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a clone")
    scripts = ["scripts/setup", "scripts/play", "scripts/play.cmd"]
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/", *scripts]
    subprocess.run(checkout, cwd=ROOT, check=True)
    assert [b"\r\n" in (tmp_path / each).read_bytes() for each in scripts] == [False, False, True]
