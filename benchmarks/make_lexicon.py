"""Writes the files in voicehost/words/english: words with their homophones, and words with their pronunciations.

python -m benchmarks.make_lexicon american-english british-english cmudict.dict

The first two are SCOWL's lists, as in Debian's wamerican and wbritish. The third is the CMU Pronouncing Dictionary.
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from rapidfuzz import fuzz, process

from voicehost.words import pronouncing
from voicehost.words.lexicon import FILE
from voicehost.words.spelling import words_in

_ARPABET = "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
_AMERICAN = (("our", "or"), ("re(?=s?$)", "er"), ("is(?=[eia])", "iz"), ("[ao]e", "e"), ("ll", "l"), ("ence", "ense"))
_OTHER_SPELLINGS = (
    "aeroplane airplane, aluminium aluminum, chilli chili, doughnut donut, draught draft, kerb curb, liquorice "
    "licorice, moustache mustache, mum mom, omelette omelet, plough plow, pyjamas pajamas, tyre tire, yoghurt yogurt"
)


def real_words(path: Path) -> set[str]:
    lines = (line for line in path.read_text("utf-8").split() if "'" not in line)
    return {words[0] for line in lines if len(words := words_in(line)) == 1}


def same_sounds(path: Path, words: set[str]) -> list[set[str]]:
    """By each word's first pronunciation alone: the verb "desert" would make the noun a homophone of "dessert"."""
    groups = defaultdict(set)
    for line in path.read_text("utf-8").splitlines():
        word, _, phones = line.partition(" #")[0].partition(" ")
        if word in words:
            groups[re.sub("(AH|IH)0", "AH0", phones).replace("2", "0")].add(word)
    return list(groups.values())


def same_words(american: set[str], british: set[str]) -> list[set[str]]:
    pairs = [set(pair.split()) for pair in _OTHER_SPELLINGS.split(", ")]
    only_american = sorted(american - british)
    for word in sorted(british - american):
        respelled = [each for old, new in _AMERICAN if (each := re.sub(old, new, word)) in american]
        nearest = process.extractOne(word, only_american, scorer=fuzz.ratio, score_cutoff=88)
        if other := respelled or nearest:
            pairs.append({word, other[0]})
    return pairs


def write_pronunciations(path: Path) -> None:
    letters = dict(zip(_ARPABET.split(), pronouncing.PHONEMES, strict=True))
    ways: dict[str, dict[str, None]] = defaultdict(dict)
    for line in path.read_text("utf-8").splitlines():
        written, *phones = line.partition(" #")[0].split()
        if word := re.fullmatch(r"([a-z][a-z']*)(\(\d\))?", written):
            ways[word[1].replace("'", "")]["".join(letters[phone.rstrip("012")] for phone in phones)] = None
    pronouncing.FILE.write_text("".join(f"{word} {' '.join(ways[word])}\n" for word in sorted(ways)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("american", "british", "pronunciations"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    american, british = real_words(options.american), real_words(options.british)
    alike: dict[str, set[str]] = {word: set() for word in american | british}
    for group in same_sounds(options.pronunciations, set(alike)) + same_words(american, british):
        for word in group:
            alike.setdefault(word, set()).update(group - {word})
    lines = sorted(" ".join([word, *sorted(others)]) for word, others in alike.items())
    FILE.write_text("\n".join(lines) + "\n", "utf-8")
    write_pronunciations(options.pronunciations)


if __name__ == "__main__":
    main()
