"""Fill the template for each found event, and store it all as one run."""

from collections.abc import Sequence
from functools import partial

from psycopg.types.json import Jsonb

from kbp.batching import batches
from kbp.events.aggregation import store_predictions
from kbp.events.discovery.answers import Answer, Answerer, Group
from kbp.events.discovery.detection import probability_of
from kbp.events.discovery.finding import Cluster
from kbp.events.discovery.matching import Records
from kbp.events.discovery.naming import keep_merged_ids, name_events
from kbp.events.discovery.reading import spread
from kbp.events.discovery.reports import Report, values_of
from kbp.events.discovery.updates import bring_up_to_date
from kbp.events.filling import Answering, store_fills
from kbp.events.traces import store_accounts
from kbp.progress import track
from kbp.supervision.spellings import rejected_values

_STORED_AT_ONCE = 200


def answer_merged(answerer: Answerer, clusters: Sequence[Cluster]) -> None:
    """Before the run's transaction, so that workers can share it and a kill loses none of it."""
    groups = answerer.unanswered([cluster.group for cluster in clusters if len(cluster.reports) > 1])
    for _ in (
        track(spread(answerer, _answer, groups), "Filling events of several reports", len(groups)) if groups else ()
    ):
        pass


def _answer(answerer: Answerer, groups: list[Group]) -> list[None]:
    return [None for _ in answerer.answers(groups)]


def store_events(answerer: Answerer, run: int, clusters: Sequence[Cluster], records: Records) -> None:
    db, template = answerer.db, answerer.template
    names = name_events(db, template.name, [[report.part.id for report in own.reports] for own in clusters])
    earlier, events = [], []

    rejected = set() if db.is_measuring else rejected_values(db, template.name)

    def is_rejected(*value: str) -> bool:
        return value in rejected

    def alone(report: Report) -> Answer:
        return answerer.answers([Group((report.part,), report.key)])[0]

    for batch in batches(zip(names, clusters, strict=True), _STORED_AT_ONCE):
        answers = dict(
            zip((name for (name, _), _ in batch), answerer.answers([own.group for _, own in batch]), strict=True)
        )
        for (name, former), cluster in batch:
            replaced = bring_up_to_date(template, answers[name], cluster.reports, alone, partial(is_rejected, name))
            earlier += [(name, *own) for own in replaced]
            first_day = min((report.date for report in cluster.reports if report.date), default=None)
            whole = Report(cluster.reports[0].part, first_day, values_of(answers[name]), cluster.group.key)
            record = cluster.linked_to or (name if name in records else records.like(whole))
            events.append((run, name, cluster.confidence, cluster.group.key or None, record, former))
        store_predictions(db, run, {name: answer.predictions for name, answer in answers.items()})
        store_accounts(db, run, {name: answer.accounts for name, answer in answers.items()})
    db.analyze("predictions")
    db.copy("found_events", ["run", "event", "confidence", "key", "record", "former_ids"], events)
    reports = (
        (
            run,
            name,
            *report.part.id,
            report.part.sentences and list(report.part.sentences),
            probability_of(terms),
            Jsonb(terms),
        )
        for (name, _), cluster in zip(names, clusters, strict=True)
        for report, terms in zip(cluster.reports, cluster.terms, strict=True)
    )
    db.copy("found_reports", ["run", "event", "document", "part", "sentences", "probability", "terms"], reports)
    db.execute("events/discovery/store_documents", run=run)
    db.analyze("found_events", "found_reports")
    keep_merged_ids(db, template.name, run)
    store_fills(db, run, template, Answering(answerer.trained), not db.is_measuring)
    columns = ("events", "slots", "values", "mentions")
    if earlier:
        db.execute(
            "events/discovery/store_earlier",
            run=run,
            **dict(zip(columns, map(list, zip(*earlier, strict=True)), strict=True)),
        )
    db.analyze("fills", "evidence", "event_documents")
    db.execute("events/discovery/drop_empty", run=run)
