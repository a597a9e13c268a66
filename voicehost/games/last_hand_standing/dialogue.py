"""The course of a game of Last Hand Standing."""

from collections.abc import Hashable, Sequence
from typing import Any

from voicehost.cardplay import sentences as shared
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.host import PASS_BUTTON, CardHost, MoveButton
from voicehost.cardplay.listening import Window
from voicehost.cardplay.rules import Pass, seat_of
from voicehost.games.last_hand_standing import lines
from voicehost.games.last_hand_standing import sentences as say
from voicehost.games.last_hand_standing.rules import state as s
from voicehost.games.last_hand_standing.rules.bot import merit
from voicehost.games.last_hand_standing.rules.cards import FINGERS, sums
from voicehost.games.last_hand_standing.rules.state import Event, Make, Move, State, Use
from voicehost.games.last_hand_standing.rules.views import numbers, tools, view
from voicehost.games.last_hand_standing.spoken_moves import END_OF_TOOLS, SpokenMoves
from voicehost.host import AnswerBox, Button, Command, Dialogue, Intent, Said, Seating, listed
from voicehost.rules.interface import IllegalMove
from voicehost.words.spelling import capitalised

_TAPPING = 2  # a tool takes three taps, so where there are phones its time is this many times as long
_AWAITED: dict[str, tuple[Intent, ...]] = {
    "roll": (say.ROLLED, say.ROLL, say.SUM),
    "number": (say.SUM, say.MAKE, shared.PASS),
    "tools": (say.USE, shared.PASS),
}


