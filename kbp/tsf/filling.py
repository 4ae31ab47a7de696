"""Answer temporal queries: a tuple for each, with the evidence for every bound."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from psycopg.types.json import Jsonb

from kbp.corpus.stored import StoredText
from kbp.db.connection import Database
from kbp.db.runs import answered_before, fingerprint, note_answered, prune_runs, reuse_run, start_run
from kbp.extraction.excerpts import possible_documents
from kbp.extraction.pairs import Pair, with_aliases
from kbp.extraction.training import Trained
from kbp.formats.tac import BOUND_NAMES, Query
from kbp.knowledge.relations import relations
from kbp.learn.reasons import as_stored
from kbp.progress import counted, listed, log
from kbp.tsf.answers import BoundEvidence, TemporalAnswer, Triple, store_tuples, triple_of
from kbp.tsf.baseline import cites_both, document_date_claim
from kbp.tsf.candidates import DateCandidate, find_candidates
from kbp.tsf.claiming import claims
from kbp.tsf.labelling import TASK, in_order, reading_version, store_mentions, text_state
from kbp.tsf.merging import Claim, as_one, merge
from kbp.tsf.training import DateTrainer, seen_by


def query_pairs(db: Database, queries: Sequence[Query], documents: Mapping[str, StoredText]) -> list[Pair]:
    """One pair for each different relation that is asked about."""
    known = relations(db)
    pairs = [
        Pair(
            entity,
            known[slot],
            filler,
            entity_aliases=tuple(query.entity_kb_id for query in own if query.entity_kb_id),
            filler_aliases=tuple(query.filler_kb_id for query in own if query.filler_kb_id),
            documents=tuple(sorted({documents[query.document].id for query in own if query.document in documents})),
        )
        for (entity, slot, filler), own in _by_triple(queries).items()
    ]
    return with_aliases(db, pairs)


def baseline(db: Database, queries: Sequence[Query], documents: Mapping[str, StoredText]) -> list[TemporalAnswer]:
    if not reuse_run(db, TASK, "baseline", fingerprint(queries)):
        start_run(db, TASK, "baseline", fingerprint(queries), _settings(queries))
    answers, pairs = [], {triple_of(pair): pair for pair in query_pairs(db, queries, {})}
    for query in queries:
        claim = document_date_claim(query, pairs[triple_of(query)], documents.get(query.document))
        spell = as_one(merge([claim] if claim else []))
        evidence = {name: _evidence(claim) for name, claim in zip(BOUND_NAMES, spell.claims, strict=True) if claim}
        answers.append(TemporalAnswer(query, spell.bounds, evidence, []))
    return answers


def run_fill(db: Database, queries: Sequence[Query], documents: Mapping[str, StoredText]) -> int:
    """Answer with the latest model, and give the run that holds the answers."""
    trained = DateTrainer(db, query_pairs(db, queries, {})).latest()
    pairs = query_pairs(db, queries, documents)
    seen = set(map(triple_of, seen_by(trained, pairs)))
    leaked = [query.id for query in queries if triple_of(query) in seen]
    report = log.warning if leaked else log.info
    advice = f": {listed(leaked)}. For a fair score, train with --exclude." if leaked else ""
    report("The model was trained on %d of %s%s", len(leaked), counted(len(queries), "query", "queries"), advice)
    if timeless := sorted({pair.slot for pair in pairs if not pair.relation.temporal}):
        log.warning("These relations have no span in time, so their queries get NIL: %s", listed(timeless))
    inputs = fingerprint(trained.run, text_state(db), pairs, queries)
    if run := reuse_run(db, TASK, "fill", inputs):
        return run
    pair_inputs = _pair_inputs(db, trained, pairs, queries)
    earlier = answered_before(db, pair_inputs)
    found = find_candidates(db, [pair for pair in pairs if pair not in earlier])
    with db.transaction():
        run = start_run(db, TASK, "fill", inputs, _settings(queries), model_run=trained.run)
        believed = _predict(db, run, trained, found)
        # Where the text gives nothing, the query's own word stands: that its document states the relation.
        undenied = {triple_of(p): p for p, own in found.items() if not any(c.is_denied for c in own)}
        for query in (q for q in queries if q.document in documents and triple_of(q) in undenied):
            fallback = document_date_claim(query, undenied[triple_of(query)], documents[query.document])
            if fallback and cites_both(fallback) and not any(claim.period for claim in believed[triple_of(query)]):
                believed[triple_of(query)].append(fallback)
        store_tuples(db, run, {triple_of(pair): merge(believed[triple_of(pair)]) for pair in found})
        reused = [{"run": old, "entity": p.entity, "slot": p.slot, "filler": p.filler} for p, old in earlier.items()]
        db.execute("tsf/reuse_answers", run=run, earlier=Jsonb(reused))
        note_answered(db, run, pair_inputs.values())
        prune_runs(db, TASK, "fill")
    return run


def _pair_inputs(db: Database, trained: Trained, pairs: Sequence[Pair], queries: Sequence[Query]) -> dict[Pair, str]:
    """For each pair, a fingerprint of all that its answer depends on."""
    possible, asking = possible_documents(db, pairs), _by_triple(queries)
    serials = dict(db.rows(tuple[str, int], "corpus/serials", ids=list(set().union(*possible.values()))))
    reader = trained.run, reading_version(db)
    return {
        pair: fingerprint(reader, pair, asking[triple_of(pair)], sorted(serials[document] for document in own))
        for pair, own in possible.items()
    }


def _by_triple(queries: Sequence[Query]) -> dict[Triple, list[Query]]:
    asking = defaultdict(list)
    for query in queries:
        asking[triple_of(query)].append(query)
    return asking


def _settings(queries: Sequence[Query]) -> dict[str, object]:
    return {"queries": {q.id: [q.written_slot, q.entity, q.document, q.filler] for q in queries}}


def _evidence(claim: Claim) -> BoundEvidence:
    return BoundEvidence(claim.label, claim.rule, claim.confidence, claim.provenance)


def _predict(
    db: Database, run: int, trained: Trained, found: dict[Pair, list[DateCandidate]]
) -> dict[Triple, list[Claim]]:
    store_mentions(db, run, found)
    candidates, ids = in_order(found), db.column(int, "tsf/mention_ids", run=run)
    votes = (
        (run, c.pair.entity, c.pair.slot, mention, label, vote.rule)
        for mention, c in zip(ids, candidates, strict=True)
        for label, support in c.support.items()
        for vote in support.votes
    )
    db.copy("labels", ["run", "entity", "slot", "pair_mention", "label", "rule"], votes)
    believed, predictions, accounts = defaultdict(list), [], []
    for number, claim in claims(trained.fitted, candidates):
        pair = candidates[number].pair
        believed[triple_of(pair)].append(claim)
        labelled = run, pair.entity, pair.slot, ids[number], claim.label
        predictions.append((*labelled, claim.confidence, True))
        accounts.append((*labelled, as_stored(claim.account())))
    db.copy("score_terms", ["run", "entity", "slot", "pair_mention", "value", "terms"], accounts)
    db.copy("predictions", ["run", "entity", "slot", "pair_mention", "value", "probability", "is_best"], predictions)
    return believed
