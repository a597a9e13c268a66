"""Which words are plainly names, and which are two names for one person."""

import re
from functools import cache
from pathlib import Path

from voicehost.words.lexicon import is_word
from voicehost.words.spelling import sound, words_in
from voicehost.words.talk import is_small_word

_FAMILY = (
    "mum mummy mom mommy mam mammy mama mamma momma ma mother",
    "dad daddy da dada papa pa pop pops father",
    "grandma granny gran nan nana nanna nanny grandmother grammy nonna oma abuela",
    "grandpa grandad granddad gramps grampa grandfather nonno opa abuelo",
    "auntie aunty aunt",
)
_NICKNAMES = (
    "alexander alexandra alex, andrew andy drew, anthony tony, charles charlie, david dave, edward ed eddie ted, "
    "elizabeth liz lizzie beth, james jim jimmy jamie, katherine catherine kate katie, margaret maggie meg, "
    "michael mike mikey mick, rebecca becky becca, richard rich rick, robert rob bob bobby, susan sue susie, "
    "thomas tom tommy, victoria vicky, william will bill billy, nicholas nick"
)
_GROUPS = [frozenset(group.split()) for group in (*_FAMILY, *_NICKNAMES.split(","))]
TITLES = frozenset(" ".join(_FAMILY).split()) | {"uncle", "cousin", "mister", "mrs", "miss", "doctor", "big", "little"}
_FOLDER = Path(__file__).parent


def same_person(said: str, name: str) -> bool:
    """As Mummy and Mum, Joe and Jo, or Benny and Ben. Both are in plain spelling."""
    if any({said, name} <= group for group in _GROUPS):
        return True
    if min(len(said), len(name)) < 2 or is_small_word(said) or not is_name(said):
        return False
    short, long = sorted((said, name), key=len)
    is_pet_form = re.fullmatch(rf"{re.escape(short)}({re.escape(short[-1])}?(y|ie)|e|ey|{re.escape(short)})", long)
    return (
        bool(is_pet_form) or sound(said) == sound(name) or (len(short) > 2 and long.startswith(short) and _known(long))
    )


def is_name(word: str) -> bool:
    """It is a known name, or no ordinary word."""
    return _known(word) or not (is_small_word(word) or word in _words("ordinary") or len(word) < 2)


def is_plainly_a_name(text: str) -> bool:
    words = words_in(text)
    sure = [_known(word) or (is_name(word) and not is_word(word)) for word in words]
    return 0 < len(words) <= 3 and all(sure)


def is_known_name(word: str) -> bool:
    return word in _words("names")


def _known(word: str) -> bool:
    return word in TITLES or word in _words("names")


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset((_FOLDER / "fits" / f"{kind}.txt").read_text("utf-8").split())
