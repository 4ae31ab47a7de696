"""Record linkage without examples (Fellegi and Sunter 1969): agreement counts for more the rarer it is by chance."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kbp.learn.linear import Floats

_ROUNDS = 5
_WORTH_OF_THE_GUESS = 50  # pairs: with fewer matches than this, the first guess outweighs what is estimated


class Outcome(NamedTuple):
    """How a pair compares in one field."""

    field: str
    level: int  # which of the field's outcomes it is
    by_chance: float  # how often unrelated pairs compare so


def match_probabilities(
    pairs: Sequence[Sequence[Outcome]],
    contested: Sequence[Hashable],
    guessed: Mapping[str, Sequence[float]],
    prior_odds: float,
) -> Floats:
    """The chance that each pair is a match. Of pairs with the same item in `contested`, at most one is.

    `guessed` says how often matches show each outcome of each field. That is re-estimated from the pairs.
    """
    firsts = dict(zip(guessed, np.cumsum([0, *map(len, guessed.values())]).tolist(), strict=False))
    fields = np.repeat(np.arange(len(guessed)), [len(shares) for shares in guessed.values()])
    owners = np.repeat(np.arange(len(pairs)), [len(pair) for pair in pairs])
    outcomes = np.array([firsts[o.field] + o.level for pair in pairs for o in pair], dtype=np.intp)
    by_chance = np.array([outcome.by_chance for pair in pairs for outcome in pair])
    numbers = {item: number for number, item in enumerate(dict.fromkeys(contested))}
    groups = np.array([numbers[item] for item in contested], dtype=np.intp)
    shares = guess = np.array([share for own in guessed.values() for share in own])
    for _ in range(_ROUNDS):
        evidence = np.bincount(owners, np.log(shares[outcomes] / by_chance), len(pairs))
        odds = prior_odds * np.exp(np.minimum(evidence, 500))
        probabilities: Floats = odds / (1 + np.bincount(groups, odds)[groups])
        seen = np.bincount(outcomes, probabilities[owners], len(guess)) + _WORTH_OF_THE_GUESS * guess
        shares = seen / np.bincount(fields, seen)[fields]
    return probabilities
