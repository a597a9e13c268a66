"""The course of a game of Last One."""

from collections.abc import Hashable, Sequence
from typing import Any

from voicehost.audio.clock import RATE
from voicehost.cardplay import sentences as shared
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.host import PASS_BUTTON, CardHost, MoveButton
from voicehost.cardplay.listening import Window
from voicehost.cardplay.narrator import counted
from voicehost.cardplay.rules import SEATS, Pass, seat_of
from voicehost.cardplay.seats import sync_seats
from voicehost.games.last_one import lines
from voicehost.games.last_one import sentences as say
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.cards import DECK, FACES
from voicehost.games.last_one.rules.state import Event, Move, State
from voicehost.games.last_one.spoken_moves import SpokenMoves
from voicehost.host import AnswerBox, Button, Command, Dialogue, Intent, Said, Seating
from voicehost.rules.interface import IllegalMove
from voicehost.words.spelling import capitalised

_BETWEEN_ROUNDS, _LEFTOVERS_SECONDS = 1.5, 5.0  # the latter where those cards are news
_BOTS_ANSWER = 0.8  # seconds in which a person may get in first
_UNREAD_CARD = 10  # points, about the deck's average
_AWAITED: dict[str, tuple[Intent, ...]] = {
    "play": (say.CARD, say.DRAW, say.LAST_ONE),
    "suit": (say.SUIT,),
    "joker": (say.AS, say.CARD),
    "cover": (say.CARD, shared.PASS),
    "attack": (say.CARD, shared.PASS),
    "count": (say.RANK, say.POINTS, say.CARD),
}
_LAST_ONE = Button("Last one!", "last one", Said.of(say.LAST_ONE))


