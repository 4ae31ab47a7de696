"""Find date expressions in parsed sentences and turn each into a span of days."""

from kbp.text.dates.periods import shift
from kbp.text.dates.tagger import DateMention, find_dates

__all__ = ["DateMention", "find_dates", "shift"]
