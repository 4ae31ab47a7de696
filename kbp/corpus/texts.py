"""A document as unparsed prose, in which names can be looked for."""

import datetime
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from kbp.corpus.stored import StoredText
from kbp.db.connection import Database
from kbp.text.posts import Dateline, datelines
from kbp.text.prose import Paragraph, paragraphs
from kbp.text.references import Reference, SoughtEntity, Word, words_of
from kbp.text.references.tokens import plain_forms

_COMMON, _COMMON_ON_OWN_PAGE, _NEAREST = 60, 500, 2  # paragraphs
_LONG, _MOST_KEPT = 50_000, 4  # characters, and documents


@dataclass(eq=False)
class Text:
    id: str
    date: datetime.date | None
    date_span: tuple[int, int] | None
    title: str | None
    paragraphs: list[Paragraph]
    datelines: list[Dateline]
    _words: dict[int, list[Word]] = field(default_factory=dict)

    @classmethod
    def of(cls, row: StoredText) -> "Text":
        start, end = row.date_start_char, row.date_end_char
        span = None if start is None or end is None else (start, end)
        prose = list(paragraphs(row.raw, row.tagged))
        return cls(row.id, row.date, span, row.title, prose, datelines(row.raw, row.tagged, row.date, span))

    def words(self, number: int) -> list[Word]:
        """Of one paragraph."""
        if number not in self._words:
            self._words[number] = words_of(self.texts[number])
        return self._words[number]

    @cached_property
    def _paragraphs_with(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for number, text in enumerate(self.texts):
            for word in plain_forms(text):
                index[word].append(number)
        return index

    @cached_property
    def texts(self) -> list[str]:
        return [paragraph.text for paragraph in self.paragraphs]

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.texts))

    @cached_property
    def lead(self) -> int:
        """The first paragraph of running text."""
        body = range(bool(self.title), len(self.paragraphs))
        return next((number for number in body[:4] if len(self.words(number)) > 8), body[0] if body else 0)

    def references(self, referent: SoughtEntity, near: Sequence[int] = ()) -> dict[int, list[Reference]]:
        """By paragraph. A word that very many have is looked up only in those nearest to the characters `near`.

        Otherwise a long list of namesakes would be read from end to end for each of them.
        """
        everywhere = [range(len(self.paragraphs))]
        numbers: set[int] = set()
        for own in [self._paragraphs_with.get(cue, []) for cue in referent.cues] or everywhere:
            is_common = (
                near and len(own) > _COMMON and (len(own) > _COMMON_ON_OWN_PAGE or not self.is_page_on(referent))
            )
            numbers.update(self._nearest(own, near) if is_common else own)
        return {number: found for number in sorted(numbers) if (found := referent.find(self.words(number)))}

    def _nearest(self, numbers: Sequence[int], characters: Sequence[int]) -> Iterator[int]:
        """And the first, which introduce the document's subject."""
        yield from numbers[:2]
        for character in characters:
            after = bisect_right(numbers, character, key=lambda number: self.paragraphs[number].piece_spans[0][0])
            yield from numbers[max(after - 1 - _NEAREST, 0) : after + _NEAREST]

    def is_page_on(self, referent: SoughtEntity) -> bool:
        """Is it an undated page with this subject, which its sentences then need not name?"""
        if self.date or not self.paragraphs:
            return False
        title = re.sub(r" *[(,].*", "", self.title or "")
        opening = words_of(title) if title else self.words(0)[:8]
        named = [found for found in referent.find(opening) if found.form == "full" or (title and found.form == "short")]
        return bool(named) and (named[0].end - named[0].start > len(title) / 2 if title else named[0].start < 12)


class Texts:
    """Reads documents for one batch of work after another. A long one is kept while they go on needing it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._kept: dict[str, Text] = {}

    def read(self, ids: Set[str]) -> Iterator[Text]:
        self._kept = {name: text for name, text in self._kept.items() if name in ids}
        missing = [name for name in ids if name not in self._kept]
        yield from list(self._kept.values())
        for text in map(Text.of, self._db.stream(StoredText, "corpus/texts", ids=missing)):
            if text.size > _LONG and len(self._kept) < _MOST_KEPT:
                self._kept[text.id] = text
            yield text
