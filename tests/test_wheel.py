import os
import subprocess
import sys
import zipfile
from pathlib import Path


def test_a_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "VOICEHOST_MODELS": str(tmp_path / "none")}
        options = {"cwd": tmp_path, "env": environment, "input": "skip\n\n", "encoding": "utf-8"}
        return subprocess.run([sys.executable, *arguments], capture_output=True, check=True, **options).stdout

    assert str(tmp_path) in run("-c", "from voicehost import paths; print(paths.shipped('wordlists'))")
    assert "The letter is" in run("-m", "voicehost", "play", "--text", "--players", "Ana,Ben")
    assert list((tmp_path / "site").rglob("fits/resemblyzer.npz"))
    pages = {file.name for file in (Path(__file__).parents[1] / "voicehost" / "table" / "pages").rglob("*.*")}
    assert pages == {file.name for file in (tmp_path / "site" / "voicehost" / "table" / "pages").rglob("*.*")}
    assert "whisper-base" in run("-m", "voicehost", "models")
