"""The paper's local model: logistic regression on each mention alone, trained on the noisy labels."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from kbp.events.dossier import Candidate, Dossier
from kbp.events.features import mention_features
from kbp.events.models.contract import Prediction
from kbp.learn.linear import Floats, fit_logistic, softmax
from kbp.learn.stored import StoredModel

NIL = "NIL"
_NEGLIGIBLE = 0.01


class Local:
    default_aggregate = "noisy-or"

    def fit(self, dossiers: Sequence[Dossier], seed: int) -> StoredModel:
        sample = balanced_sample([candidate for dossier in dossiers for candidate in dossier.candidates], seed)
        # A mention with two votes, such as a 105 that is both passengers and fatalities, counts half for each.
        votes = [(candidate, vote) for candidate in sample for vote in candidate.votes or [NIL]]
        classifier = fit_logistic(
            [mention_features(candidate) for candidate, _ in votes],
            [vote for _, vote in votes],
            [1 / max(len(candidate.votes), 1) for candidate, _ in votes],
        )
        return StoredModel({"mention": classifier})

    def predict(self, fitted: StoredModel, dossier: Dossier) -> Iterator[Prediction]:
        classifier = fitted.parts["mention"]
        scores = classifier.scores([mention_features(candidate) for candidate in dossier.candidates])
        return predictions_from(dossier, classifier.labels, scores)


def balanced_sample(candidates: Sequence[Candidate], seed: int) -> list[Candidate]:
    """Every labelled mention, and as many NIL mentions."""
    labelled = [candidate for candidate in candidates if candidate.votes]
    nil = [candidate for candidate in candidates if not candidate.votes]
    return labelled + random.Random(seed).sample(nil, min(len(labelled), len(nil)))


def predictions_from(dossier: Dossier, labels: Sequence[str], scores: Floats) -> Iterator[Prediction]:
    """Turn each candidate's scores into probabilities over NIL and the slots that its type can fill."""
    slots = dossier.template.slots
    for candidate, row in zip(dossier.candidates, scores, strict=True):
        possible = [
            label == NIL or (label in slots and candidate.type in slots[label].mention_types) for label in labels
        ]
        if not any(possible):
            continue
        probabilities = softmax(np.where(possible, row, -np.inf))
        best = labels[int(probabilities.argmax())]
        for label, probability in zip(labels, probabilities.tolist(), strict=True):
            if label != NIL and probability >= _NEGLIGIBLE:
                value = dossier.spellings[label][candidate.value]
                yield Prediction(candidate.mention, label, value, probability, label == best)
