"""The course of a game of Last Hand Standing."""

from collections.abc import Hashable, Sequence

from voicehost.games.game import IllegalMove
from voicehost.games.last_hand import GAME
from voicehost.games.last_hand import state as s
from voicehost.games.last_hand.bot import merit
from voicehost.games.last_hand.cards import FINGERS, sums
from voicehost.games.last_hand.seeing import numbers, tools, view
from voicehost.games.last_hand.state import Event, Make, Move, State, Use
from voicehost.games.seats import Pass, seat_of
from voicehost.host.cards import sayings as shared
from voicehost.host.cards.dealer import PASS_BUTTON, MoveButton, meaning
from voicehost.host.cards.floor import Window
from voicehost.host.cards.language import Call, Saying
from voicehost.host.conversation import Dialogue
from voicehost.host.last_hand import lines
from voicehost.host.last_hand import sayings as say
from voicehost.host.last_hand.calls import END_OF_TOOLS, Calls
from voicehost.host.party import listed
from voicehost.host.view import AnswerBox, Button
from voicehost.words.spelling import capitalised

_TAPPING = 2  # a tool takes three taps, so where there are phones its time is this many times as long
_AWAITED: dict[str, tuple[Saying, ...]] = {
    "roll": (say.ROLLED, say.ROLL, say.SUM),
    "number": (say.SUM, say.MAKE, shared.PASS),
    "tools": (say.USE, shared.PASS),
}


