"""`wordlists check`: what may go wrong with a list, and the cure."""

import argparse
from typing import Any

from voicehost.console import note
from voicehost.hearing import backends
from voicehost.hearing.loading import recognizer_for
from voicehost.hearing.recognizer import Recognizer
from voicehost.storage.settings import saved_recognizer
from voicehost.wordplay.rules.deck import SEVERAL_LETTERS, is_short
from voicehost.words import checking
from voicehost.words.wordlist import PLAYABLE, Wordlist


def recognizer_at_hand(options: argparse.Namespace) -> Recognizer | None:
    """Checking a list is not worth a download that nobody asked for."""
    if options.recognizer == "none":
        return None
    saved = saved_recognizer()
    if options.recognizer or backends.is_installed(saved if saved in backends.KINDS else None):
        return recognizer_for(options)
    note("No recogniser is installed, so I cannot tell which words it would miss. Name one with --recognizer.")
    return None


def findings(subject: Wordlist, recognizer: Recognizer | None) -> dict[str, Any]:
    subject = checking.alone(subject)
    return {
        "subject": subject.title,
        "count": len(subject.answers),
        "obscure": sum(forms[0] in subject.obscure for forms in subject.answers),
        "includes": list(subject.includes),
        "letters": dict(sorted(subject.answers_per_letter().items())),
        "playable": subject.playable_letters(),
        "any_letter": is_short(tuple(subject.answers_per_letter().items())),
        "duplicates": checking.duplicates(subject),
        "sound_alike": checking.sound_alikes(subject),
        "cannot_hear": checking.unheard(subject, recognizer.cannot_hear(subject.phrases()) if recognizer else []),
        "doubts": list(subject.doubts),
    }


def lines_for(found: dict[str, Any]) -> list[str]:
    obscure = f" ({found['obscure']} obscure)" if found["obscure"] else ""
    lines = [
        f"{found['subject']}: {found['count']} answers{obscure}, {len(found['playable'])} playable letters",
        *[f"It includes: {'; '.join(found['includes'])}."] * bool(found["includes"]),
        "  ".join(f"{letter} {count}" for letter, count in found["letters"].items()),
        _how_it_plays(found),
        *found["doubts"],
    ]
    if found["duplicates"]:
        lines.append(f"Listed twice: {', '.join(found['duplicates'])}. Keep one, as a plural matches by itself.")
    if found["sound_alike"]:
        pairs = ", ".join(map(" / ".join, found["sound_alike"]))
        lines.append(f"Sound alike: {pairs}. If a pair is one answer, write it on one line, as in `Jon | John`.")
    if found["cannot_hear"]:
        lines += [
            f"Outside this model's vocabulary: {', '.join(found['cannot_hear'])}.",
            "Add a hint in common words, as in `Didgeridoo (sounds like did you redo)`, or use --recognizer whisper.",
        ]
    return [line for line in lines if line]


def _how_it_plays(found: dict[str, Any]) -> str:
    playable, everyday = found["playable"], found["count"] - found["obscure"]
    if found["any_letter"]:
        return (
            f"It plays with any letter, as fewer than {SEVERAL_LETTERS} letters have {PLAYABLE} everyday answers. "
            f"A word that has won does not count again, so it is enough for {everyday} round{'s' * (everyday > 1)}."
        )
    if not playable:
        judged = "" if found["count"] or found["includes"] else ", and the table judges each word"
        return f"It has no everyday answers, so it plays with the common letters{judged}."
    line = f"It plays with the letters {' '.join(playable)}: {len(playable)} rounds before one returns."
    more = f" Aim for {checking.FEWEST_LETTERS} letters with {PLAYABLE} everyday answers, or play with --letters any."
    return line + more * (len(playable) < checking.FEWEST_LETTERS)
