"""Evenings whose games are saved, as `voicehost play` sets them up."""

import argparse
import subprocess
import sys

from tests.support.evening import Evening
from voicehost.app.evening import new_host
from voicehost.app.games import GAMES
from voicehost.app.settings import Settings
from voicehost.cli import play
from voicehost.host.saves import Saves

VOICEHOST = [sys.executable, "-m", "voicehost"]


def voicehost(*arguments, typed="", **how):
    return subprocess.run(
        [*VOICEHOST, *arguments], input=typed, capture_output=True, encoding="utf-8", check=False, **how
    )


def settings_for(*arguments):
    play.add_arguments(parser := argparse.ArgumentParser())
    return Settings(parser.parse_args(arguments))


def every_series(*arguments, warn=print):
    settings = settings_for(*arguments)
    return [settings.series_of(game, warn) for game in GAMES.values()]


def saving_host(*arguments, warn):
    saves = Saves(warn)
    return new_host(settings_for(*arguments), saves, warn), saves


class SavedEvening(Evening):
    def __init__(self, *arguments):
        self.warnings = []
        host, self.saves = saving_host(*arguments, warn=self.warnings.append)
        super().__init__(host=host)

    @property
    def state(self):
        return self.saves.game.state

    def crash(self):
        """Frees what the system would free. tests/cli/test_saving.py kills real processes."""
        state = self.state
        self.saves.close()
        return state
