"""What import-linter cannot see."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.card_evening import CardEvening, card_host
from voicehost.host.grammar import Grammar
from voicehost.host.language import Language
from voicehost.host.moments import Moment

PACKAGE = Path(__file__).parents[1] / "voicehost"


def test_the_host_and_the_server_load_no_game():
    code = "import sys, voicehost.host.evening, voicehost.host.sound_stage, voicehost.web.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "voicehost.host.messages" in loaded
    assert [name for name in loaded if re.match(r"voicehost\.(games|cardplay|wordplay)", name)] == []


def test_the_pages_test_only_for_moments_that_exist():
    text = "".join(file.read_text("utf-8") for suffix in ("js", "css") for file in PACKAGE.rglob(f"*.{suffix}"))
    named = set(re.findall(r'moment(?: [!=]== |=)"(\w+)"', text))
    assert len(named) > 4 and named <= set(Moment)


def test_a_tap_is_never_parsed(monkeypatch):
    evening = CardEvening(card_host("last-one", ["Ana", "Ben"], cards="phones"), phones=True)
    monkeypatch.delattr(Language, "parse")
    monkeypatch.delattr(Grammar, "typed")
    before, name = evening.state, evening.state.turn
    evening.tap(evening.labels(name)[0], name)
    assert evening.state != before
