"""Where tuples lie on a line of years, in percent of its width."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

_MOST_TICKS = 9
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 2000)  # years
_THINNEST = 0.5


class Bar(NamedTuple):
    kind: str  # certain; uncertain, between two bounds; or open, beyond the last bound
    left: float
    width: float


class Timeline:
    def __init__(self, days: Iterable[date | None]) -> None:
        years = [day.year for day in days if day]
        self.is_empty = not years
        first, last = min(years, default=0), max(years, default=0) + 1
        margin = max((last - first) / 10, 0.5)
        self._first, self._last = first - margin, last + margin

    def ticks(self) -> list[tuple[int, float]]:
        step = next(step for step in _STEPS if (self._last - self._first) / step <= _MOST_TICKS)
        years = (year for year in range(int(self._first), int(self._last) + 1) if year % step == 0)
        return [(year, self._place(year)) for year in years if 3 < self._place(year) < 97]

    def bars(self, *days: date | None) -> Iterator[Bar]:
        """For T1 to T4. The relation certainly held from T2 to T3, and may have from T1 to T4."""
        places = [day and self._place(day.year + day.timetuple().tm_yday / 366) for day in days]
        t1, t2, t3, t4 = places
        if known := [place for place in places if place]:
            first, last = t1 or min(known), t4 or max(known)
            if not t1:
                yield _bar("open", 0, first)
            if not t4:
                yield _bar("open", last, 100)
            yield _bar("uncertain", first, last)
            if t2 and t3 and t2 <= t3:
                yield _bar("certain", t2, t3)

    def _place(self, year: float) -> float:
        return round(100 * (year - self._first) / (self._last - self._first), 2)


def _bar(kind: str, left: float, right: float) -> Bar:
    return Bar(kind, left, max(round(right - left, 2), _THINNEST))
