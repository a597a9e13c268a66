"""What a round's ticks and dings cost hearing: the same real rounds through the live path, with and without them.

python -m benchmarks.round_sounds SPEECH_FOLDER [--rounds 60] [--rows "calm home,raised home"]

The host first says a line, from which its echo is learned. Its speaker is as loud as a player, in the same room.
"""

import random
from collections import Counter

import numpy as np

from benchmarks.options import parse, recognizer_for
from benchmarks.scenes import Builder
from tests.support.engines import Espeak
from voicehost.audio import sounds
from voicehost.audio.clock import BLOCK, samples, silence
from voicehost.audio.device import Block, Playlist, Sound
from voicehost.hearing.live import BUZZER_LEAD, Buzzed, LiveEars
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.rules.answers import labels, last_valid, worth_asking

_DELAY, _LEVEL = samples(0.06), 0.05
_LINE = "Ana scores. Subject: things in a kitchen. Letter C, as in Charlie."


def played_round(recognizer, scene, response, line, with_sounds):
    lead = -(-(len(line) + samples(0.3)) // BLOCK) * BLOCK
    air = np.concatenate([np.resize(scene.sound[: samples(0.8)], lead), scene.sound, silence(samples(4))])
    wait = scene.buzz - BUZZER_LEAD - _DELAY
    playlist, live = Playlist(), LiveEars(recognizer, _DELAY)
    playlist.add(Sound("speech", np.pad(line, (0, lead - len(line))), _LINE))
    # From ten seconds into a round, when the ticks are quicker and louder.
    playlist.add(Sound("timer", sounds.tension(wait + samples(10))[-wait:] if with_sounds else silence(wait)))
    playlist.add(Sound("buzzer", silence(samples(0.8))))  # which is in the scene already
    referee, good, gain = Referee(scene.subject, scene.letter), 0, _LEVEL / line.std()
    for at in range(0, lead + len(scene.sound), BLOCK):
        if at == lead:
            live.ears.expect(referee.expectation())
        if (frame := playlist.next()) and frame.reference.any():
            echo = gain * np.convolve(frame.reference, response)
            air[at + _DELAY :][: len(echo)] += echo
        for event in live.feed(Block(air[at : at + BLOCK].copy(), frame)):
            if isinstance(event, Buzzed):
                referee.buzz = event.onset
                return [call for _, call in referee.answers()]
            referee.utterances.append(event)
            calls = [call for _, call in referee.answers()]
            now_good = sum(
                label == "valid" and not call.unclear for call, label in zip(calls, labels(calls), strict=True)
            )
            if with_sounds and now_good > good:
                playlist.mix(sounds.ding())
            good = now_good
    return []


def main():
    options = parse(__doc__, rounds=60, rows="calm home,raised home")
    recognizer, line = recognizer_for(options), Espeak().render(_LINE, 0)
    line *= 0.6 / np.abs(line).max()
    for row in options.rows.split(","):
        voices, condition = row.split()
        builder, counts = Builder(options.speech, options.part, voices=voices), Counter()
        for seed in range(options.rounds):
            table = builder.table(condition, random.Random(seed))
            scene = builder.scene(condition, seed)
            response, right = np.asarray(table.seats["speaker"][: samples(0.8)], np.float32), {}
            for name in ("without", "with"):
                calls = played_round(recognizer, scene, response, line, name == "with")
                best = last_valid(calls)
                right[name] = scene.is_last_word(None if best is None else calls[best].word)
                counts[f"right {name}"] += right[name]
                counts[f"asks {name}"] += worth_asking(calls) is not None
            counts["lost"] += right["without"] > right["with"]
            counts["gained"] += right["without"] < right["with"]
            counts["rounds"] += 1
            if counts["rounds"] % 20 == 0:
                print(row, dict(counts), flush=True)


if __name__ == "__main__":
    main()
