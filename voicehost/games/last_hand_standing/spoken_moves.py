"""Turning what was said in Last Hand Standing into moves."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from voicehost.cardplay import sentences as shared
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.rules import Pass, seat_of
from voicehost.cardplay.turns import Turns
from voicehost.games.last_hand_standing import lines
from voicehost.games.last_hand_standing import sentences as say
from voicehost.games.last_hand_standing.rules import state as s
from voicehost.games.last_hand_standing.rules.bot import merit
from voicehost.games.last_hand_standing.rules.cards import BANDAGE, FINGERS, KNIFE, NUMBERS, TRAP, Card, calculate, sums
from voicehost.games.last_hand_standing.rules.play import after_turn, apply
from voicehost.games.last_hand_standing.rules.state import Make, Move, State, Use
from voicehost.games.last_hand_standing.rules.views import numbers, view
from voicehost.host import Command, Dialogue, Moment, Said, listed
from voicehost.rules.interface import IllegalMove, require

END_OF_TOOLS = "the end of the tools."
_THINKING_PAUSE = 1.2  # seconds in the middle of a sum


class SpokenMoves:
    def __init__(self, game: CardGame[State], turns: Turns) -> None:
        self.game, self.turns, self.talk = game, turns, game.talk

    @property
    def state(self) -> State:
        return self.game.state

    def act(self, call: Command, heard: Said) -> Dialogue[None]:
        state, slots = self.state, dict(call.slots)
        match call.intent:
            case shared.PASS | shared.NO | shared.NOBODY | shared.DONE if state.phase == "tools":
                self.game.window.hear_pass(heard, self.waited_for())
            case say.USE:
                yield from self._use(slots, heard)
            case say.SET_FINGER:
                if (
                    name := slots.get("whose")
                    or heard.speaker
                    or (yield from self.turns.listener.who("Whose?", self.game.people))
                ):
                    self.game.move(s.SetFinger(name, slots["finger"], slots["up"]))
                    self.game.narrator.tell(
                        f"{name}'s {FINGERS[slots['finger']]} is {'up' if slots['up'] else 'down'}."
                    )
            case say.SET_PILE:
                self.game.move(s.SetPile(slots["held"]))
                self.game.narrator.tell(f"The pile has {slots['held']}.")
            case say.ROLL | say.ROLLED | say.SUM | say.MAKE | shared.PASS if (yield from self._is_active(heard)):
                if state.phase == "roll" and call.intent is not say.MAKE:  # a sum starts with the die
                    self.game.move(s.Roll(state.active, slots.get("die") or slots.get("a")))
                if call.intent is shared.PASS:
                    self.game.move(Pass(state.active))
                elif call.intent in (say.SUM, say.MAKE):
                    require(self.state.phase == "number", "Tell me the die first.")
                    yield from (self._sum(slots, heard) if call.intent is say.SUM else self._make(slots))

    def waited_for(self) -> list[str]:
        """The people whose moment for tools is still to come, and who hold any card at all."""
        state = self.state
        names = [state.turn, *after_turn(state)] if state.phase == "tools" else []
        return [name for name in names if name in self.game.people and seat_of(state.seats, name).hand]

    def foreseen(self, player: str) -> State:
        """The state in which the player's next tool would be used, after the calls that come before it."""
        state, queued = self.state, list(self.game.queued)
        while state.phase == "tools":
            mine = next((move for move in queued if move.player == state.turn), None)
            if mine:
                queued.remove(mine)
                with suppress(IllegalMove):
                    state, _ = apply(state, mine)
            elif state.turn == player:
                return state
            else:
                state, _ = apply(state, Pass(state.turn))
        raise IllegalMove(f"{player} has had their chance for tools.")

    def _is_active(self, heard: Said) -> Dialogue[bool]:
        active = self.state.active
        require(self.state.phase != "tools" and active in self.game.people, lines.situation(self.state))
        if heard.speaker in (None, active):
            return True
        require(not heard.named, f"It's {active}'s turn.")
        return (yield from self.turns.confirm(f"It's {active}'s turn. Was that {active}?", lines.situation(self.state)))

    def _sum(self, slots: dict[str, Any], heard: Said) -> Dialogue[None]:
        if "number" not in slots and heard.source == "voice":
            ear = self.turns.listener.ear(lambda more: more.intent is say.SUMS_END)
            end = yield from self.talk.offer(Moment.TURN, [], (), _THINKING_PAUSE, ear, hush=False)
            slots |= end.commands[0].slots if end else {}
        terms = [slots[term] for term in "abc" if term in slots]
        require(self.state.die in terms, f"The die shows {self.state.die}, and the sum must use it.")
        value = calculate(slots["a"], slots["op"], slots["b"])
        value = calculate(value, slots["next"], slots["c"]) if "c" in slots and value is not None else value
        terms.remove(self.state.die)
        self._spend(slots.get("number", value), [Card("", term) for term in terms])

    def _make(self, slots: dict[str, Any]) -> Dialogue[None]:
        if "first" not in slots and self.game.mode == "real":
            if not (
                call := (yield from self.turns.listener.ask("With which cards?", (say.CARDS, say.ROLLED, say.SUM)))
            ):
                raise IllegalMove("Then call it again, or pass.")
            said = [call.slots[slot] for slot in ("die", "a", "b") if slot in call.slots]  # "two", or "two and one"
            slots |= dict(zip(("first", "second"), (Card("", number) for number in said), strict=False)) | {
                **call.slots
            }
        self._spend(slots["number"], [slots[each] for each in ("first", "second") if each in slots])

    def _spend(self, number: int | None, named: list[Card]) -> None:
        """Of the cards that fit what was said, those that it is best to spend."""
        state, name = self.state, self.state.active
        require(number in NUMBERS, "The Deadly Number is a whole number from 1 to 5.")
        assert number and state.die
        wanted = tuple(card.number for card in named)
        if self.game.mode == "real" or (named and number not in sums(state.die, wanted)):
            self.game.move(Make(name, number, tuple(named)))
            return
        ways = [way for way in numbers(state) if way.number == number and (not named or _are(way.cards, named))]
        lacking = f"You don't have {listed([f'a {card}' for card in named])}." if named else ""
        require(ways, lacking or f"Your cards don't make {number}.")
        self.game.move(max(ways, key=lambda way: merit(view(state, name), way)))

    def _use(self, slots: dict[str, Any], heard: Said) -> Dialogue[None]:
        state = self.state
        late = any(entry.what == END_OF_TOOLS for entry in self.game.steps[-1:])
        require(state.phase == "tools" or not late, "The time for tools is over. Say undo to go back to it.")
        require(state.phase == "tools", "Tools come after a Deadly Number.")
        card = Card(slots["tool"], slots.get("number") or state.deadly or 0)
        if not (name := (yield from self._user(card, slots.get("target"), heard))):
            return
        ahead = self.foreseen(name)
        hand = seat_of(ahead.seats, name).hand
        require(card in hand or None in hand or card.number != state.deadly, f"You don't have the {card}, {name}.")
        target = name if "me" in slots else slots.get("target")
        others = [seat.name for seat in state.seats if not seat.out and seat.name != name]
        target = target or (name if card.kind == BANDAGE else others[0] if len(others) == 1 else None)
        if target is None and (
            call := (yield from self.turns.listener.ask(f"On whom, {name}?", (shared.PLAYER, say.USE)))
        ):
            target, slots = call.slots.get("name") or call.slots.get("target"), slots | {**call.slots}
        if target is None:
            raise IllegalMove(f"Then keep it, {name}.")
        use = Use(name, card, target, slots.get("finger") if card.kind in (KNIFE, BANDAGE) else None)
        if card.kind in (KNIFE, BANDAGE) and not use.finger:
            use = replace(use, finger=(yield from self._finger(use, ahead)))
        apply(ahead, use)
        self.game.queued += (use,)
        self.game.window.passed.discard(target)
        if name == state.turn:
            self.use_queued(use)
        elif self._kept_waiting(name):
            self.game.narrator.tell(f"Noted, {name}: a {card.kind} for {lines.aim(use).replace('their own', 'your')}.")

    def _kept_waiting(self, name: str) -> bool:
        order = [self.state.turn, *after_turn(self.state)]
        return any(
            each not in self.game.window.passed for each in self.waited_for() if each in order[: order.index(name)]
        )

    def use_queued(self, use: Move) -> None:
        queued = list(self.game.queued)
        queued.remove(use)
        self.game.queued = tuple(queued)
        self.game.move(use)

    def _user(self, card: Card, target: str | None, heard: Said) -> Dialogue[str | None]:
        """Where hands are secret, who holds the card is no clue: a bluff would find it out."""
        if heard.speaker in self.game.people and (
            heard.named or heard.speaker != target or card.kind not in (KNIFE, TRAP)
        ):
            return heard.speaker
        users = self.waited_for()
        require(users, "Nobody can use a tool now.")
        likely = [name for name in users if name != target or card.kind not in (KNIFE, TRAP)] or users
        if set(users) <= set(self.game.open_hands) and len(users) > 1:
            likely = [name for name in likely if card in seat_of(self.state.seats, name).hand]
            require(likely, f"Nobody who may still use a tool has the {card}.")
        return (yield from self.turns.listener.who(f"Whose {card.kind}?", likely))

    def _finger(self, use: Use, state: State) -> Dialogue[int | None]:
        up = seat_of(state.seats, use.target).fingers
        possible = [finger for finger in NUMBERS if (finger in up) == (use.card.kind == KNIFE)]
        if state.options.deadly_finger_only or len(possible) < 2:
            return possible[0] if possible and not state.options.deadly_finger_only else state.deadly
        which = listed([FINGERS[finger].split()[0] for finger in possible], "or")
        question = "Which finger?" if len(possible) > 3 else f"Which finger: {which}?"
        call = yield from self.turns.listener.ask(question, (say.FINGER, say.USE, say.ROLLED))
        return (call and (call.slots.get("finger") or call.slots.get("die"))) or possible[0]


def _are(cards: tuple[Card, ...], named: list[Card]) -> bool:
    """A card may be named by its number alone."""
    same_numbers = sorted(card.number for card in cards) == sorted(card.number for card in named)
    return same_numbers and Counter(card for card in named if card.kind) <= Counter(cards)
