"""Logistic regression for examples whose label is only known to lie in a set, on top of prior scores."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from kbp.learn.linear import Features, Floats, Linear, design_matrix, softmax, vocabulary_of


def fit_partial(
    examples: Sequence[Features],
    labels: Sequence[str],
    allowed: NDArray[np.bool_],
    prior: Floats,
    *,
    penalty: float,
    noise: float = 0.0,
    least_count: int = 2,
) -> Linear:
    """Maximise the probability that softmax(prior + scores) puts on each example's allowed labels.

    `allowed` and `prior` have a row an example. They may have columns beyond `labels`, which get no weights.
    `noise` is the share of examples whose labels are taken to be arbitrary, so that no one example can pull hard.
    With no evidence the weights stay 0, and the prior decides.
    """
    from threadpoolctl import threadpool_limits

    features = vocabulary_of(examples, least_count)
    model = Linear(list(labels), features, np.zeros((len(features), len(labels))))
    matrix = design_matrix(examples, model.columns)

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(model.weights.shape)
        scores = prior.copy()
        scores[:, : len(labels)] += matrix @ weights
        probabilities = softmax(scores)
        credit = (1 - noise) * allowed + noise * allowed.mean(axis=1, keepdims=True)
        within = (probabilities * credit).sum(axis=1, keepdims=True) + 1e-12
        error = (probabilities - probabilities * credit / within)[:, : len(labels)]
        return -np.log(within).sum() + penalty / 2 * flat @ flat, (matrix.T @ error + penalty * weights).ravel()

    with threadpool_limits(1):
        found = minimize(loss, model.weights.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 200})
    model.weights = found.x.reshape(model.weights.shape)
    return model
