"""Real commands, replies, card calls and spelled names, one at a time in a room.

python -m benchmarks.commands SPEECH_FOLDER [--recognizer NAME] [--condition home] [--show misses]

It reads the sets `replies`, `spelled_an4` and `cards`. What would do nothing if it were typed must do nothing when
it is heard: shouts, laughs, spelled names and other words.
"""

import random
from collections import Counter, defaultdict

from benchmarks import moves
from benchmarks.clips import clips_in, trimmed
from benchmarks.options import parse, recognizer_for
from benchmarks.scenes import Builder
from voicehost.hearing.ears import Ears
from voicehost.host import Grammar
from voicehost.host import sentences as say

_GRAMMAR = Grammar((say.YES, say.NO, say.REPEAT, say.HELP, say.START, say.SKIP, say.PAUSE, say.QUIT), {})


def main() -> None:
    options = parse(__doc__, condition="home", show="totals")
    recognizer, builder, rng = recognizer_for(options), Builder(options.speech, options.part), random.Random(0)
    counts: dict[str, Counter] = defaultdict(Counter)
    for clip in clips_in(options.speech, "replies", options.part) + clips_in(
        options.speech, "spelled_an4", options.part
    ):
        ears, meant = Ears(recognizer), _GRAMMAR.exactly(clip.text)
        ears.expect(_GRAMMAR.expectation)
        heard = ears.feed(moves.in_the_room(builder, options.condition, trimmed(clip.sound()), rng)[0])
        obeyed = [said for each in heard if (said := _GRAMMAR.heard(each))]
        result = "ignored" if not obeyed else "understood" if obeyed == [meant] else "taken for another"
        counts["commands" if meant else "anything else"][result] += 1
        if options.show == "misses" and obeyed != [meant] * bool(meant):
            print(clip.text, [(each.heard, each.phrase, each.sure) for each in heard])
    _, language, expectation, _ = moves.games()[0]
    for clip in clips_in(options.speech, "cards"):
        sound, _ = moves.in_the_room(builder, options.condition, trimmed(clip.sound()), rng)
        found, _, _ = moves.listen(recognizer, expectation, language, sound)
        counts["card calls"][moves.outcome(found, moves.meaning(language.parse(clip.text)))] += 1
        if options.show == "misses":
            print(clip.text, [(each.heard, each.phrase, each.sure) for each, _ in found])
    for name, count in counts.items():
        print(f"{name}: {dict(count)}")


if __name__ == "__main__":
    main()
