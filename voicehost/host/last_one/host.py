"""The course of a game of Last One."""

from collections.abc import Hashable, Sequence

from voicehost.audio.clock import RATE
from voicehost.games.game import IllegalMove
from voicehost.games.last_one import GAME
from voicehost.games.last_one import state as s
from voicehost.games.last_one.cards import DECK, FACES
from voicehost.games.last_one.state import Event, Move, State
from voicehost.games.seats import SEATS, Pass, seat_of
from voicehost.host.cards import sayings as shared
from voicehost.host.cards.dealer import PASS_BUTTON, MoveButton, meaning
from voicehost.host.cards.floor import Window
from voicehost.host.cards.language import Call, Saying
from voicehost.host.cards.speech import counted
from voicehost.host.conversation import Dialogue
from voicehost.host.last_one import lines
from voicehost.host.last_one import sayings as say
from voicehost.host.last_one.calls import LAST_ONE_TIME, Calls
from voicehost.host.view import AnswerBox, Button
from voicehost.words.spelling import capitalised

_BETWEEN_ROUNDS, _LEFTOVERS_SECONDS = 1.5, 5.0  # the latter where those cards are news
_BOTS_ANSWER = 0.8  # seconds in which a person may get in first
_UNREAD_CARD = 10  # points, about the deck's average
_AWAITED: dict[str, tuple[Saying, ...]] = {
    "play": (say.CARD, say.DRAW, say.LAST_ONE),
    "suit": (say.SUIT,),
    "joker": (say.AS, say.CARD),
    "cover": (say.CARD, shared.PASS),
    "attack": (say.CARD, shared.PASS),
    "count": (say.RANK, say.POINTS, say.CARD),
}
_LAST_ONE = Button("Last one!", "last one", meaning(say.LAST_ONE))


