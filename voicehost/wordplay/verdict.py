"""What was heard, as plain data, for `judge --json` and `play --record`."""

from typing import Any

from voicehost.audio.clock import seconds
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.rules.answers import first_in_doubt, first_valid, in_doubt, last_valid, verdicts
from voicehost.words.wordlist import Wordlist


def report(referee: Referee, origin: int = 0) -> dict[str, Any]:
    """The round as `judge --json` prints it, with times in seconds from `origin`."""
    answers = referee.answers()
    calls = [call for _, call in answers]
    winner, doubt = (
        (first_valid(calls), first_in_doubt(calls)) if referee.jump_start else (last_valid(calls), in_doubt(calls))
    )
    last_word = None
    if winner is not None:
        last_word = {"answer": calls[winner].word, "player": calls[winner].speaker, "sure": doubt is None}
    return {
        "subject": referee.subject.title,
        "letter": referee.letter,
        "opener": referee.opener,
        "jump_start": referee.jump_start,
        "buzz": None if referee.buzz is None else round(seconds(referee.buzz - origin), 3),
        "answers": [
            {
                "start": round(seconds(utterance.start - origin), 2),
                "end": round(seconds(utterance.end - origin), 2),
                "heard": utterance.heard.lower(),
                "answer": call.word if call.listed else None,
                "verdict": verdict,
                "player": call.speaker,
                "sure": not (call.unclear or call.close),
            }
            for (utterance, call), verdict in zip(answers, verdicts(calls), strict=True)
        ],
        "last_word": last_word,
    }


def stored_list(subject: Wordlist) -> dict[str, Any]:
    return {"subject": subject.title, "wordlist": subject.all_answers, "sounds_like": dict(subject.all_hints)}
