"""Delay, CPU, start-up, memory and scaling. Run it on an otherwise idle machine.

python -m benchmarks.speed SPEECH_FOLDER
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.clips import clips_in, rivals, trimmed, wordlist
from benchmarks.options import parse, recognizer_for
from benchmarks.plain import Plain
from benchmarks.scenes import Builder
from voicehost.audio import files, sounds
from voicehost.audio.clock import BLOCK, Samples, samples, seconds, silence
from voicehost.audio.device import Sound
from voicehost.audio.room import Acoustics, Room
from voicehost.games.last_word.judging import judge
from voicehost.hearing import backends
from voicehost.hearing.live import BUZZER_LEAD, Buzzed, LiveEars
from voicehost.hearing.recognizer import Recognizer
from voicehost.wordplay.referee import Referee
from voicehost.words.spelling import initial

_ONSET = 5.0


def live_round(recognizer: Recognizer, referee: Referee, sound: Samples) -> tuple[float, list[float]]:
    """How long after our buzzer's onset the verdict is ready, and after each word's end it is shown.

    Each block is taken no sooner than a microphone would deliver it, and costs the time that it really took.
    """
    acoustics = Acoustics()
    room = Room(acoustics)
    room.playlist.add(Sound("rest", silence(samples(_ONSET - acoustics.delay) - BUZZER_LEAD)))
    room.playlist.add(Sound("buzzer", np.pad(sounds.buzzer(), (BUZZER_LEAD, 0))))
    room.say(sound)
    live = LiveEars(recognizer, latency=0)
    live.ears.expect(referee.expectation())
    clock, shown = 0.0, []
    while True:
        block = room.read()
        began = time.perf_counter()
        events = live.feed(block)
        clock = max(clock, seconds(room.now)) + time.perf_counter() - began
        if any(isinstance(event, Buzzed) for event in events):
            return clock - _ONSET, shown
        shown += [clock - seconds(event.end) for event in events if clock < _ONSET]


def piped_round(recognizer: Recognizer, referee: Referee, sound: Samples) -> float:
    """The same delay for `judge -`, which does not know when the buzzer is coming."""
    sound, buzzer, clock = sound.copy(), sounds.buzzer() / 4, 0.0
    sound[samples(_ONSET) :][: len(buzzer)] += buzzer

    def blocks() -> Iterator[Samples]:
        nonlocal clock
        for end in range(BLOCK, len(sound), BLOCK):
            clock = max(clock + time.perf_counter(), seconds(end)) - time.perf_counter()
            yield sound[end - BLOCK : end]

    clock -= time.perf_counter()
    judge(blocks, recognizer, referee.subject, referee.letter, listen_on=False)
    return clock + time.perf_counter() - _ONSET


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def spread(values: list[float]) -> str:
    return "median {:.2f} s, 95th {:.2f} s, worst {:.2f} s".format(*np.percentile(values, [50, 95, 100]))


def delays(options, recognizer: Recognizer, builder: Builder, condition: str) -> list[tuple[Samples, Referee]]:
    """Rounds in which a word begins every `--apart` seconds, and the buzzer falls anywhere."""
    rng = random.Random(0)
    clips = [clip for clip in clips_in(options.speech, "words_*", options.part) if len(trimmed(clip.sound())) < 9600]
    spoken = [clip.text for clip in clips]
    rounds, verdicts, shown, piped = [], [], [], []
    while len(rounds) < options.rounds:
        letter = initial(rng.choice(spoken))
        pool = list({clip.text: clip for clip in clips if initial(clip.text) == letter}.values())
        if len(pool) < 5:
            continue
        words = rng.sample(pool, 5)
        last = samples(_ONSET + rng.uniform(-0.8, -0.1))
        voices = [
            (last - (4 - n) * samples(options.apart), trimmed(clip.sound()), n % 4) for n, clip in enumerate(words)
        ]
        sound = builder.mix(condition, [(at, x * 0.05 / x.std(), seat) for at, x, seat in voices], samples(7), rng)
        texts = [clip.text for clip in words]
        rounds.append((sound, Referee(wordlist(texts + rivals(texts, spoken, rng)), letter)))
        verdict, on_screen = live_round(recognizer, rounds[-1][1], sound)
        verdicts.append(verdict)
        shown += on_screen
        piped.append(piped_round(recognizer, rounds[-1][1], sound))
    print(f"{condition}: onset to verdict: {spread(verdicts)}; word's end to screen: {spread(shown)}", flush=True)
    print(f"{condition}: onset to verdict from a pipe: {spread(piped)}", flush=True)
    return rounds


def quiet_room_load(recognizer: Recognizer, referee: Referee) -> float:
    room, live = Room(Acoustics(noise_dbfs=-50)), LiveEars(recognizer, latency=0)
    live.ears.expect(referee.expectation())
    began = time.process_time()
    while room.now < samples(60):
        live.feed(room.read())
    return (time.process_time() - began) / 60


def scaling(options, recognizer: Recognizer, folder: Path) -> None:
    costs = []
    for answers in (40, 400):
        builder = Builder(options.speech, options.part, answers)
        scenes = [builder.scene("clean", seed) for seed in range(8)]
        costs.append(
            sum(timed(partial(judge, partial(list, [s.sound]), recognizer, s.subject, s.letter)) for s in scenes)
        )
    size = np.mean([len(scene.subject.answers) for scene in scenes])
    print(f"a list of {size:.0f} against 40: {costs[1] / costs[0]:.2f} times the time")

    scene, results = scenes[0], []
    for copies in (2, 20):
        files.write(folder / "long.wav", np.tile(scene.sound[: scene.words[2].end + samples(0.2)], copies))
        work = partial(judge, partial(files.stream, folder / "long.wav"), recognizer, scene.subject, scene.letter)
        cost = timed(work)
        tracemalloc.start()
        work()
        results.append((cost, tracemalloc.get_traced_memory()[1] / 1e6))
        tracemalloc.stop()
    (short, small), (long, large) = results
    print(f"ten times the recording: {long / short:.1f} times the time; peak allocation {small:.0f} and {large:.0f} MB")


def main() -> None:
    options = parse(__doc__, rounds=30, apart=0.7)
    if not 0 < options.apart <= 1:
        raise SystemExit("--apart takes up to 1 second.")
    recognizer, builder = recognizer_for(options), Builder(options.speech, options.part)
    for condition in ("room", "home"):
        rounds = delays(options, recognizer, builder, condition)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    print(f"a quiet room: {quiet_room_load(recognizer, rounds[0][1]):.1%} of a core")
    with tempfile.TemporaryDirectory() as folder:
        scaling(options, recognizer, Path(folder))
        files.write(Path(folder, "quiet.wav"), silence(samples(0.5)))
        command = [sys.executable, "-m", "voicehost", "judge", f"{folder}/quiet.wav", "--subject", "Animals"]
        start = partial(subprocess.run, [*command, "--recognizer", options.recognizer], capture_output=True, check=True)
        print(f"a warm start: {min(timed(start) for _ in range(2)):.2f} s")
    for model in dict.fromkeys(backends.choose_models(name)[-1] for name in (options.recognizer, "whisper")):
        plain = Plain(model)
        costs = [timed(partial(plain.last_word, sound[: samples(_ONSET)], each.subject)) for sound, each in rounds[:8]]
        print(f"baseline with {model.name}, onset to verdict: {spread(costs)}")


if __name__ == "__main__":
    main()
