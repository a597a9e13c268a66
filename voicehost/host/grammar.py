"""Matches a whole utterance or typed line to one of the commands on offer. language.py reads longer sentences."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from voicehost.hearing.recognizer import Expectation, Utterance
from voicehost.host.intents import SLOT, Intent, Said, Slots, phrases_of
from voicehost.host.sentences import PLAYER
from voicehost.words.matching import Matcher, likeness
from voicehost.words.spelling import printable, words_in
from voicehost.words.talk import FILLERS, is_small_word, is_talk

_LONGEST_FREE_TEXT = 3  # words
_LONGEST_TITLE = 100  # letters
_NEAR_MISS = 50
_FREE_SLOTS = ("word", "newcomer", "title")
_IN_HELP = {"WORD": "your word", "NEWCOMER": "your name", "TITLE": "the subject", "GAME": "another game"}

_sentences_of = cache(phrases_of)


class Grammar:
    def __init__(self, intents: Sequence[Intent], slots: Slots) -> None:
        self._intents, self._names = intents, list(dict.fromkeys(slots.get("name", {}).values()))
        self._phrases: dict[str, Said] = {}
        for intent, sentence, slot in self._sentences():
            if not slot:
                self._phrases.setdefault(sentence, Said.of(intent))
            for spoken, value in slots.get(slot, {}).items():
                self._phrases.setdefault(sentence.replace(f"{{{slot}}}", spoken), Said.of(intent, **{slot: value}))
        self.expectation = Expectation(tuple(self._phrases))

    def heard(self, utterance: Utterance, likely: Sequence[Intent] = ()) -> Said | None:
        """A command must be clearly heard, unless it is among the `likely`. Inside a sentence it is table talk."""
        listed = self._phrases.get(utterance.phrase or "")
        free = self._free_text(utterance.heard, spoken=True)
        if free and "title" in free.commands[0].slots and not free.intent.replies:  # a phrase would lose the title
            return free
        if listed is None:
            return free
        is_near = not is_talk(utterance.heard) and likeness(utterance.heard, utterance.phrase or "") >= _NEAR_MISS
        is_likely = listed.intent in (*likely, free and free.intent) or (is_near and listed.intent.harmless)
        return listed if utterance.sure or is_likely else free

    def typed(self, text: str) -> Said | None:
        text = printable(text)
        names = self._names if PLAYER in self._intents else []
        # A player may be called "2" or "C", and their name comes before a seat's number or a key.
        by_seat = {str(number): name for number, name in enumerate(names, 1)}
        if name := next((each for each in names if each.lower() == text.lower()), by_seat.get(text)):
            return Said.of(PLAYER, name=name)
        if intent := next((each for each in self._intents if each.key and each.key == text.lower()), None):
            return Said.of(intent)
        return self.exactly(text) or self._free_text(text, spoken=False)

    def shortcut(self, text: str) -> Said | None:
        """Only a key or a command's plainest form, for when any other text is an answer."""
        return next((Said.of(each) for each in self._intents if text.strip().lower() in (each.key, each.example)), None)

    def exactly(self, text: str) -> Said | None:
        if said := next((said for phrase, said in self._phrases.items() if phrase.lower() == text.lower()), None):
            return said
        match = self.expectation.matcher.match(text)
        return self._phrases[match.phrase] if match and match.exact else None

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
                value, strict = " ".join(words[len(lead) :]), spoken and "name" not in sentence
                if _could_be_a_title(value) if slot == "title" else _could_be_meant(value, strict):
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
        "a player's name" if each is PLAYER else " ".join(spoken.get(word, word) for word in each.example.split())
        for each in intents
        if each.listed
    ]
    *most, last = dict.fromkeys((*examples, *ours))
    return f"You can say: {', '.join(most)}, or {last}."
