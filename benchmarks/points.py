"""Does the point go to the right person, with no question asked? Four real voices play through one microphone.

python -m benchmarks.points SPEECH_FOLDER [--recognizer NAME] [--model FOLDER] [--tables 10] [--rounds 8]

Each player shouts five words first. The host then learns as it does in play: from sure words, and from the answer
whenever it asks "Whose?". The baseline is a plain transcript, and the nearest of the voice model's own embeddings.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.clips import Clip, part_of, words_cut_from
from benchmarks.options import parse, recognizer_for
from benchmarks.plain import Plain
from benchmarks.scenes import MOODS, Builder, Scene, Table
from voicehost.audio.clock import Samples
from voicehost.games.last_word.judging import judge
from voicehost.hearing import backends
from voicehost.hearing.recognizer import Recognizer, Utterance
from voicehost.hearing.speakers.encoder import Encoder, load_encoder, unit
from voicehost.hearing.speakers.labelling import labelled, span_of
from voicehost.hearing.speakers.voices import Voices
from voicehost.models.installed import model_in
from voicehost.models.voice import voice_model
from voicehost.wordplay.rules.answers import last_valid, worth_asking

_PLAYERS, _WARM_UP = 4, 5


@dataclass(frozen=True)
class Evening:
    fidget: float = 0
    one_spot: bool = False
    warm_up: tuple[str, ...] = MOODS["raised"]
    play: str = "raised"
    last_night: bool = False  # the prints are stored ones, made at other seats
    learns: bool = True


EVENINGS = {
    "own seats": Evening(),
    "own seats, no learning": Evening(learns=False),
    "own seats, heads moving 15 cm": Evening(fidget=0.15),
    "stored prints, new seats": Evening(fidget=0.05, last_night=True),
    "one spot, another mood, no learning": Evening(one_spot=True, warm_up=("happy",), play="angry", learns=False),
}


def cut(sound: Samples, heard: Utterance) -> Samples:
    return sound[slice(*span_of(heard))]


def warm_up(builder: Builder, clips: list[Clip], table: Table, rng: random.Random) -> dict[str, list[Samples]]:
    words = {}
    for name in table.players:
        own = rng.sample([clip for clip in clips if clip.speaker == name], _WARM_UP)
        sound, said = builder.turns("home", own, table, rng)
        words[name] = [cut(sound, Utterance(word.start, word.end, "")) for word in said]
    return words


def play_round(recognizer: Recognizer, voices: Voices, scene: Scene, learns: bool) -> dict[str, bool]:
    referee, truth = judge(lambda: [scene.sound], recognizer, scene.subject, scene.letter), scene.last_word.clip
    referee.utterances = labelled(referee.heard(), [scene.sound], voices)
    answers = referee.answers()
    calls = [call for _, call in answers]
    best, about_the_word = last_valid(calls), worth_asking(calls) is not None
    named = None if best is None else calls[best].speaker
    for number, (heard, call) in enumerate(answers if learns else []):
        said = min(scene.words, key=lambda word: abs(word.end - heard.end))
        name = said.clip.speaker if number == best and not named else heard.settled and call.speaker
        if name and not call.late:
            voices.learn(name, cut(scene.sound, heard))
    return {
        "right person, no question": named == truth.speaker and not about_the_word,
        "right player named": named == truth.speaker,
        "wrong player, unasked": named not in (None, truth.speaker) and not about_the_word,
        "questions a round": about_the_word + (best is not None and not named),
    }


def single_words(voices: Voices, scene: Scene) -> Iterator[dict[str, bool]]:
    """With their true edges."""
    for word in (word for word in scene.words if word.end < scene.buzz):
        named = voices.identify(cut(scene.sound, Utterance(word.start, word.end, "")))
        yield {"words named": named is not None, "words misnamed": named not in (None, word.clip.speaker)}


def plainly(plain: Plain, encoder: Encoder, prints: dict[str, Samples], scene: Scene) -> dict[str, bool]:
    """It is even told where the last word lies."""
    word = scene.last_word
    vector = unit(encoder.network.plain(cut(scene.sound, Utterance(word.start, word.end, ""))))
    right = scene.is_last_word(plain.last_word(scene.sound[: scene.buzz], scene.subject))
    return {"plain: right person": right and max(prints, key=lambda name: prints[name] @ vector) == word.clip.speaker}


def evenings(
    options, evening: Evening, recognizer: Recognizer, plain: Plain | None, encoder: Encoder
) -> Iterator[dict]:
    builder = Builder(options.speech, options.part, voices=evening.play)
    played = {clip.text for clip in builder.clips}
    others = [clip for clip in words_cut_from(options.speech, "raised_crema") if clip.text not in played]
    others = [clip for clip in others if clip.mood in evening.warm_up]
    speakers = sorted({clip.speaker for clip in builder.clips if part_of(clip.speaker) == options.part})
    for seed in range(options.tables):
        rng = random.Random(seed)
        table = builder.table("home", rng, rng.sample(speakers, _PLAYERS), evening.fidget)
        if evening.one_spot:
            table = replace(table, seats=table.seats | dict.fromkeys(table.players, table.seats[table.players[0]]))
        before = builder.table("home", rng, table.players) if evening.last_night else table
        voices, words = Voices(encoder), warm_up(builder, others, before, rng)
        for name, sounds in words.items():
            enrolling = Voices(encoder) if evening.last_night else voices
            enrolling.enrol(name, sounds)
            if evening.last_night:
                voices.restore(name, enrolling.print_of(name))
        prints = {name: unit(sum(unit(encoder.network.plain(each)) for each in words[name])) for name in words if plain}
        for number in range(options.rounds):
            scene = builder.scene("home", 1000 * seed + number, table=table)
            yield from single_words(voices, scene)
            yield play_round(recognizer, voices, scene, evening.learns)
            if plain:
                yield plainly(plain, encoder, prints, scene)


def main() -> None:
    options = parse(__doc__, tables=10, rounds=8, model="", evenings=";".join(EVENINGS), baseline=1)
    recognizer, encoder = (
        recognizer_for(options),
        load_encoder(model_in(Path(options.model)) if options.model else voice_model()),
    )
    plain = Plain(backends.choose_models(options.recognizer)[0]) if options.baseline else None
    for number, name in enumerate(options.evenings.split(";")):
        shares = defaultdict(list)
        for result in evenings(options, EVENINGS[name], recognizer, None if number else plain, encoder):
            for row, value in result.items():
                shares[row].append(value)
        figures = (
            f"{row} {np.mean(values):{'.2f' if 'questions' in row else '.1%'}}" for row, values in shares.items()
        )
        print(f"{encoder.kind}, {name}:", "; ".join(figures), flush=True)


if __name__ == "__main__":
    main()
