"""Players who come and go by phone, at any moment. The game takes each change up at its next pause."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

from voicehost.host.conversation import Conversation
from voicehost.host.messages import Leaving, Newcomer, NotMe, Phones, SeatChange, SecretsSeen
from voicehost.host.moments import HOST_IS_SILENT, Moment
from voicehost.host.party import TABLE, Party
from voicehost.host.view import Waiting
from voicehost.rules.interface import IllegalMove, require
from voicehost.words.rude import is_rude


@dataclass(frozen=True)
class Vacancies:
    players: tuple[str, ...]  # who are in the game
    free: int  # places that it still has
    when: str  # those are filled
    most: int  # people in the next game
    needs_phones: bool

    @property
    def capacity(self) -> int:
        """Of the room, where some may be waiting for another game."""
        return max(self.most, TABLE)


def check_name(party: Party, name: str, capacity: int) -> None:
    """Raises IllegalMove if this newcomer could not be seated after those who are waiting."""
    require(len(party.everybody) < capacity, f"The table is full: {capacity} can play.")
    require(not is_rude(name, as_a_name=True), "Let's keep it friendly. Try another name.")
    deepcopy(party).seat(name)
    Party([*party.everybody, name])


class Arrivals:
    def __init__(self, talk: Conversation, vacancies: Callable[[], Vacancies]) -> None:
        self._talk, self._party, self._vacancies = talk, talk.party, vacancies
        self.new_names: list[str] = []  # typed on a phone, and yet to finish a game
        self._claimed: set[str] = set()  # names that have had a phone
        self._unacknowledged: list[str] = []
        self._leaving: dict[str, bool] = {}  # and whether the name was only a slip
        self._exposed: list[str] = []

    def notice(self, event: SeatChange) -> None:
        party, before = self._party, self._party.seats
        match event:
            case Phones(names):
                for name in [name for name in names if not party.has_phone(name)]:
                    self._leaving.pop(name, None)
                    if name in self._claimed and name in self.new_names:  # this is not the phone that typed it
                        self.new_names.remove(name)
                    self._claimed.add(name)
                party.set_phones(names)
            case Newcomer(name):
                party.waiting += (name,)
                self._claimed.discard(name)
                self.new_names += [name] * (name not in self.new_names)
                self._unacknowledged.append(name)
            case Leaving(name) | NotMe(name) if isinstance(event, Leaving) or name in self.new_names:
                if name in party.waiting:
                    party.unseat(name)
                else:
                    self._leaving[name] = isinstance(event, NotMe)
            case SecretsSeen(name):
                self._exposed.append(name)
        is_awaited = self._talk.moment in (Moment.PHONES, Moment.NAMES)
        lost_or_found = party.seats != before and self._vacancies().needs_phones
        self._talk.seats_changed |= bool(is_awaited or lost_or_found or self._leaving or self._exposed)

    def acknowledge(self) -> None:
        """Tells newcomers when they will play, as soon as the host may speak."""
        if self._is_crowd():  # their phones tell them
            self._unacknowledged = []
        if self._unacknowledged and self._talk.moment not in HOST_IS_SILENT:
            names, self._unacknowledged = self._unacknowledged, []
            waiting = self.waiting(assume_phones=True)
            self._talk.say(*(f"Hello, {each.name}! You'll play {each.when}." for each in waiting if each.name in names))

    def waiting(self, assume_phones: bool = False) -> tuple[Waiting, ...]:
        """Everybody who is here and not in the game, in the order in which they will get in."""
        party, room = self._party, self._vacancies()
        seated = [name for name in party.people if name not in room.players]
        free, next_free, waiting = room.free, room.most - len(party.people) + len(seated), []
        for name in (*seated, *party.waiting):
            if room.needs_phones and name in party.waiting and not (assume_phones or party.has_phone(name)):
                waiting.append(Waiting(name, "once there is a phone"))
                continue
            when = room.when if free > 0 else "from the next game" if next_free > 0 else "when a seat is free"
            waiting.append(Waiting(name, when))
            free, next_free = free - 1, next_free - 1
        return tuple(waiting)

    def admit(self, most: int | None = None) -> None:
        """Seats as many of those who are waiting as the game has room for or, between games, up to `most` people."""
        party, room = self._party, self._vacancies()
        limit = most or sum(name in room.players for name in party.people) + room.free
        for name in party.waiting:
            may_play = most or not room.needs_phones or party.has_phone(name)
            if may_play and len(party.people) < limit and len(party.seats) < room.capacity:
                try:
                    seat = party.seat(name)
                    self._talk.say("" if self._is_crowd() else f"{name} joins us, and is {seat.colour}.")
                except IllegalMove as refusal:
                    party.unseat(name)
                    self._talk.say(str(refusal))

    def unseat_leavers(self) -> None:
        """Unseats those who have said that they are leaving."""
        leaving, self._leaving, self._talk.seats_changed = self._leaving, {}, False
        gone = []
        for name, slip in leaving.items():
            if name in self._party.people:
                (self._party.unseat if slip else self._party.leave)(name)
                gone.append(f"I've taken the name {name} off." if slip else f"Goodbye, {name}.")
        self._talk.say(*(gone if len(gone) <= TABLE else [f"{len(gone)} players have left."]))

    def exposed(self) -> list[str]:
        """Whose secrets somebody else has seen since this was last asked."""
        names, self._exposed = self._exposed, []
        return [name for name in dict.fromkeys(names) if name in self._party.people]

    def _is_crowd(self) -> bool:
        return self._party.is_class or len(self._party.everybody) > TABLE
