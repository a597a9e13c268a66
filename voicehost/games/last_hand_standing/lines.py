"""What the host says in Last Hand Standing."""

import re
from collections.abc import Sequence

from voicehost.cardplay.narrator import Narrator, counted
from voicehost.cardplay.rules import Pass, seat_of
from voicehost.cardplay.sounds import PENALTY
from voicehost.games.last_hand_standing import sounds
from voicehost.games.last_hand_standing.rules import state as s
from voicehost.games.last_hand_standing.rules.cards import (
    BANDAGE,
    FINGERS,
    KNIFE,
    NUMBERS,
    STUN_GUN,
    TRAP,
    WHITE,
    calculate,
)
from voicehost.games.last_hand_standing.rules.state import Event, Move, State, Use
from voicehost.host import listed

EFFECTS = {
    KNIFE: "A knife cuts another player's finger.",
    BANDAGE: "A bandage heals a cut finger, yours or anybody's.",
    STUN_GUN: "A stun gun makes a player miss their next turn.",
    TRAP: "A trap makes another player discard a random card.",
    WHITE: "A white card is only for sums.",
}
_SOUNDS = {KNIFE: sounds.KNIFE, BANDAGE: sounds.HEAL, STUN_GUN: sounds.ZAP, TRAP: sounds.TRAP}
_SIGNS = {"+": "plus", "−": "minus", "×": "times", "÷": "divided by", "=": "makes"}
_HOW = {
    "aloud": "Say, read my hand, or, what can I play.",
    "phones": "Your cards are on your phone. Call your moves or tap them.",
    "real": "Deal two cards each, and call every roll and move.",
}


def rules(state: State, mode: str) -> list[str]:
    return [
        "Hold up a hand. The thumb is 1, and the little finger is 5.",
        "On your turn, make a number from the die and one or two cards, as in, three plus one makes four. "
        "Everybody else loses that finger.",
        "Then anybody may use cards with that number as tools. Knives cut, bandages heal, stun guns skip a turn, "
        "and traps cost a card.",
        f"The last hand standing wins. {_HOW[mode]}",
    ]


def spoken_sum(text: str) -> str:
    """Brackets cannot be heard, so what is inside them is worked out first."""
    if inner := re.search(r"\((\d) (\S) (\d)\)", text):
        value = calculate(int(inner[1]), inner[2], int(inner[3]))
        text = f"{inner[0][1:-1]} is {value}, and {text.replace(inner[0], str(value))}"
    return " ".join(_SIGNS.get(word, word) for word in text.split())


def read_hand(hand: s.Cards) -> str:
    return listed([str(card) for card in sorted(filter(None, hand), key=lambda card: card.number)]) or "no cards"


def fingers(up: Sequence[int]) -> str:
    if len(up) in (0, len(NUMBERS)):
        return "every finger" if up else "no fingers"
    return listed([FINGERS[finger].split()[0] for finger in up])


def aim(use: Use) -> str:
    """What a tool is used on."""
    whose = "their own" if use.target == use.player else f"{use.target}'s"
    return f"{whose} {FINGERS[use.finger]}" if use.finger else use.target


def situation(state: State) -> str:
    return {
        "roll": f"It's {state.active}'s turn to roll.",
        "number": f"{state.active} rolled {state.die}, and may make a number or pass.",
        "tools": f"The Deadly Number is {state.deadly}, and it's time for tools.",
        "over": "The game is over.",
    }[state.phase]


def standings(state: State) -> str:
    seats = sorted((seat for seat in state.seats if not seat.left), key=lambda seat: -len(seat.fingers))
    hands = [f"{seat.name} {'is out' if seat.out else 'has ' + counted(len(seat.fingers), 'finger')}" for seat in seats]
    return f"{listed(hands)}. The pile has {counted(len(state.pile), 'card')}."


def tell(narrator: Narrator, move: Move, events: Sequence[Event], before: State, after: State, me: str | None) -> None:
    """`me` may hear their own cards."""
    vary = narrator.vary
    if isinstance(move, Pass) and before.phase == "number":
        narrator.tell(vary("No number from {0}.", "{0} passes.", args=(move.player,)))
    for event in events:
        match event:
            case s.Rolled(name, die):
                narrator.tell(
                    vary("{0} rolls {1}.", "{0}'s turn: a {1}.", "A {1} for {0}.", args=(name, die)), sound=sounds.DICE
                )
            case s.Made():
                narrator.tell(
                    spoken_sum(event.sum) + "!",
                    _losses(narrator, event, after),
                    sound=sounds.KNIFE if event.losers else None,
                )
            case Use(_, card, target):
                lost = card.kind == TRAP and target == me and f"You lose {after.discards[-1]}."
                narrator.tell(
                    _tool(narrator, event),
                    lost or "",
                    _danger(after, [target] * (card.kind == KNIFE)),
                    sound=_SOUNDS[card.kind],
                )
            case s.Died(names):
                verb = "is" if len(names) == 1 else "are"
                narrator.tell(f"No fingers left. {listed(names)} {verb} out!", sound=PENALTY)
            case s.Drew():
                narrator.tell(*_draws(event, after))
            case s.Slept(name):
                narrator.tell(vary("{0} is stunned, and misses a turn.", "{0} is still seeing stars.", args=(name,)))


def _losses(narrator: Narrator, made: s.Made, after: State) -> str:
    finger, losers = FINGERS[made.number], made.losers
    if not losers:
        return "Nobody else has that finger to lose."
    others = sum(not seat.out for seat in after.seats) - 1
    if len(losers) == others > 2:
        return f"{finger.capitalize()}s down, everybody but {made.player}. {_danger(after, losers)}".strip()
    wordings = "{1} down, {0}.", "{0}, there goes your {1}.", "Goodbye to your {1}, {0}."
    return f"{narrator.vary(*wordings, args=(listed(losers), finger))} {_danger(after, losers)}".strip()


def _danger(state: State, hurt: Sequence[str]) -> str:
    fists = [name for name in hurt if not seat_of(state.seats, name).fingers]
    return f"Only a bandage can save {listed(fists)}!" if fists else ""


def _tool(narrator: Narrator, use: Use) -> str:
    wordings = {
        KNIFE: ("{0} knifes {1}!", "{0} chops {1}!", "{0} takes a knife to {1}!"),
        BANDAGE: ("{0} heals {1}.", "{0} bandages {1}."),
        STUN_GUN: ("{0} stuns {1}!", "{0} zaps {1}, who misses a turn!"),
        TRAP: ("{0} traps {1}, who loses a random card.", "{1} walks into {0}'s trap, and loses a random card."),
    }
    return narrator.vary(*wordings[use.card.kind], args=(use.player, aim(use)))


def _draws(drew: s.Drew, after: State) -> list[str]:
    alive = sum(not seat.out for seat in after.seats)
    said = []
    if after.options.real:
        said.append("Everybody draws." if len(drew.players) == alive else f"A card for {listed(drew.players)}.")
    if not drew.left:
        said.append("The pile is empty, so the most fingers win.")
    elif drew.left <= alive:
        said.append("The pile is nearly gone. Last turn!")
    return said
