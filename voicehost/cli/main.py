"""The `voicehost` command. It imports little, so that Ctrl-C is in hand before the slow imports begin."""

import os
import signal
import sys
from collections.abc import Sequence

from voicehost.libraries import cure_for

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    # A library that is interrupted while it loads may report that it is broken. Nothing needs tidying yet.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    try:
        from voicehost.cli.dispatch import run
    except (ImportError, OSError) as error:
        print(f"voicehost: A library did not load ({error}). {cure_for(error)}", file=sys.stderr)
        return 2
    finally:
        signal.signal(signal.SIGINT, usual)
    try:
        return run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
