"""Every recording in tests/fixtures/, with the verdict beside it, is a test."""

from pathlib import Path

import pytest

import voicehost

pytestmark = pytest.mark.slow

VERDICTS = sorted((Path(__file__).parent / "fixtures").glob("*.json"))


@pytest.mark.parametrize("verdict", VERDICTS, ids=lambda path: path.stem)
def test_recorded_round(verdict):
    [sound] = [path for path in verdict.parent.iterdir() if path.stem == verdict.stem and path != verdict]
    voicehost.check_recording(sound, recognizer="whisper-base")
