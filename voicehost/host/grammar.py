"""Matches a whole utterance or typed line to one of the commands on offer. language.py reads longer sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host import sentences as say
from voicehost.host.intents import SLOT, Intent, Said, Slots, phrases_of
from voicehost.host.moments import TAKING_NAMES, Moment
from voicehost.host.own_words import OwnWords
from voicehost.host.party import TABLE
from voicehost.words.matching import Matcher, likeness
from voicehost.words.spelling import printable, words_in
from voicehost.words.talk import FILLERS, is_small_word, is_talk, without_fillers

_LONGEST_FREE_TEXT = 3  # words
_LONGEST_TITLE = 100  # letters
_NEAR_MISS = 50
_FREE_SLOTS = ("word", "title")
# What the table has just been asked for, and can put right at little cost, need not be heard as clearly.
_LIKELY: dict[Moment | None, tuple[Intent, ...]] = {
    Moment.RULES: (say.SKIP,),
    Moment.WHO: (say.PLAYER,),
    Moment.RESUME: (say.GO_ON,),
    Moment.OVER: (say.PLAY_AGAIN, say.QUIT),
}
_TAKING_ANY_WORD = (*TAKING_NAMES, Moment.WHO, Moment.WORD, Moment.OPENING)  # no transcript spells a name surely
_IN_HELP = {"WORD": "your word", "NEWCOMER": "your name", "TITLE": "the subject", "GAME": "another game"}

_sentences_of = cache(phrases_of)


class Grammar:
    def __init__(self, intents: Sequence[Intent], slots: Slots, moment: Moment | None = None) -> None:
        """With a `moment`, people's own words are understood too."""
        self._moment = moment
        self._own_words = OwnWords(intents, slots, moment) if moment and moment is not Moment.WORD else None
        self._intents, self._names = intents, list(dict.fromkeys(slots.get("name", {}).values()))
        self._phrases: dict[str, Said] = {}
        for intent, sentence, slot in self._sentences():
            if not slot:
                self._phrases.setdefault(sentence, Said.of(intent))
            for spoken, value in slots.get(slot, {}).items():
                self._phrases.setdefault(sentence.replace(f"{{{slot}}}", spoken), Said.of(intent, **{slot: value}))
        self.expectation = Expectation(tuple(self._phrases))

    def heard(self, utterance: Utterance) -> Said | None:
        """A set phrase must be clearly heard, unless it is likely now. Longer speech is read as a whole."""
        heard, phrase = utterance.heard, utterance.phrase or ""
        listed, free = self._phrases.get(phrase), self._free_text(heard, spoken=True)
        if free and "title" in free.commands[0].slots and not free.intent.replies:  # a phrase would lose the title
            return free
        if utterance.garbled and self._moment not in _TAKING_ANY_WORD and not free:
            return None
        words, expected = without_fillers(heard), without_fillers(phrase)
        # In an opening, speech comes word by word, and most of it is subjects and answers.
        is_whole = self._moment is not Moment.OPENING or len(words) > _LONGEST_FREE_TEXT
        own = self._own_words.read(heard) if self._own_words and is_whole and words != expected else None
        if free and free.intent.meaning and self._own_words and not own and " " in free.value and listed is None:
            return None  # as "I said sit down"
        if listed is None:
            return own if own and own.sure else free or own
        if self._own_words and len(words) > len(expected) and f" {' '.join(expected)} " in f" {' '.join(words)} ":
            return own or free  # "no idea" is not "no"
        is_near = not is_talk(heard) and likeness(heard, phrase) >= _NEAR_MISS
        likely = (*_LIKELY.get(self._moment, ()), free and free.intent, own and own.intent)
        both_agree = listed.intent in (say.YES, say.NO, say.IN_TEAMS) and words == expected  # readings of the sound
        is_clear = utterance.sure or both_agree
        if listed.intent is say.PLAYER and len(self._names) > TABLE and not (is_clear or words == expected):
            listed = replace(listed, sure=False)  # among so many names, most sounds are near one
        if is_clear or listed.intent in likely or (is_near and listed.intent.harmless):
            return own if own and own.sure and len(words) > _LONGEST_FREE_TEXT else listed
        return free or (own if len(words) > 1 or (own and own.intent is say.NEW_NAME) else None)

    def typed(self, text: str) -> Said | None:
        text = printable(text)
        names = self._names if say.PLAYER in self._intents else []
        # A player may be called "2" or "C", and their name comes before a seat's number or a key.
        by_seat = {str(number): name for number, name in enumerate(names, 1)}
        if name := next((each for each in names if each.lower() == text.lower()), by_seat.get(text)):
            return Said.of(say.PLAYER, name=name)
        if intent := next((each for each in self._intents if each.key and each.key == text.lower()), None):
            return Said.of(intent)
        if said := self.exactly(text):
            return said
        free = self._free_text(text, spoken=False)
        is_answer = ":" in text and say.NEW_NAME not in self._intents  # as in "Ana: Carl"
        own = self._own_words.read(text, typed=True) if self._own_words and not is_answer else None
        return (
            own
            if own and (free is None or (own.sure and own.intent is not free.intent and own.intent.replies))
            else free
        )

    def shortcut(self, text: str) -> Said | None:
        """Only a key or a command's plainest form, for when any other text is an answer."""
        return next((Said.of(each) for each in self._intents if text.strip().lower() in (each.key, each.example)), None)

    def exactly(self, text: str) -> Said | None:
        return self._phrases.get(self.phrase_for(text) or "")

    def phrase_for(self, text: str) -> str | None:
        if phrase := next((each for each in self._phrases if each.lower() == text.lower()), None):
            return phrase
        match = self.expectation.matcher.match(text)
        return match.phrase if match and match.exact else None

    def _sentences(self) -> Iterator[tuple[Intent, str, str]]:
        for intent in self._intents:
            for sentence in _sentences_of(intent.listed):
                yield intent, sentence, "".join(SLOT.findall(sentence))

    def _free_text(self, text: str, spoken: bool) -> Said | None:
        """Fills a slot with something that is on no list, spelled as it came."""
        words = [word for word in (each.strip('.,!?"') for each in text.split()) if word]
        while len(words) > 1 and "".join(words_in(words[0])) in FILLERS:
            words = words[1:]
        for intent, sentence, slot in self._sentences():
            lead = sentence.split()[:-1]
            if slot in _FREE_SLOTS and words_in(" ".join(words[: len(lead)])) == words_in(" ".join(lead)):
                value = " ".join(words[len(lead) :])
                if _could_be_a_title(value) if slot == "title" else _could_be_meant(value, strict=spoken):
                    return Said.of(intent, **{slot: value})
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


def help_line(intents: Sequence[Intent], examples: Sequence[str], people: Sequence[str]) -> str:
    """What can be said now, with a game's own `examples` first."""
    spoken = _IN_HELP | {"NAME": people[-1] if people else "somebody"}
    ours = [
        "a player's name" if each is say.PLAYER else " ".join(spoken.get(word, word) for word in each.example.split())
        for each in intents
        if each.listed and each.shown
    ]
    *most, last = dict.fromkeys((*examples, *ours))
    return f"You can say: {', '.join(most)}, or {last}."
