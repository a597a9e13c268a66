"""What the synthetic voices say."""

import json
import re
from pathlib import Path

from voicehost.hearing.backends import QUICK, choose_model
from voicehost.wordplay.shelf import library
from voicehost.words.lexicon import is_word
from voicehost.words.spelling import capitalised
from voicehost.words.talk import TALK

SENTENCES = Path(__file__).with_name("sentences.txt")


class Texts:
    def __init__(self, rng, sentences):
        """`sentences` is the share of talk and commands among the answers."""
        self._rng, self._share = rng, sentences
        forms = [form for subject in library().subjects for form in subject.forms()]
        # An answer on many lists is an everyday word, and comes up more often.
        self._answers = [form for form in forms if re.fullmatch(r"[A-Za-z' ]{3,20}", form) and form.count(" ") < 3]
        self._short = [form for form in self._answers if len(form) <= 6]
        # Without everyday words that no list has, Whisper would learn to hear "go" as "glove".
        tokens = json.loads((choose_model(QUICK).folder / "tokenizer.json").read_text())["model"]["vocab"]
        spaced = [token[1:] for token, rank in tokens.items() if rank < 3500 and re.fullmatch("Ġ[a-z]{2,8}", token)]
        self._everyday = [word.capitalize() for word in spaced if is_word(word) and (len(word) > 2 or word in TALK)]
        self._templates = SENTENCES.read_text().splitlines()
        self._titles = list(library())
        self._names = [*library()["Men's names"].forms(), *library()["Women's names"].forms()]

    def draw(self):
        rng = self._rng
        if rng.random() > self._share:
            return rng.choice(rng.choice([self._answers, self._short, self._everyday]))
        ranks = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
        slots = {
            "WORD": [each.lower() for each in rng.sample(self._short, 5)],
            "NAME": self._names,
            "TITLE": self._titles,
            "RANK": ranks,
            "SUIT": ["hearts", "clubs", "spades", "diamonds"],
            "NUMBER": ["one", *ranks[1:5]],
            "FINGER": ["thumb", "index finger", "middle finger", "ring finger", "little finger", "pinky"],
        }
        text = re.sub("|".join(slots), lambda slot: rng.choice(slots[slot[0]]), rng.choice(self._templates))
        text = re.sub(r"\((.*?)\)", lambda choice: rng.choice(choice[1].split("|")), text).strip()
        return capitalised(text)
