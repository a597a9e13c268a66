"""Opening calls among eight of the shipped subjects, in synthetic voices in an echoing room.

python -m benchmarks.openings SPEECH_FOLDER [--recognizer NAME] [--calls 96] [--snr 15] [--show misses]

The folder gives the room's noises, and the table talk that must open nothing. The baseline is the same model's
free transcript of the whole call, then rapidfuzz for the title and for the word.
"""

import random
import time
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process, utils

from benchmarks.options import parse, recognizer_for
from benchmarks.plain import Plain
from benchmarks.scenes import Builder
from tests.support.voices import spoken
from voicehost.audio.clock import Samples, samples
from voicehost.games.last_word.judging import find_opening
from voicehost.games.last_word.opening import Openings
from voicehost.hearing import backends
from voicehost.wordplay.rules.deck import draw_letter, suiting_most
from voicehost.wordplay.shelf import library
from voicehost.words.wordlist import Wordlist

VOICES = ("rms", "slt", "awb", "kal16", "en-us", "en-gb+f3")
_SMALL = "things thing a an the at in on of to do with that are you and or for kinds associated made from about not"
_LEVEL, _ROOM_SNR = 0.05, 15  # the level of speech that the room's noise is so many decibels below


@dataclass
class Call:
    hands: dict[str, Wordlist]  # by title
    letter: str
    title: str
    word: str
    voice: str
    manner: str
    parts: list[str]  # with a pause between them


def shortened(title: str, others: list[str], rng: random.Random) -> tuple[str, str]:
    """A manner of saying the title, and the words. No player would pick a word that another subject has too."""
    words = title.replace(",", "").split()
    telling = [word for word in words if word.lower() not in _SMALL.split()]
    taken = " ".join(others).lower().split()
    own = max((word for word in telling if word.lower() not in taken), key=len, default=title)
    manners = {"whole title": title, "telling words": " ".join(telling), "one word": own, "reworded": f"{own} stuff"}
    return rng.choice(list(manners.items()))


def deal(shelf: list[Wordlist], number: int, rng: random.Random) -> Call:
    hands = {subject.title: subject for subject in rng.sample(shelf, 8)}
    letter = draw_letter(suiting_most([tuple(each.answers_per_letter().items()) for each in hands.values()]), None, rng)
    title = rng.choice([title for title, subject in hands.items() if subject.forms(letter)])
    word = rng.choice(hands[title].forms(letter))
    manner, said = shortened(title, [other for other in hands if other != title], rng)
    parts = rng.choice([[f"{said} {word}!"], [f"{said}, {word}!"], [said, f"{word}!"]])
    return Call(hands, letter, title, word, VOICES[number % len(VOICES)], manner, parts)


def in_the_room(builder: Builder, sounds: list[Samples], rng: random.Random, snr: int) -> Samples:
    voices, at, level = [], samples(1.5), _LEVEL * 10 ** ((snr - _ROOM_SNR) / 20)
    for sound in sounds:
        voices.append((at, sound * (level / sound.std()), "caller"))
        at += len(sound) + samples(rng.uniform(0.3, 1.0))
    return builder.mix("room", voices, at + samples(0.6), rng) * (_LEVEL / level)


def plainly(plain: Plain, sound: Samples, call: Call) -> tuple[str | None, str | None]:
    text = plain.transcript(sound)
    title = process.extractOne(text, list(call.hands), scorer=fuzz.WRatio, processor=utils.default_process)[0]
    endings = [" ".join(text.split()[-count:]) for count in (3, 2, 1)]
    forms = call.hands[title].forms(call.letter)
    found = (process.extractOne(each, forms, scorer=fuzz.ratio, processor=utils.default_process) for each in endings)
    return title, max(filter(None, found), key=lambda each: each[1], default=[None])[0]


def main() -> None:
    options = parse(__doc__, calls=96, snr=15, show="totals")
    recognizer, builder = recognizer_for(options), Builder(options.speech, options.part)
    plain = Plain(backends.choose_models(options.recognizer)[0], window=None)
    shelf = [entry.wordlist for entry in library().in_packs([])]
    shares: dict[str, list[bool]] = defaultdict(list)
    costs = []
    for number in range(options.calls):
        rng = random.Random(f"{options.part}/{number}")
        call = deal(shelf, number, rng)
        sound = in_the_room(builder, [spoken(part, call.voice) for part in call.parts], rng, options.snr)
        began = time.process_time()
        opened = find_opening([sound], recognizer, Openings(call.hands, call.letter))
        costs.append(time.process_time() - began)
        right = opened is not None and opened.player == call.title
        answers = call.hands[call.title].answer_of
        word_too = right and answers.get(opened.words[0].phrase) == answers[call.word]
        for name in ("the right subject opens", f"  voice {call.voice}", f"  said as {call.manner}"):
            shares[name].append(right)
        shares["and with the right word"].append(word_too)
        shares["another subject opens"].append(opened is not None and not right)
        if options.show == "misses" and not word_too:
            print(call.voice, call.parts, "->", opened and (opened.player, opened.words[0].heard))
        title, word = plainly(plain, sound, call)
        shares["plain: the right subject"].append(title == call.title)
        shares["plain: and with the right word"].append(title == call.title and word == call.word)
        if number % 3 == 0 and builder.talk:
            talk = in_the_room(builder, [rng.choice(builder.talk)], rng, options.snr)
            opened = find_opening([talk], recognizer, Openings(call.hands, call.letter))
            shares["a real sentence of table talk opens"].append(opened is not None)
    for name, results in sorted(shares.items(), key=lambda item: (item[0].startswith(" "), item[0])):
        print(f"{name:<40} {np.mean(results):6.1%} of {len(results)}")
    print(f"CPU for a call: {np.median(costs):.2f} s at the median")


if __name__ == "__main__":
    main()
