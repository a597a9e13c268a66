"""Model-written sayings, as `voicehost understand` reads them.

python -m benchmarks.sayings [FILE.tsv] [--show misses]

The file has the columns moment, said, intent and about. The default is the part that nothing was fitted or tuned on.
"""

import argparse
import csv
from collections import Counter
from functools import cache
from pathlib import Path

from voicehost.games.last_word.commands.understand import as_heard, grammar_at, understood
from voicehost.words.spelling import key

SAYINGS = Path(__file__).parents[1] / "training" / "sayings"


def rows_in(file):
    return list(
        csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    )


@cache
def grammar(moment):
    return grammar_at(moment, "" if moment == "names" else "Mum,Ben,Jo,Leo")


def measure(rows, show=False):
    counts = Counter()
    for row in rows:
        reader = grammar(row["moment"])
        found = understood(reader, [as_heard(row["said"], reader)])
        is_right = (found["intent"] or "") == row["intent"]
        is_right &= not row["about"] or key(found["about"] or "") == key(row["about"])
        kind = "requests" if row["intent"] else "remarks"
        counts[kind] += 1
        counts[f"{kind}, right"] += is_right
        counts[f"{kind}, asked"] += bool(found["asks"])
        counts["reversed"] += {found["intent"], row["intent"]} == {"yes", "no"}
        counts["set phrases"] += bool(row["intent"] and reader.exactly(row["said"]))
        if show and not is_right:
            print(*row.values(), "->", found["intent"], found["about"] or "", "?" * bool(found["asks"]))
    return counts


def line(counts):
    requests, remarks = counts["requests"], counts["remarks"]
    return (
        f"of {requests} requests: {counts['requests, right'] / requests:.1%} understood, "
        f"{counts['requests, asked'] / requests:.1%} asked about, {counts['reversed']} votes reversed "
        f"(set phrases alone: {counts['set phrases'] / requests:.1%}); of {remarks} remarks: "
        f"{1 - counts['remarks, right'] / remarks:.1%} obeyed, {counts['remarks, asked'] / remarks:.1%} asked about"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SAYINGS / "test.tsv")
    parser.add_argument("--show", choices=["misses"])
    options = parser.parse_args()
    rows = rows_in(options.file)
    print("All:", line(measure(rows, bool(options.show))))
    fitted = {key(row["said"]) for part in ("train", "tune") for row in rows_in(SAYINGS / f"{part}.tsv")}
    if unseen := [row for row in rows if key(row["said"]) not in fitted]:
        print("Worded unlike any other part:", line(measure(unseen)))


if __name__ == "__main__":
    main()
