"""Turns of Round Robin, played by real clips in a measured home against the whole host.

python -m benchmarks.turns SPEECH_FOLDER [--recognizer NAME] [--turns 100] [--voices "calm,studio,raised,children"]

The host calls a name, and its own voice and clock leak into the microphone. The subject is a whole shipped list, of
whose letters up to half are closed. The player says one word, and says it again only when the host has spoken. Every
question is answered truthfully, by a real "yes" or "no" from across the room.
"""

import os
import random
import re
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from benchmarks.clips import Clip, clips_in, trimmed
from benchmarks.options import parse, recognizer_for
from benchmarks.scenes import Builder
from tests.support.evening import starting_from
from voicehost.audio.clock import Samples, samples, seconds
from voicehost.audio.room import Acoustics, Room
from voicehost.games.round_robin import GAME
from voicehost.games.round_robin.rings import tiles_for
from voicehost.games.round_robin.rules import apply, moves
from voicehost.games.round_robin.rules.state import Player, State, Word
from voicehost.games.round_robin.series import RoundRobinSeries
from voicehost.hearing.recognizer import Recognizer
from voicehost.host import Moment, Party, messages
from voicehost.host.evening import Host
from voicehost.host.sound_stage import SoundStage
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.engines import system_voice
from voicehost.wordplay.dealing import Deck
from voicehost.wordplay.shelf import library
from voicehost.words.matching import Matcher
from voicehost.words.spelling import initial
from voicehost.words.wordlist import Wordlist

NAMES = ("Maria", "Oliver", "Sophie")
_NOISE = samples(20)
_TURNS_IN_A_ROOM = 25
_CLOCKS = {"wall": time.perf_counter, "CPU": time.process_time}


@dataclass
class Outcome:
    state: State
    lines: list[str] = field(default_factory=list)  # after the player's name
    delays: dict[str, float] = field(default_factory=dict)  # from the word's end to its sound, by each clock


def is_same(word: str, text: str) -> bool:
    return bool((match := Matcher([text]).match(word)) and match.exact)


