"""Tells an answer from the table talk around it."""

import re

from voicehost.words.spelling import words_in

# Said before or after an answer or a command without changing it.
_FILLERS = "a an the um umm uh uhh er erm ah oh ooh hmm mm okay so and or hey well please like"
_LEAD_INS = ("how about", "what about", "i know", "ive got one", "lets see")
# Said round an answer by somebody who is unsure of it, or who owns it. Round a command they would change it.
_BEFORE = (
    "is it|is there|isnt it|could it be|it could be|its|it is|theres|maybe|perhaps|i think|i guess|ill say|i say"
    "|ive got|(my|your)(?! (turn|go|point|word|god|goodness|bad)$)|some|to|a|an|the|um|uh"
)
_HEDGED = re.compile(rf"(({_BEFORE}) )*(?P<answer>.+?)( (maybe|perhaps|i think|i guess))*")
# These make up much talk, but said alone they are more often meant as answers.
_SELDOM_TALK_ALONE = frozenset({"out", "off", "up", "can", "hold", "hang", "count", "idea", "way"})

# Speech that is made of these alone is no answer, unless the subject's list has it.
_TALK = """
about actually again agh ahh all almost already also always am any anybody anymore anyone anything are arent
argh as at aw aww awesome be beep because been bless blimey but by bye can cannot cant cheat cheater cheating
cheers close cmon come could couldnt count counts crap damn dammit dang darn dear did didnt do does doesnt
doing done dont dude eh else enough even ever exactly excuse fine for from gah geez get go god goes going
gonna good goodness gosh got gotta great guys had hah hang has have havent he heck hello her here hes hi him
his hold how huh hurry i id idea if ill im in into is isnt it its ive jeez just kidding know knew let lets look
lol maybe me mean mine more much my nah never nice no nope not nothing now of off on one oof oops ouch our
out ow phew quick quickly really repeat right said say saying see seriously she shh shoot should shut skip some
something sorry stop sure thank thanks that thats their them then there theres these they think thinking this
those to too totally ugh up us very wait was wasnt watching way we were what whatever whats when where which
who whoa whose why with woo would wow yay yeah yep yes yet yikes you your youre yours
"""

# What people say during a round. These are taken at their word, however like an answer they sound.
_EXCLAMATIONS = (
    "come on, oh come on, cmon, hurry up, hang on, hold on, oh no, no way, oh my god, oh god, oh man, oh dear, i know, "
    "i dont know, so close, good one, nice one, let me think, shut up, go on, too late, ha ha, haha, ha ha ha, "
    "im thinking, wait, what, seriously, um, uh, hmm"
)

FILLERS = frozenset(_FILLERS.split())
TALK = FILLERS | frozenset(_TALK.split())
_NOISE = re.compile(r"(a?h+[aeo]+){2,}h*|ha+h*|[aou]+h+|h*m{2,}|u+m+|o{2,}|no{2,}")
_ASKED = "(letter|subject|category|topic|question)"
_REQUEST = re.compile(
    rf"(?P<repeat>(\w+ )*(whats?|which|forgot(ten)?|repeat|say|missed)( \w+){{0,3}} {_ASKED}( \w+)*|pardon|come again"
    rf"|(the )?{_ASKED} again|say (that|it) again|what does it (start|begin) with|what are we (doing|on))"
    r"|(?P<hint>((give|need|have|want|any|can) (\w+ ){0,4}(hint|clue)s?|(a )?hint|(its |this is |thats )?too hard))"
)


def without_fillers(text: str) -> list[str]:
    words = words_in(text)
    while len(words) > 1:
        lead_in = next((each.split() for each in _LEAD_INS if words[: each.count(" ") + 1] == each.split()), [])
        if words[0] in FILLERS:
            words = words[1:]
        elif words[-1] in FILLERS:
            words = words[:-1]
        elif 0 < len(lead_in) < len(words):
            words = words[len(lead_in) :]
        else:
            break
    return words


def without_hedges(text: str) -> list[str]:
    """Also without fillers."""
    found = _HEDGED.fullmatch(" ".join(without_fillers(text)))
    return found["answer"].split() if found else []


def lone_word(text: str) -> str | None:
    """The one word that is offered, as in "is it celeriac?", "out!" or "kiln, kiln"."""
    words = set(without_hedges(text))
    word = words.pop() if len(words) == 1 and not request_in(text) else None
    return word if word and (word in _SELDOM_TALK_ALONE or not is_small_word(word)) else None


def is_small_word(word: str) -> bool:
    return word in TALK or bool(_NOISE.fullmatch(word))


def is_laughter(text: str) -> bool:
    return any(re.fullmatch(r"(a?h+a+)+h*|(he){2,}h?", word) for word in words_in(text))


def is_talk(text: str) -> bool:
    """Whether speech that is on no list is laughter, an exclamation or a sentence, rather than an answer."""
    words = [word for word in without_fillers(text) if word not in ("of", "the", "and")]
    small = sum(map(is_small_word, words))
    return bool(request_in(text)) or small == len(words) or len(words) > 3 or (len(words) == 3 and small > 1)


def request_in(text: str) -> str | None:
    """ "repeat" or "hint", where somebody asks for that in the middle of a round."""
    found = _REQUEST.fullmatch(" ".join(word for word in words_in(text) if word not in ("please", "sorry", "wait")))
    return found.lastgroup if found else None


def is_exclamation(text: str) -> bool:
    return " ".join(words_in(text)) in _EXCLAMATIONS.split(", ")
