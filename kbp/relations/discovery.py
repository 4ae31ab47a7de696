"""Read documents with a model, and put what it believes in the knowledge base.

A discovery speaks for the documents that it read, and each other document keeps what an earlier one found in it.
Entities, confidences and dates rest on all documents at once, so the latest discovery holds the facts of them all.
"""

from collections.abc import Sequence

from psycopg.types.json import Jsonb

from kbp.db.connection import Database
from kbp.db.outcomes import KeptOutcome
from kbp.db.runs import fingerprint, latest_run, prune_runs, reuse_run, start_run
from kbp.extraction.training import Trained
from kbp.relations.believed import Believed, believed_statements
from kbp.relations.dating import Dater
from kbp.relations.entity_verdicts import in_force
from kbp.relations.gathering import Gathering
from kbp.relations.limits import UNLIMITED, Limits
from kbp.relations.loaded_names import name_loaded
from kbp.relations.mentions import TASK
from kbp.relations.scanning import scan
from kbp.relations.statements import LEAST_PROBABILITY
from kbp.relations.training import knowledge_fingerprint
from kbp.relations.verdicts import tie_to_discoveries

THRESHOLD = 0.5
LOWEST_THRESHOLD = LEAST_PROBABILITY

_RUNS_KEPT = 5


def discover(
    db: Database,
    trained: Trained,
    dater: Dater,
    threshold: float,
    sources: list[int] | None = None,
    limits: Limits = UNLIMITED,
) -> int:
    """Read the documents of these sources, or of all. Returns the run, which is now the latest."""
    if not db.is_measuring:
        name_loaded(db)  # in case the workspace was upgraded
    reading = scan(db, trained, sources)
    loaded = db.row(object, "corpus/state"), db.rows(object, "sources/digests"), knowledge_fingerprint(db), in_force(db)
    kept = db.value(str, "relations/kept_digest", sources=sources, limits=Jsonb(limits.as_json()))
    given = reading, loaded, dater.version, kept
    outcome = KeptOutcome(db, "discover", str, request=(threshold, sources, limits), inputs=given)
    if (inputs := outcome.find()) and (run := _reuse(db, inputs, sources)):
        return run
    believed = believed_statements(db, reading, threshold, sources, limits)
    asked = {"threshold": threshold, "sources": sources, "limits": limits.as_json()}
    settings = {**asked, "model_run": trained.run, "statements": _digest(believed)}
    gathering = Gathering(db, dater, believed)
    inputs = outcome.keep(fingerprint(reading, settings, gathering.fingerprint()))
    if run := _reuse(db, inputs, sources):  # what was loaded since changes no fact
        return run
    dates = gathering.dates()
    with db.transaction():
        run = start_run(db, TASK, "discover", inputs, settings, model_run=reading)
        gathering.store(run, dates)
        if not db.is_measuring:
            gathering.rename_loaded()
        _supersede(db, run, sources)
    return run


def regather(db: Database, dater: Dater) -> None:
    """Make the latest discovery hold what its statements give now, with today's loaded names and verdicts."""
    believed = believed_statements(db, None, None, [], UNLIMITED)
    gathering, latest = Gathering(db, dater, believed), latest_run(db, TASK, "discover")
    if latest and gathering.digest != latest.settings.get("gathered"):
        dates = gathering.dates(kept_from=latest.id)  # first, since those rows are about to go
        db.execute("relations/clear", run=latest.id, statements=_digest(believed))
        gathering.store(latest.id, dates)
        tie_to_discoveries(db, run=latest.id)
    gathering.rename_loaded()


def _digest(believed: Sequence[Believed]) -> str:
    return fingerprint([row.id for row in believed])


def _reuse(db: Database, inputs: str, sources: list[int] | None) -> int | None:
    with db.transaction():
        if run := reuse_run(db, TASK, "discover", inputs):
            _supersede(db, run, sources)
    return run


def _supersede(db: Database, run: int, sources: list[int] | None) -> None:
    """Let the run take the place of earlier ones of its kind, and be bound by the verdicts."""
    tie_to_discoveries(db, run=run)
    if db.is_measuring:
        prune_runs(db, TASK, "discover", _RUNS_KEPT)
    else:
        db.execute("relations/note_documents", run=run, sources=sources)
        for built_on in db.column(int, "relations/prune", keep=_RUNS_KEPT):
            db.execute("relations/clear", run=built_on, statements=None)
    db.execute("relations/drop_unused_readings", task=TASK)
