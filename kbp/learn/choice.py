"""Learn to choose among options when it is known only that one of several is right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, vstack

from kbp.learn.linear import Floats


class Question(NamedTuple):
    """The options, as rows of a design matrix. At least one is right."""

    right: NDArray[np.intp]
    wrong: NDArray[np.intp]


def fit_choice(
    matrix: csr_matrix, questions: Sequence[Question], prior: Floats, *, penalty: float, steps: int, noise: float = 0.0
) -> Floats:
    """The weights, held near `prior`, under which each question's softmax puts most mass on its right options.

    The loss is -log(that mass + noise), so with some noise a question that cannot be answered is given up on.
    """
    if not questions:
        return prior
    parts = [part for question in questions for part in (np.concatenate(question), question.right)]
    used, rows = np.unique(np.concatenate(parts), return_inverse=True)
    sizes = np.array([len(part) for part in parts])
    starts, signs = np.cumsum(sizes) - sizes, np.tile([1.0, -1.0], len(questions))
    matrix = matrix[used]

    def loss_and_gradient(weights: Floats, noise: float) -> tuple[float, Floats]:
        scores = (matrix @ weights)[rows]
        peaks = np.maximum.reduceat(scores, starts)
        powers = np.exp(scores - np.repeat(peaks, sizes))
        totals = np.add.reduceat(powers, starts)
        log_totals = peaks + np.log(totals)
        log_masses = log_totals[1::2] - log_totals[::2]
        cushioned = np.logaddexp(log_masses, np.log(noise)) if noise else log_masses
        trust = np.repeat(np.exp(log_masses - cushioned), 2)
        pulls = np.bincount(rows, powers * np.repeat(signs * trust / totals, sizes))
        drift = weights - prior
        return penalty / 2 * drift @ drift - cushioned.sum(), matrix.T @ pulls + penalty * drift

    # At the start every question looks unanswerable, so none is given up on in the first steps.
    weights = prior
    for cushion, count in [(0.0, steps // 3), (noise, steps - steps // 3)] if noise else [(0.0, steps)]:
        options = {"maxiter": count, "maxcor": 5}
        weights = minimize(loss_and_gradient, weights, (cushion,), "L-BFGS-B", jac=True, options=options).x
    return weights


def fit_yes_or_no(matrix: csr_matrix, answers: Sequence[bool], prior: Floats, penalty: float) -> Floats:
    """Logistic regression that falls back on `prior`: each row is weighed against an option with no features."""
    blank = np.array([len(answers)])
    questions = [
        Question(np.array([row]), blank) if answer else Question(blank, np.array([row]))
        for row, answer in enumerate(answers)
    ]
    with_blank = vstack([matrix, csr_matrix((1, len(prior)))], format="csr")
    return fit_choice(with_blank, questions, prior, penalty=penalty, steps=100)
