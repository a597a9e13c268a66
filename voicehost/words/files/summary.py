"""What was understood of a list, short enough to check at a glance."""

from voicehost.words.wordlist import Wordlist

_EXAMPLES = 8
_LONGEST_SHOWN = 40


def examples(subject: Wordlist, most: int = _EXAMPLES) -> list[tuple[str, ...]]:
    """The first answers and the last two, since a misreading shows at the ends."""
    answers = subject.answers
    return [*answers] if len(answers) <= most else [*answers[: most - 2], ("…",), *answers[-2:]]


def set_aside(subject: Wordlist) -> dict[str, list[str]]:
    """The texts that are no answers, by what they were taken for."""
    texts: dict[str, dict[str, None]] = {}
    for what, text in (*subject.set_aside, *(("repeats", form) for form in subject.duplicates)):
        if text:
            texts.setdefault(what, {})[text] = None
    return {what: list(each) for what, each in texts.items()}


def summary(subject: Wordlist) -> list[str]:
    lines = ["; ".join(map(" | ".join, examples(subject)))] if subject.answers else ["The table judges it."]
    for answer, definition in subject.definitions[:1]:
        lines.append(f"Definitions, kept for clues: {len(subject.definitions)}, as in {answer} = {_cut(definition)}")
    for what, texts in set_aside(subject).items():
        more = f" and {len(texts) - 3} more" * (len(texts) > 3)
        lines.append(f"Set aside as {what}: {'; '.join(map(_cut, texts[:3]))}{more}")
    return lines


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN].rstrip()}…"
