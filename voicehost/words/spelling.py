"""Reduces text to what it says, so that different ways to write one answer compare equal."""

import re
import unicodedata
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

from voicehost.words.lemmas import guessed_lemmas, lemmas

ARTICLES = frozenset({"a", "an", "the"})

_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "&": " and ", "'": "", "’": ""})
_SYMBOLS = {"+": " plus ", "%": " percent ", "@": " at ", "#": " sharp "}
_SYMBOL = re.compile(r"(?<=[\w+])\+|(?<=\s)\+(?=\s)|(?<=[0-9])%|(?<=\w)@(?=\w)|(?<=\b[a-g])#")
_WORD = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:(?:st|nd|rd|th)\b)?|[^\W0-9_]+")
_PLAIN = re.compile(r"[a-z ]*")
_SHORT_FORMS = {"st": "saint", "mt": "mount", "dr": "doctor", "mr": "mister", "ok": "okay"}
# The lemmatiser takes these for singulars.
_OTHER_PLURALS = {"people": "person", "oxen": "ox", "dice": "die", "bacteria": "bacterium"}
# These end like the plural of another word.
_NOT_PLURALS = frozenset({"news", "lens", "mars", "wales", "carlos", "marcos", "lucas", "andreas", "his", "texas"})
_PLURAL_TAILS = ("s", "i", "a", "ae", "en", "ce", "feet", "teeth", "geese")  # no other word is worth looking up
_FINAL_S = re.compile(r"(..[^s]|^[^aeious]{2})s$")
_SAME_SOUNDS = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"ph", "f"),
        (r"^[kg]n", "n"),
        (r"^wr", "r"),
        (r"^wh", "w"),
        (r"ch(?=[rl])|c?k|c(?![eiyh])|q", "k"),
        (r"c(?=[eiy])", "s"),
        (r"x", "ks"),
        (r"(?<=[aeiou])h$", ""),
        (r"(?<=..)(ey|ie|ee)$|(?<=.)y", "i"),
        (r"ee(?=[^aeiou]+[aiou])", "i"),
        (r"([^aeiou])\1", r"\1"),
    )
)


def words_in(text: str) -> list[str]:
    """Lower-case words without accents or punctuation, with numbers and short forms spelled out."""
    plain = text.casefold()
    if _PLAIN.fullmatch(plain):  # nearly every answer, and several times as quick
        return [_SHORT_FORMS.get(word, word) for word in plain.split()]
    split = unicodedata.normalize("NFKD", plain)
    plain = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", split)).translate(_LETTERS)
    words: list[str] = []
    for word in _WORD.findall(_SYMBOL.sub(lambda symbol: _SYMBOLS[symbol[0]], plain)):
        digits = word.replace(",", "").rstrip("stndrh")
        if digits.isascii() and digits.isdigit() and len(digits) <= 6:
            words += ordinal(int(digits)) if word[-1].isalpha() else _number(int(digits)).split()
        else:
            words.append(_SHORT_FORMS.get(word, word))
    return words


def ordinal(number: int) -> list[str]:
    return _number(number, "spellout-ordinal").split()


def without_article(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0] in ARTICLES else words


def key(text: str) -> str:
    return "".join(without_article(words_in(text)))


def person(name: str) -> str:
    """The same for every spelling of one player's name: Zoë, ZOE and Zoe."""
    return key(name) or name.casefold()


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves a name's capital further on."""
    return text[:1].upper() + text[1:]


def initial(text: str) -> str:
    """The letter that an answer counts for."""
    return key(text)[:1].upper()


def singulars(word: str) -> list[str]:
    """What the word could be the plural of."""
    if word in _OTHER_PLURALS:
        return [_OTHER_PLURALS[word]]
    if not word.endswith(_PLURAL_TAILS) or word in _NOT_PLURALS:
        return []
    known, ends_in_s = lemmas(word).get("NOUN", ()), bool(_FINAL_S.search(word))
    if word in known and not ends_in_s:  # a cola is not several colons
        return []
    if (others := [lemma for lemma in known if lemma != word]) or not ends_in_s:
        return others
    # Brands and new words are in no dictionary, and the guess for "selfies" is "selfy".
    guesses = guessed_lemmas(word, "NOUN") if word.endswith("es") else ()
    return [each for each in dict.fromkeys([word[:-1], *guesses]) if each != word]


def sound(word: str) -> str:
    """A spelling that homophones such as Carl and Karl share. It keeps vowels, so Kyle and Cole differ."""
    for pattern, replacement in _SAME_SOUNDS:
        word = pattern.sub(replacement, word)
    return word


def printable(text: str) -> str:
    """The text on one line, without anything that a terminal would obey rather than show."""
    if text.isprintable():
        return " ".join(text.split())
    kept = (" " if letter.isspace() else letter for letter in text if letter.isspace() or letter.isprintable())
    return " ".join("".join(kept).split())


@lru_cache(maxsize=2048)
def _number(number: int, ruleset: str = "spellout-numbering") -> str:
    return _english().format_number(number, ruleset_names=[ruleset]).text.replace("-", " ")


@cache
def _english() -> RbnfEngine:
    return RbnfEngine.for_language("en")
