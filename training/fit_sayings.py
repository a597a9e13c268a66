"""Fits the models of voicehost/words/sayings to the model-written sayings in training/sayings.

python -m training.fit_sayings [train tune ...]      Needs scikit-learn.
"""

import csv
import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from voicehost.host import Party
from voicehost.wordplay.shelf import library
from voicehost.words.sayings import features
from voicehost.words.sayings.reading import ANYWHERE
from voicehost.words.sayings.tokens import stem, tokens_in
from voicehost.words.spelling import words_in
from voicehost.words.talk import is_small_word

SAYINGS = Path(__file__).with_name("sayings")
FITS = Path(features.__file__).with_name("fits")
PLAYERS = Party(["Mum", "Ben", "Jo", "Leo"]).spoken
WITH_TEXT = ("join", "rename", "said", "challenge")
_NAME_LISTS = ("Men's names", "Women's names")
_OTHER_MOMENTS = ("names", "rules", "vote", "who", "won")
_COPIES, _FORGOTTEN = 2, 0.25  # so that the models learn what to make of words that they do not know


def rows_of(*parts):
    files = [(SAYINGS / f"{part}.tsv").read_text("utf-8").splitlines() for part in parts]
    return [row for lines in files for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")]


def write_word_kinds(rows):
    shelf = library()
    names = {word for title in _NAME_LISTS for form in shelf[title].forms() for word in words_in(form)}
    names |= {
        word for row in rows if row["intent"] == "join" for word in words_in(row["about"]) if " " not in row["about"]
    }
    plain = [subject for subject in shelf.subjects if not {"people", "places", "arts"} & set(subject.packs)]
    ordinary = {word for subject in plain for form in subject.forms() for word in words_in(form)}
    ordinary |= {word for row in rows for each in row["said"].split() if each.islower() for word in words_in(each)}
    for kind, words in (("names", {name for name in names if not is_small_word(name)}), ("ordinary", ordinary - names)):
        (FITS / f"{kind}.txt").write_text("\n".join(sorted(words)) + "\n", "utf-8")


def vocabulary(rows):
    """Names and answers are left out, so that any other reads the same."""
    counts = Counter()
    for row in rows:
        about = set(words_in(row["about"]))
        counts.update({stem(each.word) for each in tokens_in(row["said"], PLAYERS) if each.word not in about})
    answers = {
        stem(word) for form in library()["Fruit and vegetables"].forms() if " " not in form for word in words_in(form)
    }
    names = {stem(word) for word in (FITS / "names.txt").read_text("utf-8").split() if counts[stem(word)] < 6}
    return Counter({word: count for word, count in counts.items() if word not in answers | names})


def moved(rows, rng):
    """What means the same at any moment, at one more of them."""
    for row in rows:
        is_remark = not row["intent"] and len(row["said"].split()) > 3
        if row["moment"] == "between" and (is_remark or row["intent"] in ANYWHERE[1:]):
            yield from (row | {"moment": moment} for moment in rng.sample(_OTHER_MOMENTS, 1 if is_remark else 2))
        elif is_remark and row["moment"] in ("names", "rules", "won"):
            yield row | {"moment": "between"}


def fitted(examples, labels, strength, least):
    vectoriser = DictVectorizer()
    rows = vectoriser.fit_transform(examples)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    model = LogisticRegression(C=strength, max_iter=150, tol=1e-4).fit(rows, labels)
    kept = np.abs(model.coef_).max(axis=0) > least
    weights = np.round(model.coef_.T[kept] * 16).clip(-127, 127).astype(np.int8)
    return "\n".join(vectoriser.get_feature_names_out()[kept]).encode(), weights, model


def main(parts):
    rows, rng = rows_of(*parts), random.Random(0)
    write_word_kinds(rows)
    counts = vocabulary(rows)
    sayings, intents, words, is_about = [], [], [], []
    for row in [*rows, *moved(rows, rng)]:
        tokens = tokens_in(row["said"], PLAYERS if row["moment"] != "names" else {})
        about = set(words_in(row["about"]))
        for copy in range(_COPIES):
            own = {stem(each.word) for each in tokens} & counts.keys()
            known = {word for word in sorted(own) if not copy or rng.random() > min(0.6, 3 * _FORGOTTEN / counts[word])}
            sayings.append(features.of_saying(tokens, known, row["moment"]))
            intents.append(row["intent"])
            for at, token in enumerate(tokens if row["intent"] in WITH_TEXT else ()):
                words.append(features.of_word(tokens, at, known, row["intent"]))
                is_about.append(set(words_in(token.written)) <= about)
    saying_features, saying_weights, model = fitted(sayings, intents, 10, 0.1)
    word_features, word_weights, tagger = fitted(words, is_about, 1, 0.05)
    np.savez_compressed(
        FITS / "models.npz",
        known="\n".join(sorted(counts)).encode(),
        intents=model.classes_,
        saying_features=saying_features,
        saying_weights=saying_weights,
        saying_bias=model.intercept_,
        word_features=word_features,
        word_weights=word_weights,
        word_bias=tagger.intercept_,
    )


if __name__ == "__main__":
    main(sys.argv[1:] or ["train", "tune"])
