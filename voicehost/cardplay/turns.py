"""Takes what people say in a card game, waits for them, and paces the bots."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.cardplay import sentences as say
from voicehost.cardplay.answers import answer
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.listening import MoveListener
from voicehost.cardplay.narrator import counted
from voicehost.cardplay.rules import SEATS, SetHand, SetTurn
from voicehost.host import Command, Dialogue, Goodbye, Moment, Said, Seating, StopSound, Vocabulary
from voicehost.host import sentences as commands
from voicehost.rules.interface import IllegalMove

_PATIENCE = (25.0, 15.0)  # seconds before a reminder, and after it
_ABSENT = 2  # turns missed in a row, after which a player is taken to have stepped out
_ABSENT_PATIENCE = 6.0
_EMPTY_ROOM = 600.0  # seconds to wait when everybody has
_BOTS_PAUSE = 0.25
_OFFERED = (commands.UNDO, commands.THAT_WAS, commands.OBJECTION, commands.JOIN, commands.LEAVE, commands.RENAME)


class Turns:
    def __init__(self, game: CardGame[Any], seating: Seating, vocabulary: Vocabulary) -> None:
        self.game, self.seating, self.talk = game, seating, game.talk
        self.listener = MoveListener(self.talk, vocabulary)
        self.instead: Said | None = None  # a call that was made in place of an answer, and is carried out next
        self._missed: Counter[str] = Counter()
        self._reminded = False

    def serve(self, said: Said) -> Dialogue[None]:
        """One of the evening's commands."""
        talk, seating = self.talk, self.seating
        if said.intent is commands.SEATS_CHANGED:
            return
        talk.do(StopSound())
        match said.intent:
            case commands.JOIN:
                name = yield from seating.join(said, SEATS[-1] + len(talk.party.names) - len(talk.party.people))
                talk.say(
                    *(f"{name}, you're in {each.when}." for each in seating.arrivals.waiting() if each.name == name)
                )
            case commands.RENAME:
                yield from seating.rename(said, self.game)
            case commands.LEAVE:
                yield from seating.leave(said.actor)
            case commands.OPEN_HAND:
                yield from seating.phones.open_hands(said)
            case commands.OBJECTION:
                yield from self._object(said.speaker)
            case commands.THAT_WAS if self.game.steps:
                yield from self._reassign(said)
            case _:
                yield from self.game.undo(said.speaker)
        self.game.cue_again()

    def listen_once(self, cue: str, seconds: float) -> Dialogue[bool]:
        """Listens once, and does what was said. Returns False after silence."""
        examples = tuple(
            saying.example.rstrip("?") for saying in (*self.game.host.awaited(), say.OPTIONS, say.WHOSE_TURN)
        )
        offered = (*_OFFERED, commands.SEATS_CHANGED, *self.seating.phones.late_commands())
        ear = self.listener.ear(self.accepts, examples, self.game.host.situation())
        heard = yield from self.talk.offer(Moment.TURN, [cue], offered, seconds, ear, hush=False)
        if heard and heard.intent in offered:
            yield from self.serve(heard)
        elif heard:
            yield from self.take(heard)
        return heard is not None

    def await_turn(self, name: str, cue: Callable[[], str], default: Callable[[bool], object]) -> Dialogue[None]:
        """Waits for a person, reminds them, and at last moves for them. `default` is told if they seem to be away."""
        absent = self._missed[name] >= _ABSENT
        seconds = _ABSENT_PATIENCE if absent else _PATIENCE[self._reminded]
        if (yield from self.listen_once(self.game.due(cue), seconds)):
            self._reminded = False
            self._missed[name] = 0
        elif self.talk.script_over:
            raise Goodbye
        elif not (self._reminded or absent):
            self._reminded = True
            self.talk.say(f"Still with us, {name}? {self.game.host.situation()}")
        else:
            self._reminded = False
            self._missed[name] += 1
            if self._missed[name] == _ABSENT and all(self._missed[each] >= _ABSENT for each in self.game.people):
                self.talk.say("It's gone quiet, so I'll wait. Say resume when you're back.")
                if (yield from self.talk.offer(Moment.PAUSED, [], (commands.RESUME,), _EMPTY_ROOM)):
                    self._missed.clear()
                    self.game.cue_again()
                    return
            before = self.game.now(f"my move for {name}.", name)
            default(absent)
            self.game.mark_if_changed(before)

    def pause_for_bot(self, seconds: float = _BOTS_PAUSE) -> Dialogue[bool]:
        """Lets the host finish speaking before a bot moves. Returns False if somebody spoke up meanwhile."""
        if self.game.narrator.muted or not (self.talk.audible or self.talk.party.phones):
            return True
        return not (yield from self.listen_once("", seconds if self.talk.audible else seconds + 0.5))

    def accepts(self, heard: Said) -> bool:
        """A fragment that is out of its place is table talk."""
        calls = [call for call in heard.commands if call.intent not in (say.I_SAID, say.NO)] or heard.commands
        saying = calls[0].intent
        phases = {self.game.public.phase}
        if self.game.steps and any(call.intent is say.I_SAID for call in heard.commands):
            phases.add(self.game.rules.view(self.game.steps[-1].state, None).phase)  # "no, I said five" is about then
        if saying is say.I_SAID or (saying.phases and phases.isdisjoint(saying.phases)):
            return False
        return heard.sure or saying.harmless or saying in self.game.host.awaited()

    def take(self, heard: Said) -> Dialogue[None]:
        if not heard.sure and not heard.commands[0].intent.harmless:
            reply = yield from self.listener.confirm(
                f"Was that {heard.text}?", "Then I'll leave it.", self.accepts, heard
            )
            if not reply:
                self.game.cue_again()
                return
            heard = replace(heard, sure=True) if reply is True else _without_preamble(reply)
        if not all(call.intent.costless or call.intent in say.PASSES for call in heard.commands):
            self.talk.do(StopSound())
        plain, last = _without_preamble(heard), self.game.steps[-1].said if self.game.steps else None
        could_correct = last and last.commands != plain.commands and (heard.speaker or last.speaker) == last.speaker
        if could_correct and any(call.intent is say.I_SAID for call in heard.commands):
            question = f"I had: {self.game.steps[-1].what} Shall I take that back?"
            if (yield from self.game.may_undo(heard.speaker, question)):
                self.game.take_back()
                yield from self._correct(plain)
                return
        yield from self._carry_out(plain)

    def _correct(self, heard: Said) -> Dialogue[None]:
        correction = self.game.correction
        yield from self._carry_out(heard)
        self.game.correction = correction

    def _carry_out(self, heard: Said) -> Dialogue[None]:
        before, steps = self.game.now("", said=heard), self.game.steps
        self.game.narrator.headline, self.instead, self.game.mover = "", None, None
        try:
            handed_on = False  # the rest of a breath, as in "I can't go, draw", must not move for the next player
            for call in heard.commands:
                is_move, was = not (call.intent.harmless or call.intent.corrects), self.game.public
                if self.instead is None and not self.game.winners and not (is_move and handed_on):
                    yield from self._one(call, heard)
                    handed_on |= is_move and was.phase != "deal" and self.game.public.turn != was.turn
        except IllegalMove as refusal:
            if heard.source == "phone":  # not aloud, as it may name a card
                self.talk.tell(heard.speaker, str(refusal))
            else:
                self.talk.say(str(refusal))
        if not all(call.intent.harmless for call in heard.commands):
            by = heard.speaker if heard.named else self.game.mover or heard.speaker
            self.game.mark_if_changed(replace(before, what=self.game.narrator.headline or "the last call.", by=by))
        if any(call.intent.corrects for call in heard.commands) and self.game.steps is not steps:
            self.game.correction = before, steps
        if self.instead:
            yield from self._carry_out(_without_preamble(self.instead))

    def _one(self, call: Command, heard: Said) -> Dialogue[None]:
        saying, slots = call.intent, call.slots
        if saying is say.WAIT:
            self.talk.say(self.game.narrator.vary("Take your time.", "No rush."))
        elif saying.asks:
            self.talk.say(answer(self.game, call, heard))
        elif saying in (say.SET_HAND, say.SET_TURN):
            name = slots.get("name") or slots.get("whose") or heard.speaker
            if saying is say.SET_TURN and (self.game.mode != "real" or name in (None, self.game.public.turn)):
                self.talk.say(self.game.host.situation())
            elif saying is say.SET_TURN:
                self.game.move(SetTurn(name or ""))
                self.game.narrator.tell(f"Sorry, it's {name}'s turn.")
            elif name := name or (yield from self.listener.who("Who has?", self.game.people)):
                self.game.move(SetHand(name, slots["held"]))
                self.game.narrator.tell(f"{name} has {counted(slots['held'], 'card')}.")
        else:
            yield from self.game.host.act(call, heard)

    def confirm(self, question: str, default: str) -> Dialogue[bool]:
        """A new call in place of the answer counts as no, and is carried out next."""
        reply = yield from self.listener.confirm(question, default, self.accepts)
        self.instead = reply if isinstance(reply, Said) else None
        return reply is True

    def _reassign(self, said: Said) -> Dialogue[None]:
        last = self.game.steps[-1].said
        if not (last and last.source != "phone" and said.value in self.talk.party.people):
            self.talk.say("I can't change who did that. You can say undo.")
        elif said.value == said.actor and (yield from self.game.may_undo(said.speaker)):
            self.game.take_back(f"Sorry, that was {said.value}.")
            yield from self._correct(replace(last, speaker=said.value, named=True, reassigned=True))

    def _object(self, by: str | None) -> Dialogue[None]:
        correction, steps = self.game.correction, self.game.steps
        if not (correction or steps):
            self.talk.say("There's nothing to object to yet.")
            return
        question = (
            "Hands up. Does the correction stand?" if correction else f"{steps[-1].what} Hands up. Does that stand?"
        )
        fell = yield from self.game.object_to(f"{by} objects. " * bool(by) + question, by)
        self.talk.say("Then it's as it was." * bool(correction) if fell else "It stands.")


def _without_preamble(heard: Said) -> Said:
    """Drops the "no, I said" of a correction."""
    calls = tuple(call for call in heard.commands if call.intent not in (say.I_SAID, say.NO))
    return replace(heard, commands=calls or heard.commands)
