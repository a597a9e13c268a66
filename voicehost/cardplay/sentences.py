"""What can be said in either card game."""

from voicehost.host import Intent, numbers

INTENDING = "[I|I'll|I will|I'm|I can|I'm going to|I'm gonna|I have to|I'll have to|I need to|I want to|let me]"

PASS = Intent(
    "pass",
    f"{INTENDING} pass; no thanks",
    "I can't [go|play|do it|do anything|make anything|make one]; [I have|I've got|I got] nothing; not me; none; "
    "I don't have (any|one|it|anything); "
    "skip me; [I have|I've got|I got] no (tools|tool|number|sum|answer|cover); leave it",
    key=".",
)
DONE = Intent("that's all", "that's all; done", "that's it; I'm done; no more; finished")
NO = Intent("no", "no", "nope; nah", phases=("cover", "attack", "tools"))
NOBODY = Intent(
    "nobody", "nobody", "no one; (we|we all) pass; everybody passes; move on; next", phases=("attack", "tools")
)
WAIT = Intent(
    "hang on", "hang on; wait", "hold on; [just|wait] one (moment|second|minute); I'm thinking", costless=True
)
I_SAID = Intent("no, I said", "", "[no|sorry] (I said|I meant|it was|that was|I mean); correction")
PLAYER = Intent("Ben", "", "[this is] {name} [here]", phases=("never",))

WHOSE_TURN = Intent(
    "whose turn?",
    "whose turn [is it]; whose go [is it]; is it my turn",
    "who's (next|up); is it (me|my go); my turn; where (are|were) we",
    asks=True,
)
MY_HAND = Intent(
    "read my hand",
    "read my (hand|cards); what's in my hand; what do I have; read {whose} (hand|cards)",
    "[read|read out|read me|tell me|show|show me|what's|what are] my (hand|cards); hand; what have I got; "
    "what cards (do I have|have I got); [read|read out|show|what's in] {whose} (hand|cards); what does {name} have",
    asks=True,
)
OPTIONS = Intent(
    "what can I play?",
    "what can I (play|do)",
    "what can I (make|use); can I (go|play); what are my (options|choices); [give me] hint; what can {name} play",
    asks=True,
)
HOW_MANY = Intent(
    "how many cards?",
    "how many cards [are left|left|do I have|have I got|does everybody have|does everyone have|are there]",
    "how many cards (does {name} have|has {name} got); how many [cards] are [left] in (pile|stock|deck); "
    "how big is (pile|stock|deck)",
    asks=True,
)
WHAT_HAPPENED = Intent(
    "what happened?",
    "what happened; repeat [that]; say that again",
    "what was that; pardon; what did {name} (play|do)",
    asks=True,
)
RULES = Intent("read the rules", "read the rules", "what are rules; how do (I|we|you) play", asks=True)

SET_HAND = Intent(
    "Ben has five cards",
    "{name} has {held} cards",
    "({name} has|{name} has got|I have|I've got) {held} (card|cards) [left]",
    corrects=True,
)
SET_TURN = Intent("it's Ben's turn", "it's {whose} turn", "it's my turn", corrects=True)

SHARED = (
    *(PASS, DONE, NO, NOBODY, WAIT, I_SAID, WHOSE_TURN, MY_HAND, OPTIONS, HOW_MANY, WHAT_HAPPENED, RULES),
    *(SET_HAND, SET_TURN, PLAYER),
)
PASSES = (PASS, DONE, NO, NOBODY)
SLOTS = {"held": numbers(range(2, 13))}
UNLISTED = {"held": numbers(range(54)) | {"no": 0}}
