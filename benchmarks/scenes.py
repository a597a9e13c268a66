"""Builds seeded rounds from real clips, with the truth about each."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.clips import Clip, clips_in, noises_in, rivals, trimmed, wordlist, words_cut_from
from benchmarks.homes import homes_in, moved, seats_in
from voicehost.audio import sounds
from voicehost.audio.clock import RATE, Samples, samples
from voicehost.wordplay.shelf import library
from voicehost.words.matching import Matcher
from voicehost.words.spelling import initial
from voicehost.words.wordlist import Wordlist

CONDITIONS = ("clean", "room", "party", "home")
MOODS = {"raised": ("angry", "happy"), "angry": ("angry",)}  # of the actors
_RING = 0.45
_LEVEL = 0.05  # the RMS of a word


@dataclass(frozen=True)
class Word:
    clip: Clip
    start: int
    end: int


@dataclass(frozen=True)
class Scene:
    sound: Samples
    subject: Wordlist
    letter: str | None
    buzz: int
    words: list[Word]

    @property
    def last_word(self) -> Word | None:
        in_time = [word for word in self.words if word.end < self.buzz and word.clip.text in self.subject.answer_of]
        return max(in_time, key=lambda word: word.end, default=None)

    def is_last_word(self, answer: str | None) -> bool:
        """In any spelling that the list has for it."""
        return bool(answer and self.last_word and _among(answer, [self.last_word.clip.text]))


@dataclass(frozen=True)
class Table:
    seats: dict  # the room's response from each
    players: Sequence[str] = ()
    fidget: float = 0  # metres: how far a head usually is from the middle of its seat

    def response(self, seat: object, rng: np.random.Generator) -> Samples:
        if not (self.fidget and seat in self.players):
            return self.seats[seat]
        return moved(self.seats[seat], self.fidget * np.linalg.norm(rng.normal(size=3)) / np.sqrt(3), rng)


def clips_of(folder: Path, part: str, voices: str) -> list[Clip]:
    if voices == "studio":
        many = clips_in(folder, "speakers_*", part)
        one_each = {(clip.speaker, initial(clip.text)): clip for clip in many}  # or ten digits would swamp the rest
        return [*clips_in(folder, "words_*", part), *one_each.values()]
    if voices == "calm":
        return clips_in(folder, "dictionary_words", part)
    cut = words_cut_from(folder, "children" if voices == "children" else "raised_crema", part)
    return [clip for clip in cut if voices == "children" or clip.mood in MOODS[voices]]


class Builder:
    def __init__(self, folder: Path, part: str, answers: int = 40, voices: str = "studio") -> None:
        """`voices` is "studio", "calm" (one speaker, on the shipped lists), "children" or one of MOODS."""
        self._answers, self._voices, self._words = answers, voices, 4 if voices == "studio" else 3
        self._spoken = [clip.text for clip in clips_in(folder, "words_*")]
        self._homes = homes_in(folder, part)
        self.clips = clips_of(folder, part, voices)
        self.talk = [clip.sound() for clip in clips_in(folder, "chatter", part)]
        self.noises = noises_in(folder, part)

    def scene(
        self,
        condition: str,
        seed: int,
        ending: str | None = None,
        margin: float | None = None,
        table: Table | None = None,
    ) -> Scene:
        """A round of a few words. Its `ending` is a word "in time", a "late" one, or an "unlisted" one in time.

        `margin` fixes how long before the buzzer the last word ends. Without a `table`, anybody may speak.
        """
        rng = random.Random(seed)
        clips, shipped, letter = self._choose(rng, table)
        ending = ending or rng.choice(["in time", "in time", "late"])
        texts = [clip.text for clip in clips]
        listed = texts[:-1] if ending == "unlisted" else texts
        if shipped:
            subject = wordlist(
                [form for form in map(str.lower, shipped.forms()) if form in listed or not _among(form, texts)]
            )
        elif letter:
            subject = wordlist(listed + rivals(texts, self._spoken, rng, self._answers))
        else:
            others = (rivals([text], self._spoken, rng, self._answers // len(texts)) for text in texts)
            subject = wordlist([*listed, *{word for each in others for word in each if not _among(word, texts)}])

        voices, words, at = [], [], samples(1.0)
        for clip in clips:
            sound = trimmed(clip.sound())
            if words and condition == "party" and rng.random() < 1 / 3:
                at = _overlapping(words[-1], sound, rng)
            elif words and condition == "party" and self.talk and rng.random() < 0.25:
                talk = trimmed(rng.choice(self.talk))[: samples(1.5)]
                voices.append((at, _scaled(talk, _LEVEL * 0.7), "talker"))
                at += len(talk) + samples(rng.uniform(0.1, 0.4))
            words.append(Word(clip, at, at + len(sound)))
            level, seat = _LEVEL * 10 ** rng.uniform(-0.15, 0.15), rng.randrange(4)
            voices.append((at, _scaled(sound, level), clip.speaker if table else seat))
            at += len(sound) + samples(rng.uniform(0.2, 0.8))
        if margin is None:
            margin = -rng.uniform(0.15, 0.35) if ending == "late" else rng.uniform(0.15, 0.9)
        buzz = words[-1].end + samples(margin)
        if ending == "late":
            buzz = max(buzz, words[-2].end + samples(0.1))
        voices.append((buzz, _scaled(sounds.buzzer(), _LEVEL * 2), "speaker"))
        mix = self.mix(condition, voices, max(buzz, words[-1].end) + samples(1.2), rng, table)
        return Scene(mix, subject, letter, buzz, words)

    def table(self, condition: str, rng: random.Random, players: Sequence[str] = (), fidget: float = 0) -> Table:
        if condition != "home":
            random_ = np.random.default_rng(rng.getrandbits(32))
            return Table(defaultdict(lambda: _seat(random_)), players, fidget)
        places = cycle(seats_in(rng.choice(self._homes), rng))
        return Table(defaultdict(places.__next__, {name: next(places) for name in players}), players, fidget)

    def turns(self, condition: str, clips: list[Clip], table: Table, rng: random.Random) -> tuple[Samples, list[Word]]:
        """The clips one after another, each from its speaker's seat."""
        voices, words, at = [], [], samples(1.0)
        for clip in clips:
            sound = trimmed(clip.sound())
            if words and condition == "party" and words[-1].clip.speaker != clip.speaker and rng.random() < 1 / 3:
                at = _overlapping(words[-1], sound, rng)
            words.append(Word(clip, at, at + len(sound)))
            voices.append((at, _scaled(sound, _LEVEL * 10 ** rng.uniform(-0.15, 0.15)), clip.speaker))
            at += len(sound) + samples(rng.uniform(0.2, 0.8))
        return self.mix(condition, voices, at + samples(0.5), rng, table), words

    def from_a_seat(self, sound: Samples, table: Table, rng: random.Random) -> Samples:
        """As it reaches the microphone, with its echo and no noise."""
        voice = _scaled(sound, _LEVEL * 10 ** rng.uniform(-0.15, 0.15))
        return _convolved(voice, table.seats[rng.randrange(4)]).astype(np.float32)

    def mix(
        self,
        condition: str,
        voices: list[tuple[int, Samples, object]],
        length: int,
        rng: random.Random,
        table: Table | None = None,
    ) -> Samples:
        """Each voice is its start, its sound and its seat."""
        random_ = np.random.default_rng(rng.getrandbits(32))
        laughs = [sound for name, sound in self.noises.items() if "laugh" in name]
        if condition == "party" and laughs:
            voices = [*voices, (rng.randrange(length), _scaled(rng.choice(laughs), _LEVEL * 0.6), "laugher")]
        table = table or (
            self.table(condition, rng) if condition == "home" else Table(defaultdict(lambda: _seat(random_)))
        )
        mix = np.zeros(length + samples(3), np.float32)
        for start, sound, seat in voices:
            if condition != "clean":
                sound = _convolved(sound, table.response(seat, random_))
            mix[start : start + len(sound)] += sound[: len(mix) - start]
        mix = mix[:length] + random_.normal(0, _LEVEL * 10 ** (-50 / 20), length)
        if condition != "clean":
            household = [self.noises[name] for name in ("dishes", "fireplace") if name in self.noises]
            noise = _stretch(rng.choice(household), length, rng) if household else np.zeros(length)
            mix += _scaled(_scaled(noise, 1) + _scaled(_pink(length, random_), 1), _LEVEL * 10 ** (-15 / 20))
        if condition == "party":
            crowd = [sound for name, sound in self.noises.items() if "babble" in name]
            crowd += [np.concatenate(rng.sample(self.talk, len(self.talk))) for _ in range(4 if self.talk else 0)]
            babble = sum((_scaled(_stretch(each, length, rng), 1) for each in crowd), np.zeros(length))
            mix += _scaled(_convolved(babble, table.seats["crowd"])[:length], _LEVEL * 10 ** (-8 / 20))
            mix = np.clip(mix, -3 * _LEVEL, 3 * _LEVEL) * 4
        return mix.astype(np.float32)

    def _choose(self, rng: random.Random, table: Table | None) -> tuple[list[Clip], Wordlist | None, str | None]:
        """Different words, with the shipped list and the letter that they share, where they do."""
        if not self._pools:
            raise SystemExit(f"The folder has too few {self._voices} words that can make a round together.")
        pool, shipped, letter = rng.choices(self._pools, [len({c.text for c in pool}) for pool, *_ in self._pools])[0]
        chosen: dict[str, Clip] = {}
        for clip in rng.sample(pool, len(pool)):
            if len(chosen) < self._words and (table is None or clip.speaker in table.players):
                chosen |= {} if _among(clip.text, list(chosen)) else {clip.text: clip}
        return list(chosen.values()), shipped, letter

    @cached_property
    def _pools(self) -> list[tuple[list[Clip], Wordlist | None, str | None]]:
        if self._voices not in ("studio", "calm"):  # their few words seldom share a letter
            return [(self.clips, None, None)] if self.clips else []
        by_letter: dict[str, list[Clip]] = defaultdict(list)
        for clip in self.clips:
            by_letter[initial(clip.text)].append(clip)
        pools = [(clips, None, letter) for letter, clips in sorted(by_letter.items())]
        if self._voices == "calm":
            forms = [(subject, set(map(str.lower, subject.forms()))) for subject in library().subjects]
            pools = [
                ([c for c in clips if c.text in on], subject, letter)
                for subject, on in forms
                for clips, _, letter in pools
            ]
        return [pool for pool in pools if len({clip.text for clip in pool[0]}) >= self._words]


