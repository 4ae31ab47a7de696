"""Pair the two ends of a range."""

import re
from itertools import pairwise

from kbp.text.dates.expression import Expression
from kbp.text.dates.words import DASH

_LINK = re.compile(rf"{DASH}| (?:to|until|till|through) ")


def link_ranges(expressions: list[Expression], text: str) -> list[Expression]:
    for first, second in pairwise(expressions):
        if not first.range_part and _LINK.fullmatch(text, first.end, second.start):
            first.range_part, second.range_part = "from", "to"
    return expressions
