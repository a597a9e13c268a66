"""Splits a saying into words, and marks those that name a player or belong to the subject."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from voicehost.words.sayings.names import same_person
from voicehost.words.spelling import key, singulars, words_in
from voicehost.words.talk import is_small_word

PLAYER, COLOUR, SPELLED = "<player>", "<colour>", "<spelled>"
_SPELLED = re.compile(r"(?<![\w'’])[A-Za-z](?:[ ,.-]+[A-Za-z](?![\w'’]))+")
_CONTRACTED = re.compile(r"(?i)\b(does|did|do|is|was|should|would|could|are|have|has) not\b|\bcan ?not\b")
_LONGEST_NAME = 3  # words


@dataclass(frozen=True)
class Token:
    word: str  # in plain spelling, or a mark
    written: str
    player: str | None = None


def tokens_in(text: str, players: Mapping[str, str]) -> list[Token]:
    """`players` holds each way to name a player, and their name."""
    text = _SPELLED.sub(_joined, _CONTRACTED.sub(lambda found: f"{found[1] or 'ca'}n't", text))
    written = re.findall(r"[\w'’]+|\0\w+", text)
    forms, tokens = {key(form): form for form in players}, []
    while written:
        length, form = _player_at(written, forms)
        said, written = " ".join(written[:length]), written[length:]
        if form:
            is_colour = form.islower() and key(form) not in key(players[form])
            tokens.append(Token(COLOUR if is_colour else PLAYER, re.sub("['’]s$", "", said), players[form]))
            tokens += [Token("is", "is")] * (key(said) == f"{key(form)}s")
        elif said.startswith("\0"):
            tokens.append(Token(SPELLED, said[1:].capitalize()))
        elif re.search("['’]s$", said) and not is_small_word(key(said)) and key(said[:-2]):
            tokens += [Token(key(said[:-2]), said[:-2]), Token("is", "is")]
        elif words := words_in(said):
            tokens.append(Token("".join(words), said))
    return tokens


def stem(word: str) -> str:
    return next(iter(singulars(word)), word) if len(word) > 4 and word[0] != "<" else word


def _joined(letters: re.Match[str]) -> str:
    word = re.sub(r"\W", "", letters[0])
    return letters[0] if len(word) == 2 and word[0] in "aI" else f"\0{word}"  # "a C", "I c"


def _player_at(written: list[str], forms: Mapping[str, str]) -> tuple[int, str | None]:
    for length in range(min(len(written), _LONGEST_NAME), 0, -1):
        said = "".join(words_in(re.sub("['’]s$", "", " ".join(written[:length]))))
        if said in forms and not (is_small_word(said) and len(written) > 1 and written[0].islower()):
            return length, forms[said]
    near = [form for name, form in forms.items() if same_person(key(re.sub("['’]s$", "", written[0])), name)]
    return 1, near[0] if len(near) == 1 and not written[0].startswith("\0") else None
