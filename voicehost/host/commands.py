"""Every spoken command, declared once. The recogniser's phrases, the parser, the keys and help follow from it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.words import spelling
from voicehost.words.matching import Matcher, likeness
from voicehost.words.spelling import printable, words_in
from voicehost.words.talk import FILLERS, is_small_word, is_talk

_LONGEST_FREE_TEXT = 3  # words
_LONGEST_TITLE = 100  # letters

# A phone cannot give the host's commands, and the board has no button for a player's own.
Needs = Literal["anybody", "host", "player"]
Source = Literal["voice", "keyboard", "phone"]
_EXAMPLES: set[str] = set()


@dataclass(frozen=True)
class Command:
    """A word in capitals is a slot: NAME is a player or a colour, and NEWCOMER, WORD and TITLE take any text."""

    key: str
    sentences: tuple[str, ...]
    button: str = ""
    needs: Needs = "anybody"

    @property
    def example(self) -> str:
        return self.sentences[0]


def command(key: str, sentences: str, button: str = "", needs: Needs = "anybody") -> Command:
    declared = Command(key, tuple(sentence.strip() for sentence in sentences.split("|")), button, needs)
    if not declared.example.isupper():
        _EXAMPLES.add(spelling.key(declared.example))
    return declared


def is_command(text: str) -> bool:
    return spelling.key(text) in _EXAMPLES


CHALLENGE = command("c", "challenge | I challenge | I challenge that | challenge that | challenge CALLED", "Challenge")
REPEAT = command("r", "repeat | repeat that | say that again | repeat the subject | what's the subject")
SKIP = command("s", "skip | skip it | skip this | skip that | skip this one | NAME skips | skip for NAME", "Skip")
SCORE = command("o", "score | what's the score | what is the score | who's winning")
UNDO = command("u", "undo | undo that | take that back", "Undo")
THAT_WAS = command("t", "that was NAME | it was NAME")
I_SAID = command("i", "I said WORD")
PAUSE = command("p", "pause | pause the game", "Pause")
RESUME = command("p", "resume | resume the game | continue", "Resume")
HELP = command("h", "help | what can I say")
QUIT = command("q", "quit | quit the game | end the game | stop the game | stop", needs="host")
PLAY_AGAIN = command("a", "play again | let's play again | new game | rematch", "Play again")
PLAY_GAME = command("g", "let's play GAME | play GAME | let us play GAME | another game | let's play another game")
WHICH_GAME = command("", "GAME | let's play GAME")
TO_LOBBY = command("b", "change the players | back to the lobby | change the settings", "Players and settings", "host")
NO_PHONES = command("w", "play without phones | without phones | no phones", "Play without phones", "host")
OPEN_HAND = command(
    "",
    "NAME plays open | open NAME's hand | play open | I'll play open | play my hand open | open my hand",
    needs="host",
)
SIT_OUT = command("", "NAME sits out | NAME will sit out | sit out | I'll sit out | I sit out", needs="host")
SEATS_CHANGED = Command("", ())  # nobody says it. A wait that offers it ends when a phone comes or goes
JOIN = command("j", "new player | add a player | I want to join | can I join")
LEAVE = command("l", "NAME is leaving | NAME leaves | remove NAME | I'm leaving")
NEW_SUBJECT = command("n", "new subject | add a subject | new subject TITLE | add a subject TITLE", needs="host")
GO_ON = command("y", "resume | resume the game | yes | yeah | yes please | continue | carry on", "Resume the game")
START_ANEW = command("n", "new game | a new game | start a new game | no | nope | no thanks", "New game")

YES = command("y", "yes | yeah | yep | it counts | yes it counts | yes it does | it was | yes it was | allow it", "Yes")
NO = command("n", "no | nope | no way | it doesn't count | no it doesn't | it wasn't | no it wasn't", "No")
PLAYER = command("", "NAME | that was NAME | it was NAME | NAME did | NAME said it")
ME = command("", "that was me | me | it was me | I did", "That was me", "player")
NOBODY = command("0", "nobody | no one", "Nobody")
OBJECTION = command("x", "objection | I object | that's wrong", "Objection")
ANY_WORD = command("", "WORD")
ANY_TITLE = command("", "TITLE", needs="host")

NEW_NAME = command(
    "", "my name is NEWCOMER | my name's NEWCOMER | I'm NEWCOMER | I am NEWCOMER | NEWCOMER", needs="host"
)
WRONG_NAME = command("u", "wrong | that's wrong | wrong name | no | undo", needs="host")
SKIP_WARM_UP = command("s", "skip | skip it | skip this | skip the warm-up", "Skip the warm-up")
START = command("s", "start | let's start | start the game | let's play | that's everyone | we're ready", "Start")

_HARMLESS = (REPEAT, SCORE, HELP, PAUSE)  # these lose nothing, so a near miss will do
_NEAR_MISS = 50
_FREE_SLOTS = ("WORD", "NEWCOMER", "TITLE")
_SLOT = re.compile(r"\b[A-Z]{3,}\b")


@dataclass(frozen=True)
class Said:
    command: Command
    value: str | None = None
    speaker: str | None = None  # if the voice was recognised, or it came from a phone
    meaning: object = None  # what a game's own ear made of it
    source: Source = "voice"

    @property
    def actor(self) -> str | None:
        """The player whom it names, or else its speaker. A phone acts only for its own seat."""
        return self.speaker if self.source == "phone" else self.value or self.speaker


@dataclass
class Grammar:
    """The commands that are on offer, with what can fill their slots: what is said, and what that means."""

    commands: Sequence[Command]
    slots: Mapping[str, Mapping[str, str]]
    _phrases: dict[str, Said] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        for command, sentence, slot in self._sentences():
            if slot is None:
                self._phrases.setdefault(sentence, Said(command))
            for spoken, value in self.slots.get(slot or "", {}).items():
                self._phrases.setdefault(sentence.replace(slot or "", spoken), Said(command, value))
        self.expectation = Expectation(tuple(self._phrases))

    def heard(self, utterance: Utterance, likely: Sequence[Command] = ()) -> Said | None:
        """A command is a whole utterance, clearly heard unless it is one of the `likely` ones.

        The same words inside a sentence are table talk.
        """
        listed = self._phrases.get(utterance.phrase or "")
        free = self._free_text(utterance.heard, spoken=True)
        if not is_talk(utterance.heard) and likeness(utterance.heard, utterance.phrase or "") >= _NEAR_MISS:
            likely = (*likely, *_HARMLESS)
        if free and free.command is NEW_SUBJECT:  # the phrase alone would lose the title
            return free
        if listed and (utterance.sure or listed.command in likely or (free and free.command is listed.command)):
            return listed
        return free

    def typed(self, text: str) -> Said | None:
        text = printable(text)
        names = list(dict.fromkeys(self.slots.get("NAME", {}).values()))
        # A player may be called "2" or "C", and their name comes before a seat's number or a key.
        if PLAYER in self.commands and (name := next((n for n in names if n.lower() == text.lower()), None)):
            return Said(PLAYER, name)
        if command := next((each for each in self.commands if each.key and each.key == text.lower()), None):
            return Said(command)
        if PLAYER in self.commands and text in (str(number + 1) for number in range(len(names))):
            return Said(PLAYER, names[int(text) - 1])
        return self.exactly(text) or self._free_text(text, spoken=False)

    def exactly(self, text: str) -> Said | None:
        if said := next((said for phrase, said in self._phrases.items() if phrase.lower() == text.lower()), None):
            return said
        match = self.expectation.matcher.match(text)
        return self._phrases[match.phrase] if match and match.exact else None

    def _sentences(self) -> Iterator[tuple[Command, str, str | None]]:
        for command in self.commands:
            for sentence in command.sentences:
                slot = _SLOT.search(sentence)
                yield command, sentence, slot[0] if slot else None

    def _free_text(self, text: str, spoken: bool) -> Said | None:
        """Fills WORD, NEWCOMER or TITLE with something that is on no list."""
        words = [word for word in (each.strip('.,!?"') for each in text.split()) if word]
        while len(words) > 1 and "".join(words_in(words[0])) in FILLERS:
            words = words[1:]
        for command, sentence, slot in self._sentences():
            lead = sentence.split()[:-1]
            if slot in _FREE_SLOTS and words_in(" ".join(words[: len(lead)])) == words_in(" ".join(lead)):
                value = " ".join(words[len(lead) :])
                strict = spoken and "name" not in sentence
                if _could_be_a_title(value) if slot == "TITLE" else _could_be_meant(value, strict):
                    return Said(command, value)
        return None


def _could_be_a_title(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not all(map(is_small_word, words_in(text)))


def _could_be_meant(text: str, strict: bool) -> bool:
    words = words_in(text)
    if strict and (any(is_small_word(word) for word in words if word not in ("of", "the")) or words == ["the"]):
        return False
    return 0 < len(text.split()) <= _LONGEST_FREE_TEXT and bool(words)


def player_named(text: str, names: Mapping[str, str]) -> str | None:
    match = Matcher(names).match(text)
    return names[match.phrase] if match else None


def help_line(commands: Sequence[Command], examples: Sequence[str], people: Sequence[str]) -> str:
    """What can be said now, with a game's own `examples` first."""
    spoken = {"WORD": "your word", "NEWCOMER": "your name", "TITLE": "the subject", "GAME": "another game"}
    spoken["NAME"] = people[-1] if people else "somebody"
    ours = [
        "a player's name" if each is PLAYER else " ".join(spoken.get(word, word) for word in each.example.split())
        for each in commands
        if each.sentences
    ]
    *most, last = dict.fromkeys((*examples, *ours))
    return f"You can say: {', '.join(most)}, or {last}."
