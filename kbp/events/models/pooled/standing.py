"""Where a number or a date stands among the event's others: the largest toll, the first day."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import takewhile

from kbp.events.dossier import Candidate
from kbp.events.models.pooled.cues import counted, is_day, step

BYLINE, UNDER_BYLINE = "byline_over_a_day", "day_under_a_byline"

_NEAR_DAYS = 90  # days further than this from the middle one are of another story
_HEAD, _OPENING = 6, 3  # sentences: in which a story's date is printed, and in which it then tells its news
_NEWS_DAYS = 14
_AFTER_DATELINE = re.compile(r" ?(?:\([^()]{1,30}\) ?)?[-–—:]")  # perhaps with an agency
_FINITE = ("VBD", "VBZ", "VBP")


def number_standings(numbers: Sequence[Candidate]) -> dict[Candidate, list[str]]:
    """Among those that count the same thing, a total is the largest."""
    alike = defaultdict(list)
    for number in numbers:
        for kind in [*counted(number)][:2] if number.type == "number" else [number.type]:
            alike[kind].append(number)
        if number.sentence.entities[number.first].endswith("MONEY"):
            alike["money"].append(number)
    found: dict[Candidate, list[str]] = defaultdict(list)
    for own in alike.values():
        if len(values := sorted({float(number.value) for number in own})) > 1:
            for number in own:
                found[number].append(f"largest_of_its_kind={float(number.value) == values[-1]}")
    return found


def byline_standings(dates: Sequence[Candidate]) -> dict[Candidate, list[str]]:
    """The date in a byline or a dateline is a fair guess at an event's, unless the story opens with a recent day."""
    by_story = defaultdict(list)
    for mention in dates:
        if mention.story.date and is_day(mention.value) and mention.number < _HEAD + _OPENING:
            by_story[mention.story.id].append(mention)
    found: dict[Candidate, list[str]] = {}
    for own in by_story.values():
        bylines = list(filter(_is_byline, own))
        opening = (m for m in own if bylines and m not in bylines and m.number <= bylines[-1].number + _OPENING)
        if told := min(filter(_is_news, opening), key=lambda mention: mention.characters, default=None):
            found |= {byline: [BYLINE] for byline in bylines if byline.value != told.value} | {told: [UNDER_BYLINE]}
    return found


def _is_news(mention: Candidate) -> bool:
    written = mention.story.date
    return written is not None and 0 <= (written - date.fromisoformat(mention.value)).days <= _NEWS_DAYS


def _is_byline(mention: Candidate) -> bool:
    """It writes out the story's own date, and is part of no clause."""
    if mention.value != str(mention.story.date) or mention.value[:4] not in mention.text or mention.number >= _HEAD:
        return False
    sentence = mention.sentence

    def goes_on(token: int) -> bool:
        """From the one before it, in the same line or in wrapped prose."""
        is_wrapped = sentence.words[token].islower() or sentence.tags[token - 1] in ("IN", ",")
        return is_wrapped or sentence.starts[token] not in mention.story.line_starts

    ends_dateline = _AFTER_DATELINE.match(sentence.text, sentence.text_span(mention.first, mention.end)[1])
    rest = range(mention.end, mention.end if ends_dateline else len(sentence.words))
    before = takewhile(lambda token: goes_on(token + 1), reversed(range(mention.first)))
    after = takewhile(goes_on, rest)
    # A participle before it may be a label, as in "First published".
    verbs = [t for t in before if sentence.tags[t] in _FINITE] + [t for t in after if sentence.tags[t].startswith("VB")]
    return not any(sentence.words[token].islower() for token in verbs)


def main_year(dates: Sequence[Candidate]) -> str | None:
    """The year that the documents write out most, a title counting for several."""
    years = Counter[str]()
    for mention in dates:
        if (year := mention.value[:4]) in mention.text:
            years[year] += 1 + 3 * (mention.number < 3)
    return years.most_common(1)[0][0] if years else None


def in_year(mention: Candidate, year: str) -> str | None:
    """A day that gives no year has taken that of the last date before it, which may be an aside."""
    if mention.story.date or mention.value[:4] == year or mention.value[:4] in mention.text:
        return None
    with suppress(ValueError):
        return date.fromisoformat(mention.value).replace(year=int(year)).isoformat()
    return None


def day_standings(values: Sequence[str], year: str | None) -> dict[str, list[str]]:
    """`values` has one for each mention."""
    days = sorted(date.fromisoformat(value) for value in values if is_day(value))
    of_year = [day for day in days if str(day.year) == year] or days
    near = sorted({day for day in days if abs((day - of_year[len(of_year) // 2]).days) <= _NEAR_DAYS})
    found = {value: [f"main_year={value[:4] == year}"] if year else [] for value in values}
    for rank, day in enumerate(near):
        found[day.isoformat()] += _ranks(rank, near, day)
    return found


def _ranks(rank: int, near: Sequence[date], day: date) -> Iterator[str]:
    yield from ("among_the_days", f"days_before_it={step(rank)}", f"days_after_it={step(len(near) - 1 - rank)}")
    if rank:
        yield f"gap_before={step((day - near[rank - 1]).days)}"
    if rank + 1 < len(near):
        yield f"gap_after={step((near[rank + 1] - day).days)}"
