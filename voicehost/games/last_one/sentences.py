"""What can be said in Last One."""

from voicehost.cardplay import sentences as shared
from voicehost.games.last_one.rules.cards import EIGHT, FACES, JOKER, RANKS, SUITS
from voicehost.host import Intent, Vocabulary, numbers

_I = shared.INTENDING
_PLAYING = f"{_I} (play|playing|put down|lay|go with|answer with|cover it with|cover with|attack with)"

CARD = Intent(
    "seven of hearts",
    "{card}",
    f"({_PLAYING}|plays|here's|it's|covered by|covered with|with) {{card}} [on top]; {{card}} on top",
)
HALF_A_CARD = Intent("I play a king", "", f"{_PLAYING} {{rank}}; eight (make it|change to|change it to) {{suit}}")
SUIT = Intent(
    "eight of clubs, make it spades",
    "make it {suit}; {suit}",
    "[I|I'll|let's] (make it|change it to|change to|change suit to|choose|pick|want|call|go) {suit}; (it's|as) {suit}",
    phases=("suit",),
)
AS = Intent(
    "joker as the four of diamonds",
    "as the {face}",
    "[I|I'll] (call it|make it|is|for) {face}; as {rank}",
    phases=("joker",),
)
DRAW = Intent(
    "draw",
    f"{_I} draw [card|one]; {_I} pick up; {_I} take a card; draw a card; I draw",
    "draws; [I'm] drawing; give me card; [I|I'll] take (one|it|them|cards); hit me; [I|I'll] pick (card|one up)",
    key="d",
)
LAST_ONE = Intent(
    "last one", "last one; last card", "[that's] my last (one|card); one card left; uno", costless=True, key="!"
)
RANK = Intent(
    "king, five, two aces",
    "{rank}",
    "(I have|I've got|I had|has) ({rank}|{card}); [I have|I've got] {copies} {ranks}; one {rank}",
    phases=("count",),
)
POINTS = Intent(
    "twenty five points",
    "{points} points",
    "[I have|I've got|I had|has|that's] {points} [point|points]",
    phases=("count",),
)
TOP = Intent(
    "what's on top?",
    "what's on top; what's the top card",
    "what's (suit|card|on pile|showing); what suit [is it]; which way [are we going]; what's direction; top [card]",
    asks=True,
)
EXPLAIN = Intent(
    "what does a jack do?",
    "what does a {rank} do",
    "what do {ranks} do; (what's|how much is) {rank} [worth]; what does {card} do",
    asks=True,
)
SET_TOP = Intent("the top card is the nine of clubs", "the top card is the {face}", corrects=True)
SET_SUIT = Intent("the suit is hearts", "the suit is {suit}", corrects=True)
SET_DIRECTION = Intent("we're going clockwise", "we're going {direction}", corrects=True)
SET_SCORE = Intent("Ben's score is forty", "", "{whose} score is {points}", corrects=True)

_ANY_POINTS = {
    form: points
    for text, points in numbers(range(600)).items()
    for long in (text, text.replace("hundred ", "hundred and "))
    for form in (long, long.replace("one hundred", "a hundred"))
}
_LETTERS = {"a": "ace", "j": "jack", "q": "queen", "k": "king", "t": "ten"}
_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_RANK = "(10|[2-9ajqkt])"

VOCABULARY = Vocabulary(
    intents=(
        *(CARD, HALF_A_CARD, SUIT, AS, DRAW, LAST_ONE, RANK, POINTS, TOP, EXPLAIN),
        *(SET_TOP, SET_SUIT, SET_DIRECTION, SET_SCORE, *shared.SHARED),
    ),
    slots={
        **shared.SLOTS,
        "card": {str(card): card for card in (*FACES, JOKER)},
        "face": {str(card): card for card in FACES},
        "eight": {str(card): card for card in FACES if card.rank == EIGHT},
        "suit": {suit: suit for suit in SUITS},
        "rank": {name: rank for rank, name in enumerate(RANKS)},
        "ranks": {name + ("es" if name == "six" else "s"): rank for rank, name in enumerate(RANKS)},
        "copies": numbers(range(2, 5)) | {"pair": 2},
        "points": numbers(range(2, 101)),
        "direction": {"clockwise": True, "anticlockwise": False, "counterclockwise": False},
    },
    unlisted={
        **shared.UNLISTED,
        "points": _ANY_POINTS,
        "direction": {"anti clockwise": False, "counter clockwise": False},
    },
    joined="I play the {card}; {card}, last one; {eight}, make it {suit}; "
    "joker as the {face}; joker as the {eight}, make it {suit}",
    typical="seven of hearts; draw; I play the queen of spades; eight of clubs, make it diamonds; last one; "
    "joker as the ace of spades; pass",
    same={suit[:-1]: suit for suit in SUITS}
    | {"harts": "hearts", "hart": "hearts", "deuce": "two", "knave": "jack", "drawer": "draw"},
    shorthand=(
        *(
            (rf"\b{_RANK}(?:{suit[0]}\b|{sign})", rf"\1~ of {suit} ")
            for suit, sign in _SIGNS.items()
            if suit != "spades"
        ),
        (r"\b(10|[2-9jqk])s\b|\b(10|[2-9ajqkt])♠|^(a)s$", r"\1\2\3~ of spades "),  # "as" is a word, too
        *((rf"\b{letter}~", name) for letter, name in _LETTERS.items()),
    ),
)
