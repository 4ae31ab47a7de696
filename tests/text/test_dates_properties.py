import re
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbp.text.dates import find_dates, named, relative, shift
from kbp.text.parsing import parse

PHRASES = (
    "May|Feb.|December|31|29|0|02|1998|2004|'05|1990s|0th century|99th century|2/30/2014|Friday|weekend|winter"
    "|Christmas|last|next|that|the|early|end of|from|to|between|and|present|ago|later|a|999|two|years|centuries|days"
    "|season|third quarter|half|yesterday|on the 31st|in|he left|she will go|–|-|/|,|."
)
ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789 .,:;)/'’`½-‐‑–—−"
UNITS = st.sampled_from(["day", "week", "month", "quarter", "year", "decade", "century"])
date_like_text = st.lists(st.sampled_from(PHRASES.split("|")), max_size=30).map(" ".join)


@given(st.text() | date_like_text, st.none() | st.dates() | st.sampled_from([date.min, date.max]))
def test_any_text_gives_well_formed_mentions(text, written):
    [sentences] = parse([(text, False)])
    mentions = find_dates(sentences, written)
    places = [(mention.sentence, mention.start, mention.end) for mention in mentions]
    for first, second in pairwise(mentions):
        assert (first.sentence, first.end) <= (second.sentence, second.start)
    for index, mention in enumerate(mentions):
        assert 0 <= mention.start < mention.end <= len(sentences[mention.sentence].text)
        assert mention.earliest is mention.latest is None or mention.earliest <= mention.latest
        assert mention.anchor_span in (places[:index] if mention.anchor == "narrative" else [None])
        assert written or mention.anchor != "document"
    ends = [mention.range_part for mention in mentions if mention.range_part]
    assert ends == ["from", "to"] * (len(ends) // 2)


@pytest.mark.parametrize(("cue", "pattern", "_"), [*named.FORMS._forms, *relative.FORMS._forms], ids=lambda _: "")
@settings(max_examples=25)
@given(st.data())
def test_no_form_matches_without_its_cue(cue, pattern, _, data):
    assert re.search(cue, data.draw(st.from_regex(pattern, alphabet=ALPHABET)))


@given(
    st.dates(date(1000, 1, 1), date(2099, 12, 31)), st.sampled_from(["%d %B %Y", "%b %d, %Y", "%Y-%m-%d", "%m/%d/%Y"])
)
def test_a_day_that_is_written_out_is_read_back(day, layout):
    [sentences] = parse([(f"It opened on {day.strftime(layout)}.", False)])
    assert [(mention.earliest, mention.latest) for mention in find_dates(sentences, None)] == [(day, day)]


@given(st.dates(), st.integers(), st.integers(min_value=0), UNITS)
def test_shifting_further_never_lands_earlier(day, amount, more, unit):
    assert shift(day, amount, unit) <= shift(day, amount + more, unit)


@pytest.mark.parametrize(
    ("day", "amount", "unit", "expected"),
    [
        (date(2004, 3, 31), -1, "month", date(2004, 2, 29)),
        (date(2004, 2, 29), 1, "year", date(2005, 2, 28)),
        (date(2004, 12, 28), 1, "week", date(2005, 1, 4)),
        (date(2004, 1, 1), -30, "century", date.min),
        (date(2004, 1, 1), 10**9, "day", date.max),
    ],
)
def test_shift_stays_on_the_calendar(day, amount, unit, expected):
    assert shift(day, amount, unit) == expected


def test_shift_names_a_unit_that_it_does_not_know():
    with pytest.raises(ValueError, match="'moon'"):
        shift(date(2004, 1, 1), 1, "moon")
