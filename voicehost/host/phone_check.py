"""In a game with secrets, what becomes of a player who has no phone. Only they can choose to show their hand."""

from collections.abc import Callable, Collection, Sequence

from voicehost.host import sentences as say
from voicehost.host.arrivals import Arrivals
from voicehost.host.conversation import Conversation, Dialogue
from voicehost.host.intents import Intent, Said
from voicehost.host.moments import Moment
from voicehost.host.party import listed
from voicehost.host.questions import ask, yes_or_no

_SECONDS, _SHORT_SECONDS = 45.0, 10.0
_ASKINGS = 2
_CHOICES = (say.OPEN_HAND, say.SIT_OUT, say.NO_PHONES)


class PhoneCheck:
    def __init__(self, talk: Conversation, arrivals: Arrivals, leave: Callable[[str | None], Dialogue[object]]) -> None:
        self._talk, self._party, self._arrivals, self._leave = talk, talk.party, arrivals, leave
        self._sat_out: set[str] = set()  # tonight, so that they do not hold up each later game for long

    def late_commands(self) -> tuple[Intent, ...]:
        """A player who is away may still choose to play open."""
        self._talk.phoneless = tuple(seat.name for seat in self._party.seats if seat.away)
        return (say.OPEN_HAND,) * bool(self._talk.phoneless)

    def check(self, playing: Collection[str], fewest: int, out: Collection[str] = ()) -> Dialogue[bool]:
        """Waits until everybody has a phone, plays open or sits out. Returns False early if one of the players leaves.

        Those who are `playing` keep their place and their secret if they sit out. Others go to wait for a seat.
        """
        talk, silences, asked = self._talk, 0, False
        while missing := self._missing(out):
            if not asked:
                talk.say(f"{listed(missing)}: scan the code with your phone. Or say, play open, or, sit out.")
            talk.phoneless = missing
            seconds = _SHORT_SECONDS if self._sat_out.issuperset(missing) else _SECONDS
            commands = (*_CHOICES, say.LEAVE, say.SEATS_CHANGED)
            said = yield from talk.offer(Moment.PHONES, [], commands, seconds if silences < _ASKINGS else None)
            silences += said is None
            asked = said is not None or silences >= _ASKINGS
            if said is None and silences == _ASKINGS:
                self._sit_out(missing, playing, fewest)
            elif said and said.intent is say.LEAVE:
                yield from self._leave(said.actor)
            elif said and said.intent is say.SIT_OUT:
                self._sit_out((yield from self._whose(said, "Who is sitting out?")), playing, fewest)
            elif said and said.intent in _CHOICES:
                yield from self.open_hands(said, dealt=bool(playing))
            self._arrivals.unseat_leavers()
            if not playing:
                self._arrivals.admit()
            elif not set(playing) <= set(self._party.names):
                return False
        return True

    def open_hands(self, said: Said, dealt: bool = True) -> Dialogue[None]:
        talk, missing = self._talk, self._talk.phoneless
        if said.intent is say.OPEN_HAND or len(missing) == 1:
            names = yield from self._whose(said, "Who is playing open?")
            must_ask = dealt and said.source == "voice"  # it may have been misheard, and cannot be taken back
        else:
            names = list(missing)
            must_ask = dealt or bool(self._party.phones)  # until then, the table is only choosing its game
        for name in names[:] if must_ask else ():
            reply = yield from yes_or_no(talk, f"{name}, shall everybody see what you hold?")
            if not (reply and reply.intent is say.YES and reply.speaker in (None, name)):
                names.remove(name)
        if names := [name for name in names if not self._party.has_phone(name)]:
            talk.say(f"No phone, so no secrets for {listed(names)}.")
        for name in names:
            self._party.go_without_phone(name, open_hand=True)

    def _missing(self, out: Collection[str]) -> tuple[str, ...]:
        seats = [seat for seat in self._party.seats if not seat.bot and seat.name not in out]
        anybody_can_play = any(seat.phone or seat.open_hand for seat in seats)
        return tuple(s.name for s in seats if not (s.phone or s.open_hand or (s.away and anybody_can_play)))

    def _whose(self, said: Said, question: str) -> Dialogue[list[str]]:
        """The one player without a phone whom this is about, unless it came from somebody else."""
        talk, missing = self._talk, self._talk.phoneless
        name = said.value or (said.speaker if said.speaker in missing else None)
        name = name or (missing[0] if len(missing) == 1 else None)
        if name is None and said.speaker is None:
            reply = yield from ask(talk, Moment.WHO, (question, f"{listed(missing, 'or')}?"), (say.PLAYER, say.NOBODY))
            if reply is None or reply.value is None:
                return []
            name, said = reply.value, reply
        if name in missing and said.speaker in (None, name):
            return [name]
        talk.say(f"That's for {name if name in missing else listed(missing, 'or')} to say.")
        return []

    def _sit_out(self, names: Sequence[str], playing: Collection[str], fewest: int) -> None:
        talk, party = self._talk, self._party
        if not names:
            return
        staying = [seat for seat in party.seats if not seat.bot and (seat.name not in names or seat.name in playing)]
        if len(staying) < fewest or all(seat.name in names or seat.away for seat in staying):
            talk.say(f"We can't play without {listed(names)}, so I'll wait. Scan the code, or say, play open.")
            return
        self._sat_out.update(names)
        for name in names:
            if name in playing:
                party.go_without_phone(name, open_hand=False)
                talk.say(f"We'll go on, {name}. What you hold stays secret until you have a phone.")
            else:
                party.send_to_wait(name)
                talk.say(f"{name} sits out for now. Scan the code whenever you like.")
