"""Whole rounds of real words in rooms, judged by the product's own path beside the plain approach.

python -m benchmarks.rounds SPEECH_FOLDER [--recognizer NAME] [--rounds 80] [--rows "calm home,studio party"]
"""

from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.options import parse, recognizer_for
from benchmarks.plain import Plain
from benchmarks.scenes import Builder, Scene
from voicehost.audio.clock import seconds
from voicehost.games.last_word.judging import judge
from voicehost.hearing import backends
from voicehost.hearing.recognizer import Recognizer
from voicehost.wordplay.referee import Referee
from voicehost.wordplay.rules.answers import worth_asking
from voicehost.wordplay.verdict import report

ROWS = "calm home,raised home,raised party,angry party,children home,studio clean,studio room,studio party"
RIGHT, PLAIN_RIGHT, SURE = "right", "plain: right", "sure"


def judged(recognizer: Recognizer, scene: Scene) -> Referee:
    return judge(lambda: [scene.sound], recognizer, scene.subject, scene.letter)


def last_words(recognizer: Recognizer, plain: Plain | None, scene: Scene) -> dict[str, float]:
    referee, truth = judged(recognizer, scene), scene.last_word
    last = report(referee)["last_word"] or {"answer": None, "sure": False}
    right = scene.is_last_word(last["answer"])
    figures = {RIGHT: right, SURE: last["sure"], "sure and wrong": last["sure"] and not right}
    figures["asks about a word"] = worth_asking([call for _, call in referee.answers()]) is not None
    if plain:
        word = plain.last_word(scene.sound[: scene.buzz], scene.subject)
        figures |= {PLAIN_RIGHT: scene.is_last_word(word), "plain: wrong": word and not scene.is_last_word(word)}
    if right:
        end = max(each.end for each, call in referee.answers() if call.word == last["answer"] and not call.late)
        figures["end within 60 ms"] = seconds(abs(end - truth.end)) < 0.06
    return figures


def unlisted_word(recognizer: Recognizer, scene: Scene) -> dict[str, float]:
    result, middle = report(judged(recognizer, scene)), seconds(scene.words[-1].start + scene.words[-1].end) / 2
    valid = [answer for answer in result["answers"] if answer["verdict"] == "valid"]
    awarded = bool(valid) and valid[-1]["start"] < middle < valid[-1]["end"] and result["last_word"]["sure"]
    return {"unlisted, awarded as sure": awarded}


def near_the_buzzer(recognizer: Recognizer, scene: Scene) -> dict[str, float]:
    """Timing alone: is the last word on the right side of the buzzer, whatever it was taken for?"""
    referee, word = judged(recognizer, scene), scene.words[-1]
    heard = max(referee.heard(), key=lambda each: min(each.end, word.end) - max(each.start, word.start), default=None)
    counted = heard is not None and heard.end > word.start and heard.end <= referee.buzz
    return {"150 ms either side, right": counted == (word.end < scene.buzz)}


def measure(recognizer: Recognizer, plain: Plain | None, builder: Builder, condition: str, options) -> dict[str, float]:
    results = [last_words(recognizer, plain, builder.scene(condition, seed)) for seed in range(options.rounds)]
    for seed in range(options.rounds, options.rounds + options.extra):
        results.append(unlisted_word(recognizer, builder.scene(condition, seed, "unlisted")))
        results.append(
            near_the_buzzer(recognizer, builder.scene(condition, seed, "in time", 0.15 if seed % 2 else -0.15))
        )
    shares = defaultdict(list)
    for name, value in (item for result in results for item in result.items()):
        shares[name].append(bool(value))
    return {name: 100 * float(np.mean(values)) for name, values in shares.items()}


def plot(table: dict[str, dict[str, float]], path: Path) -> None:
    import matplotlib.pyplot as plt  # needed for nothing else: pip install matplotlib

    figure, axes = plt.subplots(figsize=(9, 3), layout="constrained")
    series = (
        (RIGHT, "voicehost: right", "#1b6ca8"),
        (SURE, "voicehost: sure", "#8fc1e3"),
        (PLAIN_RIGHT, "plain: right", "#999"),
    )
    for number, (row, label, colour) in enumerate(series):
        places = np.arange(len(table)) + 0.27 * (number - 1)
        axes.bar_label(
            axes.bar(places, [each[row] for each in table.values()], 0.25, label=label, color=colour), fmt="%.0f"
        )
    axes.set(
        xticks=range(len(table)),
        xticklabels=[row.replace(" ", ",\n") for row in table],
        ylabel="% of rounds",
        ylim=(0, 108),
    )
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    options = parse(__doc__, rounds=80, extra=30, rows=ROWS, baseline=1, plot="")
    recognizer, table = recognizer_for(options), {}
    plain = Plain(backends.choose_models(options.recognizer)[0]) if options.baseline else None
    for row in options.rows.split(","):
        voices, condition = row.split()
        table[row] = measure(
            recognizer, plain, Builder(options.speech, options.part, voices=voices), condition, options
        )
        print(f"{row}:", "; ".join(f"{name} {figure:.1f}" for name, figure in table[row].items()), flush=True)
    if options.plot:
        plot(table, Path(options.plot))


if __name__ == "__main__":
    main()