class LastHandHost(Calls):
    game, vocabulary = GAME, say.VOCABULARY
    queued_type = Use

    def step(self) -> Dialogue[None]:
        state, name = self.state, self.state.turn
        if state.phase == "tools":
            yield from self._tools(name)
        elif state.phase == "roll" and self.mode == "real":
            yield from self.await_turn(name, self._cue, lambda _: self._for_idler("roll", s.Roll(name)))
        elif state.phase == "roll":
            if not state.chances or (yield from self.breathe()):
                self.move(s.Roll(name))
        elif name not in self.people:
            yield from self._bot_moves(name)
        elif not seat_of(state.seats, name).hand or (self.alone and not any(numbers(state))):
            self.narrator.tell(f"{name} can't make a number with {self.hand_of(name)}.")
            self.move(Pass(name))
        else:
            yield from self.await_turn(name, self._cue, lambda _: self._for_idler("pass", Pass(name)))

    def _tools(self, name: str) -> Dialogue[None]:
        """One question serves the whole table, and its answers are resolved clockwise."""
        window, users = self.window, self.waited_for()
        if self.alone:  # nothing is secret, so nobody need be asked in vain
            users = [user for user in users if any(tools(self.state, user))]
        if use := next((move for move in self.record.queued if isinstance(move, Use) and move.player == name), None):
            try:
                self.use_queued(use)
            except IllegalMove as refusal:
                self.talk.say(f"{name}'s {use.card.kind} comes too late. {refusal}")
        elif name not in self.people:
            yield from self._bot_moves(name)
        elif name not in users or name in window.passed:
            self.move(Pass(name))
        else:
            seconds = self.answer_seconds * (_TAPPING if self.mode == "phones" or self.alone else 1)
            if not (yield from self.attend(self.due(lambda: self._tools_cue(name)), seconds)):
                self.record.note(END_OF_TOOLS)
                self.window.close(users)

    def _tools_cue(self, name: str) -> str:
        opened, self.window.opened = self.window.opened, True
        if self.alone:
            return f"{self._tools_of(name)} Any tools?"
        return f"{name}, any tools?" if opened else "Any tools?"

    def _bot_moves(self, name: str) -> Dialogue[None]:
        move = self.bots_move(name)
        assert move
        if (isinstance(move, Pass) and self.state.phase == "tools") or (yield from self.breathe()):
            self.move(move)
            if isinstance(move, Use) and move.target in self.window.passed:  # they passed before they knew of this
                self.window.passed.discard(move.target)
                self.cue_due = True

    def _for_idler(self, verb: str, move: Move) -> None:
        self.talk.say(f"I'll {verb} for {self.state.turn}.")
        self.move(move)

    def _cue(self) -> str:
        name = self.state.active
        if self.state.phase == "roll":
            return self.narrator.vary("{0}, roll.", "Your roll, {0}.", "{0}, what's the die?", args=(name,))
        if self.alone:
            return f"You have {self.hand_of(name)}."
        return self.narrator.vary("Make a number, or pass.", "Your number?", "What can you make?", "Any number?")

    def narrate(self, move: Move, events: Sequence[Event], before: State) -> None:
        if before.phase != "tools" or self.state.phase != "tools":
            self.window, self.record.queued, self.cue_due = Window(), (), True
        self.cue_due |= bool(self.alone)
        lines.tell(self.narrator, move, events, before, self.state, self.alone)

    def chances(self, state: State) -> int:
        return state.chances

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        return self.state.phase, self.state.active, self.state.deadly

    def rules(self) -> list[str]:
        return lines.rules(self.mode)

    def situation(self) -> str:
        return lines.situation(self.state)

    def standings(self) -> str:
        return lines.standings(self.state)

    def hand_of(self, name: str) -> str:
        return lines.read_hand(seat_of(self.state.seats, name).hand)

    def awaited(self) -> Sequence[Saying]:
        return _AWAITED.get(self.state.phase, ())

    def choices(self, name: str | None) -> str:
        state = self.state
        if state.phase == "tools":
            return self._tools_of(name) if name else f"Any knife, bandage, stun gun or trap numbered {state.deadly}."
        if state.phase != "number" or name not in (None, state.active):
            return self.situation()
        if name is None:
            return (
                f"Add, subtract, multiply or divide the die's {state.die} and one or two cards to make 1 to 5. Or pass."
            )
        ways = sorted(numbers(state), key=lambda way: (way.number, merit(view(state, name), way)))
        best = {way.number: listed([str(card) for card in way.cards]) for way in ways}
        made = "; ".join(f"{number} with {cards}" for number, cards in best.items())
        return f"You can make {made}." if best else "You can't make a number. Say pass."

    def _tools_of(self, name: str) -> str:
        cards = listed([*dict.fromkeys(str(use.card) for use in tools(self.state, name))])
        return f"{'You have' if self.alone else f'{name} has'} {cards or 'no tool to use'}."

    def explain(self, call: Call) -> str:
        state = self.state
        if call.saying is say.EXPLAIN:
            return lines.EFFECTS[call.slots["tool"]]
        if call.saying is say.STANDING:
            seats = [seat for seat in state.seats if not seat.out and call.slots.get("name") in (None, seat.name)]
            return " ".join(f"{seat.name} has {lines.fingers(seat.fingers)}." for seat in seats) or self.standings()
        return self.situation() if call.saying is say.NUMBER else f"The pile has {len(state.pile)}."

    def buttons_of(self, name: str) -> Sequence[Button]:
        state = self.state
        if state.phase == "tools" and name in self.waited_for() and name not in self.window.passed:
            try:
                uses = [*tools(self.foreseen(name), name)]
            except IllegalMove:
                uses = []
            return [*map(_tool_button, uses), PASS_BUTTON]
        if name != state.active or state.phase == "tools":
            return []
        if state.phase == "roll":
            return [Button("Roll for me", "roll", meaning(say.ROLL))] * (self.mode == "real")
        return [*(_number_button(way, state.die or 0) for way in numbers(state)), PASS_BUTTON]


def _number_button(way: Make, die: int) -> Button:
    label = f"{sums(die, tuple(card.number for card in way.cards))[way.number]} = {way.number}"
    says = f"I make {way.number} with {' and '.join(map(str, way.cards))}"
    cards = dict(zip(("first", "second"), way.cards, strict=False))
    return MoveButton(
        label, says, meaning(say.MAKE, number=way.number, **cards), "number", cards=way.cards, finger=way.number
    )


def _tool_button(use: Use) -> Button:
    says = f"{use.card.kind} {use.target}" + (f"'s {FINGERS[use.finger]}" if use.finger else "")
    means = meaning(say.USE, tool=use.card.kind, target=use.target, finger=use.finger)
    return MoveButton(capitalised(says), says, means, "tool", cards=(use.card,), target=use.target, finger=use.finger)
