"""The public API, and the code on the manual's pages."""

import inspect
import json
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import voicehost

ROOT = Path(__file__).parents[1]
RULEBOOK = ROOT / "tests" / "fixtures" / "rulebook-example.flac"


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("code", examples("api.md"), ids=["wordlist", "judge", "test"])
@pytest.mark.slow
def test_the_api_s_examples(code, monkeypatch, tmp_path):
    """The test runs in a repository of its own, whose list holds the rulebook's answers."""
    monkeypatch.chdir(ROOT)
    (tmp_path / "rounds").mkdir()
    shutil.copy(RULEBOOK, tmp_path / "rounds" / "round.m4a")
    verdict = json.loads(
        Path(shutil.copy(RULEBOOK.with_suffix(".json"), tmp_path / "rounds" / "round.json")).read_text()
    )
    (tmp_path / "pets.txt").write_text("\n".join(forms[0] for forms in verdict["wordlist"]))
    exec(code, names := {"__file__": tmp_path / "test_rounds.py"})
    if test := names.get("test_round"):
        [recording] = test.pytestmark[0].args[1]
        test(recording)


def test_importing_the_package_imports_nothing_else_of_ours():
    code = "import sys, voicehost; print(*(name for name in sys.modules if name.startswith(('voicehost', 'numpy'))))"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8", cwd=ROOT) == "voicehost\n"


def test_what_has_been_promised_is_still_there():
    """Add to this, and never take away."""

    def parameters(function):
        return [each.name + "=" * (each.default is None) for each in inspect.signature(function).parameters.values()]

    assert parameters(voicehost.load_wordlist) == ["name_or_file"]
    assert parameters(voicehost.judge) == ["recording", "subject=", "letter=", "buzz=", "recognizer="]
    assert parameters(voicehost.check_recording) == ["recording", "subject=", "recognizer="]
    assert {field.name for field in fields(voicehost.Judgement)} == {"buzz", "answers", "last_word"}
    assert {field.name for field in fields(voicehost.Answer)} == {"start", "end", "heard", "answer", "verdict", "sure"}
    assert {field.name for field in fields(voicehost.LastWord)} == {"answer", "sure"}
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert all(name in page and getattr(voicehost, name) for name in voicehost.__all__)


@pytest.mark.slow
def test_a_recording_that_is_judged_otherwise_fails_its_check(tmp_path):
    verdict = json.loads(RULEBOOK.with_suffix(".json").read_text()) | {"buzz": 1.2}
    (tmp_path / "round.json").write_text(json.dumps(verdict))
    with pytest.raises(AssertionError, match="last word: expected Chico, got Carl"):
        voicehost.check_recording(shutil.copy(RULEBOOK, tmp_path / "round.flac"), recognizer="whisper-base")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: voicehost.load_wordlist("Vegtables"), 'Did you mean "Vegetables"'),
        (lambda: voicehost.judge("missing.wav", "Birds"), "missing.wav"),
        (lambda: voicehost.judge(RULEBOOK, letter="CD"), "one letter"),
        (lambda: voicehost.judge(RULEBOOK, buzz=float("nan")), "seconds"),
        (lambda: voicehost.judge(RULEBOOK, recognizer="ears"), "no recogniser"),
        (lambda: voicehost.check_recording("missing.wav"), "no verdict"),
    ],
)
def test_bad_input_raises_the_one_public_error(call, message):
    with pytest.raises(voicehost.UserError, match=message):
        call()
