"""Whether a reply leans to yes or to no, by its words and their negation."""

import re
from collections.abc import Sequence

NEGATORS = frozenset(
    re.findall(r"\w+", "not never dont doesnt didnt isnt wasnt cant wont wouldnt shouldnt couldnt aint arent hardly")
)
# The earlier pattern wins. A fixed one is not turned round by a negator.
_FIXED = (
    (r"no (idea|clue|opinion|comment)|(dont|doesnt) (know|care)|dunno|not (sure|certain|bothered|fussed)|maybe", 0),
    (r"(dont|cant) see (why|how) (not|it \w+nt)|(no|any) reason( \w+){0,3}? (not|\w+nt)( \w+)?", 1),
    (r"why (ever )?(not|wouldnt|shouldnt)", 1),
    (r"no (problems?|objections?|complaints?|doubt|worries|arguments?|issues?)|(dont|doesnt) mind|not bad", 1),
    (r"no(thing|wt) wrong|cant (argue|fault|deny|complain|say no)|without a doubt|no question|wont say no", 1),
    (r"(absolutely|definitely|certainly|of course|obviously|surely|course|probably|clearly|sure) not", -1),
    (r"(think|guess|suppose|afraid|say|reckon|hope) not|no (way|chance|can do|good|point|points|dice|deal)", -1),
    (r"(nice|good) try|yeah right|as if|you wish|in your dreams|too late|thumbs down|fat chance", -1),
    (r"no|nope|nah|naw|nay|negative", -1),
    (r"yes|yeah|yep|yup|aye|yea|affirmative", 1),
)
_TURNING = (
    (r"counts?|allow\w*|accept\w*|fine|good|okay|alright|fair|valid|legit|correct|right|agreed?|approved?", 1),
    (r"think so|guess so|suppose so|say so|reckon so|give|have it|having|stands?|works|real|confirm\w*", 1),
    (r"sure|definitely|absolutely|certainly|of course|totally|go on|go ahead|thumbs up|let it|happening", 1),
    (r"wrong|rubbish|nonsense|cheat\w*|reject\w*|den(y|ied)|invalid", -1),
    (r"disallow\w*|veto\w*|take( \w+){1,2} (off|away)|against|made up|object|disagree", -1),
)
_FIXED_COUNT = len(_FIXED)
_PATTERNS = (*_FIXED, *_TURNING)
_CUE = re.compile("|".join(rf"\b(?P<n{n}>{pattern})\b" for n, (pattern, _) in enumerate(_PATTERNS)))
_REACH = 5  # words after a negator
_BREAKS = frozenset({"but", "so", "actually", "though"})


def leanings(words: Sequence[str]) -> list[int]:
    """In order: 1 for each part that says yes, -1 for no, and 0 for not knowing."""
    text, found, since = " ".join(words), [], 0
    for cue in _CUE.finditer(text):
        number = int((cue.lastgroup or "n0")[1:])
        before, since = text[since : cue.start()].split(), cue.end()
        near = before[-_REACH:]
        near = near[max((at + 1 for at, word in enumerate(near) if word in _BREAKS), default=0) :]
        if number < _FIXED_COUNT:
            found.append(_PATTERNS[number][1])
        else:
            found.append(_PATTERNS[number][1] * (-1) ** sum(word in NEGATORS for word in near))
    return found + [-1] * (not NEGATORS.isdisjoint(text[since:].split()))
