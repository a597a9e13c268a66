"""Keeps the Python environment in .venv, for scripts/setup, scripts/play and scripts/play.cmd.

    environment.py suits            exits with 0 if voicehost can be installed with this Python
    environment.py install [--dev]
    environment.py play [OPTIONS]   installs, fetches the models and starts a game

`suits` must run on whichever Python 3 the system came with.
"""

import importlib.util
import os
import platform
import signal
import subprocess
import sys
import sysconfig
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PIP = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--use-pep517"]
NEEDS_NO_DOWNLOAD = ("--text", "--recognizer", "--help", "-h")


def suits() -> bool:
    newest = (3, 14)
    if sys.platform == "darwin" and (platform.machine() != "arm64" or platform.mac_ver()[0].startswith("13.")):
        newest = (3, 13)  # ONNX Runtime has no later wheel there
    has_wheels = sys.platform != "win32" or sysconfig.get_platform() == "win-amd64"
    return (3, 11) <= sys.version_info[:2] <= newest and has_wheels and bool(importlib.util.find_spec("ensurepip"))


def install(extras: str) -> None:
    if not _works():
        _run([sys.executable, "-m", "venv", "--clear", VENV], "Could not make .venv. Delete it, and try again.")
    # The stamp spares later runs the network. It holds the path too, as an editable install does not survive a move.
    stamp = VENV / f"installed{extras}"
    wanted = f"{ROOT!a} {zlib.crc32((ROOT / 'pyproject.toml').read_bytes())}"
    if not stamp.is_file() or stamp.read_text(errors="replace") != wanted:
        print("Installing Python packages into .venv, which takes a minute or two", flush=True)
        _run([*PIP, "--editable", f".{extras}"], "Could not install them. Check the network, and try again.")
        if sys.platform == "win32":  # Python 3.11 misreads the full path that pip leaves there, if it has an accent
            (VENV / "Lib" / "site-packages" / "voicehost-clone.pth").write_text("../../..")
        for each in (stamp, VENV / "installed"):
            each.write_text(wanted)
        print(f"The other commands start with {PYTHON.with_name('voicehost').relative_to(ROOT)}", flush=True)


def play(options: "list[str]") -> int:
    install("")
    voicehost = [str(PYTHON), "-m", "voicehost"]
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for voicehost, which says how to resume
    needs_models = not any(each.startswith(NEEDS_NO_DOWNLOAD) for each in options)
    if needs_models and sys.platform == "linux" and sys.stdin.isatty():
        offer_natural_voice()
    if needs_models and (status := subprocess.call([*voicehost, "models", "download"])):
        return status
    if sys.platform != "win32":
        os.execv(PYTHON, [*voicehost, "play", *options])
    return subprocess.call([*voicehost, "play", *options])


def offer_natural_voice() -> None:
    """Once. `models download` fetches the voice wherever Piper is installed."""
    asked = VENV / "natural-voice-offered"
    if asked.exists() or any(VENV.glob("lib/*/site-packages/piper")):
        return
    print("The system's voice, espeak, sounds robotic. A natural one needs Piper, whose licence is GPL-3.0.")
    print("Install it and fetch its voice, about 100 MB in all? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower().startswith("y") and subprocess.call([*PIP, "-e", ".[piper]"], cwd=ROOT):
        print("Could not install Piper. I'll use espeak, and ask again next time.", file=sys.stderr)
    else:
        asked.touch()


def _works() -> bool:
    check = [PYTHON, "-c", "import pip, runpy, sys; runpy.run_path(sys.argv.pop(1), run_name='__main__')", __file__]
    return PYTHON.exists() and subprocess.run([*check, "suits"], capture_output=True, check=False).returncode == 0


def _run(command: "list[str | Path]", otherwise: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL):
        print(otherwise, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    action, *rest = sys.argv[1:]
    try:
        if action == "suits":
            sys.exit(not suits())
        sys.exit(play(rest) if action == "play" else install("[dev]" * (rest == ["--dev"])))
    except KeyboardInterrupt:
        sys.exit(130)
