"""A model's predictions for many events, worked out in workers."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from kbp.batching import batches
from kbp.db.connection import Database
from kbp.events.aggregation import ids_of_spans, on_mentions
from kbp.events.dossier import read_dossiers
from kbp.events.models import Account, Prediction, model_named
from kbp.events.relevance import Relevance
from kbp.events.template import Template
from kbp.events.traces import accounts_of
from kbp.events.training import predict
from kbp.extraction.spreading import with_database
from kbp.extraction.training import Trained

_EVENTS_A_JOB, _EVENTS_WORTH_A_WORKER = 3, 15


class Predicted(NamedTuple):
    event: str
    predictions: list[Prediction]
    accounts: list[Account]


def predict_all(db: Database, template: Template, relevance: Relevance, trained: Trained) -> Iterator[Predicted]:
    """Each event must have documents. Call it outside a transaction, or it uses no workers; read it anywhere."""
    events = list(relevance.documents)
    jobs = (_part(relevance, own) for own in batches(events, _EVENTS_A_JOB))
    here, worth = partial(_predicted, db, template, trained), len(events) / _EVENTS_WORTH_A_WORKER
    # Workers read the model from the database, where one of a cross-validation is not.
    done = (
        with_database(db, partial(_start, template, trained.run), jobs, worth, here) if trained.run else map(here, jobs)
    )
    return (_with_mention_ids(db, predicted) for own in done for predicted in own)


def _part(relevance: Relevance, events: list[str]) -> Relevance:
    part = Relevance({event: relevance.documents[event] for event in events})
    part.keys = {event: relevance.keys[event] for event in events if event in relevance.keys}
    return part


def _start(template: Template, run: int, db: Database) -> Callable[[Relevance], list[Predicted]]:
    return partial(_predicted, db, template, Trained.read(db, run))


def _predicted(db: Database, template: Template, trained: Trained, relevance: Relevance) -> list[Predicted]:
    found, model = [], model_named(trained.name)
    for dossier in read_dossiers(db, template, relevance):
        predictions = predict(trained, dossier)
        found.append(Predicted(dossier.event, predictions, accounts_of(model, trained.fitted, dossier, predictions)))
    return found


def _with_mention_ids(db: Database, predicted: Predicted) -> Predicted:
    """Here and not in the workers, two of which might each add the same span."""
    event, predictions, accounts = predicted
    ids = ids_of_spans(db, [*predictions, *accounts])
    return Predicted(event, on_mentions(predictions, ids), on_mentions(accounts, ids))
