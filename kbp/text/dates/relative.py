"""Expressions that count time: steps from an anchor ("yesterday", "two years later") and durations."""

import re

from kbp.text.dates import words
from kbp.text.dates.expression import Anchor, Expression
from kbp.text.dates.forms import Fields, Forms
from kbp.text.dates.words import COUNT, DASH, TIME_OF_DAY, UNIT, WHICH_ONE

FORMS = Forms()

# "Two days after the vote" counts from an event, whose date is not known here.
_NO_OBJECT = r"(?= ?[,.;:)]| ?$| (?:and|but|in|on|at|when|with|to)\b)"
_BEFORE_OR_AFTER = rf"(?:before|after)(?:{_NO_OBJECT}| that{_NO_OBJECT})"
_YEAR_BEFORE = r"(?:ago|earlier)"
# A counted season is a sporting or theatrical one, which comes once a year.
_OTHER_UNITS = {"fortnight": (2, "week"), "mth": (1, "month"), "season": (1, "year"), "centurie": (1, "century")}
_STRESS = r"(?:(?:more|further|consecutive|successive|straight|full) )?"
_NOT_END_OF_YEARS = r"(?<!\d{4}[-–/])"  # "the 1987/88 year"


def _unit(text: str) -> tuple[int, str]:
    if re.fullmatch(TIME_OF_DAY, text):
        return 1, "day"
    return _OTHER_UNITS.get(text, (1, text))


def _amount(fields: Fields) -> tuple[int, str]:
    """In days, weeks, months or years."""
    count, unit = _unit(fields["unit"])
    size, unit = {"quarter": (3, "month"), "decade": (10, "year"), "century": (100, "year")}.get(unit, (1, unit))
    return words.number(fields.get("count", "one")) * count * size, unit


@FORMS.add(
    rf"(?:the day (?P<beyond>before|after) )?(?P<name>yesterday|today|tomorrow)(?: {TIME_OF_DAY})?",
    rf"(?P<name>tonight|last night|this {TIME_OF_DAY})",
    cue=rf"day|tomorrow|{TIME_OF_DAY}",
)
def _named_day(fields: Fields) -> Expression:
    days = {"yesterday": -1, "last night": -1, "tomorrow": 1}.get(fields["name"], 0)
    days += {"before": -1, "after": 1}.get(fields.get("beyond", ""), 0)
    return Expression("day", step=(days, "day"), leans_on="document")


@FORMS.add(rf"(?:(?<=within )|(?<=over ))the (?:next|coming) (?P<unit>{UNIT})", cue="the next|the coming")
def _time_ahead(fields: Fields) -> Expression:
    return _duration(fields)


@FORMS.add(
    rf"{WHICH_ONE} (?:fiscal |financial |calendar )?(?P<unit>{UNIT}|weekend|{TIME_OF_DAY})",
    cue=rf" (?:{UNIT}|{TIME_OF_DAY})",
)
def _neighbouring_period(fields: Fields) -> Expression:
    which = fields["relative"]
    count, unit = _unit(fields["unit"])
    if which in ("the past", "the last") and unit != "weekend":
        return _duration(fields)
    return Expression(unit, step=(words.direction(which) * count, unit), leans_on=words.leaning(which))


@FORMS.add(
    r"(?:(?<=end of )|(?<=start of )|(?<=beginning of )|(?<=middle of )|(?<=early in )|(?<=late in )"
    r"|(?<=earlier in )|(?<=later in ))the (?P<unit>week|month|year|decade|century)(?! of)",
    r"(?P<unit>year|quarter|month)[- ]?(?P<part>end)",
    r"(?P<part>mid)-?(?P<unit>year|month)",
    cue=" the (?:week|month|year|decade|century)|(?:year|quarter|month)[- ]?end|mid",
)
def _current_period(fields: Fields) -> Expression:
    part = {"mid": "middle", "end": "end"}.get(fields.get("part", ""), "")
    return Expression(fields["unit"], step=(0, fields["unit"]), part=part)


@FORMS.add("the weekend", cue="the weekend")
def _weekend(fields: Fields) -> Expression:
    return Expression("weekend", weekday=5)


@FORMS.add(
    r"the (?:latest|most recent) (?:quarter|period)|the quarter(?!-| ?final)",
    rf"(?P<compared>year[- ]{_YEAR_BEFORE}) (?:quarter|period)",
    rf"(?:the|same) (?:quarter|period) (?P<compared>a year {_YEAR_BEFORE}|(?:of )?last year)",
    cue=" period| quarter",
)
def _reported_quarter(fields: Fields) -> Expression:
    """Accounts speak of the last quarter to have ended, and compare it with the same one a year before."""
    compares = "compared" in fields
    return Expression("quarter", step=(-5 if compares else -1, "quarter"), leans_on="document", compares=compares)


@FORMS.add(
    rf"(?P<count>{COUNT}) (?P<unit>{UNIT})s? "
    rf"(?P<way>ago|earlier|previously|later|afterwards?|from now|{_BEFORE_OR_AFTER})",
    rf"(?P<unit>year)-(?P<way>{_YEAR_BEFORE})",
    rf"the (?P<unit>day|night|week|month|year) (?P<way>{_BEFORE_OR_AFTER})",
    cue=rf"{UNIT}s?[- ](?:ago|earlier|previously|later|after|from now|before)|night",
)
def _offset(fields: Fields) -> Expression:
    count, unit = _amount(fields)
    sign = -1 if fields["way"].startswith(("ago", "earlier", "before", "previously")) else 1
    leans_on: Anchor = "document" if fields["way"] in ("ago", "from now") else "narrative"
    compares = (count, unit) == (1, "year") and fields["way"] in ("ago", "earlier")
    return Expression(unit, step=(sign * count, unit), leans_on=leans_on, compares=compares)


@FORMS.add(rf"{_NOT_END_OF_YEARS}(?P<count>{COUNT})(?:{DASH}| ){_STRESS}(?P<unit>{UNIT})s?", cue=UNIT)
def _duration(fields: Fields) -> Expression:
    return Expression("duration", duration=_amount(fields))


@FORMS.add(
    rf"(?P<count>{COUNT})(?:[- ]and[- ](?:a|one)[- ]half|[- ]1/2|\.5|½)[- ](?P<unit>year|decade|century|centurie)s?",
    r"(?P<count>a) (?P<unit>year|decade|century) and a half",
    r"(?:half[- ]a|a half)[- ](?P<unit>year|decade|century)",
    cue=r"half|1/2|(?:\.5|½)[- ][ydc]",
)
def _duration_with_half(fields: Fields) -> Expression:
    years, _ = _amount({"unit": fields["unit"]})
    months = words.number(fields.get("count", "0")) * years * 12 + years * 6
    return Expression("duration", duration=(months, "month") if months % 12 else (months // 12, "year"))
