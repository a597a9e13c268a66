"""Who is at the table, whatever the game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from voicehost.host.intents import is_command
from voicehost.host.register import LONGEST_NAME, names_in_list, told_apart
from voicehost.host.teams import TEAM_COLOURS
from voicehost.rules.interface import IllegalMove, require
from voicehost.words.spelling import key, printable

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "white")
TABLE = len(COLOURS)  # people. More are a class
MOST_PEOPLE = 40


@dataclass(frozen=True)
class Seat:
    name: str
    colour: str
    phone: bool = False
    bot: bool = False
    # Without a phone, in a game with secrets. Each lasts until a phone comes or the game ends.
    open_hand: bool = False  # they have agreed that everybody may see it
    away: bool = False  # they keep their secret, and the game goes on without waiting for them
    team: str | None = None  # in a class, during a game
    is_team: bool = False  # the seat of a whole team, whose members have given no names


class Party:
    def __init__(self, names: Sequence[str] = ()) -> None:
        """Raises IllegalMove for a name that cannot be seated."""
        self.seats: tuple[Seat, ...] = ()
        self.spoken: dict[str, str] = {}  # each way to name a player, and their name
        self.waiting: tuple[str, ...] = ()  # for a seat
        self.left: tuple[str, ...] = ()  # during this game, which they have therefore lost
        # A class has no colour each and no voiceprints, and is not read out by name. It stays one until the game ends.
        self.is_class = False
        self._team_of: Mapping[str, str] = {}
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

    @property
    def teams(self) -> tuple[str, ...]:
        """Of a class."""
        return tuple(team for team in TEAM_COLOURS if any(seat.team == team for seat in self.seats))

    @property
    def sides(self) -> tuple[str, ...]:
        """The usual answers to "who?"."""
        return self.teams or self.names

    def members(self, team: str) -> tuple[str, ...]:
        """Those who have given a name."""
        return tuple(seat.name for seat in self.seats if seat.team == team and not seat.is_team)

    def seat(self, name: str, bot: bool = False, is_team: bool = False) -> Seat:
        require(len(self.seats) < MOST_PEOPLE, f"The table is full: {MOST_PEOPLE} can play.")
        if problem := name_problem(name):
            raise IllegalMove(problem)
        taken = {key(label) for seat in self.seats for label in (seat.name, seat.colour)}
        if len(self.seats) >= TABLE:
            taken = set(map(key, self.names))
        taken |= {key(team) for team in self.teams if name not in self._gone}
        require(key(name) not in taken, f"{name} is taken. Try a nickname.")
        # A colour always stands for its pawn, so somebody called Blue gets the blue one.
        free = [colour for colour in COLOURS if colour not in taken] or [*COLOURS]
        colour = key(name) if key(name) in free else free[0]
        if len(self.seats) >= TABLE:
            colour = COLOURS[len(self.seats) % TABLE]
        self.waiting = tuple(each for each in self.waiting if key(each) != key(name))
        self.left = tuple(each for each in self.left if key(each) != key(name))
        self.seat_as([*self.seats, Seat(name, colour, bot=bot, is_team=is_team)])
        return self.seats[-1]

    def seat_teams(self, teams: Sequence[str]) -> None:
        """Gives exactly these teams a seat of their own, ahead of the people."""
        people = [seat for seat in self.seats if not seat.is_team and key(seat.name) not in map(key, teams)]
        self._regroup([*(Seat(team, TEAM_COLOURS[team], is_team=True) for team in teams), *people])

    def set_teams(self, team_of: Mapping[str, str]) -> None:
        """Each player's team in the game that is on."""
        if team_of != self._team_of:
            self._team_of = team_of
            self.seat_as(self.seats)

    def rename(self, old: str, new: str) -> None:
        require(not self.seat_of(old).is_team, "Teams keep their names.")
        require(not self.has_phone(old), f"{old} has a phone. To change that name, leave and join again on it.")
        if problem := name_problem(new):
            raise IllegalMove(problem)
        others = [label for seat in self.seats if seat.name != old for label in (seat.name, seat.colour)]
        taken = (*others, *self.waiting, *self.left, *self.teams)
        require(key(new) not in map(key, taken), f"{new} is taken. Try a nickname.")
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
        self._team_of, self.left = {}, ()
        self._regroup([Seat(seat.name, seat.colour, is_team=seat.is_team) for seat in self.seats])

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
                last = self._gone.get(name, Seat(name, ""))
                self.seat(name, last.bot, last.is_team and bool(self._team_of))
        self.seat_as(sorted(self.seats, key=lambda seat: names.index(seat.name)))

    def set_phones(self, names: Iterable[str]) -> None:
        self._phones = frozenset(names)
        self.seat_as(self.seats)

    def seat_as(self, seats: Iterable[Seat]) -> None:
        seats = tuple(seats)
        self.is_class |= sum(not seat.bot for seat in seats) > TABLE or any(seat.is_team for seat in seats)
        self.seats = tuple(map(self._as_now, seats))
        # Mary will do for Mary Jane, and so will the part of a misheard name that was right.
        parts = Counter(part for name in self.names for part in name.split())
        self.spoken.clear()
        self.spoken |= {name: name for name in (*self.teams, *self.names)}
        self.spoken |= {part: n for n in self.names for part in n.split() if parts[part] == 1 and len(part) > 2}
        colours = Counter(seat.colour for seat in self.seats)
        self.spoken |= {seat.colour: seat.name for seat in self.seats if colours[seat.colour] == 1}
        self.spoken |= {form: team for team in self.teams for form in (team, f"the {team}", TEAM_COLOURS[team])}

    def _as_now(self, seat: Seat) -> Seat:
        if seat.name in self._phones and not seat.bot:
            seat = replace(seat, phone=True, open_hand=False, away=False)
        elif seat.phone:
            seat = replace(seat, phone=False)
        team = self._team_of.get(seat.name) if self.is_class else None
        return replace(seat, team=team, colour=TEAM_COLOURS.get(team or "", seat.colour))

    def _regroup(self, seats: Sequence[Seat]) -> None:
        """Between games. What is left of a class gets a colour each again."""
        was_class, self.is_class = self.is_class, False
        self.seat_as(seats)
        if was_class and not any(seat.is_team for seat in seats):
            self.seat_as(Party(self.names).seats)


def name_problem(name: str) -> str | None:
    if not key(name):
        return "A name needs at least one letter."
    if len(name) > LONGEST_NAME:
        return f"A name can have at most {LONGEST_NAME} letters. Try a nickname."
    return f"{name} is one of my commands. Try a nickname." if is_command(name) else None


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def names_in(players: str | None) -> list[str]:
    """The names that --players gives, which for a class may be its whole register."""
    text = (players or "").strip()
    if len(text.splitlines()) > 1:
        return names_in_list(text)
    names = [printable(name) for name in text.split(",") if printable(name)]
    return told_apart(names) if len(names) > TABLE else names


def named(names: Sequence[str]) -> str:
    """As it is read out: a crowd is only counted."""
    return listed(names) if len(names) <= TABLE else f"{len(names)} players"


def winning(winners: Sequence[str], seats: Sequence[Seat]) -> str:
    """As in "Ana wins!". A class's team goes by its own name."""
    teams = {seat.team for seat in seats if seat.name in winners}
    if len(teams) == 1 and (team := teams.pop()):
        return f"The {team} win!"
    return f"{named(winners)} win{'s' * (len(winners) == 1)}!"
