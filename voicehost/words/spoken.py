"""The other ways in which a written answer is said: years, numerals, initials and short forms."""

import re

from voicehost.words.spelling import ordinal, words_in

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 40)}
_LETTER_NAMES = (
    "ay bee see dee ee ef gee aitch eye jay kay el em en oh pee cue are ess tee you vee double-you ex why zee"
)
_NAME_OF = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", _LETTER_NAMES.split(), strict=True))
_SHORT_FORMS = {
    "st": "street",
    "dr": "drive",
    "rd": "road",
    "ave": "avenue",
    "ft": "fort",
    "jr": "junior",
    "sr": "senior",
    "mrs": "missus",
    "ms": "miz",
    "prof": "professor",
    "capt": "captain",
    "sgt": "sergeant",
    "lt": "lieutenant",
    "vs": "versus",
    "bros": "brothers",
    "bbq": "barbecue",
    "xmas": "christmas",
    "wwi": "world war 1",
    "ww1": "world war 1",
    "wwii": "world war 2",
    "ww2": "world war 2",
}
_SHORT_FORM = re.compile(rf"\b({'|'.join(_SHORT_FORMS)})\b", re.IGNORECASE)
_NUMERAL = re.compile(rf"(?<=\w )({'|'.join(_ROMAN)})\b(?!['’])")
_INITIALS = re.compile(r"\b[A-Z]{1,4}(?=s?\b)(?!')")
_UNUSUAL = re.compile(rf"[0-9(]|^[Oo]ne |\b[A-Z]+s?\b|(?i:{_SHORT_FORM.pattern})")


def spoken_forms(text: str) -> list[str]:
    """Nothing for most answers, which are said as `words_in` spells them."""
    if not _UNUSUAL.search(text):
        return []
    forms = (
        re.sub(r"\s*\([^()]*\)", "", text),
        _SHORT_FORM.sub(lambda short: _SHORT_FORMS.get(short[0].lower(), short[0]), text),
        re.sub(r"\b([0-9]{1,2})([0-9]{2})\b", _in_pairs, text),
        re.sub(r"[0-9]", lambda digit: f" {digit[0]} ", text),
        re.sub(r"(?i)^one (?=hundred|thousand)", "", text),
        re.sub(r"[0-9]", lambda digit: " oh " if digit[0] == "0" else f" {digit[0]} ", text.replace("00", " double 0")),
        re.sub(r"\b1,?[0-9]{2,3}\b", lambda number: " ".join(words_in(number[0])[1:]), text),  # "a hundred and one"
        _NUMERAL.sub(lambda numeral: str(_ROMAN[numeral[0]]), text),
        _NUMERAL.sub(lambda numeral: " ".join(ordinal(_ROMAN[numeral[0]])), text),
        _INITIALS.sub(lambda initials: " ".join(_NAME_OF[letter] for letter in initials[0]), text),
    )
    return [form for form in dict.fromkeys(forms) if form != text]


def _in_pairs(number: re.Match[str]) -> str:
    """1984 is nineteen eighty-four, and 101 one oh one."""
    rest = "hundred" if number[2] == "00" else re.sub("^0", "oh ", number[2])
    return f"{number[1]} {rest}"
