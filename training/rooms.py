"""Random tables of people, in random rooms, with the truth about who said what when."""

from dataclasses import dataclass

import numpy as np
import soxr
from scipy import fft

from benchmarks.clips import clips_in, noises_in, trimmed
from benchmarks.homes import homes_in
from training.corpus import SHARES
from voicehost.audio import sounds
from voicehost.audio.clock import RATE, samples

_EARLY = samples(0.025)  # reflections that arrive this soon do a word no harm
_NOISE_LENGTH = samples(12)


@dataclass(frozen=True)
class Placed:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Scene:
    sound: np.ndarray
    dry: np.ndarray  # the table's voices alone, without the room's tail
    said: list[Placed]
    onset: int | None  # of a buzzer


def _unit(sound):
    return (sound / (np.std(sound) + 1e-9)).astype(np.float32)


class Rooms:
    def __init__(self, speech, corpus, seed, shares=SHARES):
        """Clips are drawn from each kind in `corpus` by its share. Nothing of the "test" part of `speech` is used."""
        self.rng = np.random.default_rng(seed)
        self._groups = [corpus[kind] for kind in shares]
        self._weights = np.divide(list(shares.values()), sum(shares.values()))
        self._measured = [clip.sound()[: samples(0.8)] for clip in clips_in(speech, "rooms")]
        self._measured += [response for room in homes_in(speech, "train") for response in room]
        noises = noises_in(speech, "tune")
        self._outbursts = [trimmed(sound) for sound in noises.values() if len(sound) < samples(2)]
        self._household = [sound for sound in noises.values() if len(sound) >= samples(2)]
        # One actor's shouts and laughs. The others' are left for the benchmarks.
        wordless = [clip for clip in clips_in(speech, "replies") if clip.text.startswith("[")]
        self._outbursts += [trimmed(clip.sound()) for clip in wordless if clip.speaker == wordless[0].speaker][::2]
        self._talk = [each.sound for each in corpus["talk"] if each.text.count(" ") > 3]
        self._talk += [each.sound for each in corpus["children runs"][::15] + corpus["raised_crema runs"][::50]]
        self._rooms = [self._room() for _ in range(400)]
        self._steady = [self._steady_noise() for _ in range(80)]
        self._crowds = [self._crowd() for _ in range(120)]

    def scene(self, length, buzzer=False):
        rng, said = self.rng, []
        mix, dry = both = np.zeros((2, length + samples(8)), np.float32)
        seats = self._pick(self._rooms) if rng.random() < 0.87 else [np.ones(1, np.float32)]
        at = samples(rng.uniform(0, rng.choice([0.3, 1.5, 1.5, 1.5, 6])))
        spread, overlaps = rng.uniform(1, 5), rng.choice([0, 0.2, 0.45])
        while at < length:
            clip = self._pick(self._groups[rng.choice(len(self._groups), p=self._weights)])
            if len(clip.sound) > samples(4):
                continue
            sound = soxr.resample(clip.sound, RATE * rng.uniform(0.88, 1.15), RATE, "QQ")
            first, last = _bounds(sound)
            if said and rng.random() < overlaps:
                shorter = min(last - first, said[-1].end - said[-1].start, samples(0.8))
                at = said[-1].end - round(rng.uniform(0, 0.45) * shorter)
            at = max(at, first)
            level = 10 ** (np.clip(rng.normal(0, spread), -9, 9) / 20) / (np.std(sound[first:last]) + 1e-9)
            seat = self._pick(seats)
            early = seat * (np.arange(len(seat)) < np.argmax(np.abs(seat) > np.abs(seat).max() / 2) + _EARLY)
            self._add(both, at - first, self._coloured(sound, np.stack([seat, early])) * level)
            said.append(Placed(clip.text, at, at + last - first))
            at = said[-1].end + samples(rng.uniform(0, rng.choice([0.25, 0.8, 0.8, 2.5])))
        for _ in range(rng.poisson(0.6)):
            self._add(mix, rng.integers(length), self._coloured(self._outburst(), self._pick(seats)))
        onset = self._buzz(mix, said, length, seats) if buzzer and said and rng.random() < 0.8 else None
        mix = mix[:length] + self._noise(length)
        if rng.random() < 0.35:
            limit = rng.uniform(1.8, 5)
            mix = np.clip(mix, -limit, limit)
        return Scene(mix.astype(np.float32), dry[:length], said, onset)

    def _outburst(self):
        """A laugh, a cough, a chime, a knock or a clink."""
        rng = self.rng
        if rng.random() < 0.55:
            sound = self._pick([*self._outbursts, *self._outbursts, sounds.start(), sounds.point()])
            return _unit(soxr.resample(sound, RATE * rng.uniform(0.7, 1.4), RATE, "QQ")) * rng.uniform(0.3, 1)
        time, smoothing = np.arange(samples(0.25)) / RATE, np.ones(rng.choice([1, 4, 30]))
        ringing = sum(np.sin(2 * np.pi * rng.uniform(100, 6000) * time) for _ in range(rng.integers(4)))
        knock = _unit(np.convolve(rng.normal(size=len(time)), smoothing, "same") + 4 * ringing)
        return (knock * np.exp(-time / rng.uniform(0.004, 0.06)) * rng.uniform(1, 8)).astype(np.float32)

    def _buzz(self, mix, said, length, seats):
        """Ours, somebody else's or a silent one, mostly near the end of a word."""
        rng = self.rng
        onset = int(np.clip(self._pick(said[len(said) // 2 :]).end + samples(rng.normal(0, 0.25)), 0, length))
        time = np.arange(samples(rng.uniform(0.4, 1))) / RATE
        phase = 2 * np.pi * np.cumsum(2 ** rng.uniform(7.5, 11) * (1 + rng.choice([0, 0, -0.4, 1]) * time)) / RATE
        other = np.tanh(np.sin(phase) * rng.choice([0.1, 0.1, 2, 20])) * np.minimum(1, time / 0.004)
        ours = np.tanh(sounds.buzzer() * rng.choice([0.1, 0.1, 3]))
        tone = _unit(ours if rng.random() < 0.65 else other) * 10 ** (rng.uniform(-6, 16) / 20) * (rng.random() < 0.85)
        self._add(mix, onset, self._coloured(tone, self._pick(seats)))
        return onset

    def _noise(self, length):
        rng, kind = self.rng, self.rng.random()
        if kind < 0.2:
            return self._stretch(self._steady, length) * 10 ** (-rng.uniform(28, 80) / 20)
        noise = self._stretch(self._steady, length) * 10 ** (-rng.uniform(10, 26) / 20)
        if kind > 0.6:
            noise += self._stretch(self._crowds, length) * 10 ** (-rng.uniform(5.5, 17) / 20)
        return noise

    def _steady_noise(self):
        rng = self.rng
        slope = np.maximum(fft.rfftfreq(_NOISE_LENGTH, 1 / RATE), rng.uniform(50, 300)) ** -rng.uniform(0, 1)
        noise = _unit(fft.irfft(fft.rfft(rng.normal(size=_NOISE_LENGTH)) * slope))
        if rng.random() < 0.7:
            home = soxr.resample(self._pick(self._household), RATE * rng.uniform(0.75, 1.3), RATE, "QQ")
            noise += _unit(np.resize(home, _NOISE_LENGTH)) * rng.uniform(0.3, 2)
        return _unit(self._coloured(noise, np.ones(1, np.float32))[:_NOISE_LENGTH])

    def _crowd(self):
        rng, crowd = self.rng, np.zeros(_NOISE_LENGTH, np.float32)
        for _ in range(rng.integers(3, 9)):
            voice = [self._pick(self._talk) for _ in range(5)]
            if rng.random() < 0.4:
                voice = [_unit(self._pick(self._groups[0]).sound) for _ in range(20)]
            talk = soxr.resample(np.concatenate(voice), RATE * rng.uniform(0.8, 1.25), RATE, "QQ")
            crowd += _unit(np.resize(np.roll(talk, rng.integers(len(talk))), _NOISE_LENGTH))
        seat = self._pick(self._pick(self._rooms)) if rng.random() < 0.8 else np.ones(1, np.float32)
        return _unit(self._coloured(crowd, seat)[:_NOISE_LENGTH])

    def _room(self):
        """The responses from four seats."""
        rng = self.rng
        if rng.random() < 0.35:
            response = self._pick(self._measured)
            response = response[max(0, np.argmax(np.abs(response) > np.abs(response).max() / 2) - 16) :]
            seats = [soxr.resample(response, RATE * rng.uniform(0.8, 1.3), RATE) for _ in range(4)]
            for seat in seats:  # further from the microphone than it was measured
                seat[:56] *= 10 ** (-rng.uniform(0, 12) / 20)
        else:
            ring, damping, seats = rng.uniform(0.2, 1), rng.uniform(0.5, 1), []
            time = np.arange(samples(ring)) / RATE
            for _ in range(4):
                noise = rng.normal(size=len(time)) * (rng.random(len(time)) < time / rng.uniform(0.001, 0.04))
                low = np.convolve(noise, np.ones(4) / 4, "same")
                tail = low * 10 ** (-3 * time / ring) + (noise - low) * 10 ** (-3 * time / (ring * damping))
                tail *= time > rng.uniform(0.002, 0.01)
                seats.append(tail / np.linalg.norm(tail) * 10 ** (-rng.uniform(-12, 8) / 20) + (time == 0))
        return [(seat / np.linalg.norm(seat)).astype(np.float32) for seat in seats]

    def _coloured(self, sound, response):
        """Through a room and a random microphone, at the same power. Of several responses, the first sets it."""
        rng, size = self.rng, fft.next_fast_len(len(sound) + response.shape[-1], real=True)
        gains = 10 ** ((rng.normal(0, 3, 8) + rng.normal(0.3, 1.2) * np.arange(8)) / 20)
        pitches = fft.rfftfreq(size, 1 / RATE)
        curve = np.interp(pitches, [60, 200, 450, 900, 1700, 3000, 5000, 8000], gains).astype(np.float32)
        curve[pitches > rng.choice([3900, 6000, *[8000] * 8])] = 0.003
        heard = fft.irfft(fft.rfft(sound, size) * fft.rfft(response, size) * curve, size)
        return heard * (np.linalg.norm(sound) / (np.linalg.norm(np.atleast_2d(heard)[0]) + 1e-9))

    def _stretch(self, noises, length):
        start = self.rng.integers(_NOISE_LENGTH - length)
        return self._pick(noises)[start : start + length]

    def _pick(self, items):
        return items[self.rng.integers(len(items))]

    @staticmethod
    def _add(mix, at, sound):
        mix[..., at : at + sound.shape[-1]] += sound[..., : mix.shape[-1] - at]


def _bounds(sound):
    """From the first to the last 20 ms within 30 dB of the loudest, as the benchmarks define a word."""
    energy = np.cumsum(np.pad(np.square(sound, dtype=float), samples(0.01)))
    power = energy[samples(0.02) :] - energy[: -samples(0.02)]
    loud = np.flatnonzero(power > power.max() / 1000)
    return int(loud[0]), int(loud[-1]) + 1
