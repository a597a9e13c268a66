"""Real yeses, noes, shouts and laughs, said in a room while the host waits for a vote. The set is too small to split.

python -m benchmarks.replies SPEECH_FOLDER [--condition home] [--show misses]
"""

import random
from collections import Counter

from benchmarks import moves
from benchmarks.clips import clips_in, trimmed
from benchmarks.options import parse, recognizer_for
from benchmarks.scenes import Builder
from voicehost.games.last_word.commands.understand import grammar_at, understood
from voicehost.hearing.ears import Ears

YES = ("yes", "yeah", "okay", "alright", "definitely", "you got it")
NO = ("no", "nah", "no way", "never", "negative", "no can do", "not happening", "can't do that", "not for me")


def main():
    options = parse(__doc__, condition="home", show="totals", rooms=3)
    recognizer, builder, rng = recognizer_for(options), Builder(options.speech, options.part), random.Random(0)
    grammar, counts = grammar_at("vote", "Ana,Ben"), Counter()
    for clip in clips_in(options.speech, "replies") * options.rooms:
        meant = "yes" if clip.text in YES else "no" if clip.text in NO else None
        if meant or clip.text.startswith("["):
            ears = Ears(recognizer)
            ears.expect(grammar.expectation)
            heard = ears.feed(moves.in_the_room(builder, options.condition, trimmed(clip.sound()), rng)[0])
            intent = understood(grammar, heard)["intent"]
            outcome = "ignored" if intent is None else "right" if intent == meant else "obeyed wrongly"
            counts[f"{'votes' if meant else 'noises'}, {outcome}"] += 1
            if options.show == "misses" and intent != meant:
                print(clip.text, intent, [(each.heard, each.phrase, each.sure) for each in heard])
    print(dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
