"""Words that a family's host should not say, show or learn. The lists are model-written."""

import re

from voicehost.words.spelling import words_in

# Rude inside any word, unless it is one of the innocent ones.
_STEMS = re.compile(
    r"fuck|fuk\b|shit|cunt|wank|^twat|nigg(er|a)|faggot|asshole|arsehole|bollock|dickhead|bitch|dildo|jizz"
)
_INNOCENT = re.compile(r"scunthorpe|shitake|shitzu|mishit|swank|snigger|niggard|[aeiou]shit[ao]")
_WORDS = """
anal arse arses ass asses badass ballsack bastard bellend blowjob boner boob boobies bugger bullcrap chink clit cock
cocksucker coon cum dago dickwad douche douchebag dumbass dyke fag fck feck gangbang goddamn gook handjob hentai
hooker horny jackass kike knobhead masturbate masturbating masturbation milf minge nonce orgasm orgy paedo paki pedo
piss pissed pissing poof poofter porn porno pornography prick pussy pussies rape rapist retard retarded sex sexy shag
shagging skank slag slut slutty spastic spaz spic spunk tit titties tosser tranny vibrator wetback whore wop
"""
_RUDE = frozenset(_WORDS.split())
_ALSO_NAMES = frozenset({"dick", "fanny", "willy", "knob"})
_PHRASES = re.compile(r"\b(blow job|hand job|jerk off|jack off|bell end)")
_HARMLESS = re.compile(
    r"\b((blue|great|coal|marsh|willow|tailed) tits?|maine coons?|doo wop|willy wonka|(free|chilly|wet) willy"
    r"|fanny packs?|(moby|spotted) dick|dick (whittington|tracy|turpin|van dyke|dastardly)|(door|volume|gear) knobs?"
    r"|pussy (cats?|willows?)|cock a doodle doo|cock a leekie|shag (pile|rug|carpet)|wild ass|knob of|oilseed rape)\b"
)
_STARRED = re.compile(r"[a-z]\*+[a-z]|\b[a-z]\*\*", re.IGNORECASE)


def is_rude(text: str, as_a_name: bool = False) -> bool:
    words = _HARMLESS.sub("", " ".join(words_in(text))).split()
    whole = _RUDE if as_a_name else _RUDE | _ALSO_NAMES
    if _STARRED.search(text) or _PHRASES.search(" ".join(words)):
        return True
    return any(
        not whole.isdisjoint((word, word.removesuffix("s"))) or (_STEMS.search(word) and not _INNOCENT.search(word))
        for word in words
    )
