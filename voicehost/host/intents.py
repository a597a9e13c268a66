"""What can be said, as data. The recogniser's phrases, the parsers, keys, buttons and help follow from it.

Templates are hassil's, between semicolons: `(either|or)`, `[optional]` and `{slot}` or `{slot:name}`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from hassil import SlotList, TextSlotList, parse_sentence, sample_expression

from voicehost.words import spelling

Slots = Mapping[str, Mapping[str, Any]]  # for each slot, what is said and what that means
Needs = Literal["anybody", "host", "player"]  # a phone cannot speak for the host, nor the board for a player
Source = Literal["voice", "keyboard", "phone"]

SLOT = re.compile(r"\{(\w+)\}")
_RESERVED: set[str] = set()


@dataclass(frozen=True, eq=False)
class Intent:
    example: str
    listed: str  # the recogniser is told of these templates, without their optional parts
    also: str = ""  # understood in a free transcript, but too many or too rare to list
    phases: tuple[str, ...] = ()  # of the game, outside which the words are table talk. Empty means always
    asks: bool = False  # a question
    costless: bool = False  # taking it wrongly does no harm
    corrects: bool = False  # open to an objection
    replies: bool = False  # so it cannot come before its question has been heard
    key: str = ""
    button: str = ""
    needs: Needs = "anybody"
    meaning: str = ""  # as words/sayings names it, which lets it be said in anybody's own words
    check: str = ""  # the question when that is only half understood. {} is whom or what it is about
    shown: bool = True  # in hints and help

    @property
    def harmless(self) -> bool:
        """A near miss will do, and there is nothing to undo."""
        return self.asks or self.costless


def command(key: str, listed: str, button: str = "", needs: Needs = "anybody", **traits: Any) -> Intent:
    """An intent that is a whole utterance. Its first template is its example, which no player may be named."""
    example = SLOT.sub(lambda slot: slot[1].upper(), templates_in(listed)[0])
    if not example.isupper():
        _RESERVED.add(spelling.key(example))
    return Intent(example, listed, key=key, button=button, needs=needs, **traits)


def is_command(text: str) -> bool:
    return spelling.key(text) in _RESERVED


@dataclass(frozen=True)
class Command:
    intent: Intent
    slots: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Said:
    """What one utterance, line or tap meant."""

    commands: tuple[Command, ...]
    text: str = field(default="", compare=False)  # to read back
    sure: bool = True
    speaker: str | None = None  # who said it, or whom it was said for
    source: Source = "voice"
    named: bool = False  # the speaker is known by more than a voice
    reassigned: bool = False  # by "that was Ben"

    @classmethod
    def of(cls, intent: Intent, **slots: Any) -> "Said":
        return cls((Command(intent, slots),))

    @property
    def intent(self) -> Intent:
        return self.commands[0].intent

    @property
    def value(self) -> Any:
        """Of its first slot, if it has one."""
        return next(iter(self.commands[0].slots.values()), None)

    @property
    def question(self) -> str:
        return self.intent.check.format(self.value or "somebody")

    @property
    def actor(self) -> str | None:
        """The player whom it names, or else its speaker. A phone acts only for its own seat."""
        return self.speaker if self.source == "phone" else self.value or self.speaker


def templates_in(text: str) -> list[str]:
    return [template.strip() for template in text.split(";") if template.strip()]


def slot_lists(slots: Slots) -> dict[str, SlotList]:
    """Never as templates: a player's name is only text."""
    return {slot: TextSlotList.from_tuples(values.items(), allow_template=False) for slot, values in slots.items()}


def phrases_of(templates: str, slots: Slots | None = None) -> list[str]:
    """Without `slots`, each stays in its braces."""
    lists = slot_lists(slots or {})
    return [
        phrase.strip()
        for each in map(parse_sentence, templates_in(templates))
        for phrase in sample_expression(each.expression, lists, expand_lists=bool(slots), skip_optionals=True)
    ]


def numbers(values: range | tuple[int, ...]) -> dict[str, int]:
    return {" ".join(spelling.words_in(str(value))): value for value in values}
