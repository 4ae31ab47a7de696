"""Keep the features behind each date's label, for kbp explain."""

from collections.abc import Iterable

from kbp.db.connection import Database
from kbp.learn.stored import StoredModel
from kbp.tsf.candidates import Candidate
from kbp.tsf.model import reasons


def store_reasons(db: Database, run: int, model: StoredModel, labelled: Iterable[tuple[int, Candidate, str]]) -> None:
    """`labelled` are the id of a mention, the mention, and the label that it was given."""
    rows = (
        (run, candidate.pair.entity, candidate.pair.slot, label, mention, *reason)
        for mention, candidate, label in labelled
        for reason in reasons(model, candidate, label)
    )
    db.copy("reasons", ["run", "entity", "slot", "value", "pair_mention", "part", "feature", "weight"], rows)
