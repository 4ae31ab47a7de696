"""Learn what sets some examples apart from an unlabelled mass, in which others of their kind are hidden.

The examples least like the known ones are taken for the other kind. A nearest-centroid classifier then labels all, and
learns again from its own labels. The boundary goes where the fewest examples lie, as in transductive learning.

That takes in near kinds too. Given a second opinion of the examples that it found, ridge regression tells those apart.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, diags

from kbp.learn.linear import Floats

_ROUNDS = 4
_WORTH_OF_THE_FOUND = 20  # known groups: more would let the classifier drift away from what is known
_WORTH_IN_THE_DENSITY = 10  # of all the known groups together
_CLEARLY_UNLIKE = 0.8  # times the positives' usual likeness
_BOUNDARIES = np.linspace(0.45, 0.8, 15)  # on a scale on which the negatives' mean is 0 and the positives' is 1
_BANDWIDTH, _SHARPNESS = 0.07, 60
# By how much of their likeness the positives exceed the rest. Any mass can be cut in two, and then they hardly do.
_LEAST_GAP, _CLEAR_GAP = 0.18, 0.35
_RIDGE, _SHARPENED_BOUNDARIES = 1.5, np.linspace(0.4, 0.6, 9)
_WITH_NO_GAP = 0.575  # what lies halfway is more often of a near kind
_FEW_NEGATIVES, _NEGATIVES_FOR_HALF_TRUST = 2, 30
_COMMON = 0.05  # of the rows


class Contrast(NamedTuple):
    """A score that is 0 for the usual negative and 1 for the usual positive."""

    weights: Floats
    likeness_weight: float
    offset: float

    def scores(self, vectors: csr_matrix, likeness: Floats) -> Floats:
        """`vectors` may lack the last columns."""
        return np.asarray(vectors @ self.weights[: vectors.shape[1]] + self.likeness_weight * likeness + self.offset)


class Separation(NamedTuple):
    contrast: Contrast
    scores: Floats  # of each example, by a classifier that had not seen its group
    boundary: float
    positive: Floats  # each example's weight as one
    trust: float  # from 0, if the unlabelled examples show no second kind, to 1


def separate(
    vectors: csr_matrix, groups: NDArray[np.intp], likeness: Floats, seeds: NDArray[np.bool_]
) -> Separation | None:
    """The first rows are known, and each has a group. `seeds` are those of the rest that are likely to be positive.

    `likeness` is a similarity to the known kind that owes nothing to the unlabelled rows. None if all are alike.
    """
    count = len(groups)
    known = 1 / np.bincount(groups)[groups]
    groups = np.concatenate([groups, groups.max(initial=-1) + 1 + np.arange(len(seeds))])
    found, positive = seeds, np.concatenate([known, seeds.astype(np.float64)])
    if not positive.any():
        return None
    others = likeness[count:] < _CLEARLY_UNLIKE * np.average(likeness, weights=positive)
    for _ in range(_ROUNDS):
        if others.sum() < _FEW_NEGATIVES or not positive.any():
            return None
        negative = np.concatenate([0 * known, others.astype(np.float64)])
        # Without the seeds, a few reprints, which bear each other out, would soon be all that is left.
        taught = found | seeds
        teaching: Floats = np.concatenate([known, taught * min(1, _WORTH_OF_THE_FOUND / max(int(taught.sum()), 1))])
        (towards, near), (away, far) = (_centroid(vectors, groups, weights) for weights in (teaching, negative))
        spread = (near - far).std() or 1.0
        raw = (near - far) / spread + likeness
        low, high = np.average(raw, weights=negative), np.average(raw, weights=positive)
        if high <= low:
            return None
        scores = (raw - low) / (high - low)
        boundary = _emptiest(scores, known, _BOUNDARIES)
        found = scores[count:] > boundary
        others, positive = ~found, np.concatenate([known, found.astype(np.float64)])
    if not (others.any() and positive.any()):
        return None
    gap = 1 - likeness[count:][others].mean() / np.average(likeness, weights=positive)
    trust = np.interp(gap, [_LEAST_GAP, _CLEAR_GAP], [0, 1]) / (1 + (_NEGATIVES_FOR_HALF_TRUST / others.sum()) ** 2)
    contrast = Contrast((towards - away) / spread / (high - low), 1 / (high - low), -low / (high - low))
    return Separation(contrast, scores, boundary, positive, float(trust))


def sharpen(first: Separation, vectors: csr_matrix, groups: NDArray[np.intp], labels: Floats) -> Separation:
    """`labels` has the probability that each row is positive, or NaN to leave it out. The known rows come first."""
    used = ~np.isnan(labels)
    taught, targets = vectors[used], labels[used]
    inverse = np.linalg.inv(_products(taught) + 1 + _RIDGE * np.eye(len(targets)))
    duals = inverse @ targets
    weights = taught.T @ duals
    raw = vectors @ weights + duals.sum()
    # Ridge regression gives in closed form what it would have said without a row, or without a group of them.
    residuals = duals / inverse.diagonal()
    for rows in (np.flatnonzero(groups == group) for group in np.flatnonzero(np.bincount(groups) > 1)):
        residuals[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], duals[rows])
    raw[used] = targets - residuals
    positive = np.where(used, labels > 0.5, 0.0)
    if not positive.any() or (high := raw[positive > 0].mean()) <= (low := np.average(raw[used], weights=1 - targets)):
        return first
    scores, known = (raw - low) / (high - low), 1 / np.bincount(groups)[groups]
    contrast = Contrast(weights / (high - low), 0.0, (duals.sum() - low) / (high - low))
    boundary = _emptiest(scores, known, _SHARPENED_BOUNDARIES, _WITH_NO_GAP)
    return Separation(contrast, scores, boundary, positive, first.trust)


def _products(rows: csr_matrix) -> Floats:
    """Of each row with each. Columns that many rows fill are multiplied faster in a dense matrix."""
    is_common = rows.getnnz(axis=0) > _COMMON * rows.shape[0]
    common, rare = rows[:, is_common].toarray(), rows[:, ~is_common]
    return np.asarray(common @ common.T + (rare @ rare.T).toarray())


def _centroid(vectors: csr_matrix, groups: NDArray[np.intp], weights: Floats) -> tuple[Floats, Floats]:
    """And each row's product with the centroid of the other groups."""
    members = csr_matrix((np.ones(len(groups)), (groups, np.arange(len(groups)))))
    of_group = (members @ diags(weights) @ vectors).tocsr()
    total = np.asarray(of_group.sum(axis=0)).ravel()
    own = np.asarray(vectors.multiply(of_group[groups]).sum(axis=1)).ravel()
    left = weights.sum() - (members @ weights)[groups]
    # A group that is all there is of its kind has only itself to be compared with.
    products = np.where(left > 1e-9, (vectors @ total - own) / np.maximum(left, 1e-9), own / weights.sum() / 2)
    return total / weights.sum(), products


def _emptiest(scores: Floats, known: Floats, boundaries: Floats, usual: float | None = None) -> float:
    """`known` are the weights of the first rows. The further from the `usual` one, the emptier a boundary must be.

    Those that are about as empty are averaged, or one more example could move the boundary from end to end.
    """
    weights = np.ones(len(scores))
    weights[: len(known)] = known * min(1, _WORTH_IN_THE_DENSITY / (known.sum() or 1))
    density = weights @ np.exp(-(((scores[:, None] - boundaries) / _BANDWIDTH) ** 2) / 2)
    density = density * (1 + abs(boundaries - usual) if usual else 1) + np.finfo(float).tiny
    return float(np.average(boundaries, weights=(density.min() / density) ** _SHARPNESS))