def _among(word: str, words: list[str]) -> bool:
    """As itself, a plural or a homophone."""
    return bool((match := _matcher(tuple(words)).match(word)) and match.exact)


_matcher = lru_cache(Matcher)


def _overlapping(word: Word, sound: Samples, rng: random.Random) -> int:
    return word.end - round(rng.uniform(0.1, 0.4) * min(len(sound), word.end - word.start))


def _seat(rng: np.random.Generator) -> Samples:
    """A room's response from one seat: the direct sound, from 2 dB below to 6 dB above the reverberation."""
    time = np.arange(samples(_RING * 1.2)) / RATE
    tail = rng.normal(size=len(time)) * 10 ** (-3 * time / _RING) * (time > rng.uniform(0.003, 0.008))
    response = tail / np.linalg.norm(tail) * 10 ** (-rng.uniform(-2, 6) / 20)
    response[0] = 1
    return response / np.linalg.norm(response)


def _convolved(sound: Samples, response: Samples) -> Samples:
    length = len(sound) + len(response) - 1
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[:length]


def _pink(length: int, rng: np.random.Generator) -> Samples:
    slope = np.sqrt(np.maximum(np.fft.rfftfreq(length, 1 / RATE), 100))
    return np.fft.irfft(np.fft.rfft(rng.normal(size=length)) / slope, length)


def _scaled(sound: Samples, level: float) -> Samples:
    return sound * (level / (np.std(sound) + 1e-12))


def _stretch(sound: Samples, length: int, rng: random.Random) -> Samples:
    return np.resize(np.roll(sound, rng.randrange(len(sound))), length)
