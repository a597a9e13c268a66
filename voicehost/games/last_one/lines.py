"""What the host says in Last One."""

from collections.abc import Sequence
from itertools import groupby

from voicehost.audio.effects import POINT, Effect
from voicehost.cardplay.narrator import Narrator, counted
from voicehost.cardplay.rules import Pass, next_after, seat_of
from voicehost.cardplay.sounds import PENALTY
from voicehost.games.last_one import sounds
from voicehost.games.last_one.rules import state as s
from voicehost.games.last_one.rules.cards import ACE, EIGHT, FOUR, JACK, RANKS, THREE, TWO, Card
from voicehost.games.last_one.rules.state import Event, Move, State
from voicehost.games.last_one.rules.views import in_order
from voicehost.host import listed

_EFFECTS = {
    0: "is any card that you could play. Name it",
    ACE: "reverses the direction",
    TWO: "makes the next player draw and miss their turn",
    THREE: "lets you put any card on top of it",
    FOUR: "attacks the next player for four cards. Anybody may answer with the five of its suit, and so on upwards",
    EIGHT: "can always be played, and you name the suit to follow",
    JACK: "skips the next player",
}
_HOW = {
    "aloud": "Say, read my hand, or, what can I play.",
    "phones": "Your cards are on your phone. Call them or tap them.",
    "real": "Use a deck with two jokers, and call every play.",
}


def rules(state: State, mode: str) -> list[str]:
    return [
        "Get rid of your cards. Match the suit or the rank, as in, seven of hearts. Or say draw.",
        "Aces reverse, jacks skip, twos make the next player draw, threes take any card on top, and fours attack.",
        "Eights change the suit, and jokers are any card. With one card left, say last one.",
        f"Cards left in your hand count against you, and at {state.options.limit} you're out. {_HOW[mode]}",
    ]


def explain(rank: int) -> str:
    card = f"{'An' if rank in (ACE, EIGHT) else 'A'} {RANKS[rank]}"
    return f"{card} {_EFFECTS.get(rank, 'does nothing special')}. Left in your hand, it counts {Card(rank, '').points}."


def read_hand(hand: s.Cards) -> str:
    """Suit by suit, which is shorter and easier to keep in mind."""
    groups = [(suit, [RANKS[card.rank] for card in cards]) for suit, cards in groupby(in_order(hand), lambda c: c.suit)]
    parts = [f"the {listed(ranks)} of {suit}" if suit else counted(len(ranks), "joker") for suit, ranks in groups]
    return "; ".join(parts).replace("1 joker", "a joker") or "no cards"


def on_top(state: State) -> str:
    if state.top is None or state.suit is None:
        return "any card goes"
    return f"on the {state.top}" if state.suit == state.top.suit else f"the suit is {state.suit}"


def way(clockwise: bool) -> str:
    return "clockwise" if clockwise else "anticlockwise"


def top_card(state: State) -> str:
    if not state.pile or state.top is None or state.phase in ("deal", "count", "joker"):
        return situation(state)
    card = f"The {state.top}" if state.pile[-1].suit else f"A joker, as the {state.top}"
    suit = f", and the suit is {state.suit}" if state.suit not in (None, state.top.suit) else ""
    return f"{card}{suit}." + " We're going anticlockwise." * (not state.clockwise)


def next_dealer(state: State) -> str:
    return next_after(state.seats, state.dealer) if state.round else state.dealer


def situation(state: State) -> str:
    turn, attack = state.turn, state.attack
    if attack:
        return f"{attack.attacker} attacks {attack.target} for {attack.cost}. The {attack.needed} would answer."
    return {
        "deal": f"{next_dealer(state)} deals{', and calls the card that is turned up' * state.options.real}.",
        "turn_up": f"{turn}, call the card that's turned up.",
        "suit": f"{turn}, name a suit.",
        "joker": f"{turn}, name the joker's card.",
        "cover": f"{turn}, cover the three with any card, or pass.",
        "count": f"I'm waiting for {listed(state.uncounted)} to read out their cards.",
        "over": "The game is over.",
    }.get(state.phase, f"It's {turn}'s turn, {on_top(state).replace('the suit', 'and the suit')}.")


def what_fits(state: State) -> str:
    if state.phase != "play" or state.top is None or state.suit is None:
        return situation(state)
    rank = "" if state.top.rank == EIGHT else f"any {RANKS[state.top.rank]}, "
    return f"Any {state.suit[:-1]}, {rank}an eight or a joker. Or draw."


