"""Walk through a document's date expressions and give each its anchor."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from kbp.text.dates.expression import Anchor, Expression, RangePart
from kbp.text.dates.periods import Period, part_of, period_around
from kbp.text.dates.placing import place, place_absolute
from kbp.text.dates.recognition import find_expressions
from kbp.text.dates.tense import tense_at
from kbp.text.sentence import Sentence


@dataclass(frozen=True)
class DateMention:
    sentence: int  # index into the sentences given
    start: int  # characters of that sentence's text
    end: int
    earliest: date | None  # both are None for a duration, and for an expression that has no anchor
    latest: date | None
    granularity: str
    anchor: Anchor
    anchor_span: tuple[int, int, int] | None  # sentence, start and end of the mention that a narrative date leans on
    range_part: RangePart
    duration: tuple[int, str] | None


def find_dates(sentences: Sequence[Sentence], written: date | None) -> list[DateMention]:
    """The date expressions of a document, in text order. `written` is the document's date, if it has one."""
    mentions = []
    last: tuple[Period, tuple[int, int, int]] | None = None
    for index, sentence in enumerate(sentences):
        expression: Expression
        for expression in find_expressions(sentence):
            period, span = None, None
            anchor: Anchor = "none"
            if expression.duration:
                pass
            elif expression.year and expression.year >= 100:
                period = place_absolute(expression, expression.year)
            elif written and expression.leans_on != "narrative":
                period, anchor = (
                    place(expression, period_around(written, "day"), tense_at(sentence, expression.start)),
                    "document",
                )
            elif last and expression.leans_on != "document":
                period, anchor, span = place(expression, last[0], 1), "narrative", last[1]
            if period:
                last = period, (index, expression.start, expression.end)
                period = part_of(period, expression.part)
            mentions.append(
                DateMention(
                    index,
                    expression.start,
                    expression.end,
                    period.earliest if period else None,
                    period.latest if period else None,
                    period.granularity if period else expression.granularity,
                    anchor if period else "none",
                    span if period else None,
                    expression.range_part,
                    expression.duration,
                )
            )
    return mentions
