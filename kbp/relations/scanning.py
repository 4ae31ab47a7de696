"""Read the documents that a model has not read yet, in worker processes. Each batch is kept as soon as it is done."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kbp.batching import sized_batches
from kbp.corpus.annotation import annotator
from kbp.corpus.stored import stored_texts
from kbp.corpus.texts import Text
from kbp.db.connection import Database
from kbp.db.models import read_model
from kbp.db.runs import fingerprint, reuse_run, start_run
from kbp.extraction.asking import Panel
from kbp.extraction.spreading import with_database
from kbp.extraction.training import Trained, version_of
from kbp.knowledge.relations import declared, relations
from kbp.progress import counted, step
from kbp.relations import mentions
from kbp.relations.examples.prior import built_in_prior
from kbp.relations.mentions import TASK
from kbp.relations.model import Model
from kbp.relations.statements import Statement, read_statements
from kbp.relations.targets import Targets
from kbp.workers import seldom_collecting

_CHARACTERS_A_JOB = 100_000
_CHARACTERS_WORTH_A_WORKER = 150_000


class _Unread(NamedTuple):
    id: str
    size: int


def scan(db: Database, trained: Trained, sources: list[int] | None) -> int:
    """Each document is read by itself, and once by a model. Returns the run that holds the statements."""
    inputs = fingerprint(trained.run, declared(db), annotator(), version_of(TASK))
    assert trained.run is not None
    run = reuse_run(db, TASK, "read", inputs) or start_run(db, TASK, "read", inputs, model_run=trained.run)
    if not (unread := db.rows(_Unread, "relations/unread", run=run, sources=sources)):
        return run
    jobs = [[row.id for row in batch] for batch in sized_batches(unread, lambda row: row.size, _CHARACTERS_A_JOB)]
    worth = sum(row.size for row in unread) / _CHARACTERS_WORTH_A_WORKER
    built_in_prior()  # here, where it can show its progress
    with step(f"Reading {counted(len(unread), 'document')} for relations", len(unread)) as advance:
        for job, scanned in zip(jobs, with_database(db, partial(_start, trained.run), jobs, worth), strict=True):
            with db.transaction():
                mentions.store(db, run, scanned)
                db.copy("read_documents", ["run", "document"], ((run, document) for document in job))
            advance(len(job))
    db.analyze_roughly("relation_mentions", "read_documents")
    return run


def _start(run: int, db: Database) -> Callable[[list[str]], list[Statement]]:
    model = Model(Targets(relations(db)), read_model(db, run)[1], Panel.of(db, TASK))
    return partial(_scan, db, model)


@seldom_collecting()
def _scan(db: Database, model: Model, documents: list[str]) -> list[Statement]:
    rows = {row.id: row for row in stored_texts(db, documents)}
    wanted = {text: range(len(text.paragraphs)) for text in map(Text.of, rows.values())}
    statements = read_statements(model, mentions.read(db, wanted, model.targets.types))
    for statement in statements:
        statement.quotation = rows[statement.document].raw[slice(*statement.span)]
    return statements
