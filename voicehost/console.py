"""Notes and questions for whoever started the command."""

import sys

from voicehost.words.spelling import printable


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def is_interactive() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def ask(question: str) -> str | None:
    try:
        return input(question).strip().lower()
    except EOFError:
        return None
