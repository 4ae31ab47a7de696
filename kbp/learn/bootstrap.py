"""How far a figure would move on other data of the same kind."""

from collections.abc import Callable

import numpy as np

from kbp.learn.linear import Floats

_RESAMPLES = 1000


def bootstrap_interval(counts: Floats, figure: Callable[[Floats], float], seed: int) -> tuple[float, float]:
    """The central 95% of `figure`, a function of the column sums, when rows are drawn with replacement."""
    random = np.random.default_rng(seed)
    sums = (counts[random.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(_RESAMPLES))
    low, high = np.percentile([figure(total) for total in sums], [2.5, 97.5])
    return float(low), float(high)