class Home:
    def __init__(self, recognizer: Recognizer, announcer: Announcer, builder: Builder, replies: list[Clip], seed: int):
        self.builder, self.replies, self.rng = builder, replies, random.Random(seed)
        self.table, self.room = builder.table("home", self.rng), Room(Acoustics())
        self.stage = SoundStage(self.room, recognizer, announcer, self)
        self._noise_until = 0
        self.stage.perform(messages.Say("Say a word for my subject before the clock runs out. We go in turn."))
        while self.stage.busy:
            self.events()

    def caption(self, text: str) -> None:
        pass

    notice = caption

    def events(self) -> list[messages.Event]:
        if self.room.now >= self._noise_until:
            self.room.say(self.builder.mix("home", [], _NOISE, self.rng, self.table))
            self._noise_until = self.room.now + _NOISE
        return self.stage.events()

    def say(self, sound: Samples) -> int:
        """Returns when it ends."""
        wait = self.rng.uniform(0.3, 1.5)
        self.room.say(self.builder.from_a_seat(sound, self.table, self.rng), wait)
        return self.room.now + samples(wait) + len(sound)

    def play(self, subject: Wordlist, letter: str, sound: Samples, text: str, to_the_end: bool) -> Outcome:
        """One turn in which `letter` is open, to its end or else to the host's first line."""
        host = self._host(subject, letter)
        first = host.game.state
        outcome, owed, end, clocks = Outcome(first), sound, None, dict.fromkeys(_CLOCKS, 0.0)
        while host.game.state.standing == first.standing and (to_the_end or not outcome.lines):
            if owed is not None and not self.stage.speaking:
                said, owed = self.say(owed), None
                end = end or said
            began = {name: now() for name, now in _CLOCKS.items()}
            actions = [action for event in self.events() for action in host.step(event)]
            for name, now in _CLOCKS.items():  # no block is taken sooner than a microphone would deliver it
                clocks[name] = max(clocks[name] if end else 0, seconds(self.room.now)) + now() - began[name]
            for action in actions:
                self.stage.perform(action)
                if isinstance(action, messages.Ding) and end and not outcome.lines:
                    outcome.delays = {name: clock - seconds(end) for name, clock in clocks.items()}
                elif isinstance(action, messages.Say) and host.game.state.standing == first.standing:
                    outcome.lines.append(action.text)
                    owed = self._reply(action.text, text) if host.view().moment is Moment.VOTE else sound
        self.stage.perform(messages.StopSound())
        until = self.room.now + samples(1)
        while self.room.now < until:
            self.events()
        return replace(outcome, state=host.game.state)

    def _reply(self, question: str, text: str) -> Samples:
        named = re.search(r"(?:Was that|[Dd]oes(?! it)| say) (.+?)(?:\?| count| in time)|^(.+) isn't on", question)
        answer = "yes" if not named or is_same(named[1] or named[2], text) else "no"
        return trimmed(self.rng.choice([clip for clip in self.replies if clip.text == answer]).sound())

    def _host(self, subject: Wordlist, letter: str) -> Host:
        """One that has just called on its first player."""
        deck = Deck([subject])
        state = State(0, deck.cards(""), tuple(map(Player, self.rng.sample(NAMES, len(NAMES)))))
        state, _ = apply(state, moves.Deal(tiles_for(subject, state, deck.subjects)))
        others = [at for at, tile in enumerate(state.ring.tiles) if tile.letter != letter]
        closed = self.rng.sample(others, self.rng.randint(0, len(others) // 2))
        state = replace(state, ring=replace(state.ring, words=tuple(Word("", at, NAMES[0]) for at in closed)))
        series = starting_from(RoundRobinSeries(GAME, GAME.options_with(), print, deck), state)
        host = Host([series], GAME.name, Party(NAMES))
        actions = host.step(messages.Tick(self.room.now, host_busy=True))
        while host.view().moment is not Moment.ROUND:
            actions = host.step(messages.Waited())
        for action in actions:
            self.stage.perform(action)
        return host


def subject_for(clip: Clip, listed: bool, lists: list[tuple[Wordlist, set[str]]], rng: random.Random) -> Wordlist:
    """A list that has the word or, for words that are on none, any list with the word added."""
    if listed:
        subject = rng.choice([each for each, on in lists if clip.text in on] or [each for each, _ in lists])
        return subject.amended([clip.text.capitalize()], [])
    subjects = (each for each, _ in rng.sample(lists, len(lists)))
    return next(each for each in subjects if each.forms(initial(clip.text)) and not each.match(clip.text))


def listed_word(home: Home, clip: Clip, subject: Wordlist) -> dict[str, float]:
    outcome = home.play(subject, initial(clip.text), trimmed(clip.sound()), clip.text, to_the_end=True)
    word, is_out = outcome.state.ring.good[-1].word if outcome.state.ring.good else "", len(outcome.state.standing) < 3
    passes = not (is_out or outcome.lines)
    return {
        "passes, and the host says nothing": passes,
        "passes with no question": not is_out and not any(line.endswith("?") for line in outcome.lines),
        "passes as the right word": passes and is_same(word, clip.text),
        "passes, closing another letter": passes
        and initial(word) != initial(clip.text)
        and not is_same(word, clip.text),
        "put out": is_out,
    } | {f"{name} delay": delay for name, delay in outcome.delays.items()}


def other_speech(home: Home, name: str, sound: Samples, text: str, subject: Wordlist) -> dict[str, float]:
    outcome = home.play(subject, initial(text), sound, text, to_the_end=False)
    return {f"{name} passes unasked": bool(outcome.delays)}


def main() -> None:
    options = parse(__doc__, turns=100, others=20, voices="calm,studio,raised,children")
    recognizer, replies = recognizer_for(options), clips_in(options.speech, "speakers_*", options.part)
    lists = [(each, {form.lower() for forms in each.answers for form in forms}) for each in library().subjects]
    with closing(Announcer([system_voice], print)) as announcer, tempfile.TemporaryDirectory() as folder:
        os.environ["VOICEHOST_HOME"] = folder
        for voices in options.voices.split(","):
            builder, figures = Builder(options.speech, options.part, voices=voices), defaultdict(list)
            on_a_list = [clip for clip in builder.clips if any(clip.text in on for _, on in lists)]
            clips = on_a_list if voices in ("calm", "studio") else builder.clips
            for number in range(options.turns + 2 * options.others):
                if number % _TURNS_IN_A_ROOM == 0:
                    home = Home(recognizer, announcer, builder, replies, number)
                clip = (rng := random.Random(number)).choice(clips)
                subject = subject_for(clip, number < options.turns, lists, rng)
                if number < options.turns:
                    result = listed_word(home, clip, subject)
                elif number % 2:
                    result = other_speech(home, "an unlisted word", trimmed(clip.sound()), clip.text, subject)
                else:
                    result = other_speech(
                        home, "a sentence of talk", trimmed(rng.choice(builder.talk))[: samples(3)], "", subject
                    )
                for name, value in result.items():
                    figures[name].append(value)
            print(f"{voices}:", "; ".join(_told(name, values) for name, values in figures.items()), flush=True)


def _told(name: str, values: list[float]) -> str:
    if name.endswith("delay"):
        median, late = np.percentile(values, [50, 95])
        return f"{name}: median {median:.2f} s, 95th {late:.2f} s, {np.mean(np.array(values) <= 0.4):.0%} within 0.4 s"
    return f"{name} {np.mean(values):.1%}"


if __name__ == "__main__":
    main()
