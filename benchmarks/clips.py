"""Real clips from a folder of sets, each with a manifest.tsv of file, text and speaker."""

import csv
import random
import zlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.alignment import aligned
from voicehost.audio import files
from voicehost.audio.clock import Samples, samples
from voicehost.wordplay.shelf import library
from voicehost.words.matching import Matcher
from voicehost.words.spelling import initial
from voicehost.words.talk import TALK
from voicehost.words.wordlist import Wordlist

SENTENCES = ("raised_crema", "children")  # sets whose words are cut out by forced alignment
_FADE = samples(0.012)
_SHORTEST_CUT = samples(0.25)


def part_of(name: str) -> str:
    """Five in eight words or speakers are trained on, one is tuned on, and two are only reported."""
    return {1: "test", 5: "test", 2: "tune"}.get(zlib.crc32(name.encode()) % 8, "train")


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    speaker: str
    mood: str = ""
    span: tuple[int, int] | None = None  # where it is only a part of the recording

    @property
    def part(self) -> str | None:
        """A word cut from a sentence is tested only if both it and its speaker are, and unused if one of them is."""
        name = self.path.parent.name
        if name in SENTENCES:
            parts = {part_of(self.speaker), part_of(self.text if self.span else self.speaker)}
            return parts.pop() if len(parts) == 1 else None if "test" in parts else "tune"
        if name == "dictionary_words":
            return part_of(self.text)
        # The small sets are halved: by speaker where they have many, else by word.
        by = self.speaker if name.startswith(("speakers", "spelled")) else self.text
        return ("tune", "test")[zlib.crc32(by.encode()) % 2]

    def sound(self) -> Samples:
        sound = files.read(self.path)
        if self.span:
            sound = sound[slice(*self.span)]
            sound = sound * np.minimum(1, np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1]) / _FADE)
        return np.asarray(sound * (0.3 / np.abs(sound).max()), np.float32)


def clips_in(folder: Path, sets: str, part: str | None = None) -> list[Clip]:
    clips = []
    for manifest in sorted(folder.glob(f"{sets}/manifest.tsv")):
        with manifest.open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t")
            clips += [
                Clip(manifest.parent / row["file"], row["text"], row["speaker"], row.get("mood", "")) for row in rows
            ]
    return [clip for clip in clips if part in (None, clip.part)]


@cache
def sentences_in(folder: Path, name: str) -> list[list[Clip]]:
    """Each sentence of a set, as its words."""
    clips = clips_in(folder, name)
    spans = aligned({clip.path: clip.text for clip in clips})
    return [[replace(clip, text=word, span=(start, end)) for word, start, end in spans[clip.path]] for clip in clips]


def could_be_an_answer(word: Clip) -> bool:
    return (
        len(word.text) > 2 and word.text.isalpha() and word.text not in TALK and len(range(*word.span)) >= _SHORTEST_CUT
    )


def words_cut_from(folder: Path, name: str, part: str | None = None) -> list[Clip]:
    words = (word for sentence in sentences_in(folder, name) for word in sentence)
    return [word for word in words if could_be_an_answer(word) and part in (None, word.part)]


def noises_in(folder: Path, part: str) -> dict[str, Samples]:
    """Half of each long noise, and every other short one, so that the two parts share no sound."""
    second = part == "test"
    sounds = {clip.path.stem: clip.sound() for clip in clips_in(folder, "noise")}
    short = sorted(name for name, sound in sounds.items() if len(sound) < samples(3))
    halves = {name: np.array_split(sound, 2)[second] for name, sound in sounds.items() if name not in short}
    return halves | {name: sounds[name] for name in short[second::2]}


def trimmed(sound: Samples, depth: float = 30) -> Samples:
    """The word alone: from the first to the last 20 ms within `depth` dB of its loudest."""
    power = np.convolve(np.square(sound - sound.mean()), np.ones(samples(0.02)), "same")
    loud = np.flatnonzero(power > power.max() * 10 ** (-depth / 10))
    return sound[loud[0] : loud[-1] + 1]


@cache
def subjects() -> list[Wordlist]:
    """A fixed choice, so that a new subject in the library does not change the rounds."""
    names = "Animals,Birds,Cities,Countries,Drinks,Hobbies,Jobs,Men's names,Women's names,Tools,Things you wear"
    names += ",Things in a garden,Things in the sea,Things on a farm,Things at the beach,Ways to travel"
    return [library().find(name) for name in names.split(",")]


@cache
def _shipped_forms(letter: str) -> list[str]:
    return sorted({form.lower() for subject in subjects() for form in subject.forms(letter)})


def rivals(words: list[str], spoken: list[str], rng: random.Random, count: int = 40) -> list[str]:
    """Enough other answers with the same letter to make `count`: other clips' words first, as they are the
    most confusable, then words from the shipped lists. Homophones and plurals of `words` are left out."""
    letter = initial(words[0])
    near = sorted({word for word in spoken if initial(word) == letter})
    far = [word for word in _shipped_forms(letter) if word not in near]
    same = Matcher(words)
    pool = rng.sample(near, len(near)) + rng.sample(far, min(len(far), count * 2))
    return [word for word in pool if not same.match(word)][: count - len(words)]


def wordlist(words: list[str]) -> Wordlist:
    return Wordlist("Benchmark", tuple((word,) for word in sorted(words)))
