"""Players joining and leaving, whatever the game. The game follows by reading the party afterwards."""

from collections.abc import Callable, Sequence

from rapidfuzz import fuzz

from voicehost.host import sentences as say
from voicehost.host.arrivals import Arrivals, Vacancies
from voicehost.host.conversation import ANSWER_SECONDS, Conversation, Dialogue
from voicehost.host.intents import Intent, Said
from voicehost.host.messages import Forget
from voicehost.host.moments import Moment
from voicehost.host.party import COLOURS, LONGEST_NAME, listed
from voicehost.host.phone_check import PhoneCheck
from voicehost.host.questions import ask, confirm, named_in
from voicehost.host.warm_up import warm_up
from voicehost.rules.interface import IllegalMove
from voicehost.words.spelling import key, person, printable

_CORRECTION_SECONDS = 2.5
_NEARLY_THE_NAME = 60  # of 100
_MOST = len(COLOURS)


class Seating:
    def __init__(self, talk: Conversation, vacancies: Callable[[], Vacancies]) -> None:
        self.talk, self.party = talk, talk.party
        self.arrivals = Arrivals(talk, vacancies)
        self.phones = PhoneCheck(talk, self.arrivals, self.leave)
        self._strangers: set[str] = set()  # whose voices were not known when they sat down
        self._misnamed: set[str] = set()
        self._greeted: set[str] = set()

    def greet(self) -> Dialogue[None]:
        """For players who did not give their names aloud. One skip ends the warm-up for all of them."""
        names = [name for name in self.party.people if name not in self._greeted]
        self._greeted.update(names)
        if returning := [name for name in names if self._is_known(name)]:
            self.talk.say(f"Welcome back, {listed(returning)}.")
        if self.talk.known_voices is not None and len(returning) < len(names):
            self.talk.say("Warm-up! Or say skip.")
            for name in names:
                if name not in returning and (yield from warm_up(self.talk, name, self.party.names.index(name))):
                    return

    def gather(
        self,
        fewest: int,
        moment: Moment = Moment.NAMES,
        patient: bool = False,
        quietly: bool = False,
        also: Sequence[Intent] = (),
    ) -> Dialogue[Said | None]:
        """Takes names until there are enough, and the table says start or, unless `patient`, falls silent.

        One of `also` is returned early.
        """
        lines = [] if quietly else ["Who's playing? Say your names, one at a time."]
        silences = 0
        while True:
            count = len(self.party.seats)
            enough = count >= fewest
            seconds = ANSWER_SECONDS if (enough or silences < 2) and not patient else None
            commands = (say.START, *also, say.WRONG_NAME, say.NEW_NAME, say.SEATS_CHANGED)
            said = yield from self.talk.offer(moment, lines, commands, seconds)
            silences = silences + 1 if said is None else 0
            if said and said.intent in also:
                return said
            if enough and (silences == 2 or (said and said.intent is say.START)):
                return None
            if said and said.intent is say.SEATS_CHANGED:
                self.arrivals.unseat_leavers()
                self.arrivals.admit()
                lines = []
            elif said is None and enough:
                lines = ["Anyone else? If not, say start."]
            elif said is None or said.intent is say.START:
                lines = [f"We need at least {fewest} player{'s' * (fewest > 1)}. Say your name."]
            elif said.intent is say.WRONG_NAME:
                lines = [self._unseat()]
            else:
                lines = [self._seat(said)]
                if len(self.party.seats) > count and self._needs_warm_up():
                    self.talk.say(lines.pop())
                    if (yield from self._warm_up(say.WRONG_NAME)) is say.WRONG_NAME:
                        lines = [self._unseat()]
                lines.append(self._next_prompt(count))

    def join(self, most: int = _MOST) -> Dialogue[str | None]:
        """Returns the newcomer's name."""
        count = len(self.party.seats)
        if count >= most:
            self.talk.say(f"The table is full: {most} can play.")
            return None
        while said := (
            yield from ask(self.talk, Moment.NAMES, ("What's your name?", "Your name, please?"), [say.NEW_NAME])
        ):
            read_back = self._seat(said)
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
        if name and (yield from confirm(self.talk, f"Shall I take {name} out of the game?", default=False)):
            self.party.leave(name)
            self.talk.say(f"Goodbye, {name}.")
        else:
            self.talk.say("Everybody stays.")

    def _is_known(self, name: str) -> bool:
        return person(name) in map(person, self.talk.known_voices or ())

    def _needs_warm_up(self) -> bool:
        return self.talk.known_voices is not None and not self._is_known(self.party.names[-1])

    def _warm_up(self, *also: Intent) -> Dialogue[Intent | None]:
        """For whoever sat down last."""
        names = self.party.names
        self.talk.say("" if self._strangers else "Warm-up!")
        self._strangers.add(names[-1])
        return (yield from warm_up(self.talk, names[-1], len(names) - 1, *also))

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
        name = printable(said.value or "")[:LONGEST_NAME]
        name = name.title() if name.islower() else name
        # A name is spelled differently from one night to the next, so a known voice settles a near miss.
        taken = {*self._misnamed, *self.party.names}
        if said.speaker and said.speaker not in taken and fuzz.ratio(key(name), key(said.speaker)) >= _NEARLY_THE_NAME:
            name = said.speaker
        try:
            seat = self.party.seat(name)
        except IllegalMove as refusal:
            return str(refusal)
        self._greeted.add(name)
        return f"{'Welcome back! ' * self._is_known(name)}{name}, you're {seat.colour}."

    def _next_prompt(self, before: int) -> str:
        count = len(self.party.seats)
        if count == before:
            return ""
        if count == 1:
            return "If I get a name wrong, say wrong. Who's next?"
        return "Who's next? Or say start." if count < _MOST else "That's a full table. Say start."
