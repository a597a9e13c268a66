"""Listens to "tune" rounds, talk and commands, and keeps each reading with what was really said.

python -m training.read_scenes SPEECH_FOLDER --out READINGS_FOLDER/1.pickle --seed 1 --minutes 10
"""

import pickle
import random
import time
import zlib
from dataclasses import asdict, replace
from functools import lru_cache, partial
from unittest.mock import patch

import numpy as np

from benchmarks import moves, openings
from benchmarks.clips import Clip, clips_in, subjects, trimmed, wordlist
from benchmarks.openings import VOICES
from benchmarks.scenes import Builder
from benchmarks.talk import COMMANDS, stretch
from tests.support.voices import spoken
from training import network
from training.corpus import Spoken, revoiced
from voicehost.audio.clock import samples
from voicehost.games.last_word.judging import find_opening, judge
from voicehost.games.last_word.opening import Openings
from voicehost.hearing import backends
from voicehost.hearing.ears import Ears
from voicehost.hearing.parakeet.reading import ANOTHER_PHRASE, NOISE, OTHER_SPEECH, RIGHT, Reading
from voicehost.hearing.recognizer import Utterance
from voicehost.host import Grammar
from voicehost.host import sentences as say
from voicehost.words.matching import Matcher

_UNLISTED = 0.15  # how often people say a word that the list lacks, for each one that it has
_CONDITIONS = ["home"] * 4 + ["party"] * 4 + ["room", "clean"]


class Revoiced(Clip):
    def sound(self):
        rng = np.random.default_rng(zlib.crc32(self.text.encode()) + int(self.mood))
        return revoiced(Spoken(self.text, super().sound()), rng).sound.astype(np.float32)


def readings(listen):
    """Each with its start and end, before and after the second opinion."""
    found, firsts = [], []

    def noted(reading, start, end):
        found.extend([(firsts[-1], start, end), (reading, start, end)])
        return Utterance(start, end, reading.heard)

    with patch.multiple(Reading, utterance=noted, is_settled=property(firsts.append)):
        listen()
    return found


def is_same(phrase, text):
    return bool(phrase and (match := Matcher([text]).match(phrase)) and match.exact)


def a_round(recognizer, builder, rng):
    """Once as it is, and once with its words taken off the list."""
    scene = builder.scene(rng.choice(_CONDITIONS), rng.randrange(10**6, 10**9))
    unlisted = [
        form for form in scene.subject.forms(scene.letter) if not any(is_same(form, w.clip.text) for w in scene.words)
    ]
    for subject, weight in ((scene.subject, 1), (wordlist(unlisted), _UNLISTED)):
        for reading, start, end in readings(partial(judge, lambda: [scene.sound], recognizer, subject, scene.letter)):
            inside = [w for w in scene.words if min(w.end, end) - max(w.start, start) > (w.end - w.start) * 0.4]
            said = min(inside, key=lambda word: abs(word.end - end), default=None)
            if said is None:
                yield reading.facts, NOISE, 0.5
            elif any(is_same(reading.phrase, w.clip.text) and end < w.end + samples(0.3) for w in inside):
                yield reading.facts, RIGHT, weight
            else:
                yield reading.facts, ANOTHER_PHRASE if weight == 1 else OTHER_SPEECH, weight


def talk(recognizer, builder, rng):
    sound = stretch(builder, rng, rng.choice(["room", "home"]))[: samples(8)]
    call = openings.deal(subjects(), 0, rng)
    ways = [partial(find_opening, [sound], recognizer, Openings(call.hands, call.letter))]
    for subject in rng.sample(subjects(), 2):
        letter = rng.choice([each for each, _ in subject.answers_per_letter().most_common(10)])
        ways.append(partial(judge, lambda: [sound], recognizer, subject, letter))
    for listen in ways:
        for reading, _, _ in readings(listen):
            if not is_same(reading.phrase, reading.heard):
                yield reading.facts, OTHER_SPEECH, 0.5


