"""Searn (Daumé 2006): learn each decision from what it costs the whole sequence under the policy learned so far."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel, ConfigDict, Field
from scipy.sparse import csr_matrix

from kbp.learn.linear import Floats, Linear, design_matrix, vocabulary_of
from kbp.learn.passive_aggressive import fit_passive_aggressive
from kbp.learn.sequences import Integers, Sequences, greedy_policy, state_feature, transitions


class SearnSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    iterations: int = Field(default=4, ge=1)
    epochs: int = Field(default=8, ge=1)
    beta: float = Field(default=0.3, gt=0, le=1)
    c: float = Field(default=1.0, gt=0)


def mixture_weights(iterations: int, beta: float, *, with_gold: bool) -> Floats:
    """The share of the gold policy, if wanted, and of each iteration's classifier."""
    learned = beta * (1 - beta) ** np.arange(iterations - 1.0, -1, -1)
    return np.array([(1 - beta) ** iterations, *learned]) if with_gold else learned / learned.sum()


def fit_searn(
    items: Sequence[Sequence[str]],
    errors: Floats,
    sequences: Sequences,
    labels: list[str],
    *,
    examples: Integers,
    settings: SearnSettings,
    seed: int,
) -> Linear:
    """The final mixture as one linear model: its classifiers' weights, each times its share.

    `errors` has 0 for an item's right labels, 1 for wrong ones and infinity for those that it cannot have. Roll-outs
    pass through all `items`, and the classifiers learn from those numbered in `examples`.
    """
    random = np.random.default_rng(seed)
    state_features = [state_feature(label) for label in labels]
    features = vocabulary_of([state_features, *(items[number] for number in examples)])
    columns = {name: column for column, name in enumerate(features)}
    static, state_columns = design_matrix(items, columns), np.array([columns[name] for name in state_features])
    barred = np.where(np.isinf(errors), -np.inf, 0.0)
    policies = [np.repeat(errors.argmin(axis=1)[:, None], len(labels), axis=1)]
    classifiers = []
    for done in range(settings.iterations):
        # One draw an item serves all roll-outs, so that their costs differ by the forced label and not by luck.
        drawn = random.choice(len(policies), len(items), p=mixture_weights(done, settings.beta, with_gold=True))
        policy = np.stack(policies)[drawn, np.arange(len(items))]
        states = state_columns[sequences.states(policy)[examples]]
        in_state = csr_matrix((np.ones(len(states)), states, np.arange(len(states) + 1)), (len(states), len(features)))
        costs = sequences.roll_out_costs(policy, errors)[examples]
        weights = fit_passive_aggressive(
            static[examples] + in_state, costs, epochs=settings.epochs, c=settings.c, random=random
        )
        classifiers.append(weights)
        policies.append(greedy_policy(static @ weights + barred, transitions(Linear(labels, features, weights))))
    shares = mixture_weights(settings.iterations, settings.beta, with_gold=False)
    return Linear(labels, features, np.tensordot(shares, classifiers, axes=1))
