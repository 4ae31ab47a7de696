"""Learn from bags of examples, of which a table lists some that are true and is silent on the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from kbp.learn.linear import Features, Floats, Linear, design_matrix, vocabulary_of

_BY_CHANCE = 0.02  # the chance that a bag is listed though none of its examples is true


class Bag(NamedTuple):
    examples: Sequence[Features]
    priors: Sequence[float]
    is_listed: bool
    coverage: float  # the chance that the table would list it, if it were true


def fit_bags(bags: Sequence[Bag], label: str, *, penalty: float, least_count: int = 2) -> Linear:
    """Logistic corrections to the priors. A bag is true if any of its examples is.

    So a listed bag need only have one true example, and an unlisted one counts against its examples only as far as
    the table is complete. With no evidence the weights stay 0, and the priors decide.
    """
    from threadpoolctl import threadpool_limits

    examples = [example for bag in bags for example in bag.examples]
    features = vocabulary_of(examples, least_count)
    model = Linear([label], features, np.zeros((len(features), 1)))
    matrix = design_matrix(examples, model.columns)
    offsets = logit([prior for bag in bags for prior in bag.priors])
    bag_of = np.repeat(np.arange(len(bags)), [len(bag.examples) for bag in bags])
    is_listed = np.array([bag.is_listed for bag in bags])
    coverage = np.array([bag.coverage for bag in bags])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = offsets + matrix @ weights
        all_false = np.exp(-np.bincount(bag_of, np.logaddexp(0, scores)))
        listing = coverage * (1 - (1 - _BY_CHANCE) * all_false)
        likelihood = np.where(is_listed, listing, 1 - listing)
        slope = np.where(is_listed, -1, 1) * coverage * (1 - _BY_CHANCE) * all_false / likelihood
        gradient = matrix.T @ (slope[bag_of] * expit(scores)) + penalty * weights
        return -np.log(likelihood).sum() + penalty / 2 * weights @ weights, gradient

    with threadpool_limits(1):
        found = minimize(loss, model.weights[:, 0], jac=True, method="L-BFGS-B", options={"maxiter": 200})
    model.weights[:, 0] = found.x
    return model


def corrected(model: Linear, examples: Sequence[Features], priors: Sequence[float]) -> Floats:
    return np.asarray(expit(logit(priors) + model.scores(examples)[:, 0]))
