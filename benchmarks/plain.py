"""The baseline: a model's free transcript of the round, as its maker intends it, then rapidfuzz."""

import numpy as np
from rapidfuzz import fuzz, process

from voicehost.audio.clock import Samples, samples
from voicehost.hearing import backends
from voicehost.hearing.network import softmax
from voicehost.hearing.parakeet.encoder import Encoder, mel_powers
from voicehost.hearing.parakeet.graphs import best_path
from voicehost.hearing.recognizer import Expectation
from voicehost.hearing.whisper.model import WhisperModel
from voicehost.models.installed import Model
from voicehost.words.spelling import key, words_in
from voicehost.words.wordlist import Wordlist


class Plain:
    def __init__(self, model: Model, window: float | None = 30) -> None:
        self._whisper = WhisperModel(model.folder, window=window) if model.kind == "whisper" else None
        self._parakeet = Encoder(model.folder) if model.kind == "parakeet" else None
        self._vosk = backends.load(model) if model.kind == "vosk" else None

    def transcript(self, sound: Samples) -> str:
        if self._whisper:
            return self._whisper.transcribe(self._whisper.encode(sound), most_tokens=48).text
        if self._parakeet:
            logits, _ = self._parakeet.encode(np.log(mel_powers(sound[-samples(10) :]) + 2**-24))
            tokens = (self._parakeet.tokens[each] for each in best_path(softmax(logits))[0])
            return "".join(tokens).replace("▁", " ").strip()
        decoder = self._vosk.decoder(Expectation(()))
        decoder.feed(sound)
        return " ".join(utterance.heard for utterance in decoder.finish())

    def last_word(self, sound_before_buzzer: Samples, subject: Wordlist) -> str | None:
        words = words_in(self.transcript(sound_before_buzzer))
        for end in range(len(words), 0, -1):
            for start in (end - 2, end - 1):
                text = " ".join(words[max(0, start) : end])
                cutoff = 90 if " " in text else 80
                found = process.extractOne(text, subject.forms(), scorer=fuzz.ratio, processor=key, score_cutoff=cutoff)
                if found:
                    return found[0]
        return None
