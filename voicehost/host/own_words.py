"""Turns what people say in their own words into one of the commands on offer. grammar.py has the set phrases."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicehost.host import sentences as say
from voicehost.host.intents import Intent, Said, Slots
from voicehost.host.moments import Moment
from voicehost.host.teams import teams_asked_for
from voicehost.words.matching import Matcher
from voicehost.words.rude import is_rude
from voicehost.words.sayings.names import is_name, is_plainly_a_name
from voicehost.words.sayings.reading import INTENTS, Context, Meaning, meaning_of
from voicehost.words.sayings.tokens import SPELLED, tokens_in
from voicehost.words.spelling import key, words_in
from voicehost.words.talk import is_small_word

# The first of these that is on offer tells what the table has been asked.
_CONTEXTS: dict[str, Context] = {"yes": "vote", "player": "who", "again": "won", "start": "names"}
_INTRODUCTION = re.compile(r"\b(names?|call me|called|go by|known as)\b")
_PRESENTING = re.compile(
    r"(?i)(?:(?:and|no|nope|sorry|actually)\W+)*(?:(?:this|here|it|that)(?: is|['’]s)|i['’]m|i am) (?:spel\w+ )?(.+)"
)
_LONGEST_NAME = 3  # words


class OwnWords:
    def __init__(self, intents: Sequence[Intent], slots: Slots, moment: Moment) -> None:
        self._slots, self._takes_names = slots, say.NEW_NAME in intents
        self._intents = {each.meaning: each for each in reversed(intents) if each.meaning}
        usual: Context = "names" if self._takes_names else "between"
        asked = next((context for meaning, context in _CONTEXTS.items() if meaning in self._intents), usual)
        self._context: Context = "rules" if moment is Moment.RULES else asked

    def read(self, text: str, typed: bool = False) -> Said | None:
        """None is table talk. What is not `sure` has a question that checks it."""
        if "teams" in self._intents and (count := teams_asked_for(text)) is not None:
            return Said.of(say.IN_TEAMS, count=count or None)
        players = self._slots.get("name", {})
        meant = meaning_of(text, self._context, {} if self._context == "names" else players)
        # After a win the last round can still be corrected, and in the lobby a name can.
        if self._context in ("won", "names") and (meant is None or meant.intent == "join"):
            other = meaning_of(text, "between", players)
            if other and other.sure and other.intent not in INTENTS[self._context] and other.intent in self._intents:
                is_meant = (
                    other.intent != "score" if self._context == "won" else other.player or other.intent == "leave"
                )
                meant = other if is_meant else meant
        said = self._newcomer(text, meant, typed) if self._takes_names else meant and self._said(meant)
        return replace(said, text=text) if said and (said.sure or said.intent.check) else None

    def _said(self, meant: Meaning) -> Said | None:
        if (intent := self._intents.get(meant.intent)) is None:
            return None
        about = meant.about
        if about and meant.intent == "challenge":
            called = self._slots.get("called", {})
            about = called[match.phrase] if (match := Matcher(called).match(about)) else None if called else about
        if meant.intent in ("join", "rename") and about and is_rude(about, as_a_name=True):
            return None
        if meant.intent == "join" and about and not _could_be_a_name(about):
            about = None
        slots = {"about": about, "player": meant.player} if meant.intent == "rename" else {"about": about}
        return replace(Said.of(intent, **slots) if any(slots.values()) else Said.of(intent), sure=meant.sure)

    def _newcomer(self, text: str, meant: Meaning | None, typed: bool) -> Said | None:
        """A name is taken from what is plainly one, or from an introduction. A possible one is asked about."""
        bare = text.strip(' .,!?"')
        presented = found[1] if (found := _PRESENTING.fullmatch(bare)) else bare
        tokens = tokens_in(presented, {})
        if [each.word for each in tokens] == [SPELLED]:
            presented = tokens[0].written
        bare = presented if is_plainly_a_name(presented) else bare
        is_bare = 0 < len(bare.split()) <= _LONGEST_NAME and not any(map(is_small_word, words_in(bare)))
        if is_bare and is_plainly_a_name(bare) and len({key(word) for word in bare.split()}) == len(bare.split()):
            name, sure = bare, True
        elif meant and meant.intent != "join" and meant.sure:
            return self._said(meant)
        elif typed and is_bare and not bare.islower() and not (meant and meant.about and _is_led_up_to(meant, bare)):
            name, sure = bare, True  # whoever types a capital means a name
        elif meant and meant.intent == "join" and meant.about:
            name, introduced = meant.about, _INTRODUCTION.search(" ".join(words_in(text)))
            if not (introduced or typed or _could_be_a_name(name)):
                return None
            is_spelled = key(name) not in words_in(text) and " " not in name
            sure = meant.sure and bool(
                introduced or is_spelled or is_plainly_a_name(name) or _is_led_up_to(meant, bare)
            )
        elif is_bare and (typed or _could_be_a_name(bare)):
            name, sure = bare, False
        else:
            return self._said(meant) if meant and meant.intent != "join" else None
        return None if is_rude(name, as_a_name=True) else replace(Said.of(say.NEW_NAME, newcomer=name), sure=sure)


def _could_be_a_name(text: str) -> bool:
    return bool(words_in(text)) and all(map(is_name, words_in(text)))


def _is_led_up_to(meant: Meaning, text: str) -> bool:
    """As in "add Priya", where the name is not the whole saying."""
    return meant.sure and key(meant.about or "") != key(text) and not is_name(words_in(text)[0])
