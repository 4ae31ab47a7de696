"""Linear models over named features, so that every weight can be read in SQL."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

Floats = NDArray[np.float64]
Features = Sequence[str] | Mapping[str, float]  # names alone have the value 1
BIAS = "bias"


def vocabulary_of(examples: Iterable[Features], least_count: int = 1) -> list[str]:
    counts = Counter(chain.from_iterable(examples))
    return [BIAS, *sorted(name for name, count in counts.items() if count >= least_count and name != BIAS)]


def design_matrix(examples: Sequence[Features], columns: dict[str, int]) -> csr_matrix:
    """One row an example, with the bias in column 0. Unknown features are passed over."""
    indices: list[int] = []
    values: list[float] = []
    pointers = [0]
    for example in examples:
        named = example if isinstance(example, Mapping) else dict.fromkeys(example, 1.0)
        row = {0: 1.0} | {columns[name]: value for name, value in named.items() if name in columns}
        indices += row
        values += row.values()
        pointers.append(len(indices))
    matrix = csr_matrix((values, indices, pointers), shape=(len(examples), len(columns)), dtype=np.float64)
    matrix.sort_indices()
    return matrix


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


@dataclass
class Linear:
    labels: list[str]
    features: list[str]  # the bias first
    weights: Floats  # a row a feature, a column a label

    @cached_property
    def columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.features)}

    def scores(self, examples: Sequence[Features]) -> Floats:
        return np.asarray(design_matrix(examples, self.columns) @ self.weights)

    def named_weights(self) -> Iterator[tuple[str, str, float]]:
        """(label, feature, weight). Biases come first, in the order of the labels, and zeros are left out."""
        for feature, row in zip(self.features, self.weights.tolist(), strict=True):
            for label, weight in zip(self.labels, row, strict=True):
                if weight or feature == BIAS:
                    yield label, feature, weight

    @classmethod
    def from_named_weights(cls, named: Sequence[tuple[str, str, float]]) -> "Linear":
        labels = sorted({label for label, _, _ in named})
        features = vocabulary_of([[feature for _, feature, _ in named]])
        model = cls(labels, features, np.zeros((len(features), len(labels))))
        for label, feature, weight in named:
            model.weights[model.columns[feature], labels.index(label)] = weight
        return model


def fit_logistic(
    examples: Sequence[Features],
    labels: Sequence[str],
    sample_weights: Sequence[float] | None = None,
    *,
    least_count: int = 1,
) -> Linear:
    """Multi-class logistic regression. The softmax of the result's scores gives its probabilities."""
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    features, classes = vocabulary_of(examples, least_count), sorted(set(labels))
    model = Linear(classes, features, np.zeros((len(features), len(classes))))
    if len(classes) > 1:
        learner = LogisticRegression(fit_intercept=False, max_iter=1000, tol=1e-3)
        with threadpool_limits(1):  # threads only contend on vectors this short
            learner.fit(design_matrix(examples, model.columns), labels, sample_weights)
        model.weights[:, -len(learner.coef_) :] = learner.coef_.T
    return model
