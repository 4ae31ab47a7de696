"""The forms that date expressions take. Each pattern reads lower-case text and says what its match means."""

import re
from collections.abc import Callable
from dataclasses import replace

from kbp.text.dates import words
from kbp.text.dates.expression import Anchor, Expression
from kbp.text.dates.words import (
    COMMA,
    COUNT,
    DASH,
    DAY,
    DAY_DIGITS,
    DAY_WORD,
    FULL_MONTH,
    HOLIDAY,
    MONTH,
    ORDINAL,
    SEASON,
    SHORT_WEEKDAY,
    TIME_OF_DAY,
    UNIT,
    WEEKDAY,
    YEAR,
    YEAR_DIGITS,
)

Fields = dict[str, str]
Reader = Callable[[Fields], Expression]
PATTERNS: list[tuple[re.Pattern[str], Reader]] = []

_BACK = "last|past|this past|previous|preceding|prior"
_FORWARD = "next|coming|this coming|following|ensuing|subsequent"
_WHICH = rf"(?:(?P<which>this|that|{_BACK}|{_FORWARD}) )?"
_WHICH_ONE = rf"(?P<relative>this|that|that same|last|next|the (?:same|current|{_BACK}|{_FORWARD}))"
_IN_YEAR = rf"(?:(?:{COMMA}| of )(?:(?P<year>{YEAR})|{_WHICH_ONE} year))?"
_ON_WEEKDAY = rf"(?:(?:{WEEKDAY}(?: {TIME_OF_DAY})?|{SHORT_WEEKDAY}){COMMA})?"
_CLOCK = r"(?:t\d\d:\d\d(?::\d\d)?z?)?"


