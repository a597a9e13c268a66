"""Whisper as a second opinion on another recogniser's best few texts."""

from collections.abc import Sequence
from pathlib import Path

from voicehost.audio.clock import Samples
from voicehost.hearing.recognizer import Expectation, Rescored
from voicehost.hearing.whisper.model import WhisperModel
from voicehost.hearing.whisper.scores import most_tokens_in, shortlist, spelled, words_of
from voicehost.hearing.whisper.sentences import phrases_near, search
from voicehost.words.spelling import key

_OWN_PHRASES = 2


class WhisperRescorer:
    def __init__(self, folder: Path) -> None:
        self._model = WhisperModel(folder)

    def rescore(self, sound: Samples, texts: Sequence[str], expectation: Expectation) -> Rescored:
        model, encoding = self._model, self._model.encode(sound)
        transcript = model.transcribe(encoding, most_tokens_in(sound))
        heard = " ".join(words_of(transcript)).lower()
        found = search(model, encoding, most_tokens_in(sound), expectation) if expectation.examples else []
        if found:
            phrases = phrases_near([*found, heard], expectation)
        else:
            phrases = shortlist(model, transcript, heard, len(sound), expectation, _OWN_PHRASES)
        # Whisper's own capitals, commas and numerals are the likeliest way to write what it heard.
        own = {key(text): text.strip().rstrip(".!?") for text in (*found[:1], transcript.text)}
        guided = found[0].lower().replace(",", "") if found else ""
        written = {
            text: own.get(key(text)) or spelled(model, transcript, text)
            for text in (*texts, *phrases, heard, guided)
            if text
        }
        distinct = list(dict.fromkeys(written.values()))
        scores = dict(zip(distinct, model.score(encoding, distinct), strict=True))
        return Rescored(heard, phrases, {text: scores[way] for text, way in written.items()}, guided)
