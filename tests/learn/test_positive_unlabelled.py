"""The boundary between the two kinds lies in a gap if there is one, and does not leap about if there is none."""

import numpy as np
import pytest

from kbp.learn.positive_unlabelled import _emptiest

BOUNDARIES, NONE_KNOWN = np.linspace(0.4, 0.6, 9), np.zeros(0)


@pytest.mark.parametrize("gap", [0.42, 0.5, 0.58])
def test_the_boundary_lies_in_a_clear_gap(gap):
    scores = np.linspace(0, 1, 1000)
    assert _emptiest(scores[abs(scores - gap) > 0.12], NONE_KNOWN, BOUNDARIES, 0.575) == pytest.approx(gap, abs=0.02)


def test_a_few_more_examples_hardly_move_a_boundary_that_has_no_gap():
    even = np.linspace(0, 1, 1000)
    low, high = (_emptiest(np.append(even, [more] * 2), NONE_KNOWN, BOUNDARIES) for more in (0.6, 0.4))
    assert 0 < high - low < 0.05
    assert _emptiest(np.append(even, [0.6] * 2), NONE_KNOWN, BOUNDARIES, 0.575) == pytest.approx(0.575, abs=0.015)
