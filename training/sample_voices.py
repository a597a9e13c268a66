"""Seats real speakers at random tables, and keeps what a voice model makes of their words.

python -m training.sample_voices SPEECH_FOLDER MODEL_FOLDER --out TABLES_FILE --minutes 5
"""

import pickle
import random
import time
from collections import defaultdict

from benchmarks.clips import SENTENCES, clips_in, part_of, words_cut_from
from benchmarks.homes import homes_in, seats_in
from benchmarks.scenes import Builder, Table
from training import network
from voicehost.audio.clock import samples
from voicehost.hearing.recognizer import Utterance
from voicehost.hearing.speakers.encoder import load_encoder
from voicehost.hearing.speakers.labelling import span_of
from voicehost.hearing.speakers.material import pieces_of
from voicehost.hearing.speakers.voices import sampled
from voicehost.models.installed import model_in

_PEOPLE, _ENROLLED, _PLAYED = 5, 6, 7
_CONDITIONS = [*["home home"] * 7, "room room", "room party", "room party", "clean clean", "clean clean", "clean room"]
_MOODS = ("angry", "happy", "neutral")


def crowds(speech):
    """For actors, children and people at their own microphones: each one's words."""
    sets = [[c for c in words_cut_from(speech, name) if part_of(c.speaker) != "test"] for name in SENTENCES]
    for clips in (*sets, clips_in(speech, "speakers_*", "tune")):
        by_speaker = defaultdict(list)
        for clip in clips:
            by_speaker[clip.speaker].append(clip)
        yield {name: words for name, words in by_speaker.items() if len(words) >= _ENROLLED + _PLAYED}


def table_for(builder, homes, condition, people, rng):
    table = builder.table(condition, rng, people, rng.choice([0, 0, 0.05, 0.1, 0.2, 0.4]))
    if condition == "home":
        rooms = rng.choices(homes, k=_PEOPLE) if rng.random() < 0.4 else [rng.choice(homes)] * _PEOPLE
        places = [seats_in(room, random.Random(0))[n] for n, room in enumerate(rooms)]
        table = Table(dict(zip(people, places, strict=True)), people, table.fidget)
    together = rng.choices([people, people[:2], []], [4, 1, 5])[0]
    table.seats.update(dict.fromkeys(together, table.seats[people[0]]))
    return table


def words_heard(builder, condition, clips, table, rng):
    """As the listener cuts them, which is not exactly."""
    sound, words = builder.turns(condition, rng.sample(clips, len(clips)), table, rng)
    heard = defaultdict(list)
    for word in words:
        start, end = (at + samples(rng.uniform(-0.04, 0.06)) for at in (word.start, word.end))
        heard[word.clip.speaker].append(sound[slice(*span_of(Utterance(start, end, "")))])
    return heard


def main():
    options = network.arguments(__doc__, None, "speech", "model")
    rng, encoder, groups = random.Random(options.seed), load_encoder(model_in(options.model)), [*crowds(options.speech)]
    builder, homes = (
        Builder(options.speech, "tune"),
        homes_in(options.speech, "train") + homes_in(options.speech, "tune"),
    )
    until, tables = time.monotonic() + 60 * options.minutes, []
    while time.monotonic() < until:
        crowd = rng.choices(groups, [6, 2, 2])[0]
        people, (before, during) = rng.sample(sorted(crowd), _PEOPLE), rng.choice(_CONDITIONS).split()
        table, enrolled, played = table_for(builder, homes, during, people, rng), [], []
        moods = rng.sample(_MOODS, rng.choice([1, 1, 2]))
        for name in people:
            words = sorted(crowd[name], key=lambda clip: (clip.mood not in moods, rng.random()))
            enrolled += words[:_ENROLLED]
            played += rng.sample(words[_ENROLLED:], _PLAYED)
        first, then = (words_heard(builder, *each, table, rng) for each in ((before, enrolled), (during, played)))
        pieces = {name: [max(pieces_of(word), key=len, default=word) for word in first[name]] for name in people}
        tables.append([(sampled(encoder, pieces[name], True), sampled(encoder, then[name])) for name in people])
    options.out.write_bytes(pickle.dumps(tables))
    print(f"{len(tables)} tables")


if __name__ == "__main__":
    main()
