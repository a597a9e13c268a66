"""The conversation that both card games share: taking calls, waiting for people, and pacing the bots."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from voicehost.games.game import IllegalMove
from voicehost.games.seats import SEATS, Leave, SetHand, SetTurn, Shuffle, seat_of
from voicehost.host import commands
from voicehost.host.cards import sayings as say
from voicehost.host.cards.corrections import COMMANDS, Corrections
from voicehost.host.cards.dealer import Dealer
from voicehost.host.cards.floor import Floor
from voicehost.host.cards.kind import Manner
from voicehost.host.cards.language import Call, Saying, Vocabulary
from voicehost.host.cards.speech import counted
from voicehost.host.cards.understanding import Heard
from voicehost.host.commands import Command, Said
from voicehost.host.conversation import Conversation, Deserted, Dialogue, Goodbye
from voicehost.host.messages import Hush
from voicehost.host.seating import Seating
from voicehost.host.table import Event, Move, State
from voicehost.host.view import Hint

_PATIENCE = (25.0, 15.0)  # seconds before a reminder, and after it
_ABSENT = 2  # turns missed in a row, after which a player is taken to have stepped out
_ABSENT_PATIENCE = 6.0
_EMPTY_ROOM = 600.0  # seconds to wait when everybody has
_BOTS_BREATH = 0.25
_ABOUT_SEATS = (commands.JOIN, commands.LEAVE, commands.SEATS_CHANGED)


class CardHost(Dealer[State, Move, Event]):
    vocabulary: ClassVar[Vocabulary]

    def __init__(self, talk: Conversation, seating: Seating, state: State, manner: Manner) -> None:
        super().__init__(talk, state, manner)
        self.seating = seating
        self.floor = Floor(talk, self.vocabulary)
        self._corrections = Corrections(self)
        self._missed: Counter[str] = Counter()
        self._reminded = False
        self.instead: Heard | None = None  # a call that was made in place of an answer

    @abstractmethod
    def step(self) -> Dialogue[None]:
        """Whatever comes next in the present state: one move, or one wait."""

    @abstractmethod
    def act(self, call: Call, heard: Heard) -> Dialogue[None]:
        """Carries out one of the game's own calls. Raises IllegalMove."""

    @abstractmethod
    def awaited(self) -> Sequence[Saying]:
        """What is most likely to be said now, for hints and help."""

    def hints(self) -> tuple[Hint, ...]:
        sayings = (*self.awaited(), say.OPTIONS) if self.talk.moment == "turn" else ()
        return tuple(Hint(saying.example, saying.key) for saying in sayings)

    def late_commands(self) -> Sequence[Command]:
        return (commands.UNDO,)

    def play(self) -> Dialogue[None]:
        yield from self.see_to_seats()
        while not self.winners:
            if not self.people and not self.narrator.muted:
                self.talk.say("The bots will settle the rest between them.")
            self.narrator.muted = not self.people
            yield from self.step()
            if not self.winners:
                yield from self.see_to_seats()
        self.narrator.muted = False

    def see_to_seats(self) -> Dialogue[None]:
        """Brings the game into line with who is here, and with who has a phone."""
        arrivals = self.seating.arrivals
        arrivals.see_off()
        self._follow_leavers()
        settled = self.mode != "phones"
        while not (settled or self.winners):
            out = [seat.name for seat in self.public.seats if seat.out]
            later = [name for name in self.talk.party.people if name not in self.players and not self.is_dealing_in]
            settled = yield from self.seating.phones.check(self.players, 1, [*out, *later])
            self._follow_leavers()
        for name in arrivals.overlooked():
            if self.mode == "phones" and name in self.players and not self.winners:
                hand = seat_of(self.game.view(self.state, name).seats, name).hand
                self.record.shuffle(Shuffle(((name, hand),)))
                self.talk.say(f"Somebody else has seen {name}'s cards, so I've dealt new ones.")

    @property
    def is_dealing_in(self) -> bool:
        """Whether newcomers can join just now."""
        return False

    def _follow_leavers(self) -> None:
        party = self.talk.party
        for name in [name for name in self.players if name not in party.names]:
            if not self.winners:
                before = replace(self.record.now(f"{name} leaving."), by=name)
                self._any_move(Leave(name))
                self.record.keep(before)
                if self.mode == "phones":  # they know the cards that have gone under the stock
                    self.record.shuffle(Shuffle())
        if not party.people:
            raise Deserted

    def serve(self, said: Said) -> Dialogue[None]:
        talk, seating = self.talk, self.seating
        if said.command is commands.SEATS_CHANGED:
            return
        talk.do(Hush())
        if said.command is commands.JOIN:
            name = yield from seating.join(SEATS[-1] + len(talk.party.names) - len(talk.party.people))
            talk.say(*(f"{name}, you're in {each.when}." for each in seating.arrivals.waiting() if each.name == name))
        elif said.command is commands.LEAVE:
            yield from seating.leave(said.actor)
        elif said.command is commands.OPEN_HAND:
            yield from seating.phones.open_hands(said)
        elif again := (yield from self._corrections.serve(said)):
            yield from self._correct(again)
        self.cue_due = True

    def attend(self, cue: str, seconds: float) -> Dialogue[bool]:
        """Listens once, and does what was said. Returns False after silence."""
        examples = tuple(saying.example.rstrip("?") for saying in (*self.awaited(), say.OPTIONS, say.WHOSE_TURN))
        offered = (*COMMANDS, *_ABOUT_SEATS, *self.seating.phones.late_commands())
        heard = yield from self.floor.listen(cue, seconds, offered, self.heeds, examples, self.situation())
        if isinstance(heard, Said):
            yield from self.serve(heard)
        elif heard:
            yield from self.take(heard)
        return heard is not None

    def await_turn(self, name: str, cue: Callable[[], str], default: Callable[[bool], object]) -> Dialogue[None]:
        """Waits for a person, reminds them, and at last moves for them. `default` is told if they seem to be away."""
        absent = self._missed[name] >= _ABSENT
        seconds = _ABSENT_PATIENCE if absent else _PATIENCE[self._reminded]
        if (yield from self.attend(self.due(cue), seconds)):
            self._reminded = False
            self._missed[name] = 0
        elif self.talk.script_over:
            raise Goodbye
        elif not (self._reminded or absent):
            self._reminded = True
            self.talk.say(f"Still with us, {name}? {self.situation()}")
        else:
            self._reminded = False
            self._missed[name] += 1
            if self._missed[name] == _ABSENT and all(self._missed[each] >= _ABSENT for each in self.people):
                self.talk.say("It's gone quiet, so I'll wait. Say resume when you're back.")
                if (yield from self.talk.offer("paused", [], (commands.RESUME,), _EMPTY_ROOM)):
                    self._missed.clear()
                    self.cue_due = True
                    return
            before = replace(self.record.now(f"my move for {name}."), by=name)
            default(absent)
            self.record.keep(before)

    def breathe(self, seconds: float = _BOTS_BREATH) -> Dialogue[bool]:
        """Lets the host finish speaking before a bot moves. Returns False if somebody spoke up meanwhile."""
        if self.narrator.muted or not (self.talk.audible or self.talk.party.phones):
            return True
        return not (yield from self.attend("", seconds if self.talk.audible else seconds + 0.5))

    def heeds(self, heard: Heard) -> bool:
        """A fragment that is out of its place is table talk."""
        calls = [call for call in heard.calls if call.saying not in (say.I_SAID, say.NO)] or heard.calls
        saying = calls[0].saying
        phases = {self.public.phase}
        if self.record.entries and any(call.saying is say.I_SAID for call in heard.calls):
            phases.add(self.game.view(self.record.entries[-1].state, None).phase)  # "no, I said five" is about then
        if saying is say.I_SAID or (saying.phases and phases.isdisjoint(saying.phases)):
            return False
        return heard.sure or saying.harmless or saying in self.awaited()

    def take(self, heard: Heard) -> Dialogue[None]:
        if not heard.sure and not heard.calls[0].saying.harmless:
            reply = yield from self.floor.confirm(f"Was that {heard.text}?", "Then I'll leave it.", self.heeds, heard)
            if not reply:
                self.cue_due = True
                return
            heard = replace(heard, sure=True) if reply is True else _without_preamble(reply)
        if not all(call.saying.costless or call.saying in say.PASSES for call in heard.calls):
            self.talk.do(Hush())
        plain, last = _without_preamble(heard), self.record.entries[-1].heard if self.record.entries else None
        could_correct = last and last.calls != plain.calls and (heard.player or last.player) == last.player
        if could_correct and any(call.saying is say.I_SAID for call in heard.calls):
            question = f"I had: {self.record.entries[-1].what} Shall I take that back?"
            if (yield from self._corrections.may_take_back(heard.player, question)):
                self._corrections.take_back()
                yield from self._correct(plain)
                return
        yield from self._carry_out(plain)

    def _correct(self, heard: Heard) -> Dialogue[None]:
        correction = self.record.correction
        yield from self._carry_out(heard)
        self.record.correction = correction

    def _carry_out(self, heard: Heard) -> Dialogue[None]:
        before, entries = self.record.now("", heard), self.record.entries
        self.narrator.headline, self.instead, self.record.mover = "", None, None
        try:
            handed_on = False  # the rest of a breath, as in "I can't go, draw", must not move for the next player
            for call in heard.calls:
                is_move, was = not (call.saying.harmless or call.saying.corrects), self.public
                if self.instead is None and not self.winners and not (is_move and handed_on):
                    yield from self._one(call, heard)
                    handed_on |= is_move and was.phase != "deal" and self.public.turn != was.turn
        except IllegalMove as refusal:
            if heard.source == "phone":  # not aloud, as it may name a card
                self.talk.tell(heard.player, str(refusal))
            else:
                self.talk.say(str(refusal))
        if not all(call.saying.harmless for call in heard.calls):
            by = heard.player if heard.named else self.record.mover or heard.player
            self.record.keep(replace(before, what=self.narrator.headline or "the last call.", by=by))
        if any(call.saying.corrects for call in heard.calls) and self.record.entries is not entries:
            self.record.correction = before, entries
        if self.instead:
            yield from self._carry_out(_without_preamble(self.instead))

    def _one(self, call: Call, heard: Heard) -> Dialogue[None]:
        saying, slots = call.saying, call.slots
        if saying is say.WAIT:
            self.talk.say(self.narrator.vary("Take your time.", "No rush."))
        elif saying.asks:
            self.talk.say(self.answer(call, heard))
        elif saying in (say.SET_HAND, say.SET_TURN):
            name = slots.get("name") or slots.get("whose") or heard.player
            if saying is say.SET_TURN and (self.mode != "real" or name in (None, self.public.turn)):
                self.talk.say(self.situation())
            elif saying is say.SET_TURN:
                self._any_move(SetTurn(name or ""))
                self.narrator.tell(f"Sorry, it's {name}'s turn.")
            elif name := name or (yield from self.floor.who("Who has?", self.people)):
                self._any_move(SetHand(name, slots["held"]))
                self.narrator.tell(f"{name} has {counted(slots['held'], 'card')}.")
        else:
            yield from self.act(call, heard)

    def confirm(self, question: str, default: str) -> Dialogue[bool]:
        """A new call in place of the answer counts as no, and is carried out next."""
        reply = yield from self.floor.confirm(question, default, self.heeds)
        self.instead = reply if isinstance(reply, Heard) else None
        return reply is True

    def _any_move(self, move: object) -> None:
        """For the moves that both games have."""
        self.move(move)  # type: ignore[arg-type]


def _without_preamble(heard: Heard) -> Heard:
    """Drops the "no, I said" of a correction."""
    calls = tuple(call for call in heard.calls if call.saying not in (say.I_SAID, say.NO))
    return replace(heard, calls=calls or heard.calls)