def standings(state: State) -> str:
    scores = [
        f"{seat.name} {'is out' if seat.out else seat.score}" for seat in sorted(state.seats, key=lambda e: e.score)
    ]
    return f"{', '.join(scores)}. The limit is {state.options.limit}."


class Commentary:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._vary = narrator, narrator.vary

    def tell(
        self, move: Move, events: Sequence[Event], before: State, after: State, named: bool, me: str | None
    ) -> None:
        """The player is `named` unless the table has just heard who it is. `me` may hear their own cards."""
        line, sound = [self._move(move, before, named)], _sound(move, events)
        for event in events:
            if isinstance(event, s.WentOut):
                self._narrator.tell(*line, sound=sound)
                line, sound = [], POINT
            line.append(self._event(event, after))
            if isinstance(event, s.Drew) and event.player == me and event.count:
                line.append(f"You get {read_hand(seat_of(after.seats, event.player).hand[-event.count :])}.")
        if any(line):
            self._narrator.tell(*line, sound=sound)

    def _move(self, move: Move, before: State, named: bool) -> str:
        match move:
            case s.Play(name, card) if before.attack:
                card_name = f"the {card}" if card.suit else f"a joker as the {before.attack.needed}"
                return self._vary("{0} hits back with {1}!", "{0} has {1}!", "{1} from {0}!", args=(name, card_name))
            case s.Play(name, card) if named and before.phase == "cover":
                return f"Covered by the {card}."
            case s.Play(name, card) if named:
                return self._vary("{0} plays the {1}.", "{0}: {1}.", "{1} from {0}.", args=(name, card))
            case s.Play(_, card):
                return f"{card}."
            case s.NameCard(_, card):
                return f"As the {card}."
            case s.NameSuit(_, suit):
                return self._vary("It's {0} now.", "The suit is {0}.", "{0} it is.", args=(suit,))
            case s.Announce(name):
                return self._vary("Last one for {0}!", "{0} is down to one!", "One card left, {0}!", args=(name,))
            case Pass(name) if named:
                return f"{name} leaves it there."
        return ""

    def _event(self, event: Event, after: State) -> str:
        match event:
            case s.Dealt(dealer, number) if not after.options.real:
                return f"Round {number}. {dealer} deals."
            case s.TurnUp(card):
                return f"We start with the {card}."
            case s.Reversed():
                return self._vary("Reverse!", "About turn!", "Back the other way!")
            case s.Skipped(name):
                return self._vary("{0} is skipped.", "Not you, {0}.", "{0} sits this one out.", args=(name,))
            case s.Drew():
                return self._drew(event)
            case s.Attack(_, target, chain) if len(chain) == 1:
                return self._vary("Attack on {0}!", "Look out, {0}!", "{0} is under attack!", args=(target,))
            case s.Attack(_, target):
                return f"Now {target} faces {event.cost}."
            case s.Reshuffled() if after.options.real:
                return "Shuffle the pile under the top card into a new stock."
            case s.Reshuffled():
                return "I shuffle the pile."
            case s.WentOut(name):
                return self._vary(
                    "{0} takes the round!", "That round is {0}'s!", "{0} has no cards left!", args=(name,)
                )
            case s.Scored(name, points, total, out):
                added = f"{name} scores {points}" if points == total else f"{name} adds {points}, making {total}"
                return f"{added}{', and is out' * out}."
        return ""

    def _drew(self, event: s.Drew) -> str:
        name, cards = event.player, counted(event.count, "card")
        match event.why:
            case "turn" if event.count:
                return self._vary("{0} draws.", "A card for {0}.", "{0} picks up.", args=(name,))
            case "turn":
                return f"There's nothing to draw, so {name} passes."
            case "two":
                return f"{name} draws {event.count} and is skipped."
            case "attack":
                return self._vary("{0} takes {1}.", "Ouch. {1} for {0}.", "{0} picks up {1}.", args=(name, cards))
            case "misplay":
                return f"A misplay: {name} keeps it, and draws {cards}."
            case "silence":
                return f"{name} didn't say last one, and draws {cards}."


def _sound(move: Move, events: Sequence[Event]) -> Effect | None:
    for event in events:
        if isinstance(event, s.Attack):
            return sounds.ATTACK
        if isinstance(event, s.Drew) and event.why != "turn":
            return PENALTY
        if isinstance(event, s.Dealt):
            return sounds.SHUFFLE
    return sounds.BELL if isinstance(move, s.Announce) else sounds.CARD if isinstance(move, s.Play | s.Draw) else None
