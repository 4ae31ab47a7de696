"""The pooled model, trained on whole events and not on noisy labels of mentions. docs/models.md describes it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from threadpoolctl import threadpool_limits

from kbp.events.dossier import Dossier
from kbp.events.models.contract import Prediction
from kbp.events.models.pooled.answers import predictions_of, reconcile, without_guesswork
from kbp.events.models.pooled.implied import Record
from kbp.events.models.pooled.judge import JUDGE, fit_judge, judge
from kbp.events.models.pooled.proposal import Proposal
from kbp.events.models.pooled.proposals import propose
from kbp.events.models.pooled.reader import fit_readers, read
from kbp.events.models.pooled.targets import right_values
from kbp.learn.reasons import Reason, weighed
from kbp.learn.stored import StoredModel

# A guess raises F1 if its chance exceeds half of F1. This is less, as F1 is measured on the judge's own data
# and the final reader, which has seen every event, is better than those that the judge learned from.
_THRESHOLD_PER_F1 = 0.36
_LOWEST_THRESHOLD = 0.15
_SPARE_THRESHOLD = 0.6  # for further values of a slot that any one value fills


class Pooled:
    default_aggregate = "sum"
    # A fill asks for an event's reasons straight after its predictions, and both rest on the same proposals.
    _latest: tuple[StoredModel, Dossier, list[Proposal]] | None = None

    def fit(self, dossiers: Sequence[Dossier], seed: int) -> StoredModel:
        with threadpool_limits(1):  # threads only contend on vectors this short
            return self._fit(dossiers, seed)

    def _fit(self, dossiers: Sequence[Dossier], seed: int) -> StoredModel:
        readers, unseen = fit_readers(dossiers, seed)
        records = {d.event: {slot: values[0][0] for slot, values in d.known.items() if values} for d in dossiers}
        model = StoredModel(readers, {"records": records})
        proposed = [
            [p for p in propose(dossier, beliefs, _others(records, dossier)) if p.slot in dossier.known]
            for dossier, beliefs in zip(dossiers, unseen, strict=True)
        ]
        right = {p for dossier, own in zip(dossiers, proposed, strict=True) for p in _right(dossier, own)}
        proposals = [proposal for own in proposed for proposal in own]
        fit_judge(model, proposals, [proposal in right for proposal in proposals], seed)
        judge(model, proposals)
        threshold = max(_THRESHOLD_PER_F1 * _best_f1(dossiers, proposed, right), _LOWEST_THRESHOLD)
        model.parameters["threshold"] = threshold = round(threshold, 2)
        slots = dossiers[0].template.slots
        own = {name: (threshold, threshold if slot.wants_all else _SPARE_THRESHOLD) for name, slot in slots.items()}
        model.parameters["thresholds"] = {"sum": own, "noisy-or": own}
        return model

    def predict(self, fitted: StoredModel, dossier: Dossier) -> Iterator[Prediction]:
        proposals = _proposals(fitted, dossier)
        self._latest = fitted, dossier, proposals
        judge(fitted, proposals)
        threshold = fitted.parameters["threshold"]
        for proposal in reconcile(dossier.template, without_guesswork(proposals, threshold), threshold):
            yield from predictions_of(proposal, proposal.confidence >= threshold)

    def reasons(self, fitted: StoredModel, dossier: Dossier, predictions: Sequence[Prediction]) -> list[list[Reason]]:
        latest = self._latest
        own = latest[2] if latest and latest[0] is fitted and latest[1] is dossier else _proposals(fitted, dossier)
        proposals = {(proposal.slot, proposal.value): proposal for proposal in own}
        return [_reasons(fitted, proposals[p.slot, p.value], p.mention) for p in predictions]


def _proposals(fitted: StoredModel, dossier: Dossier) -> list[Proposal]:
    return list(propose(dossier, read(fitted.parts, dossier), _others(fitted.parameters["records"], dossier)))


def _reasons(fitted: StoredModel, proposal: Proposal, mention: int | None) -> list[Reason]:
    """The reader's, if it read the value off this mention, and otherwise those of the judge's linear half."""
    for _, reading in proposal.belief.readings:
        if (reading.source.mention if reading.source else None) == mention:
            return weighed("reader", fitted.parts[proposal.slot], reading.cues, proposal.slot)
    return weighed(JUDGE, fitted.parts[JUDGE], proposal.features, proposal.slot)


def _others(records: Mapping[str, Record], dossier: Dossier) -> list[Record]:
    return [record for event, record in records.items() if event != dossier.event]


def _right(dossier: Dossier, proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    for slot, known in dossier.known.items():
        own = {proposal.value: proposal for proposal in proposals if proposal.slot == slot}
        for values in right_values(known, dossier.template.slots[slot], own):
            yield from (own[value] for value in values)


def _best_f1(dossiers: Sequence[Dossier], proposed: Sequence[Sequence[Proposal]], right: set[Proposal]) -> float:
    """At whatever threshold gives the most."""
    slots = dossiers[0].template.slots
    wanted = sum(len(v) if slots[slot].wants_all else bool(v) for d in dossiers for slot, v in d.known.items())
    guesses = []
    for dossier, own in zip(dossiers, proposed, strict=True):
        kept = reconcile(dossier.template, own, 1.0)
        best = {proposal.slot: proposal for proposal in reversed(kept)}
        guesses += [proposal for proposal in kept if slots[proposal.slot].wants_all or proposal is best[proposal.slot]]
    hits = accumulate(guess in right for guess in sorted(guesses, key=lambda guess: -guess.confidence))
    return max((2 * count / (made + wanted) for made, count in enumerate(hits, 1)), default=0.0)
