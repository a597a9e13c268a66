"""Table talk, laughter and dishes: how often they pass for an answer or a command, or force a vote.

python -m benchmarks.talk SPEECH_FOLDER [--minutes 10]
"""

import random
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.clips import subjects
from benchmarks.options import parse, recognizer_for
from benchmarks.scenes import Builder
from voicehost.audio import files
from voicehost.audio.clock import Samples, samples
from voicehost.games.last_word.judging import judge
from voicehost.hearing.ears import Ears
from voicehost.host import Grammar
from voicehost.host import sentences as say
from voicehost.wordplay.sentences import CHALLENGE, I_SAID
from voicehost.wordplay.verdict import report

_REMARKS = "Come on!,Hurry up,Oh no,That's not fair,Pass the chips,I had one,So close,Who's next,What was that"
COMMANDS = (CHALLENGE, say.REPEAT, say.SKIP, say.SCORE, say.UNDO, say.THAT_WAS, I_SAID, say.PAUSE)
COMMANDS += (say.HELP, say.QUIT, say.JOIN, say.LEAVE)
_STRETCH = samples(15)


@cache
def remark(text: str, voice: str) -> Samples:
    """Synthetic, because the real chatter is read from books and holds no exclamations."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", f"{folder}/remark.wav"], check=True)
        return files.read(Path(folder, "remark.wav"))


def stretch(builder: Builder, rng: random.Random, condition: str = "room") -> Samples:
    remarks = [remark(text, voice) for text in _REMARKS.split(",") for voice in ("rms", "slt", "awb")]
    laughs = [sound for name, sound in builder.noises.items() if "laugh" in name]
    voices, at = [], samples(1)
    while at < _STRETCH - samples(1):
        sound = rng.choice(rng.choice([builder.talk, remarks, laughs or remarks]))
        voices.append((at, sound * 0.05 / sound.std(), rng.randrange(4)))
        at += len(sound) + samples(rng.uniform(0.3, 1.5))
    return builder.mix(condition, voices, _STRETCH, rng)


def main() -> None:
    options = parse(__doc__, minutes=10)
    recognizer, builder, rng = recognizer_for(options), Builder(options.speech, options.part), random.Random(0)
    names = {name: name for name in ("Ana", "Ben", "Cleo", "Dev", "red", "blue", "green", "yellow")}
    valid, commands, votes = [], [], []
    for number in range(options.minutes * 4):
        sound = stretch(builder, rng)
        subject = rng.choice(subjects())
        letter = rng.choice([each for each, _ in subject.answers_per_letter().most_common(10)]) if number % 2 else "C"
        referee = judge(lambda: [sound], recognizer, subject, letter)  # noqa: B023
        answers = report(referee)["answers"]
        valid += [(each["heard"], each["answer"], each["sure"]) for each in answers if each["verdict"] == "valid"]
        # A vote is forced only by talk after a round's last word, so each 3 s stands for one such ending.
        asked = {int(each["end"] // 3) for each in answers if each["verdict"] in ("valid", "unlisted")}
        votes += [ending in asked for ending in range(5)]
        grammar = Grammar(COMMANDS, {"name": names, "word": {form: form for form in subject.forms(letter)}})
        ears = Ears(recognizer)
        ears.expect(grammar.expectation)
        commands += [each.heard for each in ears.feed(sound) + ears.flush() if grammar.heard(each)]
    print(f"valid answers: {len(valid)}, of them sure: {sum(sure for *_, sure in valid)} {valid}")
    print(f"commands: {len(commands)} {commands}")
    print(f"3 s of talk after the last word forces a vote: {np.mean(votes):.1%} (n={len(votes)})")


if __name__ == "__main__":
    main()