def _reads(*patterns: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        # A match neither begins nor ends inside a word or a longer number.
        PATTERNS.extend(
            (re.compile(rf"(?<!\w)(?<!\d[.,:])(?:{p})(?!\w|(?<=\d)[.,:]\d{{1,3}}\b)"), reader) for p in patterns
        )
        return reader

    return register


def _direction(which: str) -> int:
    which = which.removeprefix("the ")
    return -1 if which in _BACK.split("|") else int(which in _FORWARD.split("|"))


def _leaning(which: str) -> Anchor:
    deictic = which.removeprefix("the ").startswith(("this", "last", "past", "current", "coming")) or which == "next"
    return "document" if deictic else "narrative"


def _amount(fields: Fields) -> tuple[int, str]:
    count, unit = words.number(fields.get("count", "a")), fields["unit"].replace("centurie", "century")
    # A counted season is a sporting or theatrical one, which comes once a year.
    size, unit = {"fortnight": (2, "week"), "season": (1, "year")}.get(unit, (1, unit))
    return count * size, unit


def _dated(granularity: str, fields: Fields, month: int | None, day: int | None = None) -> Expression:
    """Add the year, or the words that stand for it."""
    expression = Expression(granularity, month=month, day=day)
    if "year" in fields:
        expression.year = words.year_number(fields["year"])
    elif relative := fields.get("relative"):
        expression.step, expression.leans_on = (_direction(relative), "year"), _leaning(relative)
    elif which := fields.get("which"):
        expression.direction, expression.leans_on = _direction(which), _leaning(which)
    return expression


@_reads(
    rf"{_WHICH}{_ON_WEEKDAY}(?P<month>{MONTH}) ?(?:the )?(?P<day>{DAY}|{DAY_WORD}){_IN_YEAR}",
    rf"{_ON_WEEKDAY}(?P<day>{DAY}|{ORDINAL}(?= of))(?: of)? (?P<month>{MONTH}){_IN_YEAR}",
    rf"(?P<day>{DAY_DIGITS})[- ](?P<month>{MONTH})[- ](?P<year>{YEAR_DIGITS}|3[2-9]|[4-9]\d|0\d|(?<=-)\d\d)",
    rf"(?P<year>{YEAR_DIGITS})[-/](?P<month>1[0-2]|0?[1-9])[-/](?P<day>{DAY_DIGITS}){_CLOCK}",
)
def _day(fields: Fields) -> Expression:
    return _dated("day", fields, words.month_number(fields["month"]), words.number(fields["day"]))


@_reads(
    rf"(?<!/)(?P<month>{DAY_DIGITS})/(?P<day>{DAY_DIGITS})/(?P<year>{YEAR_DIGITS}|\d\d)(?!/)",
    rf"(?P<month>{DAY_DIGITS})-(?P<day>{DAY_DIGITS})-(?P<year>{YEAR_DIGITS})",
    rf"(?P<day>{DAY_DIGITS})\.(?P<month>{DAY_DIGITS})\.(?P<year>{YEAR_DIGITS})",
)
def _day_in_digits(fields: Fields) -> Expression:
    month, day = int(fields["month"]), int(fields["day"])
    return _dated("day", fields, *((month, day) if month <= 12 else (day, month)))


@_reads(rf"{_WHICH}(?P<holiday>{HOLIDAY}){_IN_YEAR}")
def _holiday(fields: Fields) -> Expression:
    return _dated("day", fields, *words.HOLIDAYS[re.sub(" ?['’]", "'", fields["holiday"])])


@_reads(rf"(?<=\bon )the (?P<day>{DAY_DIGITS}(?:st|nd|rd|th))", rf"the (?P<day>{ORDINAL}) of {_WHICH_ONE} month")
def _day_of_month(fields: Fields) -> Expression:
    which = fields.get("relative")
    step, leans_on = (_direction(which or ""), "month"), _leaning(which) if which else "none"
    return Expression("day", day=words.number(fields["day"]), step=step, leans_on=leans_on)


@_reads(rf"{_WHICH}(?P<weekday>{WEEKDAY})(?: {TIME_OF_DAY})?(?: (?:of )?(?P<relative>last|this|next) week)?")
def _weekday(fields: Fields) -> Expression:
    expression = replace(_dated("day", fields, None), weekday=words.weekday_number(fields["weekday"]))
    return replace(expression, step=(expression.step[0], "week")) if expression.step else expression


@_reads(rf"{_WHICH}(?P<month>{FULL_MONTH}|{MONTH}){_IN_YEAR}")
def _month(fields: Fields) -> Expression:
    return _dated("month", fields, words.month_number(fields["month"]))


@_reads(rf"{_WHICH}(?P<season>{SEASON}){_IN_YEAR}")
def _season(fields: Fields) -> Expression:
    return _dated("season", fields, words.SEASON_MONTHS[fields["season"]])


_NTH_PART = (
    r"(?P<nth>first|second|third|fourth|final|last(?= \w+ of)|latter|1st|2nd|3rd|4th)[- ](?P<unit>quarter|qtr|half)"
)


@_reads(
    rf"{_NTH_PART}{_IN_YEAR}",
    rf"(?:(?P<year>{YEAR})|{_WHICH_ONE} year)(?: ?['’]s)? {_NTH_PART}",
    rf"(?P<earlier>year[- ](?:ago|earlier)) {_NTH_PART}",
    rf"{_NTH_PART} (?P<earlier>a year (?:ago|earlier))",
    rf"q(?P<nth>[1-4]) (?P<year>{YEAR})",
)
def _quarter_or_half(fields: Fields) -> Expression:
    granularity, months = ("half", 6) if fields.get("unit") == "half" else ("quarter", 3)
    nth = 4 if fields["nth"] in ("final", "last", "latter") else words.number(fields["nth"])
    if "earlier" in fields:
        fields = {**fields, "relative": "last"}
    return _dated(granularity, fields, min((nth - 1) * months, 12 - months) + 1)


@_reads(rf"(?P<year>{YEAR})", r"(?:a\.?d\.?|the year) (?P<year>[1-9]\d{2,3})", r"(?P<year>[1-9]\d\d) (?:ad|ce)")
def _year(fields: Fields) -> Expression:
    return _dated("year", fields, None)


@_reads(r"(?P<year>(?:1\d|20)\d0) ?['’]?s", r"(?:['’]|(?<=the )|(?<=early )|(?<=late )|(?<=mid-))(?P<year>[2-9]0)s")
def _decade(fields: Fields) -> Expression:
    year = int(fields["year"])
    return Expression("century" if year % 100 == 0 and year < 1900 else "decade", year=year)


@_reads(rf"(?P<nth>{ORDINAL})[- ]century")
def _century(fields: Fields) -> Expression:
    return Expression("century", year=(words.number(fields["nth"]) - 1) * 100 + 50)


@_reads(
    rf"(?:the day (?P<beyond>before|after) )?(?P<name>yesterday|today|tomorrow)(?: {TIME_OF_DAY})?",
    rf"(?P<name>tonight|last night|this {TIME_OF_DAY})",
)
def _named_day(fields: Fields) -> Expression:
    days = {"yesterday": -1, "last night": -1, "tomorrow": 1}.get(fields["name"], 0)
    days += {"before": -1, "after": 1}.get(fields.get("beyond", ""), 0)
    return Expression("day", step=(days, "day"), leans_on="document")


@_reads(rf"{_WHICH_ONE} (?:fiscal |financial |calendar )?(?P<unit>{UNIT}|weekend|{TIME_OF_DAY})")
def _neighbouring_period(fields: Fields) -> Expression:
    which = fields["relative"]
    count, unit = _amount({"unit": re.sub(TIME_OF_DAY, "day", fields["unit"])})
    if which in ("the past", "the last") and unit not in ("weekend", "day"):
        return _duration(fields)
    return Expression(unit, step=(_direction(which) * count, unit), leans_on=_leaning(which))


@_reads(
    r"(?<=\bof )the (?P<unit>year|month|week|decade|century)",
    r"(?<=\bin )the (?P<unit>year|month|week|day)",
    r"(?P<unit>year|month)[- ]?(?P<end>end)",
)
def _current_period(fields: Fields) -> Expression:
    return Expression(fields["unit"], step=(0, fields["unit"]), part=fields.get("end", ""))


@_reads(r"the (?P<unit>weekend)")
def _weekend(fields: Fields) -> Expression:
    return Expression("weekend", weekday=5)


@_reads(
    r"(?:the )?(?:latest|most recent) (?:quarter|period)|the quarter",
    r"(?P<earlier>year[- ](?:ago|earlier)) (?:quarter|period)|(?:the|same) (?:quarter|period) (?:a year (?:ago|earlier)|(?:of )?last year)",
)
def _reported_quarter(fields: Fields) -> Expression:
    """Accounts speak of the last quarter to have ended, and compare it with the same one a year before."""
    return Expression("quarter", step=(-5 if "year" in fields["text"] else -1, "quarter"), leans_on="document")


@_reads(
    rf"(?P<count>{COUNT}) (?P<unit>{UNIT})s? (?P<way>ago|earlier|before|previously|later|after(?:wards?)?|from now)",
    r"(?P<unit>year)-(?P<way>ago|earlier)",
    r"the (?P<unit>day|night|week|month|year) (?P<way>before|after)",
)
def _offset(fields: Fields) -> Expression:
    count, unit = _amount(
        {**fields, "unit": fields["unit"].replace("night", "day") if fields["unit"] == "night" else fields["unit"]}
    )
    sign = -1 if fields["way"] in ("ago", "earlier", "before", "previously") else 1
    leans_on: Anchor = "document" if fields["way"] in ("ago", "from now") else "narrative"
    if unit in ("decade", "century"):
        count, unit = count * (10 if unit == "decade" else 100), "year"
    return Expression(unit, step=(sign * count, unit), leans_on=leans_on)


@_reads(rf"(?P<count>{COUNT})(?:{DASH}| )(?:(?:more|further|consecutive|successive|straight|full) )?(?P<unit>{UNIT})s?")
def _duration(fields: Fields) -> Expression:
    count, unit = _amount(fields)
    size, unit = {"decade": (10, "year"), "century": (100, "year"), "quarter": (3, "month")}.get(unit, (1, unit))
    return Expression("duration", duration=(count * size, unit))
