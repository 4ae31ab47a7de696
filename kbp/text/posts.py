"""The posts of a forum thread are written on different days, so each anchors its own relative dates."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from kbp.text.dates import DateMention, find_dates
from kbp.text.sentence import Sentence

_POST = re.compile(
    r"""<post(?=[\s>])(?:[^<>]*?\bdatetime\s*=\s*["']?|[^<>]*>\s*(?:<poster>[^<]*(?:</poster>\s*)?)?<postdate>\s*)"""
    r"(\d{4}-\d\d-\d\d|\d{8})|<post[\s>]|</post\s*>",
    re.IGNORECASE,
)


class Dateline(NamedTuple):
    start: int  # it holds from this character of the raw text to the next dateline
    date: datetime.date | None
    span: tuple[int, int] | None  # where the raw text gives that date


def datelines(raw: str, tagged: bool, date: datetime.date | None, span: tuple[int, int] | None) -> list[Dateline]:
    """When each stretch of a document was written: a post on its own date, and the rest on the document's."""
    found = [Dateline(0, date, span)]
    for tag in _POST.finditer(raw) if tagged else ():
        try:
            found.append(Dateline(tag.start(), datetime.date.fromisoformat(tag[1] or ""), tag.span(1)))
        except ValueError:
            found.append(Dateline(tag.start(), date, span))
    return found


def dateline_at(lines: Sequence[Dateline], offset: int) -> Dateline:
    return lines[bisect_right(lines, offset, key=lambda line: line.start) - 1]


def find_dates_by_post(sentences: Sequence[Sentence], lines: Sequence[Dateline]) -> list[DateMention]:
    """`find_dates`, with each post read as a text of its own."""
    mentions, first = [], 0
    for dateline, group in groupby(sentences, lambda sentence: dateline_at(lines, sentence.starts[0])):
        post = list(group)
        for mention in find_dates(post, dateline.date):
            span = mention.anchor_span and (first + mention.anchor_span[0], *mention.anchor_span[1:])
            mentions.append(replace(mention, sentence=first + mention.sentence, anchor_span=span))
        first += len(post)
    return mentions
