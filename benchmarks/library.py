"""The library's size, speed and matching, beside a baseline that reads every list and takes the nearest spelling.

python -m benchmarks.library [NORMS.tsv] [--misses]
python -m benchmarks.library --blind ANSWERS.tsv [--misses]

NORMS.tsv holds what people answered, in the columns category, answer and count. ANSWERS.tsv holds answers that were
written without sight of the lists, in the columns subject, who and answer. Times are the processor's.
"""

import argparse
import csv
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from rapidfuzz import fuzz, process

from voicehost.wordplay.shelf import library
from voicehost.words.files.reading import read_wordlists
from voicehost.words.lexicon import is_word
from voicehost.words.spelling import key, singulars
from voicehost.words.wordlist import Wordlist

Match = Callable[[Wordlist, str], str | None]

_UNRELATED = (
    "Animals, Fruit and vegetables, Countries, Tools, Men's names, Feelings, Musical instruments, Things you wear, "
    "Jobs, Vehicles, Parts of the body, Furniture, Weather, Sports, Elements and chemicals, Cities"
)
# Ways in which a recogniser writes a word that it does not know.
_SLIPS = (
    (r"([b-df-hj-np-tv-z])\1", r"\1"),
    (r"(?<=[aeiou])([lmnprt])(?=[aeiou])", r"\1\1"),
    (r"c(?=[aour])", "k"),
    ("ph", "f"),
    (r"(?<=...)[aio](?=[b-df-hj-np-tv-z])", "e"),
    (r"(?<=...)e(?=[b-df-hj-np-tv-z])", "a"),
    (r"(?<=..)y$", "ie"),
    (r"(?<=[aeiou])s(?=[aeiou])", "z"),
)
_SUBJECT_OF = {
    "academic subject": "School subjects",
    "animal": "Animals",
    "bathroom fixture": "Things in a bathroom",
    "body of water": "Bodies of water",
    "book genre": "Kinds of book or film",
    "building": "Buildings",
    "building material": "Building materials",
    "chemical element": "Elements and chemicals",
    "cosmetic": "Cosmetics and toiletries",
    "crime": "Crimes",
    "disease": "Illnesses and ailments",
    "emotion": "Feelings",
    "family relationship": "Family and relationships",
    "farm animal": "Farm animals and crops",
    "fuel": "Fuels and sources of energy",
    "geometric shape": "Shapes and patterns",
    "human dwelling": "Places to live",
    "jewellery": "Jewellery and accessories",
    "kitchen utensil": "Kitchen utensils",
    "meat": "Meat and poultry",
    "military title": "Titles and ranks",
    "natural landform": "Natural landforms",
    "nut": "Nuts seeds and grains",
    "part of a boat": "Parts of a boat",
    "part of a building": "Parts of a building",
    "part of a tree": "Parts of a plant or tree",
    "personal quality": "Personal qualities",
    "reading material": "Things you read",
    "religion": "Religions and beliefs",
    "social gathering": "Parties and gatherings",
    "spice": "Herbs and spices",
    "unit of length": "Units of measurement",
    "vegetable": "Vegetables",
    "vehicle": "Vehicles",
    "weapon": "Weapons",
}
_START_UP = """
import time
from voicehost.cli import main
from voicehost.games.last_word import GAME
from voicehost.wordplay import dealing, shelf
began = time.process_time()
{}
print(time.process_time() - began)
"""
_TO_THE_FIRST_ROUND = """
deck = dealing.LibraryDeck(GAME.options_with(), print)
cards, animals = deck.cards(""), deck.subjects["Animals"]
animals.answers_per_letter(), animals.match("snark"), deck.subjects.decoys("C")
"""
_LOWERED: dict[str, dict[str, str]] = {}
_READING_EVERY_LIST = "[subject.answers_per_letter() for subject in shelf.library().subjects]"


def ours(subject: Wordlist, text: str) -> str | None:
    match = subject.match(text)
    return match and match.phrase


def nearest_spelling(subject: Wordlist, text: str) -> str | None:
    found = process.extractOne(text.lower(), _lowered(subject), scorer=fuzz.ratio, score_cutoff=80)
    return found and found[2]


def _lowered(subject: Wordlist) -> dict[str, str]:
    if subject.title not in _LOWERED:
        _LOWERED[subject.title] = {form: form.lower() for form in subject.forms()}
    return _LOWERED[subject.title]


def start_up(code: str) -> float:
    with tempfile.TemporaryDirectory() as home:
        command, environment = [sys.executable, "-c", _START_UP.format(code)], os.environ | {"VOICEHOST_HOME": home}
        return statistics.median(float(subprocess.check_output(command, env=environment)) for _ in range(3))


def strangers(subjects: list[Wordlist]) -> list[tuple[Wordlist, str]]:
    """Every answer to the other subjects, except words that both really list (kiwi, Jordan, drum)."""
    pairs = []
    for subject in subjects:
        own = {each for form in subject.forms() for each in (key(form), *singulars(key(form)))}
        others = [form for other in subjects for form in other.forms() if own.isdisjoint(_with_singulars(form))]
        pairs += [(subject, form) for form in dict.fromkeys(others)]
    return pairs


def _with_singulars(form: str) -> list[str]:
    return [key(form), *singulars(key(form))]


