"""Parse the documents that a job needs, in worker processes, and keep the result."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

from kbp.batching import batches, sized_batches
from kbp.corpus.stored import StoredText, stored_texts
from kbp.db.connection import Database
from kbp.db.rows import text_array
from kbp.progress import counted, step
from kbp.text import parsing
from kbp.text.dates import DateMention
from kbp.text.matching import mention_keys
from kbp.text.mentions import Mention, find_mentions, phrase_mentions
from kbp.text.posts import Dateline, dateline_at, datelines, find_dates_by_post
from kbp.text.sentence import Sentence
from kbp.text.words import plain
from kbp.workers import in_workers

# Raise this when a change in kbp.text alters what is stored. Documents are then annotated again as jobs need them.
ANNOTATOR_VERSION = 3

CHARACTERS_A_JOB = 40_000
_CHARACTERS_WORTH_A_WORKER = 300_000  # starting one costs as much as parsing about this much

_SENTENCE_FIELDS = [field.name for field in fields(Sentence)]
_COLUMNS = {
    "parses": ["document", "number", "start_char", "end_char", "fingerprint", *_SENTENCE_FIELDS],
    "mentions": ["document", *Mention._fields, "match_keys"],
    "dates": [
        *("document", "sentence", "start_char", "end_char", "text", "earliest", "latest"),
        *("granularity", "anchor", "anchor_start_char", "anchor_end_char"),
    ],
}
_DOCUMENTS_GIVEN_PHRASES_AT_ONCE = 100
_BETWEEN_TOKENS = "\t"  # no paragraph has one
Rows = dict[str, list[tuple[object, ...]]]


class _Unannotated(NamedTuple):
    id: str
    size: int
    has_phrases: bool  # from an earlier annotator


class _MentionRow(NamedTuple):
    id: int
    document: str
    sentence: int
    first_token: int
    end_token: int
    start_char: int
    end_char: int
    type: str
    text: str
    value: str


class _SentenceRow(NamedTuple):
    document: str
    paragraph: int
    text: str
    words: str
    lemmas: str
    tags: str
    heads: list[int]
    dependencies: str
    entities: str
    offsets: list[int]
    starts: list[int]
    ends: list[int]


def annotator() -> str:
    return f"{parsing.model_name()}/{ANNOTATOR_VERSION}"


def workers_to_parse(characters: int) -> float:
    """How many it is worth. The model is fetched here, where a download can show its progress."""
    parsing.model_location()
    return 1 + characters / _CHARACTERS_WORTH_A_WORKER


def annotate(db: Database, ids: Iterable[str] | None = None, *, phrases: bool = True) -> int:
    """Annotate those of these documents, or of all, that lack it. Each batch is kept as soon as it is done.

    With `phrases` come noun phrases and all match keys, which only events need. They double the size of the database.
    """
    wanted = None if ids is None else list(ids)
    if pending := db.rows(_Unannotated, "corpus/unannotated", ids=wanted, annotator=annotator()):
        _parse(db, pending, phrases)
    if bare := db.column(str, "corpus/without_phrases", ids=wanted) if phrases else []:
        _add_phrases(db, bare)
    if pending or bare:
        db.analyze_if_grown("annotations", *_COLUMNS)
    return len(pending) + len(bare)


def read_sentences(db: Database, ids: Iterable[str]) -> dict[str, list[Sentence]]:
    sentences: dict[str, list[Sentence]] = {name: [] for name in ids}
    for row in db.stream(_SentenceRow, "corpus/sentences", ids=list(sentences)):
        sentences[row.document].append(_sentence(row))
    return sentences


def read_paragraphs(db: Database, places: Collection[tuple[str, int]]) -> Iterator[tuple[str, Sentence]]:
    """The sentences of these paragraphs, each after its document, if this annotator has seen that."""
    rows = db.rows(_SentenceRow, "corpus/paragraphs", **asking_for(places))
    return ((row.document, _sentence(row)) for row in rows)


def asking_for(places: Collection[tuple[str, int]]) -> dict[str, object]:
    """The parameters of a statement that fetches this annotator's work on these paragraphs."""
    documents, numbers = [document for document, _ in places], [number for _, number in places]
    return {"annotator": annotator(), "documents": documents, "paragraphs": numbers}


def _sentence(row: _SentenceRow) -> Sentence:
    by_token = (own.split(_BETWEEN_TOKENS) if isinstance(own, str) else own for own in row[3:])
    return Sentence(row.paragraph, row.text, *by_token)  # type: ignore[arg-type]


