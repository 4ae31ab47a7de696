"""Put an expression on the calendar, given the period that it leans on."""

from dataclasses import replace

from kbp.text.dates.expression import Expression
from kbp.text.dates.periods import Period, coarser, period_around, period_in_year, shift

# How many times further a date on the unexpected side of its anchor counts.
_AGAINST_EXPECTATION = 4


def place_absolute(expression: Expression, year: int) -> Period | None:
    return period_in_year(year, expression.month or 1, expression.day, expression.granularity)


def place(expression: Expression, anchor: Period, expected: int) -> Period | None:
    """`expected` is the side of the anchor on which the date probably lies: -1, 1, or 0 for either."""
    if expression.year is not None:
        latest_year = anchor.latest.year + 10
        return place_absolute(expression, latest_year - (latest_year - expression.year) % 100)
    if expression.step:
        return _after_step(expression, anchor, *expression.step)
    if expression.weekday is not None:
        return _weekday(expression, expression.weekday, anchor, expected)
    if coarser(anchor.granularity, "year") != "year":
        return None
    year = anchor.middle.year
    if anchor.granularity == "year" and not expression.direction:
        return place_absolute(expression, year)
    periods = [period for near in (year, year - 1, year + 1) if (period := place_absolute(expression, near))]
    if expression.direction:
        periods = [period for period in periods if period.days_from(anchor) * expression.direction > 0]

    def distance(period: Period) -> int:
        days = period.days_from(anchor)
        return abs(days) * (_AGAINST_EXPECTATION if days * expected < 0 else 1)

    return min(periods, key=distance, default=None)


def _after_step(expression: Expression, anchor: Period, amount: int, unit: str) -> Period | None:
    day = shift(anchor.middle, amount, unit)
    if coarser(anchor.granularity, unit) != unit and anchor.granularity not in ("day", "weekend"):
        # "Two days later" after "in 1994" names no day: all that is known is the anchor, moved.
        if anchor.granularity in ("decade", "century"):
            return None
        return period_around(day, anchor.granularity)
    if expression.weekday is not None:
        return period_around(shift(day, expression.weekday - day.weekday(), "day"), "day")
    if expression.month or expression.day:
        return place_absolute(replace(expression, month=expression.month or day.month), day.year)
    return period_around(day, expression.granularity)


def _weekday(expression: Expression, weekday: int, anchor: Period, expected: int) -> Period | None:
    if anchor.granularity != "day":
        return None
    ahead = (weekday - anchor.earliest.weekday()) % 7
    if expression.direction:
        days = ahead - 7 if expression.direction < 0 else ahead or 7
    else:
        days = ahead if expected > 0 or ahead == 0 else ahead - 7
    return period_around(shift(anchor.earliest, days, "day"), expression.granularity)
