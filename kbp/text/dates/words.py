"""The vocabulary of dates, as pieces of regular expressions, and what the words mean."""

import re
from collections.abc import Iterable

from kbp.text.dates.expression import Anchor
from kbp.text.lexicon import MONTHS

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_SMALL = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth "
    "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for words in (_SMALL, _SMALL_ORDINALS) for value, word in enumerate(words.split(), 1)},
    **{word: tens * 10 for tens, word in enumerate(_TENS.split(), 2)},
    **{"twentieth": 20, "thirtieth": 30, "a": 1, "an": 1, "and": 0, "oh": 0},
}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}

# The first month of each, in the northern hemisphere. Winter belongs to the year in which it ends.
SEASON_MONTHS = {"winter": 1, "spring": 3, "summer": 6, "autumn": 9, "fall": 9}
HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "christmas": (12, 25),
    "boxing day": (12, 26),
    "new year's eve": (12, 31),
    "new year's day": (1, 1),
    "valentine's day": (2, 14),
    "halloween": (10, 31),
}


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


_DIGIT_WORD = any_of(_SMALL.split()[:9])
_BELOW_HUNDRED = rf"(?:{any_of(_TENS.split())}(?:[- ]{_DIGIT_WORD})?|{any_of(_SMALL.split())})\b"
_ORDINAL_WORD = rf"(?:(?:twenty|thirty)[- ])?{any_of([*_SMALL_ORDINALS.split(), 'twentieth', 'thirtieth'])}"
_SHORT_MONTH = r"(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
_BACK = ("last", "past", "this past", "previous", "preceding", "prior")
_FORWARD = ("next", "coming", "this coming", "following", "ensuing", "subsequent")

DASH = r" ?(?:--|[-‐‑–—−]) ?"
COMMA = r"(?: ?, ?| )"
MONTH = rf"(?:{any_of(MONTHS)}\b|{_SHORT_MONTH}\b(?: ?\.)?)"
WEEKDAY = any_of(_WEEKDAYS.split())
SHORT_WEEKDAY = r"(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\b\.?"
SEASON = any_of(SEASON_MONTHS)
HOLIDAY = any_of(HOLIDAYS).replace("'", " ?['’]")
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|{_ORDINAL_WORD})"
DAY_DIGITS = r"(?:3[01]|[12]\d|0?[1-9])"
DAY = rf"{DAY_DIGITS}(?:st|nd|rd|th)?"
DAY_WORD = rf"(?:{_ORDINAL_WORD}|{_DIGIT_WORD}|ten)"
YEAR_DIGITS = r"(?:1\d|20)\d\d"
YEAR = (
    rf"(?:{YEAR_DIGITS}|(?<!['’`])['’]\d\d(?!['’])|(?:eighteen|nineteen) (?:oh {_DIGIT_WORD}|{_BELOW_HUNDRED})"
    rf"|two thousand (?:and )?{_BELOW_HUNDRED})"
)
COUNT = rf"(?:\d{{1,3}}|(?:a|{_DIGIT_WORD}) (?:dozen|hundred(?: (?:and )?{_BELOW_HUNDRED})?)|{_BELOW_HUNDRED}|an?)"
UNIT = r"(?:day|week|fortnight|month|mth|quarter|season|year|decade|century|centurie)"
TIME_OF_DAY = r"(?:morning|afternoon|evening|night)"
WHICH = rf"(?:(?P<which>this|that|(?<=the )following|{any_of({*_BACK, *_FORWARD} - {'following'})}) )?"
WHICH_ONE = rf"(?P<relative>this|that|that same|last|next|the {any_of(['same', 'current', *_BACK, *_FORWARD])})"


def month_number(text: str) -> int:
    return int(text) if text.isdigit() else [name[:3] for name in MONTHS].index(text[:3]) + 1


def weekday_number(text: str) -> int:
    return _WEEKDAYS.split().index(text)


def number(text: str) -> int:
    """The value of "12", "21st", "twenty-first" or "a hundred and ten"."""
    if digits := re.search(r"\d+", text):
        return int(digits[0])
    total = 0
    for word in re.split("[- ]", text):
        total = total * _MULTIPLES[word] if word in _MULTIPLES else total + _VALUES[word]
    return total


def year_number(text: str) -> int:
    """A year that is written with two digits stays below 100, for its anchor to supply the century."""
    century, _, rest = text.partition(" ")
    return number(century) * 100 + number(rest) if century.endswith("teen") else number(text)


def direction(which: str) -> int:
    """-1 for "last" or "the previous", 1 for "next" or "the following", and 0 for "this" or "the same"."""
    which = which.removeprefix("the ")
    return -1 if which in _BACK else int(which in _FORWARD)


def leaning(which: str) -> Anchor:
    if which in ("this", "next"):
        return "none"  # histories use them too: "Next year he moved to Lyon."
    deictic = which.removeprefix("the ").startswith(("this", "last", "past", "current", "coming"))
    return "document" if deictic else "narrative"
