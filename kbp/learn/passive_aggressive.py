"""Cost-sensitive classification: prediction-based PA-II (Crammer et al. 2006), with averaged weights."""

import math

import numpy as np
from scipy.sparse import csr_matrix

from kbp.learn.linear import Floats


def correction(scores: Floats, costs: Floats, squared_norm: float, c: float) -> tuple[int, int, float] | None:
    """(label to raise, label to lower, step size), or None if the top-scoring label costs nothing.

    The least of `costs` is 0, and a label that the example cannot have scores minus infinity.
    """
    predicted = int(scores.argmax())
    if not costs[predicted]:
        return None
    wanted = int(np.where(costs == 0, scores, -np.inf).argmax())
    loss = scores[predicted] - scores[wanted] + math.sqrt(costs[predicted])
    return wanted, predicted, loss / (2 * squared_norm + 1 / (2 * c))


def fit_passive_aggressive(
    examples: csr_matrix, costs: Floats, *, epochs: int, c: float, random: np.random.Generator
) -> Floats:
    """Weights with a row a feature and a column a label. An infinite cost rules a label out for that example."""
    costs = costs - costs.min(axis=1, keepdims=True)
    barred = np.where(np.isinf(costs), -np.inf, 0.0)
    features = np.split(examples.indices.astype(np.intp), examples.indptr[1:-1])
    values = np.split(examples.data, examples.indptr[1:-1])
    # Each update is also kept times its moment, which gives the average without a sum at every step.
    weights, timed = np.zeros((2, examples.shape[1], costs.shape[1]))
    order = np.concatenate([random.permutation(len(costs)) for _ in range(epochs)])
    for moment, row in enumerate(order.tolist()):
        own, x = features[row], values[row]
        if found := correction(x.dot(weights.take(own, axis=0)) + barred[row], costs[row], x.dot(x), c):
            wanted, predicted, size = found
            for label, change in (wanted, size * x), (predicted, -size * x):
                weights[own, label] += change
                timed[own, label] += moment * change
    averaged: Floats = weights - timed / max(len(order), 1)
    return averaged
