"""Read many documents, and groups of reports, in worker processes. What was read before is only fetched."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from kbp.batching import batches
from kbp.corpus.annotation import annotate
from kbp.corpus.stored import versions
from kbp.db.cache import Cache
from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.events.discovery.answers import Answerer, packed, unpacked
from kbp.events.discovery.naming import ReportId
from kbp.events.discovery.reports import Report, ToRead, read_reports
from kbp.events.discovery.triggers import Triggers
from kbp.events.template import Template
from kbp.extraction.spreading import with_database
from kbp.extraction.training import Trained
from kbp.progress import counted, track
from kbp.reader import files
from kbp.reader.publisher import EMBEDDER

T = TypeVar("T")

_DOCUMENTS_A_JOB = 10
_DOCUMENTS_WORTH_A_WORKER = 40
_FETCHED_AT_ONCE = 5000


@dataclass(frozen=True)
class Reading:
    answerer: Answerer
    usual_verbs: dict[str, float]

    def reports(self, documents: Sequence[str], judged: Iterable[ReportId] = ()) -> Iterator[Report]:
        """The `judged` reports are among them, wherever the model would now divide their documents."""
        starts: dict[str, list[int]] = defaultdict(list)
        for document, start in sorted(judged):
            starts[document] += [start] if start else []
        db, template = self.answerer.db, self.answerer.template
        annotate(db, documents)
        version = fingerprint(self.answerer.version, self.usual_verbs, files.version(EMBEDDER))
        for batch in batches(sorted(documents), _FETCHED_AT_ONCE):
            inputs = [(row.id, (ToRead(row.id, starts.get(row.id, [])), row.serial)) for row in versions(db, batch)]
            for own in Cache(db).fetch(f"reports of {template.name}", version, inputs, self._read):
                yield from unpacked(list[Report], own)

    def _read(self, inputs: list[tuple[ToRead, int | None]]) -> Iterator[bytes]:
        documents = [document for document, _ in inputs]
        done = spread(self.answerer, _packed_reports, documents, self.usual_verbs)
        yield from track(done, f"Reading {counted(len(documents), 'document')}", len(documents))


def spread(answerer: Answerer, work: Callable[..., list[T]], items: Sequence[Any], *arguments: object) -> Iterator[T]:
    """`work(answerer, some of the items, *arguments)`, in order. Workers see only what has been committed."""
    assert answerer.trained.run is not None
    start = partial(_start, answerer.template, answerer.trained.run, work, arguments)
    jobs, worth = batches(items, _DOCUMENTS_A_JOB), len(items) / _DOCUMENTS_WORTH_A_WORKER
    done = with_database(answerer.db, start, jobs, worth, here=lambda job: work(answerer, job, *arguments))
    return (result for results in done for result in results)


def _start(
    template: Template, run: int, work: Callable[..., list[T]], arguments: tuple[object, ...], db: Database
) -> Callable[[list[Any]], list[T]]:
    trained = Trained.read(db, run)
    return lambda job: work(Answerer(db, template, trained), job, *arguments)


def _packed_reports(answerer: Answerer, documents: list[ToRead], usual_verbs: dict[str, float]) -> list[bytes]:
    triggers = Triggers(answerer.template, usual_verbs)
    return [packed(list[Report], own) for own in read_reports(answerer, triggers, documents)]
