"""Microsoft's noise filter: does this clause state the relation at all?

For each slot, an n-gram language model of the clauses whose date met a known bound is set against one of the
clauses whose date did not. Boosted trees read the comparison.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from kbp.learn.linear import Floats
from kbp.learn.trees import fit_forest, forest_probabilities

Clause = tuple[str, Sequence[str]]  # the slot, and the words with placeholders for the pair and the date
LanguageModels = dict[str, dict[str, float]]  # for each slot, each n-gram's log likelihood ratio

_LONGEST_NGRAM = 4
_LEAST_EXAMPLES = 30  # of each kind
_FOLDS = 4


def fit_filter(clauses: Sequence[Clause], states: Sequence[bool], seed: int) -> dict[str, Any] | None:
    """None if there is too little to learn from."""
    if min(sum(states), len(states) - sum(states)) < _LEAST_EXAMPLES:
        return None
    # The trees must see scores as new clauses will get them, so each part is scored by models of the others.
    examples = []
    for part in np.array_split(np.arange(len(clauses)), _FOLDS):
        kept = [n for n in range(len(clauses)) if not part[0] <= n <= part[-1]]
        models = _language_models([clauses[n] for n in kept], [states[n] for n in kept])
        examples += [_comparison(models, clauses[n]) for n in part]
    return {"ngrams": _language_models(clauses, states), "forest": fit_forest(np.array(examples), list(states), seed)}


def stating_probabilities(fitted: dict[str, Any], clauses: Sequence[Clause]) -> Floats:
    examples = np.array([_comparison(fitted["ngrams"], clause) for clause in clauses])
    return forest_probabilities(fitted["forest"], examples) if clauses else np.zeros(0)


def _ngrams(words: Sequence[str]) -> Iterator[str]:
    for length in range(1, _LONGEST_NGRAM + 1):
        yield from (" ".join(words[start : start + length]) for start in range(len(words) - length + 1))


def _language_models(clauses: Sequence[Clause], states: Sequence[bool]) -> LanguageModels:
    counts: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for (slot, words), is_stated in zip(clauses, states, strict=True):
        counts[slot, is_stated].update(set(_ngrams(words)))
    models = {}
    for slot in sorted({slot for slot, _ in clauses}):
        stated, noise = counts[slot, True], counts[slot, False]
        frequent = sorted(ngram for ngram, count in (stated + noise).items() if count > 2)
        stated_total, noise_total = (sum(own[ngram] + 0.5 for ngram in frequent) for own in (stated, noise))
        models[slot] = {
            ngram: round(math.log((stated[ngram] + 0.5) / stated_total * noise_total / (noise[ngram] + 0.5)), 3)
            for ngram in frequent
        }
    return models


def _comparison(models: LanguageModels, clause: Clause) -> list[float]:
    slot, words = clause
    model = models.get(slot, {})
    known = sorted({ngram for ngram in _ngrams(words) if ngram in model})
    row = [float(len(words)), float("PERSON" in words), float("OTHER" in words)]
    for needed in "", "DATE", "PERSON", "OTHER":
        ratios = [model[ngram] for ngram in known if needed in ngram] or [0.0]
        row += [sum(ratios) / len(ratios), max(ratios), min(ratios)]
    return row
