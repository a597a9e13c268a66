"""Drives a host line by line: by typing, or by voice in a simulated room."""

from voicehost.audio.clock import samples
from voicehost.audio.room import Acoustics, Room
from voicehost.games.last_word import GAME
from voicehost.games.last_word.series import LastWordSeries
from voicehost.hearing.live import Buzzed
from voicehost.hearing.recognizer import Utterance
from voicehost.host import messages
from voicehost.host.evening import Host
from voicehost.host.party import Party
from voicehost.host.sound_stage import SoundStage
from voicehost.wordplay.dealing import Deck
from voicehost.words.wordlist import Wordlist

from .voices import spoken

NAMES = ("Carl", "Calvin", "Cory", "Casper", "Cody", "Carmine", "Chico", "Colin", "Charlie")
MEN = Wordlist("Men's names", (*((name,) for name in NAMES), ("Christopher", "Chris"), ("David",), ("Karl",)))
ANIMALS = Wordlist(
    "Zoo animals", tuple((w,) for w in ("Camel", "Cheetah", "Cobra", "Crocodile", "Cougar", "Chimpanzee"))
)
CASINO = Wordlist("Things at a casino", tuple((w,) for w in ("Cards", "Chips", "Croupier", "Cashier", "Cocktail")))
KITCHEN = Wordlist("Kitchen utensils", tuple((w,) for w in ("Colander", "Corkscrew", "Cup", "Cleaver", "Can opener")))
COUNTRIES = Wordlist("Countries", tuple((w,) for w in ("Canada", "China", "Cuba", "Colombia", "Cambodia", "Denmark")))
FRUIT = Wordlist("Fruit and vegetables", tuple((w,) for w in ("Carrot", "Cabbage", "Cherry", "Coconut", "Cucumber")))
DECK = (MEN, ANIMALS, CASINO, KITCHEN, COUNTRIES, FRUIT)  # whose only playable letter is C


def subject_of(host, player):
    """As their own phone shows it."""
    title = next(hand.subject for hand in host.view(player).board.hands if hand.player == player)
    return next(subject for subject in DECK if subject.title == title)


def new_host(
    players=("Ana", "Ben", "Cleo"),
    subjects=(MEN,),
    track=7,
    seconds=5,
    learned=None,
    lobby=False,
    state=None,
    mode="shared",
    **rules,
):
    rules = {"letters": "one"} | rules  # or these short lists would be played with any letter
    options = GAME.options_with(**{"seed": 1, "track": track, "timer": str(seconds), "subjects": mode} | rules)
    series = LastWordSeries(GAME, options, print, Deck(subjects, learned))
    return Host([starting_from(series, state)], GAME.name, Party(players), lobby)


def starting_from(series, state):
    """Its first game goes on from that state."""
    states, start = iter([state]), series.start
    series.start = lambda seating, choices, _: start(seating, choices, next(states, None))
    return series


def watch_states(host, note):
    talk, own = host._talk, host._talk.on_change
    talk.on_change = lambda state: (own(state), note(state))


class Evening:
    """Feeds a host events, on a clock of its own, and keeps what it says."""

    def __init__(self, known_voices=None, host=None, **options):
        self.host = host or new_host(**options)
        self.actions = []
        self.lines, self.now, self.second_opinion = [], 0, lambda utterances: ()
        if known_voices is not None:
            self.send(messages.KnownVoices(known_voices))
        self.send(messages.Tick(0))

    @property
    def moment(self):
        return self.host.view().moment

    @property
    def board(self):
        return self.host.view().board

    @property
    def positions(self):
        return {pawn.name: pawn.position for pawn in self.board.pawns}

    def send(self, event):
        """Returns what the host said in reply."""
        before = len(self.lines)
        for action in self.host.step(event):
            self.actions.append(action)
            if isinstance(action, messages.Say):
                self.lines.append(action.text)
                self.host.caption(action.text)
            elif isinstance(action, messages.RunTimer):
                self.send(messages.Go(self.now))
            elif isinstance(action, messages.ListenAgain):
                self.send(messages.SecondOpinion(self.second_opinion(action.utterances)))
        return " ".join(self.lines[before:])

    def wait(self, seconds=60):
        self.now += samples(seconds)
        return self.send(messages.Tick(self.now))

    def type(self, text, player=None):
        return self.send(messages.Typed(text, player))

    def button(self, label, player=None):
        return next((each for each in self.host.view(player).buttons if each.label == label), None)

    def tap(self, label, player=None):
        button = self.button(label, player)
        assert button, (label, self.host.view(player).buttons)
        return self.send(messages.Tap(button.id, player))

    def answer(self, text, player):
        """In that phone's box."""
        return self.send(messages.Tap(self.host.view(player).typing.id, player, text))

    def hear(self, heard, phrase=None, **details):
        self.now += samples(1.5)
        return self.send(Utterance(self.now - samples(0.5), self.now, heard, phrase, **details))

    def until(self, moment):
        for _ in range(10):
            if self.moment == moment:
                return
            self.wait()
        raise AssertionError(f"never reached {moment}: {self.lines}")

    def round(self, *words, buzz_after=0.5):
        """Each word is its text, or its text and details of how it was heard."""
        self.until("round")
        for word in words:
            text, details = (word, {}) if isinstance(word, str) else word
            self.hear(text, **details)
        return self.send(Buzzed(self.now + samples(buzz_after)))


class RoomEvening:
    """The whole audio path, in a simulated room."""

    def __init__(
        self, recognizer, announcer, acoustics=None, recorder=None, roster=None, host=None, room=None, **options
    ):
        self.host = host or new_host(**options)
        self.room = room or Room(acoustics or Acoustics())
        self.stage = SoundStage(self.room, recognizer, announcer, self, recorder, roster)
        self.lines, self.notices, self.heard = [], [], []

    def caption(self, text):
        self.lines.append(text)
        self.host.caption(text)

    def notice(self, text):
        self.notices.append(text)

    def send(self, event):
        for action in self.host.step(event):
            self.stage.perform(action)

    def run(self, seconds, until=lambda: False):
        end = self.room.now + samples(seconds)
        while self.room.now < end and not until():
            for event in self.stage.events():
                self.heard += [event] if isinstance(event, Utterance) else []
                self.send(event)

    def until_line(self, text, finished=True):
        """Runs until the host says this and, if `finished`, until it has stopped speaking."""
        seen = len(self.lines)
        self.run(60, until=lambda: any(text in line for line in self.lines[seen:]))
        assert any(text in line for line in self.lines[seen:]), (self.lines, self.heard)
        if finished:
            self.run(30, until=lambda: not self.stage.speaking)

    def say(self, text, voice="rms", after=0.3):
        self.room.say(spoken(text, voice), after)
