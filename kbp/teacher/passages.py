"""Cut documents into the passages that a teacher reads, and put those first of which kbp is least sure."""

import heapq
import random
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kbp.corpus.stored import StoredText, stored_texts, versions
from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.text.prose import Paragraph, paragraphs

_ENOUGH, _MOST = 2000, 3000  # in characters. A passage ends at the first full stop after enough
_LONGEST_QUOTE = 300
_WORD = re.compile(r"\S{1,200}")
_SENTENCE_END = re.compile(r"[a-z0-9]{3}[.!?][\"”’)]?$")
_PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


class Doubts(NamedTuple):
    """How unsure a model is of what it found at each of some places in a document."""

    document: str
    places: list[int]
    doubts: list[float]


class Quote(NamedTuple):
    start_char: int  # in the raw document
    end_char: int
    text: str


@dataclass(eq=False)
class TeacherPassage:
    """Longer than a voter's passage, since every request repeats the instructions. It needs no parse."""

    document: str
    text_hash: str
    title: str  # of the document, unless the passage opens with it
    prose: Paragraph

    @property
    def span(self) -> tuple[int, int]:
        return self.prose.raw_span(0, len(self.prose.text))

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.title, self.prose.text)

    def find(self, quote: str) -> Quote | None:
        """Whole words and whole numbers only. Case, spacing and the shape of quotation marks may differ."""
        words = quote.translate(_PLAIN_MARKS).split()
        if len(quote) > _LONGEST_QUOTE or not any(map(str.isalnum, quote)):
            return None
        sought = r"(?<!\w)(?<!\d[.,])" + r"\s".join(map(re.escape, words)) + r"(?!\w|[.,]\d)"
        text = self.prose.text.translate(_PLAIN_MARKS)
        if found := re.search(sought, text) or re.search(sought, text, re.IGNORECASE):
            return Quote(*self.prose.raw_span(*found.span()), " ".join(self.prose.text[slice(*found.span())].split()))
        return None


def least_sure_first(db: Database, documents: Iterable[Doubts]) -> Iterator[TeacherPassage]:
    """`documents` come in falling order of their total doubt. Only as many are fetched as the caller needs."""
    waiting: list[tuple[float, str, int, TeacherPassage]] = []
    for own in documents:
        while waiting and -waiting[0][0] >= sum(own.doubts):
            yield heapq.heappop(waiting)[-1]
        passages = passages_in(db, own.document)
        starts, totals = [passage.span[0] for passage in passages[1:]], [0.0] * max(len(passages), 1)
        for place, doubt in zip(own.places, own.doubts, strict=True):
            totals[bisect_right(starts, place)] += doubt
        for number, passage in enumerate(passages):
            heapq.heappush(waiting, (-totals[number], own.document, number, passage))
    yield from (entry[-1] for entry in sorted(waiting))


def at_random(db: Database, documents: Sequence[Doubts]) -> Iterator[TeacherPassage]:
    """From each document in turn, the passage at one of its places. The other passages come last."""
    chance = random.Random(0)
    shuffled = chance.sample(sorted(documents), len(documents))
    return least_sure_first(db, (Doubts(own.document, [chance.choice(own.places)], [1.0]) for own in shuffled))


def passages_in(db: Database, document: str) -> list[TeacherPassage]:
    [row], [version] = stored_texts(db, [document]), versions(db, [document])
    title = (row.title or "")[:_LONGEST_QUOTE]
    return [TeacherPassage(row.id, version.text_hash, title if n else "", own) for n, own in enumerate(_cut(row))]


def _cut(row: StoredText) -> Iterator[Paragraph]:
    prose = list(paragraphs(row.raw, row.tagged))
    current, left, gap = Paragraph(), sum(len(paragraph.text) for paragraph in prose), ""
    for paragraph in prose:
        words = list(_WORD.finditer(paragraph.text))
        starts, ends = paragraph.raw_spans([word.start() for word in words], [word.end() for word in words])
        for word, start, end in zip(words, starts, ends, strict=True):
            is_at_break = gap == "\n" or _SENTENCE_END.search(current.text[-5:])
            length = len(current.text)
            if length > _MOST or (length > _ENOUGH and is_at_break and length + left - word.start() > _MOST):
                yield current
                current = Paragraph()
            current.add(gap if current.text else "", start, start)
            current.add(word[0], start, end)
            gap = " "
        left, gap = left - len(paragraph.text), "\n"
    if current.text:
        yield current
