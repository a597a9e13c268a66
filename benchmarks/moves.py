"""Spoken moves of both card games, in synthetic voices in a noisy, echoing room.

python -m benchmarks.moves SPEECH_FOLDER [--recognizer NAME] [--moves 300] [--condition room] [--show misses]

The folder gives the room's noises, and real table talk that must move nothing. A move is "understood" when the host
acts on it at once; "asked" when it asks "Was that...?" about the right move. The time to answer runs from the last
sound of the speech: the pause that shows it to be over, then recognition, parsing and rendering the reply, by the wall
clock. The baseline is a free transcript by the same model, then rapidfuzz against the same phrases. It is slow:
`--baseline 5` gives it every fifth move, and 0 none.
"""

import random
import time
from collections import Counter, defaultdict
from contextlib import closing

import numpy as np
from rapidfuzz import fuzz, process

from benchmarks.openings import VOICES
from benchmarks.options import parse, recognizer_for
from benchmarks.plain import Plain
from benchmarks.scenes import Builder
from tests.support.voices import spoken
from voicehost.audio.clock import BLOCK, samples, seconds
from voicehost.cardplay import sentences as shared
from voicehost.cardplay.understanding import understand
from voicehost.games.last_hand_standing import sentences as last_hand
from voicehost.games.last_hand_standing.rules.cards import FINGERS, calculate
from voicehost.games.last_one import sentences as last_one
from voicehost.games.last_one.rules.cards import FACES, SUITS
from voicehost.hearing import backends
from voicehost.hearing.ears import Ears
from voicehost.hearing.recognizer import Expectation
from voicehost.host.conversation import ALWAYS
from voicehost.host.grammar import Grammar
from voicehost.host.language import Language
from voicehost.host.party import Party
from voicehost.host.sentences import OBJECTION, THAT_WAS, UNDO
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.engines import system_voice
from voicehost.words.spelling import key

PARTY = Party(("Ana", "Ben", "Cleo", "David"))
OUTCOMES = ("understood", "asked", "missed", "another move")
_SIGNS = {"+": "plus", "−": "minus", "×": "times", "÷": "divided by"}
_REMARKS = (
    "Come on!;Hurry up;Oh no;That's not fair;Pass the chips;So close;Nice shot;You're so lucky;I need a heart;"
    "Who has got the seven of hearts?;I hate this game;More tea?;Not again;Why me?;I've only got two fingers left;"
    "Don't you dare;Where's the dog?;That was mean;I'm never going to win;Good grief"
)
REMARKS = _REMARKS.split(";")
_LEVEL = 0.05


