import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix

from kbp.learn.passive_aggressive import correction, fit_passive_aggressive
from kbp.learn.searn import SearnSettings, fit_searn, mixture_weights
from kbp.learn.sequences import Sequences, greedy_policy, transitions


def test_the_passive_aggressive_update():
    x, weights = np.array([1.0, 2.0]), np.array([[0.5, 0], [0, 0], [0.4, 0]])
    raised, lowered, size = correction(weights @ x, np.array([1.0, 0, 4]), x @ x, c=1)
    assert (raised, lowered, size) == (1, 0, pytest.approx(0.142857, abs=1e-6))
    assert weights[lowered] - size * x == pytest.approx([0.357143, -0.285714], abs=1e-6)


def test_a_label_that_costs_nothing_is_left_alone():
    assert correction(np.array([0.5, 0.4]), np.array([0.0, 0.0]), 5, c=1) is None


def test_costs_are_shifted_and_weights_are_averaged():
    # Whichever of two unrelated examples comes second is learned half way through, and so counts half.
    examples, costs = csr_matrix(np.eye(2)), np.array([[7.0, 3, np.inf]] * 2)
    weights = fit_passive_aggressive(examples, costs, epochs=1, c=1, random=np.random.default_rng(0))
    assert np.array(sorted(weights.tolist())) == pytest.approx(np.array([[-0.8, 0.8, 0], [-0.4, 0.4, 0]]))


def test_the_mixture_weights():
    assert mixture_weights(4, 0.3, with_gold=False) == pytest.approx([0.135, 0.193, 0.276, 0.395], abs=5e-4)
    assert mixture_weights(2, 0.3, with_gold=True) == pytest.approx([0.49, 0.21, 0.3])
    assert mixture_weights(0, 1, with_gold=True).tolist() == [1]


def test_the_roll_out_costs():
    a, b, blank = range(3)
    a_then_repeat = np.array([[a, b, a]] * 3)
    errors = np.array([[label != gold for label in (a, b, blank)] for gold in (a, b, b)], dtype=float)
    costs = Sequences(np.array([3]), blank).roll_out_costs(a_then_repeat, errors)
    assert costs[:, :blank].tolist() == [[1, 0], [2, 0], [1, 0]]


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.integers(0, 1000))
def test_roll_outs_cost_what_labelling_each_sequence_again_would(lengths, seed):
    random, blank = np.random.default_rng(seed), 1
    policy, errors = random.integers(3, size=(sum(lengths), 3)), random.integers(2, size=(sum(lengths), 3)) * 1.0

    def total(items, forced_item, forced_label):
        state, cost = blank, 0
        for item in items:
            label = forced_label if item == forced_item else policy[item, state]
            state, cost = state if label == blank else label, cost + errors[item, label]
        return cost

    sequences = np.split(np.arange(sum(lengths)), np.cumsum(lengths)[:-1])
    slow = np.array([[total(items, item, label) for label in range(3)] for items in sequences for item in items])
    costs = Sequences(np.array(lengths), blank).roll_out_costs(policy, errors)
    assert costs.tolist() == (slow - slow.min(axis=1, keepdims=True)).tolist()


def test_searn_learns_what_only_an_earlier_label_tells():
    labels = ["a", "b", "none"]
    items = [["is a"], ["gap"], ["ditto"], ["is b"], ["gap"], ["ditto"]] * 10
    gold = np.array([0, 2, 0, 1, 2, 1] * 10)
    sequences = Sequences(np.full(20, 3), blank=2)
    errors = 1 - np.eye(3)[gold]
    model = fit_searn(items, errors, sequences, labels, examples=np.arange(60), settings=SearnSettings(), seed=0)
    policy = greedy_policy(model.scores(items), transitions(model))
    assert policy[np.arange(60), sequences.states(policy)].tolist() == gold.tolist()
