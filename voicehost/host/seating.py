"""Players joining and leaving, whatever the game. The game follows by reading the party afterwards."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz

from voicehost.host import sentences as say
from voicehost.host.arrivals import Arrivals, Vacancies
from voicehost.host.conversation import ANSWER_SECONDS, Conversation, Dialogue
from voicehost.host.history import History
from voicehost.host.intents import Intent, Said
from voicehost.host.messages import Forget, MovePrint
from voicehost.host.moments import Moment
from voicehost.host.party import listed
from voicehost.host.phone_check import PhoneCheck
from voicehost.host.questions import ask, confirm, named_in, who
from voicehost.host.register import LONGEST_NAME
from voicehost.host.warm_up import warm_up
from voicehost.rules.interface import IllegalMove
from voicehost.words.spelling import key, person, printable, words_in

_CORRECTION_SECONDS = 2.5
_NEARLY_THE_NAME = 60  # of 100
_CORRECTING = re.compile(r"\W*(no|nope|not|sorry|actually)\b", re.IGNORECASE)
_NAMES_OR_TEAMS = "First player, your name? Or say start, to play in teams with no names."
GATHERING = (say.START, say.WRONG_NAME, say.NEW_NAME, say.RENAME)


class Seating:
    def __init__(self, talk: Conversation, vacancies: Callable[[], Vacancies]) -> None:
        self.talk, self.party = talk, talk.party
        self._vacancies = vacancies
        self.arrivals = Arrivals(talk, vacancies)
        self.phones = PhoneCheck(talk, self.arrivals, self.leave)
        self._strangers: set[str] = set()  # whose voices were not known when they sat down
        self._unplayed: set[str] = set()  # whose voices were first learned since the last game began
        self._said: set[str] = set()  # names that were given in conversation
        self._misnamed: set[str] = set()
        self._greeted: set[str] = set()

    def greet(self) -> Dialogue[None]:
        """For players who did not give their names aloud. One skip ends the warm-up for all of them."""
        if self.talk.known_voices is None:
            return
        names = [name for name in self.party.people if name not in self._greeted]
        self._greeted.update(names)
        if returning := [name for name in names if self._is_known(name)]:
            self.talk.say(f"Welcome back, {listed(returning)}.")
        if len(returning) < len(names):
            self._unplayed.update(set(names) - set(returning))
            self.talk.say("Warm-up! Or say skip.")
            for name in names:
                if name not in returning and (yield from warm_up(self.talk, name, self.party.names.index(name))):
                    return

    def begin_game(self) -> None:
        self._unplayed.clear()

    def forget_a_class(self) -> None:
        """Its first eight may have warmed up before the ninth came."""
        if self.party.is_class:
            for name in sorted(self._unplayed):
                self.talk.do(Forget(name))
            self._greeted -= self._unplayed
            self._unplayed.clear()

    def gather(
        self,
        fewest: int,
        moment: Moment = Moment.NAMES,
        patient: bool = False,
        quietly: bool = False,
        also: Sequence[Intent] = (),
        or_teams: bool = False,
        or_alone: bool = False,
    ) -> Dialogue[Said | None]:
        """Takes names until there are enough, and the table says start or, unless `patient`, falls silent.

        One of `also` is returned early. With `or_teams`, the table may start without giving any name.
        With `or_alone`, one person's "start" is returned too.
        """
        lines = [] if quietly else ["Who else is playing?" if self.party.seats else "First player, your name?"]
        if or_teams and not quietly and not self.party.seats:
            lines = [_NAMES_OR_TEAMS]
        silences = 0
        while True:
            count = len(self.party.seats)
            enough = count >= fewest
            seconds = ANSWER_SECONDS if (enough or silences < 2) and not patient else None
            # A class's chatter would add to a list that was made on a screen, and its every "no" remove a pupil.
            is_listed = patient and self.party.is_class and not self._said.issuperset(self.party.people)
            commands = (say.START, *also, *(() if is_listed else GATHERING[1:]), say.SEATS_CHANGED)
            said = yield from self.talk.offer(moment, lines, commands, seconds)
            silences = silences + 1 if said is None else 0
            alone = or_alone and count == 1
            if said and (said.intent in also or (alone and said.intent is say.START)):
                return said
            nameless = or_teams and not count
            if (enough and silences == 2) or ((enough or nameless) and said and said.intent is say.START):
                return None
            if said and said.intent is say.SEATS_CHANGED:
                self.arrivals.unseat_leavers()
                self.arrivals.admit()
                lines = []
            elif said is None and (enough or alone):
                lines = ["Anyone else? If not, say start."]
            elif said is None and nameless:
                lines = [_NAMES_OR_TEAMS]
            elif said is None or said.intent is say.START:
                lines = [f"We need at least {fewest} player{'s' * (fewest > 1)}. Say your name."]
            elif said.intent is say.WRONG_NAME:
                lines = [self._unseat()]
            elif said.intent is say.RENAME or self._corrects_the_last(said):
                yield from self.rename(said, usual=next(reversed(self.party.people), None))
                lines = []
            else:
                lines = [self._seat(said)]
                if len(self.party.seats) > count and self._needs_warm_up():
                    self.talk.say(lines.pop())
                    if (yield from self._warm_up(say.WRONG_NAME)) is say.WRONG_NAME:
                        lines = [self._unseat()]
                lines.append(self._next_prompt(count))

    def join(self, asked: Said, most: int | None = None) -> Dialogue[str | None]:
        """Returns the newcomer's name, which is asked for unless the request held it."""
        count, most = len(self.party.seats), most or self._vacancies().most
        if count >= most:
            self.talk.say(f"The table is full: {most} can play.")
            return None
        given = replace(asked, speaker=None) if asked.value else None
        while said := given or (yield from self._ask_name("What's your name?")):
            read_back, given = self._seat(said), None
            name = self.party.names[-1]
            if len(self.party.seats) == count:
                self.talk.say(read_back)
            elif (yield from self.talk.offer(Moment.CHALLENGE, [read_back], [say.WRONG_NAME], _CORRECTION_SECONDS)):
                self._misnamed.add(name)
                self.party.unseat(name)
            else:
                if self._needs_warm_up():
                    yield from self._warm_up()
                return name
        self.talk.say("Nobody new, then.")
        return None

    def leave(self, name: str | None) -> Dialogue[None]:
        if name is None:
            name = named_in(
                (yield from ask(self.talk, Moment.WHO, ("Who's leaving?", "Which player?"), (say.PLAYER, say.NOBODY)))
            )
        if name in self.party.teams and name not in self.party.names:
            self.talk.say("Tell me who is leaving by name.")
        elif name and (yield from confirm(self.talk, f"Shall I take {name} out of the game?", default=False)):
            self.party.leave(name)
            self.talk.say(f"Goodbye, {name}.")
        else:
            self.talk.say("Everybody stays.")

    def rename(self, said: Said, game: History[Any] | None = None, usual: str | None = None) -> Dialogue[None]:
        """`usual` is whose name it is when nothing else tells."""
        talk, party = self.talk, self.party
        reply = said if said.value else (yield from self._ask_name("What's the right name?"))
        new = _tidied(reply.value) if reply else ""
        named = said.commands[0].slots.get("player")
        near = [name for name in party.people if fuzz.ratio(key(name), key(new)) >= _NEARLY_THE_NAME]
        old = named or said.speaker or (near[0] if len(near) == 1 else usual)
        if new and old not in party.people:
            old = yield from who(talk, (f"Who is to be {new}?", "Which player, or which colour?"), party.people)
        if not (new and old):
            talk.say("The names stay as they are.")
            return
        try:
            party.rename(old, new)
        except IllegalMove as refusal:
            talk.say(str(refusal))
            return
        self._greeted |= {new} if old in self._greeted else set()
        self._said.add(new)
        self._unplayed = {new if name == old else name for name in self._unplayed}
        if game:
            game.rename(old, new)
        if talk.known_voices is not None:
            talk.do(MovePrint(old, new))
        talk.say(f"{old} is now {new}.")

    def _ask_name(self, question: str) -> Dialogue[Said | None]:
        return ask(self.talk, Moment.NAMES, (question, "Your name, please?"), [say.NEW_NAME])

    def _corrects_the_last(self, said: Said) -> bool:
        """As "no, it's Joe" does, or the same name spelled out."""
        last, name = self.party.people[-1:], key(said.value or "")
        is_spelled = bool(said.text) and name not in words_in(said.text) and " " not in said.value
        is_near = any(fuzz.ratio(key(each), name) >= _NEARLY_THE_NAME for each in last)
        return bool(last and (_CORRECTING.match(said.text) or (is_spelled and is_near)))

    def _is_known(self, name: str) -> bool:
        return person(name) in map(person, self.talk.known_voices or ())

    def _needs_warm_up(self) -> bool:
        return self.talk.known_voices is not None and not self._is_known(self.party.names[-1])

    def _warm_up(self, *also: Intent) -> Dialogue[Intent | None]:
        """For whoever sat down last."""
        names = self.party.names
        self._strangers.add(names[-1])
        self._unplayed.add(names[-1])
        return (yield from warm_up(self.talk, names[-1], len(names) - 1, *also, just_named=True))

    def _unseat(self) -> str:
        """Takes back the latest name, with any voiceprint just made under it."""
        for name in self.party.names[-1:]:
            self.party.unseat(name)
            self._misnamed.add(name)
            if name in self._strangers:
                self.talk.do(Forget(name))
        return "Sorry. Say your name again."

    def _seat(self, said: Said) -> str:
        """Seats the newcomer, and returns the line that reads the name back or says why not."""
        name = _tidied(said.value or "")
        # A name is spelled differently from one night to the next, so a known voice settles a near miss.
        taken = {*self._misnamed, *self.party.names}
        if said.speaker and said.speaker not in taken and fuzz.ratio(key(name), key(said.speaker)) >= _NEARLY_THE_NAME:
            name = said.speaker
        if len(self.party.people) >= (capacity := self._vacancies().capacity):
            return f"The table is full: {capacity} can play."
        try:
            seat = self.party.seat(name)
        except IllegalMove as refusal:
            return str(refusal)
        self._said.add(name)
        if self.party.is_class:
            return f"Hello, {name}."
        if self.talk.known_voices is not None:
            self._greeted.add(name)
        return f"{'Welcome back! ' * self._is_known(name)}{name}, you're {seat.colour}."

    def _next_prompt(self, before: int) -> str:
        count = len(self.party.seats)
        if count == before:
            return ""
        if count == 1:
            return "Who's next?"
        if count >= self._vacancies().capacity:
            return "That's a full table. Say start."
        return "" if self.party.is_class else "Next, or start?"


def _tidied(name: str) -> str:
    name = printable(name)[:LONGEST_NAME]
    return name.title() if name.islower() else name