class LastHandHost(CardHost[State]):
    vocabulary = say.VOCABULARY
    lines = lines

    def __init__(self, game: CardGame[State], seating: Seating) -> None:
        super().__init__(game, seating)
        self.moves, game.queued_type = SpokenMoves(game, self.turns), Use

    def act(self, call: Command, heard: Said) -> Dialogue[None]:
        return self.moves.act(call, heard)

    def waited_for(self) -> list[str]:
        return self.moves.waited_for()

    def step(self) -> Dialogue[None]:
        state, name = self.state, self.state.turn
        if state.phase == "tools":
            yield from self._tools(name)
        elif state.phase == "roll" and self.game.mode == "real":
            yield from self.turns.await_turn(name, self._cue, lambda _: self._for_idler("roll", s.Roll(name)))
        elif state.phase == "roll":
            if not state.chances or (yield from self.turns.pause_for_bot()):
                self.game.move(s.Roll(name))
        elif name not in self.game.people:
            yield from self._bot_moves(name)
        elif not seat_of(state.seats, name).hand or (self.game.alone and not any(numbers(state))):
            self.game.narrator.tell(f"{name} can't make a number with {self.hand_of(name)}.")
            self.game.move(Pass(name))
        else:
            yield from self.turns.await_turn(name, self._cue, lambda _: self._for_idler("pass", Pass(name)))

    def _tools(self, name: str) -> Dialogue[None]:
        """One question serves the whole table, and its answers are resolved clockwise."""
        window, users = self.game.window, self.waited_for()
        if self.game.alone:  # nothing is secret, so nobody need be asked in vain
            users = [user for user in users if any(tools(self.state, user))]
        if use := next((move for move in self.game.queued if isinstance(move, Use) and move.player == name), None):
            try:
                self.moves.use_queued(use)
            except IllegalMove as refusal:
                self.talk.say(f"{name}'s {use.card.kind} comes too late. {refusal}")
        elif name not in self.game.people:
            yield from self._bot_moves(name)
        elif name not in users or name in window.passed:
            self.game.move(Pass(name))
        else:
            seconds = self.game.answer_seconds * (_TAPPING if self.game.mode == "phones" or self.game.alone else 1)
            if not (yield from self.turns.listen_once(self.game.due(lambda: self._tools_cue(name)), seconds)):
                self.game.mark(self.game.now(END_OF_TOOLS))
                self.game.window.close(users)

    def _tools_cue(self, name: str) -> str:
        opened, self.game.window.opened = self.game.window.opened, True
        if self.game.alone:
            return f"{self._tools_of(name)} Any tools?"
        return f"{name}, any tools?" if opened else "Any tools?"

    def _bot_moves(self, name: str) -> Dialogue[None]:
        move = self.game.bots_move(name)
        assert move
        if (isinstance(move, Pass) and self.state.phase == "tools") or (yield from self.turns.pause_for_bot()):
            self.game.move(move)
            if isinstance(move, Use) and move.target in self.game.window.passed:  # they passed before they knew of this
                self.game.window.passed.discard(move.target)
                self.game.cue_again()

    def _for_idler(self, verb: str, move: Move) -> None:
        self.talk.say(f"I'll {verb} for {self.state.turn}.")
        self.game.move(move)

    def _cue(self) -> str:
        name = self.state.active
        if self.state.phase == "roll":
            return self.game.narrator.vary("{0}, roll.", "Your roll, {0}.", "{0}, what's the die?", args=(name,))
        if self.game.alone:
            return f"You have {self.hand_of(name)}."
        return self.game.narrator.vary("Make a number, or pass.", "Your number?", "What can you make?", "Any number?")

    def narrate(self, move: Move, events: Sequence[Event], before: State) -> None:
        if before.phase != "tools" or self.state.phase != "tools":
            self.game.window, self.game.queued = Window(), ()
        if self.game.alone or not before.phase == self.state.phase == "tools":
            self.game.cue_again()
        lines.tell(self.game.narrator, move, events, before, self.state, self.game.alone)

    def chances(self, state: State) -> int:
        return state.chances

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        return self.state.phase, self.state.active, self.state.deadly

    def merit(self, seat: Any) -> tuple[int, ...]:
        return (len(seat.fingers),)

    def awaited(self) -> Sequence[Intent]:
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
        return f"{'You have' if self.game.alone else f'{name} has'} {cards or 'no tool to use'}."

    def explain(self, call: Command) -> str:
        state = self.state
        if call.intent is say.EXPLAIN:
            return lines.EFFECTS[call.slots["tool"]]
        if call.intent is say.STANDING:
            seats = [seat for seat in state.seats if not seat.out and call.slots.get("name") in (None, seat.name)]
            return " ".join(f"{seat.name} has {lines.fingers(seat.fingers)}." for seat in seats) or self.score()
        return self.situation() if call.intent is say.NUMBER else f"The pile has {len(state.pile)}."

    def buttons_of(self, name: str) -> Sequence[Button]:
        state = self.state
        if state.phase == "tools" and name in self.waited_for() and name not in self.game.window.passed:
            try:
                uses = [*tools(self.moves.foreseen(name), name)]
            except IllegalMove:
                uses = []
            return [*map(_tool_button, uses), PASS_BUTTON]
        if name != state.active or state.phase == "tools":
            return []
        if state.phase == "roll":
            return [Button("Roll for me", "roll", Said.of(say.ROLL))] * (self.game.mode == "real")
        return [*(_number_button(way, state.die or 0) for way in numbers(state)), PASS_BUTTON]


def _number_button(way: Make, die: int) -> Button:
    label = f"{sums(die, tuple(card.number for card in way.cards))[way.number]} = {way.number}"
    says = f"I make {way.number} with {' and '.join(map(str, way.cards))}"
    cards = dict(zip(("first", "second"), way.cards, strict=False))
    return MoveButton(
        label, says, Said.of(say.MAKE, number=way.number, **cards), "number", cards=way.cards, finger=way.number
    )


def _tool_button(use: Use) -> Button:
    says = f"{use.card.kind} {use.target}" + (f"'s {FINGERS[use.finger]}" if use.finger else "")
    means = Said.of(say.USE, tool=use.card.kind, target=use.target, finger=use.finger)
    return MoveButton(capitalised(says), says, means, "tool", cards=(use.card,), target=use.target, finger=use.finger)
