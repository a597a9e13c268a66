"""Turning what was said in Last One into moves. Nothing costs a card until its player has confirmed it."""

from dataclasses import replace

from voicehost.audio.clock import samples
from voicehost.cardplay import sentences as shared
from voicehost.cardplay.game import CardGame
from voicehost.cardplay.rules import Pass, SetTurn, next_after, seat_of
from voicehost.cardplay.turns import Turns
from voicehost.games.last_one import lines
from voicehost.games.last_one import sentences as say
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.cards import EIGHT, JOKER, RANKS, SUITS, Card
from voicehost.games.last_one.rules.play import misfit
from voicehost.games.last_one.rules.state import Move, State
from voicehost.host import Command, Dialogue, Said, confirm
from voicehost.rules.interface import require

LAST_ONE_TIME = samples(3)


class SpokenMoves:
    def __init__(self, game: CardGame[State], turns: Turns) -> None:
        self.game, self.turns, self.talk = game, turns, game.talk
        self.deadlines: dict[str, int] = {}  # for "last one"
        self.said_early: set[str] = set()
        self.read_out: tuple[str, list[int]] = ("", [])  # the points of a real hand, card by card

    @property
    def state(self) -> State:
        return self.game.state

    def act(self, call: Command, heard: Said) -> Dialogue[None]:
        state, slots = self.state, call.slots
        match call.intent:
            case say.CARD | say.RANK | say.POINTS | shared.DONE if state.phase == "count":
                self._count(call, heard)
            case say.CARD | say.AS if state.phase == "joker":
                if name := (yield from self._mover(heard, None)):
                    suit = state.suit or (state.top.suit if state.top else SUITS[0])
                    self.game.move(
                        s.NameCard(name, slots.get("card") or slots.get("face") or Card(slots["rank"], suit))
                    )
            case say.CARD if self.game.mode == "real" and state.phase in ("deal", "turn_up"):
                if state.phase == "deal":
                    self.game.move(s.Deal())
                self.game.move(s.TurnUp(slots["card"]))
            case say.CARD:
                yield from self._play(slots["card"], heard)
            case say.HALF_A_CARD:
                rank = slots.get("rank", EIGHT)
                if rest := (
                    yield from self.turns.listener.ask(f"The {RANKS[rank]} of which suit?", (say.SUIT, say.CARD))
                ):
                    card = Command(say.CARD, {"card": rest.slots.get("card") or Card(rank, rest.slots["suit"])})
                    self.turns.instead = replace(
                        heard, commands=(card, *[Command(say.SUIT, slots)] * ("suit" in slots))
                    )
            case say.SUIT | say.SET_SUIT if state.phase == "suit":
                if name := (yield from self._mover(heard, None)):
                    self.game.move(s.NameSuit(name, slots["suit"]))
            case say.DRAW | shared.PASS | shared.NO | shared.NOBODY | shared.DONE if state.attack:
                self.game.window.hear_pass(heard, self.waited_for())
            case shared.PASS | shared.NO | shared.DONE if state.phase == "cover":
                if name := (yield from self._mover(heard, None)):
                    self.game.move(Pass(name))
            case say.DRAW | shared.PASS:
                if name := (yield from self._mover(heard, None)):
                    yield from self.catch_silence()
                    self.game.move(s.Draw(name))
            case say.LAST_ONE:
                self._announce(heard)
            case say.SET_TOP:
                self._correction(s.SetTop(slots["face"]), f"The top card is the {slots['face']}.")
            case say.SET_SUIT:
                self._correction(s.SetSuit(slots["suit"]), f"The suit is {slots['suit']}.")
            case say.SET_DIRECTION:
                self._correction(s.SetDirection(slots["direction"]), f"Play goes {lines.way(slots['direction'])}.")
            case say.SET_SCORE:
                self._correction(
                    s.SetScore(slots["whose"], slots["points"]), f"{slots['whose']} has {slots['points']}."
                )

    def waited_for(self) -> list[str]:
        return [name for name in self.game.people if self.state.attack and name != self.state.attack.attacker]

    def follow(self, move: Move) -> None:
        if isinstance(move, s.Play | s.NameCard | s.NameSuit):
            self.deadlines[move.player] = self.talk.now + LAST_ONE_TIME
        if isinstance(move, s.Deal):
            self.said_early.clear()
        if isinstance(move, s.Draw):
            self.said_early.discard(move.player)
        if not isinstance(move, s.Announce | s.Lapse):
            self.read_out = "", []

    def catch_silence(self, overtaken_only: bool = False) -> Dialogue[None]:
        """Deals with each "last one" whose three seconds are up. It may have been said, and missed."""
        for seat in self.state.seats:
            due = self.talk.now >= self.deadlines.setdefault(seat.name, self.talk.now + LAST_ONE_TIME)
            if due and seat.call in (("overtaken",) if overtaken_only else ("owed", "overtaken")):
                before = self.game.now(f"{seat.name}'s missed last one.")
                question = f"{seat.name}, did you say last one?"
                if self.talk.audible and (yield from confirm(self.talk, question, True, "I'll take that as a yes.")):
                    self.game.play(s.Announce(seat.name))
                    self.talk.say("No penalty, then.")
                else:
                    self.game.move(s.Lapse(seat.name))
                self.game.cue_again()
                if overtaken_only:
                    self.game.mark_if_changed(before)

    def _play(self, card: Card, heard: Said) -> Dialogue[None]:
        state = self.state
        if card != JOKER and state.pile[-1:] == (card,):  # said twice, or passed on to somebody who missed it
            self.talk.say(f"I have that. {lines.situation(self.state)}")
            return
        following = next_after(state.seats, state.turn, state.clockwise)
        if (
            state.phase == "cover"
            and heard.speaker == following
            and state.turn in self.game.people
            and self.game.mode == "real"
        ):
            self.game.move(Pass(state.turn))
        name = yield from (self._answerer(card, heard) if state.attack else self._mover(heard, card))
        state = self.state
        if name is None:
            return
        if state.phase in ("play", "attack") and not state.fits(card):
            yield from self._misplay(name, f"{misfit(state, card)} Did you play it, {name}?", heard, card)
            return
        if self.game.mode == "real" and card != JOKER and card in state.pile and not heard.reassigned:
            question = f"I've had the {card} already. Is that really the card?"
            if not (yield from self.turns.confirm(question, "Then call it again.")):
                return
        self.game.rules.apply(state, s.Play(name, card))  # a refusal comes before anybody is asked about "last one"
        yield from self.catch_silence()
        self.game.move(s.Play(name, card))
        if name in self.said_early and seat_of(self.state.seats, name).call == "owed":
            self.game.move(s.Announce(name))
        self.said_early.discard(name)

    def _mover(self, heard: Said, card: Card | None) -> Dialogue[str | None]:
        """A call is taken for that of the player whose turn it is, unless it seems to come from somebody else."""
        state, speaker = self.state, heard.speaker
        if heard.reassigned and speaker and self.game.mode == "real" and speaker != state.turn:
            self.game.play(SetTurn(speaker))
            return speaker
        require(state.turn in self.game.people and state.phase not in ("deal", "count"), lines.situation(self.state))
        open_hand = seat_of(state.seats, state.turn).hand if state.turn in self.game.open_hands else ()
        if speaker in (None, state.turn) or (card in open_hand and not heard.named):
            return state.turn
        if not heard.named and (yield from self.turns.confirm(f"It's {state.turn}'s turn. Was that {state.turn}?", "")):
            return state.turn
        if card and speaker in self.game.people and self.turns.instead is None and state.phase in ("play", "cover"):
            yield from self._misplay(speaker or "", f"{speaker}, did you play out of turn?", heard, card)
        elif heard.source != "phone" and self.turns.instead is None:
            self.talk.say(lines.situation(self.state))
        return None

    def _answerer(self, card: Card, heard: Said) -> Dialogue[str | None]:
        """Where hands are secret, who holds the card is no clue: a bluff would find it out."""
        if heard.speaker in self.game.people and (heard.named or heard.speaker in self.waited_for()):
            return heard.speaker
        likely = self.waited_for()
        require(likely, "You can't answer your own attack.")
        require(self.state.fits(card) or len(likely) == 1, misfit(self.state, card))
        if set(likely) <= set(self.game.open_hands):
            likely = [name for name in likely if card in seat_of(self.state.seats, name).hand] or likely[:1]
        return (yield from self.turns.listener.who(f"Who played the {card}?", likely))

    def _misplay(self, name: str, question: str, heard: Said, card: Card) -> Dialogue[None]:
        hand = seat_of(self.state.seats, name).hand
        require(heard.source != "phone", "That tap came too late.")
        require(name not in self.game.open_hands or card in hand, f"{name} doesn't have the {card}.")
        if (yield from self.turns.confirm(question, "Then it costs nothing.")):
            self.game.move(s.Misplay(name))
        self.game.cue_again()

    def _announce(self, heard: Said) -> None:
        owing = [seat.name for seat in self.state.seats if seat.call not in ("", "made")]
        mine = [name for name in owing if name == heard.speaker or not heard.named]
        for name in mine:
            self.game.move(s.Announce(name))
        early = heard.speaker if heard.named else self.state.turn
        if not mine and early in self.game.people and len(seat_of(self.state.seats, early or "").hand) == 2:
            self.said_early.add(early or "")

    def _count(self, call: Command, heard: Said) -> None:
        """Adds a card or a total to the hand that is being read out."""
        uncounted, slots = self.state.uncounted, call.slots
        reader, points = self.read_out
        name = heard.speaker if heard.named and heard.speaker in uncounted else None
        name = name or (reader if reader in uncounted else uncounted[0])
        points = points if name == reader else []
        if call.intent is say.POINTS:
            points = [slots["points"]]
        elif call.intent is not shared.DONE:
            rank = slots["card"].rank if "card" in slots else slots.get("rank", slots.get("ranks"))
            points = points + [Card(rank, "").points] * slots.get("copies", 1)
        self.read_out = name, points
        missing = len(seat_of(self.state.seats, name).hand) - len(points)
        if call is not heard.commands[-1] or not points:
            return
        if missing > 0 and call.intent in (say.CARD, say.RANK):
            self.game.mark(self.game.now(f"what {name} has read out."))
            self.talk.say(f"{missing} more.")
        else:
            self.game.move(s.Count(name, sum(points)))

    def _correction(self, move: s.Correction, read_back: str) -> None:
        self.game.move(move)
        self.game.narrator.tell(read_back)