def sentence(recognizer, builder, rng, expectation, speech, means):
    """`means` tells whether a phrase is what was said."""
    ears = Ears(recognizer)
    ears.expect(expectation)
    sound, _ = moves.in_the_room(builder, rng.choice(["room", "room", "home", "clean"]), speech, rng)
    found = readings(lambda: ears.feed(sound))
    wrong = ANOTHER_PHRASE if any(map(means, expectation.phrases)) else OTHER_SPEECH
    for reading, start, end in found:
        covered = (min(end, samples(1.5) + len(speech)) - max(start, samples(1.5))) / len(speech)
        if covered <= 0:
            yield reading.facts, NOISE, 1
        elif covered > 0.7:
            yield reading.facts, RIGHT if reading.phrase and means(reading.phrase) else wrong, 1


def a_move(recognizer, builder, games, rng):
    _, language, expectation, move = rng.choice(games)
    text = move(rng) if rng.random() < 0.7 else rng.choice(moves.REMARKS)
    if language.parse(text):
        text = rng.choice([text, rng.choice(expectation.phrases)])
    means = partial(is_same, text=text)
    yield from sentence(recognizer, builder, rng, expectation, spoken(text, rng.choice(VOICES)), means)


def an_opening(recognizer, builder, rng):
    call = openings.deal(subjects(), rng.randrange(len(VOICES)), rng)
    sound = openings.in_the_room(builder, [spoken(part, call.voice) for part in call.parts], rng, 15)
    said = [" ".join(call.parts), *call.parts, call.word, call.parts[0].removesuffix(f"{call.word}!")]
    listen = partial(find_opening, [sound], recognizer, Openings(call.hands, call.letter))
    for reading, _, end in readings(listen):
        is_right = any(is_same(reading.phrase, text) for text in said)
        yield reading.facts, NOISE if end < samples(1.6) else RIGHT if is_right else ANOTHER_PHRASE, 0.5


def a_command(recognizer, builder, clips, rng):
    """A real word, which is a name at the table, a command, or neither."""
    clip = rng.choice(rng.choice(clips))
    names = [rng.choice(clips[0]).text for _ in range(3)] + [clip.text] * (rng.random() < 0.5 and "[" not in clip.text)
    commands = rng.sample([*COMMANDS, say.YES, say.NO], rng.randint(2, 12))
    expectation = Grammar([*commands, say.PLAYER], {"name": {name: name for name in names}}).expectation
    yield from sentence(recognizer, builder, rng, expectation, trimmed(clip.sound()), partial(is_same, text=clip.text))


def remembered(encode):
    """The same scene is heard against several lists."""
    once = lru_cache(maxsize=32)(lambda data: encode(np.frombuffer(data, np.float32)))
    return lambda sound: once(sound.tobytes())


def main():
    options = network.arguments(__doc__, None, "speech")
    recognizer = backends.load(*map(backends.choose_model, (backends.BEST, backends.QUICK)))
    recognizer.model.encode = remembered(recognizer.model.encode)
    builders = {each: Builder(options.speech, "tune", voices=each) for each in ("calm", "raised", "children", "studio")}
    plain, others = builders["studio"], Builder(options.speech, "tune")
    words = builders["calm"].clips
    others.clips = [replace(Revoiced(**asdict(clip)), mood=str(number)) for clip in words for number in range(3)]
    replies = [clip for clip in clips_in(options.speech, "replies") if clip.part == "tune"]
    shares = {
        partial(a_round, recognizer, others): 30,
        partial(a_round, recognizer, builders["calm"]): 8,
        partial(a_round, recognizer, builders["raised"]): 8,
        partial(a_round, recognizer, builders["children"]): 16,
        partial(a_round, recognizer, plain): 3,
        partial(talk, recognizer, plain): 4,
        partial(a_move, recognizer, plain, moves.games()): 30,
        partial(an_opening, recognizer, plain): 10,
        partial(a_command, recognizer, plain, [builders["children"].clips, builders["raised"].clips, replies]): 25,
    }
    until, rng, rows = time.monotonic() + 60 * options.minutes, random.Random(options.seed), []
    while time.monotonic() < until:
        rows.append(list(rng.choices(list(shares), list(shares.values()))[0](random.Random(rng.random()))))
        options.out.write_bytes(pickle.dumps(rows))
    print(f"{len(rows)} scenes, {sum(map(len, rows))} readings")


if __name__ == "__main__":
    main()