class LastOneHost(Calls):
    game, vocabulary = GAME, say.VOCABULARY
    _top_is_fresh = False  # it was the last thing said
    _unread = True  # the hand has not been read since the deal

    def step(self) -> Dialogue[None]:
        yield from self.catch_silence(overtaken_only=True)
        state = self.state
        waits = [self.deadlines[seat.name] - self.talk.now for seat in state.seats if seat.call == "overtaken"]
        if state.phase == "deal":
            yield from self._deal()
        elif state.phase == "count":
            name = self.read_out[0] if self.read_out[0] in state.uncounted else state.uncounted[0]
            held = len(seat_of(state.seats, name).hand)
            cue = f"{name}, read out your {counted(held, 'card')}.".replace("your 1 card", "your card")
            yield from self.await_turn(name, lambda: cue, lambda _: self._guess(name, held))
        elif state.attack:
            yield from self._attack()
        elif state.turn not in self.people:
            if state.phase != "play" or (yield from self.breathe()):
                yield from self._bot_plays(self.bots_move(state.turn))
        elif waits:
            if not (yield from self.attend(self.due(self._cue), max(waits) / RATE)):
                self.deadlines = dict.fromkeys(self.deadlines, 0)
        else:
            yield from self.await_turn(state.turn, self._cue, self._move_for_idler)

    def _deal(self) -> Dialogue[None]:
        party = self.talk.party
        self.seating.arrivals.admit()
        yield from self.see_to_seats()
        if self.winners:
            return
        for name in [name for name in party.people if name not in self.players]:
            try:
                self.move(s.Join(name))
                self.talk.say(f"{name} starts level with last place, on {self.state.seats[-1].score}.")
            except IllegalMove as refusal:
                self.talk.say(f"Sorry, {name}, you'll have to wait for the next game. {refusal}")
                party.send_to_wait(name)
        if self.mode == "real":  # the deal is made when its first card is called, so that people can still join
            dealer, size = lines.next_dealer(self.state), self.state.options.hand_size
            cue = f"{dealer}, deal {size} cards each, turn one up, and call it."
            yield from self.await_turn(dealer, lambda: cue, lambda _: self.talk.say("I'll wait for that card."))
        elif not self.state.round or (
            yield from self.breathe(_LEFTOVERS_SECONDS if self.mode == "phones" else _BETWEEN_ROUNDS)
        ):
            self.move(s.Deal())

    @property
    def is_dealing_in(self) -> bool:
        return self.state.phase == "deal"

    def vacancies(self) -> tuple[int, str]:
        seats, hands = self.state.seats, (len(DECK) - 1) // self.state.options.hand_size
        return min(SEATS[-1] - len(seats), hands - sum(not seat.out for seat in seats)), "from the next deal"

    def chances(self, state: State) -> int:
        return state.shuffles

    def hands_shown_since(self, then: State) -> list[str]:
        """Whoever was left with cards has scored for them."""
        scores = {seat.name: seat.score for seat in self.state.seats}
        return [seat.name for seat in then.seats if scores.get(seat.name, 0) > seat.score]

    def context_of(self, control: Button | AnswerBox) -> Hashable:
        """ "Last one!" means the same whatever has been played since."""
        return (
            None
            if isinstance(control, Button) and control.says == _LAST_ONE.says
            else (self.state.phase, self.state.attack, self.state.pile[-1:])
        )

    def _attack(self) -> Dialogue[None]:
        """The wait depends on who is at the table, never on who holds what."""
        window, people = self.window, self.waited_for()
        if people and not window.opened:
            window.opened = True
            self.talk.say(self._new_hand() + self.narrator.vary("Any answer?", "Can anyone answer?", "Who answers?"))
        bots = [seat.name for seat in self.state.seats if not seat.out and seat.name not in self.people]
        answer = next(filter(None, map(self.bots_move, bots)), None)
        if answer or not people:
            if (yield from self.breathe(_BOTS_ANSWER)):
                yield from self._bot_plays(answer or s.EndAttack())
        elif window.passed.issuperset(people) or not (yield from self.attend("", self.answer_seconds)):
            self.record.note("the end of the attack.")
            self.move(s.EndAttack())

    def _bot_plays(self, move: Move | None) -> Dialogue[None]:
        assert move
        if isinstance(move, s.Play | s.Draw):
            yield from self.catch_silence()
        self.move(move)
        if isinstance(move, s.Play) and seat_of(self.state.seats, move.player).call == "owed":
            self.said_early.add(move.player)
        for name in self.said_early - set(self.people) if self.state.phase not in ("suit", "joker") else ():
            self.said_early.discard(name)
            if s.Announce(name) in self.game.legal_moves(self.state, name):
                self.move(s.Announce(name))

    def _move_for_idler(self, absent: bool) -> None:
        state, name = self.state, self.state.turn
        moves = self.game.legal_moves(state, name)
        quiet = next((move for move in moves if isinstance(move, s.Draw | Pass)), None)
        if state.phase == "turn_up":
            self.talk.say("I'll wait for that card.")
        elif quiet and not (absent and self.mode != "real"):
            self.talk.say(f"I'll {'draw' if state.phase == 'play' else 'pass'} for {name}.")
            self.move(quiet)
        else:
            self.talk.say(f"I'll {'play' if state.phase in ('play', 'cover') else 'choose'} for {name}.")
            plain = [s.NameCard(name, card) for card in FACES if card.rank > 8 and state.fits(card)]
            suit = s.NameSuit(name, state.standing_suit or "")
            # A choice that is made from the hand would give some of it away.
            self.move(plain[0] if state.phase == "joker" else suit if state.phase == "suit" else self._best(name))
            if seat_of(self.state.seats, name).call == "owed":
                self.move(s.Announce(name))

    def _best(self, name: str) -> Move:
        move = self.bots_move(name)
        assert move
        return move

    def _guess(self, name: str, held: int) -> None:
        self.talk.say(f"I'll count {_UNREAD_CARD} a card for {name}. Undo takes that back.")
        self.move(s.Count(name, _UNREAD_CARD * held))

    def _new_hand(self) -> str:
        unread, self._unread = self._unread, False
        return f"You have {self.hand_of(self.alone)}. " if self.alone and unread else ""

    def _cue(self) -> str:
        state, name, vary = self.state, self.state.turn, self.narrator.vary
        hand = self._new_hand()
        match state.phase:
            case "suit":
                return f"{hand}Which suit, {name}?"
            case "joker":
                return f"{hand}As which card, {name}?"
            case "cover":
                return f"{hand}{name}, cover it, or pass."
            case "play" if self._top_is_fresh and not hand:
                return vary("{0}.", "Your turn, {0}.", "{0}?", "Over to {0}.", "{0}, you're up.", args=(name,))
            case "play":
                return f"{hand}{name}, {lines.on_top(state)}."
        return self.situation()

    def narrate(self, move: Move, events: Sequence[Event], before: State) -> None:
        after = self.state
        if isinstance(move, s.Play | s.NameCard | s.NameSuit):
            self.deadlines[move.player] = self.talk.now + LAST_ONE_TIME
        if isinstance(move, s.Deal):
            self._unread, self.said_early = True, set()
        if isinstance(move, s.Draw):
            self.said_early.discard(move.player)
        if not isinstance(move, s.Announce | s.Lapse):
            self._top_is_fresh = isinstance(move, s.Play | s.NameCard | s.NameSuit | s.Deal | s.TurnUp)
            self._top_is_fresh |= self.mode != "aloud" and isinstance(move, s.Draw | s.EndAttack | Pass)
            self.cue_due, self.read_out = True, ("", [])
        if after.attack != before.attack:
            self.window = Window()
        named = getattr(move, "player", None) not in self.people or self.mode == "phones"
        me = None if isinstance(move, s.Deal) else self.alone
        lines.Commentary(self.narrator).tell(move, events, before, after, named, me)
        scored = [event.player for event in events if isinstance(event, s.Scored)]
        if scored and self.mode != "real" and not self.talk.audible:  # a typed game deals before a board can be read
            self.narrator.tell(*(f"{name} was left with {self.hand_of(name)}." for name in scored))

    def restored(self) -> None:
        super().restored()
        self.deadlines, self.read_out, self._top_is_fresh = {}, ("", []), False

    def rules(self) -> list[str]:
        return lines.rules(self.state, self.mode)

    def situation(self) -> str:
        return lines.situation(self.state)

    def standings(self) -> str:
        return lines.standings(self.state)

    def hand_of(self, name: str) -> str:
        return lines.read_hand(seat_of(self.state.seats, name).hand)

    def awaited(self) -> Sequence[Saying]:
        return _AWAITED.get(self.state.phase, (say.CARD,))

    def choices(self, name: str | None) -> str:
        state = self.state
        if name is None or state.phase not in ("play", "cover", "attack"):
            return lines.what_fits(state)
        fitting = tuple(card for card in seat_of(state.seats, name).hand if card and state.fits(card))
        otherwise = "draw" if state.phase == "play" else "pass"
        return f"{name} can play {lines.read_hand(fitting)}." if fitting else f"Nothing fits, {name}. Say {otherwise}."

    def explain(self, call: Call) -> str:
        state, slots = self.state, call.slots
        if call.saying is say.EXPLAIN:
            return lines.explain(slots["card"].rank if "card" in slots else slots.get("rank", slots.get("ranks")))
        if call.saying is say.TOP:
            return lines.top_card(state)
        return f"The stock has {len(state.stock)}."

    def buttons_of(self, name: str) -> Sequence[Button]:
        state = self.state
        buttons = [_button(move) for move in self.game.legal_moves(state, name) if not isinstance(move, s.Announce)]
        if name in self.waited_for() and name not in self.window.passed:
            buttons.append(PASS_BUTTON)
        seat = seat_of(state.seats, name)
        early = len(seat.hand) == 2 and name == state.turn and name not in self.said_early
        return [*buttons, *[_LAST_ONE] * (early or seat.call not in ("", "made"))]


def _button(move: Move) -> Button:
    match move:
        case s.Play(_, card):
            return MoveButton(capitalised(str(card)), str(card), meaning(say.CARD, card=card), "card", cards=(card,))
        case s.NameCard(_, card):
            return MoveButton(
                capitalised(str(card)), f"as the {card}", meaning(say.AS, face=card), "name", cards=(card,)
            )
        case s.NameSuit(_, suit):
            return MoveButton(suit, f"make it {suit}", meaning(say.SUIT, suit=suit), "suit")
    return Button("Draw", "draw", meaning(say.DRAW)) if isinstance(move, s.Draw) else PASS_BUTTON
