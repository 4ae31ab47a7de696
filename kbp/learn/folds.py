"""Split items for cross-validation."""

import random
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def folds(items: Sequence[T], count: int, seed: int) -> Iterator[tuple[list[T], list[T]]]:
    """(kept, set aside), with every item set aside once."""
    order = random.Random(seed).sample(range(len(items)), len(items))
    for fold in range(min(count, len(items))):
        aside = set(order[fold::count])
        yield [item for n, item in enumerate(items) if n not in aside], [items[n] for n in sorted(aside)]
