"""Label sequences from left to right, where a decision also sees the last label that was not the blank one.

That label is the state, and the blank is the state at the start. So a policy is a table, with the label that it gives
each item in each state, and all sequences are walked together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kbp.learn.linear import Floats, Linear

Integers = NDArray[np.intp]


@dataclass
class Sequences:
    lengths: Integers  # items are numbered through all sequences
    blank: int

    @cached_property
    def steps(self) -> list[tuple[Integers, Integers]]:
        """For each position, the sequences that reach it, and their items there."""
        starts = np.cumsum(self.lengths) - self.lengths
        reaching = (np.flatnonzero(self.lengths > position) for position in range(self.lengths.max(initial=0)))
        return [(own, starts[own] + position) for position, own in enumerate(reaching)]

    def states(self, policy: Integers) -> Integers:
        """The state in which the policy comes to each item."""
        current, states = np.full(len(self.lengths), self.blank), np.zeros(len(policy), dtype=np.intp)
        for own, items in self.steps:
            states[items] = current[own]
            current[own] = self._after(current[own], policy[items, current[own]])
        return states

    def roll_out_costs(self, policy: Integers, errors: Floats) -> Floats:
        """For each item and label, the errors in its sequence if that label is forced and the policy does the rest.

        `errors` is what each label costs on the item itself. Costs are shifted so that an item's least is 0.
        """
        labels = np.arange(errors.shape[1])
        states, costs = self.states(policy), np.zeros(errors.shape)
        # Roll-outs that meet in a state go on alike, so the errors still to come are summed once, from the right.
        to_come = np.zeros((len(self.lengths), len(labels)))
        for own, items in reversed(self.steps):
            rows, chosen = own[:, None], policy[items]
            costs[items] = errors[items] + to_come[rows, self._after(states[items, None], labels)]
            to_come[own] = errors[items[:, None], chosen] + to_come[rows, self._after(labels, chosen)]
        shifted: Floats = costs - costs.min(axis=1, keepdims=True)
        return shifted

    def _after(self, states: Integers, labels: Integers) -> Integers:
        return np.where(labels == self.blank, states, labels)


def state_feature(label: str) -> str:
    return f"previous_label={label}"


def transitions(model: Linear) -> Floats:
    """What each state adds to each label's score."""
    rows: Sequence[int | None] = [model.columns.get(state_feature(label)) for label in model.labels]
    return np.array([np.zeros(len(rows)) if row is None else model.weights[row] for row in rows])


def greedy_policy(scores: Floats, by_state: Floats) -> Integers:
    """`scores` come of the items' own features, which no decision changes."""
    return np.stack([(scores + added).argmax(axis=1) for added in by_state], axis=1)
