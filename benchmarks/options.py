"""The command line that the benchmarks share."""

import argparse
from pathlib import Path

from voicehost import memory
from voicehost.hearing import backends
from voicehost.hearing.recognizer import Recognizer


def parse(description: str | None, **defaults: int | str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("speech", type=Path, help="a folder of sets of clips, each with a manifest.tsv")
    parser.add_argument("--recognizer", default=backends.BEST, help="as for `voicehost play`")
    parser.add_argument("--part", choices=["tune", "test"], default="test")
    for name, default in defaults.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    return parser.parse_args()


def recognizer_for(options: argparse.Namespace) -> Recognizer:
    memory.share_one_heap()  # as every command does
    return backends.load(*backends.choose_models(options.recognizer))
