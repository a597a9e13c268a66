"""Ctrl-C before a game has begun."""

import os
import subprocess

import pytest

from tests.support.saves import VOICEHOST

# Presses Ctrl-C, for every process of the command, just as a module is about to be imported.
PRESS = """
import os, signal, sys

def press(event, details):
    if event == "import" and details[0] == {module!r} and ("--multiprocessing-fork" in sys.orig_argv) == {in_worker}:
        os.killpg(0, signal.SIGINT)

sys.addaudithook(press)
"""


@pytest.mark.parametrize(
    ("command", "module", "in_worker"),
    [
        ("play --text", "numpy", False),
        ("history", "rich", False),
        ("play --text --screen --port 0", "uvicorn", False),
        ("demo --fast", "numpy", True),
    ],
)
@pytest.mark.posix
@pytest.mark.slow
def test_it_prints_no_traceback(tmp_path, command, module, in_worker):
    (tmp_path / "sitecustomize.py").write_text(PRESS.format(module=module, in_worker=in_worker))
    result = subprocess.run(
        [*VOICEHOST, *command.split()],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        start_new_session=True,
        check=False,
    )
    assert (result.returncode, result.stderr.strip()) == (130, "")
