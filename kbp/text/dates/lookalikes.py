"""Rule out what has the form of a date but is a quantity, a name or an ordinary word."""

import re

from kbp.text.dates.expression import Expression
from kbp.text.dates.words import MONTH
from kbp.text.sentence import Sentence

_CONTEXT = 40
_MEASURE = re.compile(
    r"[- ]?(?:%|(?:feet|foot|ft|met(?:er|re)s?|km|kilomet(?:er|re)s?|miles?|kg|lbs?|pounds?|tons?|tonnes?|acres?|pct"
    r"|per ?cent|dollars?|dlrs|euros?|yen|m[il]+n|[mb]illion|hours|hrs?|gmt|utc|[ecmp][sd]t|[ap]\.?m|block|bce?|b\.c)\b)"
)
_LABEL = re.compile(
    r"(?:[$£€#]|\b(?:flight|no\.|number|room|route|highway|resolution|bill|section|model|page|pp?\.|box|suite)) ?$"
)
_TIME_PREPOSITION = re.compile(
    r"\b(?:in|on|of|since|until|till|from|to|by|between|and|or|through|during|before|after|for|effective|ended) $"
)


def is_lookalike(expression: Expression, sentence: Sentence) -> bool:
    text = sentence.text[expression.start : expression.end]
    before = sentence.text[max(expression.start - _CONTEXT, 0) : expression.start].lower()
    after = sentence.text[expression.end : expression.end + _CONTEXT].lower()
    if expression.month and expression.month > 12:
        return True
    if expression.duration:
        return bool(re.match(r"[- ](?:old|of age)", after))
    if text[-1].isdigit() and _MEASURE.match(after):
        return True
    if text.isdigit():
        return bool(_LABEL.search(before))
    if expression.granularity in ("month", "season") and text.rstrip(". ").isalpha():
        return not _TIME_PREPOSITION.search(before) or (text.islower() and bool(re.match(MONTH, text)))
    return False
