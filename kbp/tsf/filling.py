"""Answer temporal queries: a tuple for each, with the evidence for every bound."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from kbp.db.connection import Database, Row
from kbp.db.runs import fingerprint, reuse_run, start_run
from kbp.formats.relations import Bounds
from kbp.formats.tac import BOUND_NAMES, Provenance, Query, submission_lines
from kbp.progress import listed, log
from kbp.tsf.baseline import cites_both, document_date_claim
from kbp.tsf.candidates import Candidate, find_candidates
from kbp.tsf.labelling import TASK, in_order, store_mentions, text_state
from kbp.tsf.labels import NONE
from kbp.tsf.merging import Claim, Spell, as_one, merge
from kbp.tsf.model import claims
from kbp.tsf.pairs import Pair, with_aliases
from kbp.tsf.reasons import store_reasons
from kbp.tsf.training import Trained

Triple = tuple[str, str, str]


@dataclass(frozen=True)
class Evidence:
    label: str
    rule: str
    confidence: float
    provenance: Provenance


@dataclass(frozen=True)
class Answer:
    query: Query
    bounds: Bounds
    evidence: dict[str, Evidence]  # for each closed bound, T1 to T4
    spells: list[Bounds]  # if the relation stopped and resumed

    def lines(self, run_id: str) -> Iterator[str]:
        cited: list[tuple[date, Provenance] | None] = [
            (day, self.evidence[name].provenance) if day else None
            for name, day in zip(BOUND_NAMES, self.bounds, strict=True)
        ]
        return submission_lines(self.query, run_id, cited)


def query_pairs(db: Database, queries: Sequence[Query], documents: Mapping[str, Row]) -> list[Pair]:
    """One pair for each different relation that is asked about."""
    asking = defaultdict(list)
    for query in queries:
        asking[_triple(query)].append(query)
    pairs = [
        Pair(
            *triple,
            entity_aliases=tuple(query.entity_kb_id for query in own if query.entity_kb_id),
            filler_aliases=tuple(query.filler_kb_id for query in own if query.filler_kb_id),
            documents=tuple(sorted({documents[query.document].id for query in own if query.document in documents})),
        )
        for triple, own in asking.items()
    ]
    return with_aliases(db, pairs)


def baseline(db: Database, queries: Sequence[Query], documents: Mapping[str, Row]) -> list[Answer]:
    if not reuse_run(db, TASK, "baseline", fingerprint(queries)):
        start_run(db, TASK, "baseline", fingerprint(queries), _settings(queries))
    answers = []
    for query in queries:
        claim = document_date_claim(query, documents.get(query.document))
        spell = as_one(merge([claim] if claim else []))
        evidence = {name: _evidence(claim) for name, claim in zip(BOUND_NAMES, spell.claims, strict=True) if claim}
        answers.append(Answer(query, spell.bounds, evidence, []))
    return answers


def fill(db: Database, trained: Trained, queries: Sequence[Query], documents: Mapping[str, Row]) -> list[Answer]:
    pairs = query_pairs(db, queries, documents)
    seen = {_triple(pair) for pair, known in zip(pairs, trained.has_seen(pairs), strict=True) if known}
    leaked = [query.id for query in queries if _triple(query) in seen]
    report = log.warning if leaked else log.info
    advice = f": {listed(leaked)}. For a fair score, train with --exclude." if leaked else ""
    report("The model was trained on %d of these %d queries%s", len(leaked), len(queries), advice)
    inputs = fingerprint(trained.run, text_state(db), pairs, queries)
    run = reuse_run(db, TASK, "fill", inputs)
    if run is None:
        found = find_candidates(db, pairs)
        with db.transaction():
            run = start_run(db, TASK, "fill", inputs, _settings(queries), model_run=trained.run)
            believed = _predict(db, run, trained, found)
            # Where the text gives nothing, the query's own word stands: that its document states the relation.
            denied = {_triple(c.pair) for c in in_order(found) if any(vote.label == NONE for vote in c.votes)}
            for query in (q for q in queries if q.document in documents and _triple(q) not in denied):
                fallback = document_date_claim(query, documents[query.document])
                if fallback and cites_both(fallback) and not any(claim.period for claim in believed[_triple(query)]):
                    believed[_triple(query)].append(fallback)
            _store_tuples(db, run, {_triple(pair): merge(believed[_triple(pair)]) for pair in pairs})
    return _stored_answers(db, run, queries)


def _settings(queries: Sequence[Query]) -> dict[str, object]:
    return {"queries": {q.id: [q.written_slot, q.entity, q.document, q.filler] for q in queries}}


def _triple(relation: Query | Pair | Row) -> Triple:
    return relation.entity, relation.slot, relation.filler


def _evidence(claim: Claim) -> Evidence:
    return Evidence(claim.label, claim.rule, claim.confidence, claim.provenance)


def _predict(db: Database, run: int, trained: Trained, found: dict[Pair, list[Candidate]]) -> dict[Triple, list[Claim]]:
    store_mentions(db, run, found)
    candidates, ids = in_order(found), [row.id for row in db.rows("tsf/mention_ids", run=run)]
    votes = (
        (run, c.pair.entity, c.pair.slot, mention, vote.label, vote.rule)
        for mention, c in zip(ids, candidates, strict=True)
        for vote in c.votes
    )
    db.copy("labels", ["run", "entity", "slot", "pair_mention", "label", "rule"], votes)
    believed, predictions = defaultdict(list), []
    claimed = list(claims(trained.fitted, candidates))
    store_reasons(db, run, trained.fitted, ((ids[n], candidates[n], claim.label) for n, claim in claimed))
    for number, claim in claimed:
        pair = candidates[number].pair
        believed[_triple(pair)].append(claim)
        predictions.append((run, pair.entity, pair.slot, ids[number], claim.label, claim.confidence, True))
    db.copy("predictions", ["run", "entity", "slot", "pair_mention", "value", "probability", "is_best"], predictions)
    return believed


def _store_tuples(db: Database, run: int, spells: Mapping[Triple, list[Spell]]) -> None:
    numbered = [
        (triple, number, spell)
        for triple, own in spells.items()
        for number, spell in enumerate([as_one(own), *(own if len(own) > 1 else [])])
    ]
    columns = ["run", "entity", "slot", "filler", "spell", *Bounds._fields]
    db.copy("tuples", columns, ((run, *triple, number, *spell.bounds) for triple, number, spell in numbered))
    rows = []
    for stored, (_, _, spell) in zip(db.rows("tsf/tuples", run=run), numbered, strict=True):
        for bound, claim in enumerate(spell.claims, 1):
            if claim:
                cited = claim.provenance
                offsets = (
                    [*map(list, spans)] for spans in (cited.entity, cited.filler, cited.justification, cited.time)
                )
                rows.append(
                    (
                        stored.id,
                        bound,
                        claim.label,
                        claim.rule,
                        claim.confidence,
                        cited.document,
                        *offsets,
                        cited.sentence,
                    )
                )
    offset_columns = [f"{name}_offsets" for name in ("entity", "filler", "justification", "time")]
    db.copy("bounds", ["tuple", "bound", "label", "rule", "confidence", "document", *offset_columns, "sentence"], rows)


def _stored_answers(db: Database, run: int, queries: Sequence[Query]) -> list[Answer]:
    evidence: dict[int, dict[str, Evidence]] = defaultdict(dict)
    for row in db.rows("tsf/bounds", run=run):
        entity, filler, justification, time = (
            tuple((start, end) for start, end in spans)
            for spans in (row.entity_offsets, row.filler_offsets, row.justification_offsets, row.time_offsets)
        )
        provenance = Provenance(row.document, entity, filler, justification, time, row.sentence)
        evidence[row.tuple][f"T{row.bound}"] = Evidence(row.label, row.rule, row.confidence, provenance)
    tuples = defaultdict(list)
    for row in db.rows("tsf/tuples", run=run):
        tuples[_triple(row)].append((row.id, Bounds.of(row)))
    answers = []
    for query in queries:
        (whole, bounds), *spells = tuples[_triple(query)]
        answers.append(Answer(query, bounds, dict(sorted(evidence[whole].items())), [spell for _, spell in spells]))
    return answers