class LastOneHost(CardHost[State]):
    vocabulary = say.VOCABULARY
    lines = lines
    _top_is_fresh = False  # it was the last thing said
    _unread = True  # the hand has not been read since the deal

    def __init__(self, game: CardGame[State], seating: Seating) -> None:
        super().__init__(game, seating)
        self.moves = SpokenMoves(game, self.turns)

    def act(self, call: Command, heard: Said) -> Dialogue[None]:
        return self.moves.act(call, heard)

    def waited_for(self) -> list[str]:
        return self.moves.waited_for()

    def step(self) -> Dialogue[None]:
        yield from self.moves.catch_silence(overtaken_only=True)
        state = self.state
        waits = [self.moves.deadlines[seat.name] - self.talk.now for seat in state.seats if seat.call == "overtaken"]
        if state.phase == "deal":
            yield from self._deal()
        elif state.phase == "count":
            name = self.moves.read_out[0] if self.moves.read_out[0] in state.uncounted else state.uncounted[0]
            held = len(seat_of(state.seats, name).hand)
            cue = f"{name}, read out your {counted(held, 'card')}.".replace("your 1 card", "your card")
            yield from self.turns.await_turn(name, lambda: cue, lambda _: self._guess(name, held))
        elif state.attack:
            yield from self._attack()
        elif state.turn not in self.game.people:
            if state.phase != "play" or (yield from self.turns.pause_for_bot()):
                yield from self._bot_plays(self.game.bots_move(state.turn))
        elif waits:
            if not (yield from self.turns.listen_once(self.game.due(self._cue), max(waits) / RATE)):
                self.moves.deadlines = dict.fromkeys(self.moves.deadlines, 0)
        else:
            yield from self.turns.await_turn(state.turn, self._cue, self._move_for_idler)

    def _deal(self) -> Dialogue[None]:
        party = self.talk.party
        self.seating.arrivals.admit()
        yield from sync_seats(self.game, self.seating)
        if self.game.winners:
            return
        for name in [name for name in party.people if name not in self.game.players]:
            try:
                self.game.move(s.Join(name))
                self.talk.say(f"{name} starts level with last place, on {self.state.seats[-1].score}.")
            except IllegalMove as refusal:
                self.talk.say(f"Sorry, {name}, you'll have to wait for the next game. {refusal}")
                party.send_to_wait(name)
        if self.game.mode == "real":  # the deal is made when its first card is called, so that people can still join
            dealer, size = lines.next_dealer(self.state), self.state.options.hand_size
            cue = f"{dealer}, deal {size} cards each, turn one up, and call it."
            yield from self.turns.await_turn(dealer, lambda: cue, lambda _: self.talk.say("I'll wait for that card."))
        elif not self.state.round or (
            yield from self.turns.pause_for_bot(_LEFTOVERS_SECONDS if self.game.mode == "phones" else _BETWEEN_ROUNDS)
        ):
            self.game.move(s.Deal())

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
        window, people = self.game.window, self.waited_for()
        if people and not window.opened:
            window.opened = True
            self.talk.say(
                self._new_hand() + self.game.narrator.vary("Any answer?", "Can anyone answer?", "Who answers?")
            )
        bots = [seat.name for seat in self.state.seats if not seat.out and seat.name not in self.game.people]
        answer = next(filter(None, map(self.game.bots_move, bots)), None)
        if answer or not people:
            if (yield from self.turns.pause_for_bot(_BOTS_ANSWER)):
                yield from self._bot_plays(answer or s.EndAttack())
        elif window.passed.issuperset(people) or not (yield from self.turns.listen_once("", self.game.answer_seconds)):
            self.game.mark(self.game.now("the end of the attack."))
            self.game.move(s.EndAttack())

    def _bot_plays(self, move: Move | None) -> Dialogue[None]:
        assert move
        if isinstance(move, s.Play | s.Draw):
            yield from self.moves.catch_silence()
        self.game.move(move)
        if isinstance(move, s.Play) and seat_of(self.state.seats, move.player).call == "owed":
            self.moves.said_early.add(move.player)
        for name in self.moves.said_early - set(self.game.people) if self.state.phase not in ("suit", "joker") else ():
            self.moves.said_early.discard(name)
            if s.Announce(name) in self.game.rules.legal_moves(self.state, name):
                self.game.move(s.Announce(name))

    def _move_for_idler(self, absent: bool) -> None:
        state, name = self.state, self.state.turn
        moves = self.game.rules.legal_moves(state, name)
        quiet = next((move for move in moves if isinstance(move, s.Draw | Pass)), None)
        if state.phase == "turn_up":
            self.talk.say("I'll wait for that card.")
        elif quiet and not (absent and self.game.mode != "real"):
            self.talk.say(f"I'll {'draw' if state.phase == 'play' else 'pass'} for {name}.")
            self.game.move(quiet)
        else:
            self.talk.say(f"I'll {'play' if state.phase in ('play', 'cover') else 'choose'} for {name}.")
            plain = [s.NameCard(name, card) for card in FACES if card.rank > 8 and state.fits(card)]
            suit = s.NameSuit(name, state.standing_suit or "")
            # A choice that is made from the hand would give some of it away.
            self.game.move(
                plain[0] if state.phase == "joker" else suit if state.phase == "suit" else self.game.bots_move(name)
            )
            if seat_of(self.state.seats, name).call == "owed":
                self.game.move(s.Announce(name))

    def _guess(self, name: str, held: int) -> None:
        self.talk.say(f"I'll count {_UNREAD_CARD} a card for {name}. Undo takes that back.")
        self.game.move(s.Count(name, _UNREAD_CARD * held))

    def _new_hand(self) -> str:
        unread, self._unread = self._unread, False
        return f"You have {self.hand_of(self.game.alone)}. " if self.game.alone and unread else ""

    def _cue(self) -> str:
        state, name, vary = self.state, self.state.turn, self.game.narrator.vary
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
        self.moves.follow(move)
        self._unread |= isinstance(move, s.Deal)
        if not isinstance(move, s.Announce | s.Lapse):
            self._top_is_fresh = isinstance(move, s.Play | s.NameCard | s.NameSuit | s.Deal | s.TurnUp)
            self._top_is_fresh |= self.game.mode != "aloud" and isinstance(move, s.Draw | s.EndAttack | Pass)
            self.game.cue_again()
        if after.attack != before.attack:
            self.game.window = Window()
        named = getattr(move, "player", None) not in self.game.people or self.game.mode == "phones"
        me = None if isinstance(move, s.Deal) else self.game.alone
        lines.Commentary(self.game.narrator).tell(move, events, before, after, named, me)
        scored = [event.player for event in events if isinstance(event, s.Scored)]
        if (
            scored and self.game.mode != "real" and not self.talk.audible
        ):  # a typed game deals before a board can be read
            self.game.narrator.tell(*(f"{name} was left with {self.hand_of(name)}." for name in scored))

    def restored(self) -> None:
        self.moves.deadlines, self.moves.read_out, self._top_is_fresh = {}, ("", []), False

    def merit(self, seat: Any) -> tuple[int, ...]:
        return -seat.score, -seat.held

    def awaited(self) -> Sequence[Intent]:
        return _AWAITED.get(self.state.phase, (say.CARD,))

    def choices(self, name: str | None) -> str:
        state = self.state
        if name is None or state.phase not in ("play", "cover", "attack"):
            return lines.what_fits(state)
        fitting = tuple(card for card in seat_of(state.seats, name).hand if card and state.fits(card))
        otherwise = "draw" if state.phase == "play" else "pass"
        return f"{name} can play {lines.read_hand(fitting)}." if fitting else f"Nothing fits, {name}. Say {otherwise}."

    def explain(self, call: Command) -> str:
        state, slots = self.state, call.slots
        if call.intent is say.EXPLAIN:
            return lines.explain(slots["card"].rank if "card" in slots else slots.get("rank", slots.get("ranks")))
        if call.intent is say.TOP:
            return lines.top_card(state)
        return f"The stock has {len(state.stock)}."

    def buttons_of(self, name: str) -> Sequence[Button]:
        state = self.state
        buttons = [
            _button(move) for move in self.game.rules.legal_moves(state, name) if not isinstance(move, s.Announce)
        ]
        if name in self.waited_for() and name not in self.game.window.passed:
            buttons.append(PASS_BUTTON)
        seat = seat_of(state.seats, name)
        early = len(seat.hand) == 2 and name == state.turn and name not in self.moves.said_early
        return [*buttons, *[_LAST_ONE] * (early or seat.call not in ("", "made"))]


def _button(move: Move) -> Button:
    match move:
        case s.Play(_, card):
            return MoveButton(capitalised(str(card)), str(card), Said.of(say.CARD, card=card), "card", cards=(card,))
        case s.NameCard(_, card):
            return MoveButton(
                capitalised(str(card)), f"as the {card}", Said.of(say.AS, face=card), "name", cards=(card,)
            )
        case s.NameSuit(_, suit):
            return MoveButton(suit, f"make it {suit}", Said.of(say.SUIT, suit=suit), "suit")
    return Button("Draw", "draw", Said.of(say.DRAW)) if isinstance(move, s.Draw) else PASS_BUTTON
