"""What can be said in Last Hand Standing."""

from voicehost.cardplay import sentences as shared
from voicehost.games.last_hand_standing.rules.cards import (
    BANDAGE,
    COLOURS,
    DIE,
    FACES,
    FINGERS,
    KNIFE,
    NUMBERS,
    STUN_GUN,
    TRAP,
    Card,
)
from voicehost.host import Intent, Vocabulary, numbers

_MAKES = "(makes|make|is|equals|gives|that's|that makes|which is|which makes|to make) {held:number}"
_THIRD = "[is {held:between}|makes {held:between}|equals {held:between}] [then|and then] {op:next} [my] {die:c}"
_CARDS = "[my] {card:first} [and [my] {card:second}|{card:second}]"
_I = shared.INTENDING
_TOOL = f"{_I} [use|play|uses|plays|set|have|I've got] [my] {{tool}}"
_TARGET = "({whose:target}|{name:target}|{me}) [on|in] [his|her|their] [{finger}]"

SUM = Intent(
    "three plus one makes four",
    "{die:a} {op} {die:b} makes {number}",
    f"{{die:a}} {{op}} [my] {{die:b}} [{_THIRD}] [{_MAKES}]",
)
MAKE = Intent(
    "I make four with my one",
    "I make {number} with my {card:first}; I make {number} with my {card:first} and my {card:second}; I make {number}",
    f"{_I} (make|make it) {{number}} [(with|using|from) {_CARDS}]; {{number}} (with|using) {_CARDS}; "
    f"{_I} (use|play) {_CARDS} (to make|and make|for) {{number}}; deadly number [is] {{number}}",
)
SUMS_END = Intent("makes four", "", f"{_THIRD} [{_MAKES}]; {_MAKES}", phases=("never",))
USE = Intent(
    "knife Ben's thumb",
    "{blade:tool} {whose:target} {finger}; {blade:tool} {me} {finger}; {tool} {name:target}; {tool}",
    f"{_TOOL} [on|to|for|at] {_TARGET}; {_TOOL} {{number}} [on] [{_TARGET}]; {_TOOL} [{{finger}}]",
)
ROLLED = Intent(
    "I rolled a three",
    "I rolled a {die}; {die}",
    "(rolled|rolls|I roll|I got|I threw|it's|die is|die shows) {die}",
    phases=("roll",),
)
ROLL = Intent("roll for me", "roll [die|dice|it]; roll for me", "you roll", phases=("roll",), key="d")
CARDS = Intent("my one and my two", "", f"[with|using] {_CARDS}", phases=("never",))
FINGER = Intent("thumb", "{finger}", "(his|her|their|my) {finger}", phases=("never",))
ME = Intent("me", "", "{me}", phases=("never",))

STANDING = Intent(
    "which fingers are left?",
    "which fingers are left; how many fingers",
    "(which|what|how many) fingers [are up|are left|do I have|have I got|does {name} have|has {name} got] [left]",
    asks=True,
)
NUMBER = Intent(
    "what's the number?",
    "what's the (number|deadly number|die)",
    "what's (dice|roll|on top); what did (I|you|{name}) roll",
    asks=True,
)
EXPLAIN = Intent(
    "what does a trap do?", "what does a {tool} do", "what does {tool} card do; what do {tool} do", asks=True
)
SET_FINGER = Intent("Ben's thumb is up", "{whose} {finger} is {up}", "my {finger} is {up}", corrects=True)
SET_PILE = Intent("the pile has twelve cards", "", "pile has {held} [cards|card] [left]", corrects=True)

_BLADES = {"knife": KNIFE, "cut": KNIFE, "heal": BANDAGE, "bandage": BANDAGE}
_WORDS = {number: word for word, number in numbers(NUMBERS).items()}

VOCABULARY = Vocabulary(
    intents=(
        *(ROLLED, ROLL, SUM, MAKE, USE, STANDING, NUMBER, EXPLAIN, SET_FINGER, SET_PILE),
        *(*shared.SHARED, CARDS, FINGER, ME, SUMS_END),
    ),
    slots={
        **shared.SLOTS,
        "die": numbers(DIE),
        "number": numbers(NUMBERS),
        "op": {"plus": "+", "minus": "−", "times": "×", "divided by": "÷"},
        "card": {word: Card("", number) for number, word in _WORDS.items()},
        "blade": _BLADES,
        "tool": _BLADES | {"stun": STUN_GUN, "stun gun": STUN_GUN, "trap": TRAP},
        "finger": {name: finger for finger, name in FINGERS.items()} | {"pinky": 5},
        "me": {"my": True},
        "up": {"up": True, "down": False},
    },
    unlisted={
        **shared.UNLISTED,
        "op": {"and": "+", "add": "+", "take away": "−", "less": "−", "multiplied by": "×", "over": "÷"},
        "card": {f"{kind} {_WORDS[card.number]}": card for card in FACES for kind in (card.kind, COLOURS[card.kind])},
        "tool": dict.fromkeys(("stab", "chop", "cut off", "chop off", "knifes", "knives", "cuts"), KNIFE)
        | dict.fromkeys(("fix", "mend", "save", "heals", "bandages"), BANDAGE)
        | {"zap": STUN_GUN, "stuns": STUN_GUN, "traps": TRAP, "white": "white"},
        "finger": {name.split()[0]: finger for finger, name in FINGERS.items()}
        | {"pointer": 2, "pointer finger": 2, "forefinger": 2, "first finger": 2, "pinky finger": 5}
        | {form: number for number, word in _WORDS.items() for form in (word, f"finger {word}")},
        "me": {"me": True, "myself": True, "my own": True},
    },
    joined="",
    typical="three plus one makes four; knife {}'s thumb; heal my pinky; I make two with my five; stun {}; trap {}; "
    "I rolled a six; knife {}'s ring finger; pass",
    same={
        "heel": "heal",
        "hell": "heal",
        "pinkie": "pinky",
        "role": "roll",
        "wring": "ring",
        "thum": "thumb",
        "x": "times",
    },
    shorthand=(
        (r"\+", " plus "),
        (r"(?<=[\d)])\s*[-−–]\s*(?=[\d(])", " minus "),
        (r"[×*]", " times "),
        (r"[÷/]", " divided by "),
        ("=", " makes "),
    ),
)
