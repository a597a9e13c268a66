"""Evenings whose games are saved, as `voicehost play` sets them up."""

import argparse
import subprocess
import sys

from tests.support.evening import Evening
from voicehost.cli import play
from voicehost.cli.games import MODULES
from voicehost.cli.resuming import resumable
from voicehost.cli.saved_options import SavedOptions
from voicehost.host.evening import Host
from voicehost.host.party import Party
from voicehost.host.saves import Saves

VOICEHOST = [sys.executable, "-m", "voicehost"]


def voicehost(*arguments, typed="", **how):
    return subprocess.run(
        [*VOICEHOST, *arguments], input=typed, capture_output=True, encoding="utf-8", check=False, **how
    )


def saving_host(*arguments, warn):
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    options = parser.parse_args(arguments)
    kinds = [kind for module in MODULES for kind in module.kinds(options, warn)]
    party, saves = Party(options.players.split(",") if options.players else ()), Saves(warn)
    offer = resumable(saves, kinds, party, options, SavedOptions(play.add_arguments, arguments).given, warn)
    return Host(kinds, options.game, party, saves=saves, resumable=offer), saves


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