def misspelt(subjects: list[Wordlist], rng: random.Random) -> list[tuple[Wordlist, str, str]]:
    """One slip in each answer of five letters or more, unless that makes real words."""
    cases = []
    for subject in subjects:
        for form in subject.forms():
            slips = [re.sub(old, new, form.lower(), count=1) for old, new in _SLIPS]
            slips = [slip for slip in slips if slip != form.lower() and not all(map(is_word, slip.split()))]
            if slips and len(form) >= 5:
                cases.append((subject, rng.choice(slips), form))
    return cases


def timed(match: Match, cases: list[tuple[Wordlist, str]]) -> tuple[list[str | None], str]:
    for subject in {id(subject): subject for subject, _ in cases}.values():
        match(subject, "snark")  # builds the indexes
    found, times = [], []
    for subject, text in cases:
        began = time.process_time()
        found.append(match(subject, text))
        times.append(1000 * (time.process_time() - began))
    return found, f"median {statistics.median(times):.2f} ms, p99 {statistics.quantiles(times, n=100)[-1]:.2f} ms"


def long_list(subjects: list[Wordlist], texts: list[str], rng: random.Random) -> None:
    words = sorted({form.lower() for subject in subjects for form in subject.forms() if form.isalpha()})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.txt"
        path.write_text("\n".join(" ".join(rng.sample(words, 2)) for _ in range(50_000)), "utf-8")
        began = time.process_time()
        [subject] = read_wordlists(path)
        subject.answers_per_letter()
        loaded = time.process_time()
        subject.match("snark")
    print(f"50,000 answers: loaded in {loaded - began:.2f} s, indexed in {time.process_time() - loaded:.2f} s more")
    for match in (ours, nearest_spelling):
        print(f"  {match.__name__}: a miss takes {timed(match, [(subject, text) for text in texts])[1]}")


def coverage(norms: Path, show_misses: bool) -> None:
    answers = defaultdict(list)
    with norms.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            answers[row["category"]].append((row["answer"], int(row["count"])))
    shipped, shares = library(), defaultdict(list)
    for category, given in answers.items():
        if (title := _SUBJECT_OF.get(category, category)) not in shipped:
            continue
        for match in (ours, nearest_spelling):
            matched = sum(count for answer, count in given if match(shipped[title], answer))
            shares[match.__name__].append(matched / sum(count for _, count in given))
        misses = [f"{answer} {count}" for answer, count in given if show_misses and not ours(shipped[title], answer)]
        print(f"  {shares['ours'][-1]:4.0%}  {category} ({title})", *misses, sep="; ")
    for name, each in shares.items():
        reached = sum(share >= 0.9 for share in each)
        print(f"Coverage, {name}: mean {statistics.mean(each):.1%}; {reached} of {len(each)} categories reach 90%")


def blind(answers: Path, show_misses: bool) -> None:
    with answers.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row]
    given, shipped = defaultdict(list), library()
    for name, who, answer in (row for row in rows if row != ["subject", "who", "answer"]):
        given[name].append((who, answer))
    matched = defaultdict(list)
    for name, each in given.items():
        subject = shipped.find(name)
        missed = {answer: None for _, answer in each if not ours(subject, answer)}
        for who, answer in each:
            matched[who].append(answer not in missed)
        if show_misses and missed:
            share = statistics.mean(answer not in missed for _, answer in each)
            print(f"  {share:4.0%}  {subject.title}: {'; '.join(missed)}")
    everybody = [hit for hits in matched.values() for hit in hits]
    for who, hits in [*sorted(matched.items()), (f"All, in {len(given)} subjects", everybody)]:
        print(f"{who}: {statistics.mean(hits):.1%} of {len(hits)} answers match")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("norms", nargs="?", type=Path)
    parser.add_argument("--blind", type=Path, metavar="ANSWERS.tsv", help="measure these answers, and nothing else")
    parser.add_argument("--misses", action="store_true", help="print the answers that do not match")
    options, rng, shipped = parser.parse_args(), random.Random(1), library()
    if options.blind:
        blind(options.blind, options.misses)
        return
    sizes = [len(subject.answers) for subject in shipped.subjects]
    letters = min(len(subject.playable_letters()) for subject in shipped.subjects)
    print(f"{len(sizes)} subjects, {sum(sizes)} answers, median {statistics.median(sizes)}, fewest letters {letters}")
    print(f"Start-up: {start_up(_TO_THE_FIRST_ROUND):.3f} s; reading every list {start_up(_READING_EVERY_LIST):.3f} s")
    subjects = [shipped[title] for title in _UNRELATED.split(", ")]
    unrelated, slips = strangers(subjects), misspelt(subjects, rng)
    for match in (ours, nearest_spelling):
        found, speed = timed(match, unrelated)
        reached = sum(
            subject.answer_of.get(match(subject, slip) or "") == subject.answer_of[form]
            for subject, slip, form in slips
        )
        print(
            f"{match.__name__}: {sum(map(bool, found)) / len(found):.2%} of {len(found)} unrelated answers match "
            f"({speed}); {reached / len(slips):.1%} of {len(slips)} misspellings reach their answer"
        )
        if options.misses and match is ours:
            print(*{f"{text}={each}" for (_, text), each in zip(unrelated, found, strict=True) if each}, sep="; ")
    long_list(shipped.subjects, [text for _, text in rng.sample(unrelated, 300)], rng)
    if options.norms:
        coverage(options.norms, options.misses)


if __name__ == "__main__":
    main()