def last_one_move(rng):
    card, suit = rng.choice(FACES), rng.choice(SUITS)
    weights = {
        f"{card}": 10,
        f"I play the {card}": 1,
        f"{card}, last one": 1,
        f"eight of {card.suit}, make it {suit}": 2,
        f"joker as the {card}": 1,
        "draw": 3,
        "last one": 1,
        "pass": 1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def last_hand_move(rng):
    sums = [(a, sign, b) for a in range(1, 7) for sign in _SIGNS for b in range(1, 6)]
    a, sign, b = rng.choice([each for each in sums if calculate(*each) in FINGERS])
    number, name = calculate(a, sign, b), rng.choice(PARTY.names)
    finger = rng.choice([*FINGERS.values(), "pinky"])
    weights = {
        f"{a} {_SIGNS[sign]} {b} makes {number}": 6,
        f"I make {number} with my {b}": 3,
        f"I make {number} with my {b} and my {rng.randint(1, 5)}": 1,
        f"knife {name}'s {finger}": 3,
        f"heal my {finger}": 2,
        f"{rng.choice(['stun', 'trap'])} {name}": 2,
        f"I rolled a {a}": 1,
        "pass": 2,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def meaning(calls):
    """An eight's suit or a "last one" that is heard apart from its card is the same move."""
    return [(call.intent, dict(call.slots)) for call in calls if call.intent is not shared.I_SAID]


def moves_in(heard):
    """Questions and fragments of sentences move nothing."""
    return [
        call
        for call in heard.commands
        if not call.intent.asks
        and call.intent is not shared.I_SAID
        and not set(call.intent.phases) & {"never", "count"}
    ]


def listen(recognizer, expectation, language, sound):
    """What was made of each utterance, the moment of the last, and the time that it took."""
    ears, found, at, took = Ears(recognizer), [], 0, 0.0
    ears.expect(expectation)
    for start in range(0, len(sound) - BLOCK, BLOCK):
        began = time.perf_counter()
        for utterance in ears.feed(sound[start : start + BLOCK]):
            found.append((utterance, understand(language, utterance)))
            at, took = start + BLOCK, time.perf_counter() - began
    return found, at, took


def outcome(found, truth):
    heard = [each for _, each in found if each and moves_in(each)]
    acted = meaning(call for each in heard if each.sure or each.commands[0].intent.harmless for call in each.commands)
    if acted == truth:
        return "understood"
    if any(call not in truth for call in acted):
        return "another move"
    return "asked" if meaning(call for each in heard for call in each.commands) == truth else "missed"


def in_the_room(builder, condition, speech, rng):
    voices = [(samples(1.5), speech * (_LEVEL / speech.std()), "caller")]
    return builder.mix(condition, voices, len(speech) + samples(3), rng), samples(1.5) + len(speech)


def games():
    """Each one's title, language and expectation, and a maker of random moves."""
    commands = Grammar((UNDO, THAT_WAS, OBJECTION, *ALWAYS), {"name": PARTY.spoken}).expectation.phrases
    found = []
    for title, sayings, move in (
        ("Last One", last_one, last_one_move),
        ("Last Hand Standing", last_hand, last_hand_move),
    ):
        language = Language(sayings.VOCABULARY, PARTY.spoken, PARTY.names)
        expectation = Expectation((*language.phrases, *commands), examples=language.typical, callers=PARTY.names)
        found.append((title, language, expectation, move))
    return found


def main():
    options = parse(__doc__, moves=300, condition="room", show="totals", baseline=1)
    recognizer, builder, both = recognizer_for(options), Builder(options.speech, options.part), games()
    plain = Plain(backends.choose_models(options.recognizer)[0]) if options.baseline else None
    counts, delays, talk = defaultdict(Counter), [], Counter()
    with closing(Announcer([system_voice], print)) as announcer:
        announcer.render("Ready.")
        for number in range(options.moves):
            rng = random.Random(f"{options.part}/{number}")
            (title, language, expectation, move), voice = both[number % 2], VOICES[number // 2 % len(VOICES)]
            text = move(rng)
            truth = meaning(language.parse(text))
            sound, end = in_the_room(builder, options.condition, spoken(text, voice), rng)
            found, at, took = listen(recognizer, expectation, language, sound)
            result = outcome(found, truth)
            for row in ("All", title, f"Voice {voice}"):
                counts[row][result] += 1
            if result == "understood":
                began = time.perf_counter()
                announcer.render(f"{text}, number {number}.")
                delays.append(seconds(at - end) + took + time.perf_counter() - began)
            elif options.show == "misses":
                print(f"{result}: {voice} {text!r}", [(u.heard, u.phrase, u.sure, u.hunch) for u, _ in found])
            if plain and number % options.baseline == 0:
                near = process.extractOne(
                    plain.transcript(sound), language.phrases, scorer=fuzz.ratio, processor=key, score_cutoff=70
                )
                right = near and meaning(language.parse(near[0])) == truth
                counts["Plain baseline"]["understood" if right else "another move" if near else "missed"] += 1
            if number % 3 == 0:
                remark = rng.choice(REMARKS)
                is_real = number % 12 == 0 and builder.talk
                speech = rng.choice(builder.talk) if is_real else spoken(remark, voice)
                found, _, _ = listen(
                    recognizer, expectation, language, in_the_room(builder, options.condition, speech, rng)[0]
                )
                made = [heard.sure for _, heard in found if heard and moves_in(heard)]
                talk["taken for a move" if any(made) else "asked about" if made else "ignored"] += 1
                if made and options.show == "misses":
                    print(f"talk: {'real' if is_real else remark}", [(u.heard, u.phrase, u.sure) for u, _ in found])
    print("| | Moves |", " | ".join(OUTCOMES), "|\n|---|---|---|---|---|---|")
    for row, count in sorted(counts.items()):
        print(
            f"| {row} | {count.total()} |", " | ".join(f"{count[each] / count.total():.1%}" for each in OUTCOMES), "|"
        )
    print(f"Time to answer: {np.median(delays):.2f} s at the median, {np.percentile(delays, 95):.2f} s for 95%")
    print(f"Table talk, a quarter of it real and the rest synthetic remarks: {dict(talk)}")


if __name__ == "__main__":
    main()
