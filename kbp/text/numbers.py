"""Numbers in running text, in digits or spelled out."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())} | {
    word: 20 + 10 * step for step, word in enumerate(_TENS.split())
}
_MULTIPLES = {"dozen": 12, "hundred": 100}
_SCALES = {"thousand": 10**3, "million": 10**6, "mln": 10**6, "billion": 10**9, "bln": 10**9, "trillion": 10**12}
_DIGITS = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(?:\.[0-9]{1,9})?")


def canonical_number(digits: str | Decimal | int) -> str:
    """One spelling for each number: 7 for 007 and for 7.0."""
    text = format(Decimal(digits), "f")
    return text.rstrip("0").rstrip(".") if "." in text else text


def find_numbers(words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """(first token, end token, value) of each number."""
    lowered = [word.lower() for word in words]
    position = 0
    while position < len(lowered):
        if found := _in_digits(lowered, position) or spelled_number(lowered, position):
            yield position, found[1], found[0]
        position = found[1] if found else position + 1


def _in_digits(words: Sequence[str], start: int) -> tuple[str, int] | None:
    if not _DIGITS.fullmatch(words[start]):
        return None
    value = Decimal(words[start].replace(",", ""))
    if scale := _SCALES.get(_at(words, start + 1)):
        return canonical_number(value * scale), start + 2
    return canonical_number(value), start + 1


def spelled_number(words: Sequence[str], start: int) -> tuple[str, int] | None:
    """The value and the end of the longest number that lower-case `words` spell from `start` on."""
    total, end, last_scale = 0, start, 10**15
    while group := _below_thousand(words, _after_and(words, end) if total else end):
        value, group_end = group
        scale = _SCALES.get(_at(words, group_end), 1)
        if scale >= last_scale:
            break
        total, end, last_scale = total + value * scale, group_end + (scale > 1), scale
    return (str(total), end) if end > start else None


def _below_thousand(words: Sequence[str], start: int) -> tuple[int, int] | None:
    following = _at(words, start + 1)
    lead = _below_hundred(words, start)
    if _at(words, start) == "a" and (following in _MULTIPLES or following in _SCALES):
        lead = 1, start + 1
    if not lead or _at(words, lead[1]) not in _MULTIPLES:
        return lead
    value, end = lead[0] * _MULTIPLES[words[lead[1]]], lead[1] + 1
    rest = _below_hundred(words, _after_and(words, end)) if words[end - 1] == "hundred" else None
    # In "two hundred and three hundred" the "and" joins two numbers.
    return (value + rest[0], rest[1]) if rest and _at(words, rest[1]) != "hundred" else (value, end)


def _below_hundred(words: Sequence[str], start: int) -> tuple[int, int] | None:
    value = _SMALL.get(_at(words, start))
    if value is None:
        return None
    following = start + 1 + (_at(words, start + 1) == "-")
    if value >= 20 and 0 < (unit := _SMALL.get(_at(words, following), 0)) < 10:
        return value + unit, following + 1
    return value, start + 1


def _after_and(words: Sequence[str], position: int) -> int:
    return position + (_at(words, position) == "and")


def _at(words: Sequence[str], position: int) -> str:
    return words[position] if position < len(words) else ""