def _parse(db: Database, pending: list[_Unannotated], phrases: bool) -> None:
    worth = workers_to_parse(sum(row.size for row in pending))
    jobs = (
        (stored_texts(db, (row.id for row in group)), {row.id for row in group if phrases or row.has_phrases})
        for group in sized_batches(pending, lambda row: row.size, CHARACTERS_A_JOB)
    )
    with step(f"Annotating {counted(len(pending), 'document')}", len(pending)) as advance:
        for done, rows in in_workers(_annotation_rows, jobs, worth):
            _store(db, done, rows)
            advance(len(done))


def _add_phrases(db: Database, ids: list[str]) -> None:
    """From the stored sentences, so nothing is parsed again and no mention changes its id."""
    with step(f"Finding the noun phrases of {counted(len(ids), 'document')}", len(ids)) as advance:
        for batch in batches(ids, _DOCUMENTS_GIVEN_PHRASES_AT_ONCE):
            stored, others = db.rows(_MentionRow, "corpus/mentions_without_keys", ids=batch), defaultdict(list)
            for row in stored:
                others[row.document].append(Mention(*row[2:]))
            rows = [
                (document, *mention, _keys(mention.value, mention.type))
                for document, sentences in read_sentences(db, batch).items()
                for mention in phrase_mentions(sentences, others[document])
            ]
            keys = [_keys(row.value, row.type) for row in stored]
            with db.transaction():
                db.execute("corpus/add_match_keys", ids=batch, mentions=[row.id for row in stored], keys=keys)
                db.copy("mentions", _COLUMNS["mentions"], rows)
            advance(len(batch))


def _store(db: Database, has_phrases: dict[str, bool], rows: Rows) -> None:
    ids, flags = list(has_phrases), list(has_phrases.values())
    with db.transaction():
        has_earlier = db.execute("corpus/start_annotations", ids=ids, has_phrases=flags, annotator=annotator())
        for table, columns in _COLUMNS.items():
            db.copy(table, columns, rows[table])
        if has_earlier:
            db.execute("corpus/keep_cited_mentions", ids=ids)
            db.execute("corpus/drop_earlier_sentences", ids=ids)


def _annotation_rows(texts: Sequence[StoredText], with_phrases: Set[str]) -> tuple[dict[str, bool], Rows]:
    rows: Rows = {table: [] for table in _COLUMNS}
    for text, sentences in zip(texts, parsing.parse([(text.raw, text.tagged) for text in texts]), strict=True):
        for number, sentence in enumerate(sentences):
            place = text.id, number, sentence.starts[0], sentence.ends[-1], sentence_fingerprint(sentence)
            rows["parses"].append((*place, *(_cell(getattr(sentence, name)) for name in _SENTENCE_FIELDS)))
        span = (text.date_start_char, text.date_end_char) if text.date_start_char and text.date_end_char else None
        written = datelines(text.raw, text.tagged, text.date, span)
        dates = find_dates_by_post(sentences, written)
        rows["dates"] += (_date_row(text, sentences, written, date) for date in dates)
        phrases = text.id in with_phrases
        for mention in find_mentions(sentences, dates, phrases):
            rows["mentions"].append((text.id, *mention, _keys(mention.value, mention.type) if phrases else None))
    # Longest first, so that short rows fill the gaps which long ones leave in PostgreSQL's pages.
    rows["parses"].sort(key=lambda row: -sum(len(cell) for cell in row if isinstance(cell, str)))
    return {text.id: text.id in with_phrases for text in texts}, rows


def _cell(value: object) -> object:
    """Workers write lists out as PostgreSQL reads them, or the one process that copies would hold them all up."""
    if not isinstance(value, list):
        return value
    return _BETWEEN_TOKENS.join(value) if isinstance(value[0], str) else f"{{{str(value)[1:-1]}}}"


@lru_cache(maxsize=200_000)
def _keys(value: str, kind: str) -> str:
    return text_array(mention_keys(value, kind))


def _date_row(
    text: StoredText, sentences: Sequence[Sentence], written: list[Dateline], date: DateMention
) -> tuple[object, ...]:
    start, end = sentences[date.sentence].raw_span(date.start, date.end)
    anchor = (dateline_at(written, start).span if date.anchor == "document" else None) or (None, None)
    if date.anchor_span:
        anchor = sentences[date.anchor_span[0]].raw_span(*date.anchor_span[1:])
    days = date.earliest, date.latest
    return text.id, date.sentence, start, end, text.raw[start:end], *days, date.granularity, date.anchor, *anchor


def sentence_fingerprint(sentence: Sentence) -> int:
    return int.from_bytes(hashlib.blake2b(plain(sentence.text).encode(), digest_size=8).digest(), signed=True)
