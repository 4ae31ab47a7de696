"""Parse single paragraphs, for jobs that need a few from each of many long documents, and keep them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from psycopg.types.json import Jsonb

from kbp.batching import sized_batches
from kbp.corpus.annotation import CHARACTERS_A_JOB, annotator, asking_for, read_paragraphs, workers_to_parse
from kbp.db.connection import Database
from kbp.progress import counted, step
from kbp.text import parsing
from kbp.text.prose import Paragraph
from kbp.text.sentence import Sentence
from kbp.workers import in_workers

Place = tuple[str, int]  # a document and the number of a paragraph

_COLUMNS = "documents", "paragraphs", "annotators", "sentences"


class _Parsed(NamedTuple):
    document: str
    paragraph: int
    sentences: list[dict[str, Any]]


def parse_passages(db: Database, wanted: Mapping[Place, Paragraph]) -> dict[Place, list[Sentence]]:
    """The sentences of these paragraphs. Only those that nothing has parsed before are parsed."""
    parsed: dict[Place, list[Sentence]] = defaultdict(list)
    for document, sentence in read_paragraphs(db, wanted):
        parsed[document, sentence.paragraph].append(sentence)
    for row in db.rows(_Parsed, "corpus/passages", **asking_for(wanted)):
        parsed[row.document, row.paragraph] = [Sentence(**stored) for stored in row.sentences]
    if pending := sorted(wanted.keys() - parsed.keys()):
        groups = list(sized_batches(pending, lambda place: len(wanted[place].text), CHARACTERS_A_JOB))
        worth = workers_to_parse(sum(len(wanted[place].text) for place in pending))
        jobs = (([(place[1], wanted[place]) for place in group],) for group in groups)
        with step(f"Parsing {counted(len(pending), 'paragraph')}", len(pending)) as advance:
            for results, group in zip(in_workers(parsing.parse_paragraphs, jobs, worth), groups, strict=True):
                parsed.update(zip(group, results, strict=True))
                rows = ((*place, annotator(), Jsonb([_fields(s) for s in parsed[place]])) for place in group)
                columns = zip(_COLUMNS, map(list, zip(*rows, strict=True)), strict=True)
                db.execute("corpus/keep_passages", **dict(columns))
                advance(len(group))
    return {place: parsed[place] for place in wanted}


def _fields(sentence: Sentence) -> dict[str, Any]:
    """Unlike `asdict`, it copies no lists."""
    return {field.name: getattr(sentence, field.name) for field in fields(Sentence)}
