"""The dry speech that everything is trained on. No held-out speaker or word is in it.

python -m training.corpus SYNTHETIC_FOLDER SPEECH_FOLDER CORPUS_FILE
"""

import pickle
import sys
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.clips import SENTENCES, clips_in, could_be_an_answer, part_of, sentences_in, trimmed
from voicehost.audio.clock import RATE, samples
from voicehost.words.talk import TALK

# How often each kind of clip is drawn.
SHARES = {
    "words": 0.13,
    "words revoiced": 0.25,
    "synthetic": 0.06,
    "synthetic revoiced": 0.17,
    "speakers": 0.06,
    "raised_crema words": 0.08,
    "raised_crema runs": 0.04,
    "children words": 0.12,
    "children runs": 0.07,
    "talk": 0.02,
}
# The range of the formants' shift, and of the pitch in Hz, for a man, a woman and a child.
_VOICES = (((0.8, 0.92), (95, 150)), ((0.95, 1.06), (170, 240)), ((1.1, 1.3), (240, 320)))


@dataclass(frozen=True)
class Spoken:
    text: str
    sound: np.ndarray


def load(path):
    """The clips of each kind in SHARES."""
    stored = pickle.loads(path.read_bytes())
    return {kind: [Spoken(text, sound.astype(np.float32)) for text, sound in clips] for kind, clips in stored.items()}


def revoiced(clip, rng):
    """The same words from another throat, and more often than not raised: higher, longer and brighter."""
    import parselmouth
    from parselmouth.praat import call

    sound = parselmouth.Sound(np.pad(clip.sound, samples(0.05)).astype(float), RATE)
    pitch = sound.to_pitch(0.01, 70, 450)
    if not (voiced := [each for each in pitch.selected_array["frequency"] if each]):
        return clip
    shift, hertz = (rng.uniform(*each) for each in _VOICES[rng.integers(3)])
    effort = rng.uniform(0, 1) * (rng.random() < 0.65)
    shift *= (1.16 if np.median(voiced) < 150 else 1) * (1 + 0.05 * effort)
    hertz = min(hertz * (1 + 0.9 * effort), 450)
    swing, length = rng.uniform(0.5, 1.5), rng.uniform(0.7, 1.2 + effort / 4)
    try:
        changed = call([sound, pitch], "Change gender", shift, hertz, swing, length)
    except parselmouth.PraatError:  # a wider swing took a mistracked pitch below zero
        return clip
    if not np.abs(changed.values).max() > 0:  # Praat can give back silence
        return clip
    wave = changed.values[0] / np.abs(changed.values).max()
    # Effort strengthens the vowels' upper harmonics, and leaves the hiss of consonants behind.
    pitches = np.fft.rfftfreq(len(wave), 1 / RATE)
    gains = np.interp(pitches, [0, 350, 900, 3000, 5000, 8000], np.array([-9, -6, 3, 6, -2, -5]) * effort)
    wave = np.fft.irfft(np.fft.rfft(wave) * 10 ** (gains / 20), len(wave))
    wave = np.tanh(wave / np.abs(wave).max() * (0.2 + 2 * effort * rng.random()))
    return Spoken(clip.text, trimmed(wave, 40))


def gather(synthetic, speech):
    rng = np.random.default_rng(0)
    tested = {clip.text for clip in clips_in(speech, "words_*", "test")}

    def is_held_out(word):
        return word in tested or (len(word) > 2 and word not in TALK and part_of(word) != "train")

    def usable(clips):
        return [clip for clip in clips if not any(map(is_held_out, clip.text.lower().replace(",", "").split()))]

    def real(clips):
        return [Spoken(clip.text, trimmed(clip.sound(), 38)) for clip in clips]

    made = (Spoken(*each) for file in sorted(synthetic.glob("*.pickle")) for each in pickle.loads(file.read_bytes()))
    made = (replace(clip, sound=clip.sound.astype(np.float32)) for clip in usable(made))
    kinds = {
        "words": real(usable(clips_in(speech, "dictionary_words", "train") + clips_in(speech, "words_*", "tune"))),
        # A voice that mumbles on for too long has not said the text.
        "synthetic": [each for each in made if samples(0.15) < len(each.sound) < samples(0.7 + 0.085 * len(each.text))],
        "speakers": real(usable(clips_in(speech, "speakers_*", "tune"))),
        "talk": real(clips_in(speech, "chatter", "tune") + clips_in(speech, "spelled_an4", "tune")),
    }
    kinds["words revoiced"] = [revoiced(clip, rng) for clip in kinds["words"] for _ in range(3)]
    kinds["synthetic revoiced"] = [revoiced(clip, rng) for clip in kinds["synthetic"] for _ in range(2)]
    for name in SENTENCES:
        sentences = [each for each in sentences_in(speech, name) if each and part_of(each[0].speaker) == "train"]
        runs = [list(run) for each in sentences for out, run in groupby(each, lambda w: is_held_out(w.text)) if not out]
        kinds[f"{name} words"] = real(word for run in runs for word in run if could_be_an_answer(word))
        kinds[f"{name} runs"] = real(
            replace(run[0], text=" ".join(word.text for word in run), span=(run[0].span[0], run[-1].span[1]))
            for run in runs
            if run[1:]
        )
    return kinds


def main():
    synthetic, speech, path = map(Path, sys.argv[1:])
    kinds = gather(synthetic, speech)
    for kind, clips in kinds.items():
        print(f"{kind}: {len(clips)} clips, {sum(len(clip.sound) for clip in clips) / RATE / 60:.0f} minutes")
    stored = {kind: [(clip.text, clip.sound.astype(np.float16)) for clip in clips] for kind, clips in kinds.items()}
    path.write_bytes(pickle.dumps(stored))


if __name__ == "__main__":
    main()
