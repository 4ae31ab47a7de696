"""Read the whole corpus with a model, and gather what it believes into a run of entities and dated facts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from psycopg.types.json import Jsonb

from kbp.batching import batches
from kbp.corpus.annotation import annotator
from kbp.corpus.workers import sized_batches
from kbp.db.connection import Database, Row
from kbp.db.outcomes import KeptOutcome
from kbp.db.runs import fingerprint, prune_runs, reuse_run, start_run
from kbp.progress import counted, log, step
from kbp.relations import mentions
from kbp.relations.dating import Dated, Dater
from kbp.relations.entities import Entity, place_of, resolve
from kbp.relations.keys import name_key
from kbp.relations.mentions import LEARNER_VERSION, TASK
from kbp.relations.model import probabilities
from kbp.relations.slots import declared
from kbp.relations.training import Trained, knowledge_fingerprint
from kbp.tsf.retrieval import Text

THRESHOLD = 0.5
LOWEST_THRESHOLD = 0.1  # less likely statements are not kept, unless a rule voted on them

_RUNS_KEPT = 5
_BATCH_CHARACTERS = 4_000_000


class Triple(NamedTuple):
    entity_id: str
    slot: str
    filler_key: str  # an entity's id, or a title's key


@dataclass
class _Fact:
    entity: Entity
    filler: Entity | None  # None for a title
    evidence: list[Row]  # best first


def discover(db: Database, trained: Trained, threshold: float, sources: list[int] | None = None) -> int:
    """Read the documents of these sources, or of all. Returns the run, which is now the latest."""
    reading = _read_new_documents(db, trained, sources)
    settings = {"threshold": threshold, "sources": sources, "model_run": trained.run}
    dater = Dater(db)
    loaded = db.row("corpus/state"), db.rows("sources/digests"), knowledge_fingerprint(db)
    outcome = KeptOutcome(db, "discover", str, request=(threshold, sources), inputs=(reading, loaded, dater.model_run))
    if (inputs := outcome.find()) and (run := reuse_run(db, TASK, "discover", inputs)):
        return run
    believed = db.rows("relations/believed", run=reading, threshold=threshold, sources=sources)
    resolved = resolve(db, believed)
    facts = _gathered(believed, resolved)
    questions = {triple: dater.question(triple.slot, fact.evidence) for triple, fact in facts.items()}
    entities = {entity.id: entity for entity in resolved.values()}
    entity_rows = [
        (e.id, e.type, e.name, sorted(e.aliases), sorted(e.known_as), e.outside_ids)
        for _, e in sorted(entities.items())
    ]
    inputs = fingerprint(reading, settings, entity_rows, [row.id for row in believed], list(questions.values()))
    outcome.keep(inputs)
    if run := reuse_run(db, TASK, "discover", inputs):  # what was loaded since changes no fact
        return run
    dated = dater.answers(dict(questions.values()))
    with db.transaction():
        run = start_run(db, TASK, "discover", inputs, settings, model_run=reading)
        columns = ["run", "id", "type", "name", "aliases", "known_as", "outside_ids"]
        db.copy("entities", columns, ((run, *row[:-1], Jsonb(row[-1])) for row in entity_rows))
        db.analyze("entities")
        _store_facts(db, run, facts, {triple: (key, dated[key]) for triple, (key, _) in questions.items()})
        prune_runs(db, TASK, "discover", _RUNS_KEPT)
        db.execute("relations/drop_unused_readings", task=TASK)
    db.analyze("discovered_facts", "discovered_evidence")
    return run


def _read_new_documents(db: Database, trained: Trained, sources: list[int] | None) -> int:
    """Each document is read by itself, and once by a model. Each batch is kept as soon as it is done."""
    relations = declared(db)
    inputs = fingerprint(trained.run, relations, annotator(), LEARNER_VERSION)
    run = reuse_run(db, TASK, "read", inputs) or start_run(db, TASK, "read", inputs, model_run=trained.run)
    if not (unread := db.rows("relations/unread", run=run, sources=sources)):
        return run
    log.info("Reading %s for relations", counted(len(unread), "document"))
    for batch in sized_batches(unread, lambda row: row.size, _BATCH_CHARACTERS):
        with step("Choosing paragraphs"):
            texts = [Text.of(row) for row in db.stream("tsf/texts", ids=[row.id for row in batch])]
            wanted = {text: mentions.promising_paragraphs(text, relations) for text in texts}
        statements = list(mentions.read(db, wanted, relations))
        judged = zip(statements, probabilities(trained.fitted, statements), strict=True)
        with db.transaction():
            mentions.store(db, run, ((s, belief) for s, belief in judged if belief >= LOWEST_THRESHOLD or s.rules))
            db.copy("read_documents", ["run", "document"], ((run, text.id) for text in texts))
    db.analyze("relation_mentions", "read_documents")
    return run


def _gathered(believed: Sequence[Row], resolved: Mapping[tuple[str, str, str, str], Entity]) -> dict[Triple, _Fact]:
    facts: dict[Triple, _Fact] = {}
    for row in believed:
        entity, filler = resolved[place_of(row, "entity")], resolved.get(place_of(row, "filler"))
        if entity is not filler:
            triple = Triple(entity.id, row.slot, filler.id if filler else name_key("title", row.filler))
            facts.setdefault(triple, _Fact(entity, filler, [])).evidence.append(row)
    return dict(sorted(facts.items()))


def _store_facts(
    db: Database, run: int, facts: Mapping[Triple, _Fact], dates: Mapping[Triple, tuple[str, list[Dated]]]
) -> None:
    rows: list[dict[str, object]] = []
    for triple, fact in facts.items():
        dating_inputs, spells = dates[triple]
        titles = Counter(row.filler for row in fact.evidence)
        filler = fact.filler.name if fact.filler else min(titles, key=lambda title: (-titles[title], title))
        rows += (
            {
                **{"entity_id": fact.entity.id, "entity": fact.entity.name, "slot": triple.slot, "filler": filler},
                **{"filler_id": fact.filler and fact.filler.id, "mentions": [row.id for row in fact.evidence]},
                **{name: day and day.isoformat() for name, day in spell.bounds._asdict().items()},
                **{"spell": number, "dating": spell.evidence, "dating_inputs": dating_inputs},
            }
            for number, spell in enumerate(spells, 1)
        )
    for batch in batches(rows, 20_000):
        db.execute("relations/store_facts", run=run, facts=Jsonb(batch))
