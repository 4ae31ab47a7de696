"""Say when discovered facts held, by reading their evidence as a temporal query's documents are read."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kbp.batching import batches
from kbp.corpus.annotation import annotator
from kbp.db.connection import Database, Row
from kbp.db.models import read_model
from kbp.db.runs import fingerprint
from kbp.formats.relations import SPOUSE, Bounds
from kbp.formats.tac import BOUND_NAMES
from kbp.learn.stored import StoredModel
from kbp.tsf import labelling
from kbp.tsf.candidates import find_candidates
from kbp.tsf.merging import Spell, merge
from kbp.tsf.model import claims
from kbp.tsf.pairs import Pair

_MOST_AT_EACH_END = 3  # of a fact's documents in order of time: those between can hardly move a bound
_MOST_CONFIDENT = 4
_BATCH = 5000


class Dated(NamedTuple):
    bounds: Bounds
    evidence: dict[str, Any]  # for each closed bound, T1 to T4


UNDATED = [Dated(Bounds(), {})]


class Dater:
    """It uses the latest temporal model, or the cue rules if there is none."""

    def __init__(self, db: Database) -> None:
        self._db = db
        model = db.row("models/latest", task=labelling.TASK, name=None)
        self.model_run = model.run if model else None

    def question(self, slot: str, evidence: Sequence[Row]) -> tuple[str, Pair]:
        """The pair to date, after a fingerprint of all that its dates depend on. The evidence comes best first."""
        in_time = sorted({(str(row.date), row.document) for row in evidence})
        documents = {document for _, document in in_time[:_MOST_AT_EACH_END] + in_time[-_MOST_AT_EACH_END:]}
        documents |= {row.document for row in evidence[:_MOST_CONFIDENT]}
        read = [row for row in evidence if row.document in documents]
        # Under the names that these documents use, so that no other document can change the answer.
        sides = [sorted({row.entity for row in read}), sorted({row.filler for row in read})]
        first, second = sorted(sides) if slot == SPOUSE else sides
        pair = Pair(first[0], slot, second[0], (*first[1:],), (*second[1:],), (*sorted(documents),), searches=False)
        versions = sorted({row.serial for row in read})
        return fingerprint(pair, versions, self.model_run, annotator(), labelling.LEARNER_VERSION), pair

    def answers(self, questions: dict[str, Pair]) -> dict[str, list[Dated]]:
        """The spells for each fingerprint. What an earlier run has dated is not read again."""
        dated: dict[str, list[Dated]] = {}
        for row in self._db.rows("relations/kept_dates", inputs=list(questions)):
            dated.setdefault(row.dating_inputs, []).append(Dated(Bounds.of(row), row.dating))
        pending = sorted(questions.keys() - dated.keys(), key=lambda inputs: questions[inputs].documents)
        model = read_model(self._db, self.model_run) if self.model_run and pending else StoredModel()
        for batch in batches(pending, _BATCH):
            found = find_candidates(self._db, [questions[inputs] for inputs in batch])
            for inputs in batch:
                spells = merge(claim for _, claim in claims(model, found[questions[inputs]]))
                dated[inputs] = [Dated(spell.bounds, dict(_cited(spell))) for spell in spells] or UNDATED
        return dated


def _cited(spell: Spell) -> Iterable[tuple[str, dict[str, Any]]]:
    for name, claim in zip(BOUND_NAMES, spell.claims, strict=True):
        if claim:
            (start, end), cited = claim.provenance.time[0], claim.provenance
            reason = {"label": claim.label, "rule": claim.rule, "confidence": claim.confidence}
            yield name, {**reason, "document": cited.document, "start": start, "end": end, "sentence": cited.sentence}
