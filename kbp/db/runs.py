"""A run is one piece of derived work, with its settings and a fingerprint of all that went into it."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import TypeVar

from psycopg.types.json import Jsonb

from kbp.db.connection import Database

Query = TypeVar("Query")

_RUNS_KEPT = 20


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]


def reuse_run(db: Database, task: str, step: str, inputs: str) -> int | None:
    """The run that already did this work, if there is one. It becomes the latest of its kind."""
    run: int | None = db.value("runs/find", task=task, step=step, fingerprint=inputs)
    if run:
        db.execute("runs/make_latest", run=run)
    return run


def start_run(
    db: Database,
    task: str,
    step: str,
    inputs: str,
    settings: Mapping[str, object] | None = None,
    *,
    model_run: int | None = None,
    sources: Iterable[int] = (),
) -> int:
    """Record a run. Call it in the transaction that writes the run's rows, so that no run is ever half there.

    The run is removed together with its `model_run`, and when one of its `sources` is unloaded.
    """
    run: int = db.value(
        "runs/start", task=task, step=step, fingerprint=inputs, settings=Jsonb(settings or {}), model_run=model_run
    )
    add_sources(db, run, sources)
    return run


def prune_runs(db: Database, task: str, step: str, keep: int | None = None) -> None:
    """Call it once the new run has its rows."""
    db.execute("runs/prune", task=task, step=step, keep=keep or _RUNS_KEPT)


def answered_before(db: Database, inputs: Mapping[Query, str]) -> dict[Query, int]:
    """The run, if any, that has answered each query from the same inputs."""
    runs = dict(db.rows("runs/answered_before", inputs=list(inputs.values())))
    return {query: runs[own] for query, own in inputs.items() if own in runs}


def note_answered(db: Database, run: int, inputs: Iterable[str]) -> None:
    db.copy("answered_queries", ["run", "inputs"], ((run, own) for own in inputs))


def add_sources(db: Database, run: int, sources: Iterable[int]) -> None:
    db.copy("run_sources", ["run", "source"], ((run, source) for source in set(sources)))
