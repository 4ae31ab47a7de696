"""Date pairs that no query asks about, such as discovered facts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from kbp.batching import batches
from kbp.corpus.texts import Texts
from kbp.db.connection import Database
from kbp.db.models import read_model
from kbp.db.runs import fingerprint
from kbp.extraction.pairs import Pair
from kbp.extraction.spreading import with_database
from kbp.formats.relations import Bounds
from kbp.formats.tac import BOUND_NAMES
from kbp.knowledge.relations import relations
from kbp.learn.stored import StoredModel
from kbp.progress import counted, step
from kbp.schemas.relation import Relation
from kbp.tsf.candidates import find_candidates
from kbp.tsf.claiming import claims
from kbp.tsf.labelling import reading_version
from kbp.tsf.merging import Spell, merge
from kbp.tsf.training import DateTrainer

Spells = list[tuple[Bounds, dict[str, Any]]]  # of one pair, with the evidence for their bounds

_BATCH = 250
_PAIRS_WORTH_A_WORKER = 1000
_LEAST_CONFIDENCE = 0.65  # a query asks for the best guess, but a fact that nobody asked about is better left undated


class ModelDater:
    """It uses the latest temporal model, or the voters alone if there is none."""

    def __init__(self, db: Database) -> None:
        self._db, self._trainer = db, DateTrainer(db)

    @cached_property
    def version(self) -> str:
        return fingerprint(self._run, reading_version(self._db))

    @cached_property
    def relations(self) -> Mapping[str, Relation]:
        return relations(self._db)

    def spells(self, pairs: Sequence[Pair]) -> Iterator[Spells]:
        jobs, worth = batches(pairs, _BATCH), len(pairs) / _PAIRS_WORTH_A_WORKER
        dated = with_database(self._db, partial(_start, self._run), jobs, worth)
        with step(f"Dating {counted(len(pairs), 'fact')}", len(pairs)) as advance:
            for own in dated:
                yield from own
                advance(len(own))

    @cached_property
    def _run(self) -> int | None:
        return self._trainer.latest_run()


def _start(run: int | None, db: Database) -> Callable[[Sequence[Pair]], list[Spells]]:
    return partial(_date, db, Texts(db), read_model(db, run)[1] if run else StoredModel())


def _date(db: Database, texts: Texts, model: StoredModel, pairs: Sequence[Pair]) -> list[Spells]:
    found = find_candidates(db, pairs, texts)
    merged = (merge(claim for _, claim in claims(model, found[pair], _LEAST_CONFIDENCE)) for pair in pairs)
    return [[(spell.bounds, dict(_cited(spell))) for spell in spells] for spells in merged]


def _cited(spell: Spell) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, claim in zip(BOUND_NAMES, spell.claims, strict=True):
        if claim:
            (start, end), cited = claim.provenance.time[0], claim.provenance
            reason = {"label": claim.label, "rule": claim.rule, "confidence": claim.confidence}
            place = {"document": cited.document, "start": start, "end": end, "sentence": cited.sentence}
            terms = [(part, feature, round(weight, 4)) for part, feature, weight in claim.account()]
            yield name, {**reason, **place, "reasons": terms}
