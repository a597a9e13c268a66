"""Who is at the table, whatever the game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from voicehost.host.intents import is_command
from voicehost.rules.interface import IllegalMove, require
from voicehost.words.spelling import key, printable

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "white")
LONGEST_NAME = 30


@dataclass(frozen=True)
class Seat:
    name: str
    colour: str
    phone: bool = False
    bot: bool = False
    # Without a phone, in a game with secrets. Each lasts until a phone comes or the game ends.
    open_hand: bool = False  # they have agreed that everybody may see it
    away: bool = False  # they keep their secret, and the game goes on without waiting for them


class Party:
    def __init__(self, names: Sequence[str] = ()) -> None:
        """Raises IllegalMove for a name that cannot be seated."""
        self.seats: tuple[Seat, ...] = ()
        self.spoken: dict[str, str] = {}  # each way to name a player, and their name
        self.waiting: tuple[str, ...] = ()  # for a seat
        self.left: tuple[str, ...] = ()  # during this game, which they have therefore lost
        self._phones: frozenset[str] = frozenset()
        self._gone: dict[str, Seat] = {}
        # Somebody called Red sits down before the red pawn is given away.
        for name in sorted(names, key=lambda name: name.casefold() not in COLOURS):
            self.seat(name)
        self.follow(names)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if not seat.bot)

    @property
    def everybody(self) -> tuple[str, ...]:
        """The people, seated or waiting."""
        return (*self.people, *self.waiting)

    @property
    def phones(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if seat.phone)

    def seat(self, name: str, bot: bool = False) -> Seat:
        require(len(self.seats) < len(COLOURS), f"The table is full: {len(COLOURS)} can play.")
        if problem := name_problem(name):
            raise IllegalMove(problem)
        taken = {key(label) for seat in self.seats for label in (seat.name, seat.colour)}
        require(key(name) not in taken, f"{name} is taken. Try a nickname.")
        # A colour always stands for its pawn, so somebody called Blue gets the blue one.
        free = [colour for colour in COLOURS if colour not in taken]
        self.waiting = tuple(each for each in self.waiting if key(each) != key(name))
        self.left = tuple(each for each in self.left if key(each) != key(name))
        self.seat_as([*self.seats, Seat(name, key(name) if key(name) in free else free[0], bot=bot)])
        return self.seats[-1]

    def rename(self, old: str, new: str) -> None:
        require(not self.has_phone(old), f"{old} has a phone. To change that name, leave and join again on it.")
        if problem := name_problem(new):
            raise IllegalMove(problem)
        others = [label for seat in self.seats if seat.name != old for label in (seat.name, seat.colour)]
        require(key(new) not in map(key, [*others, *self.waiting, *self.left]), f"{new} is taken. Try a nickname.")
        self.seat_as(replace(seat, name=new) if seat.name == old else seat for seat in self.seats)

    def has_phone(self, name: str) -> bool:
        return name in self._phones

    def seat_of(self, name: str) -> Seat:
        """Their present seat, or else their last."""
        return next((seat for seat in self.seats if seat.name == name), None) or self._gone[name]

    def send_to_wait(self, name: str) -> None:
        self.unseat(name)
        self.waiting += (name,)

    def go_without_phone(self, name: str, open_hand: bool) -> None:
        changed = replace(self.seat_of(name), open_hand=open_hand, away=not open_hand)
        self.seat_as(changed if seat.name == name else seat for seat in self.seats)

    def clear_the_game(self) -> None:
        """The bots go, and what was agreed for one game lapses."""
        self.follow(self.people)
        self.seat_as(Seat(seat.name, seat.colour) for seat in self.seats)
        self.left = ()

    def leave(self, name: str) -> None:
        self.unseat(name)
        self.left += (name,)

    def unseat(self, name: str) -> None:
        self.waiting = tuple(each for each in self.waiting if each != name)
        self._gone |= {seat.name: seat for seat in self.seats}
        self.seat_as(seat for seat in self.seats if seat.name != name)

    def follow(self, names: Sequence[str]) -> None:
        """Seats exactly these, in this order, as after an undo."""
        for name in set(self.names) - set(names):
            self.unseat(name)
        for name in names:
            if name not in self.names:
                self.seat(name, bot=name in self._gone and self._gone[name].bot)
        self.seat_as(sorted(self.seats, key=lambda seat: names.index(seat.name)))

    def set_phones(self, names: Iterable[str]) -> None:
        self._phones = frozenset(names)
        self.seat_as(self.seats)

    def seat_as(self, seats: Iterable[Seat]) -> None:
        self.seats = tuple(
            Seat(seat.name, seat.colour, phone=True)
            if seat.name in self._phones and not seat.bot
            else replace(seat, phone=False)
            for seat in seats
        )
        # Mary will do for Mary Jane, and so will the part of a misheard name that was right.
        parts = Counter(part for name in self.names for part in name.split())
        self.spoken.clear()
        self.spoken |= {name: name for name in self.names}
        self.spoken |= {part: n for n in self.names for part in n.split() if parts[part] == 1 and len(part) > 2}
        self.spoken |= {seat.colour: seat.name for seat in self.seats}


def name_problem(name: str) -> str | None:
    if not key(name):
        return "A name needs at least one letter."
    if len(name) > LONGEST_NAME:
        return f"A name can have at most {LONGEST_NAME} letters. Try a nickname."
    return f"{name} is one of my commands. Try a nickname." if is_command(name) else None


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def names_in(players: str | None) -> list[str]:
    """The names that --players gives."""
    return [printable(name) for name in (players or "").split(",") if printable(name)]
