"""Spread parsing over worker processes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from kbp.db.sources import batches

T = TypeVar("T")

_BATCH_CHARACTERS = 40_000
_CHARACTERS_WORTH_A_WORKER = 150_000  # starting one costs as much as parsing about this much
_MOST_WORKERS = 8


def sized_batches(items: Iterable[T], size_of: Callable[[T], int], size: int = _BATCH_CHARACTERS) -> Iterator[list[T]]:
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        filled += size_of(item) + 100
        if filled > size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def in_workers(
    work: Callable[..., T], jobs: Iterable[tuple[Any, ...]], characters: int, workers: int | None = None
) -> Iterator[T]:
    """`work(*job)` for each job, in order. A small amount of text is done in this process."""
    import joblib

    workers = workers or min(joblib.cpu_count(), _MOST_WORKERS, 1 + characters // _CHARACTERS_WORTH_A_WORKER)
    with joblib.Parallel(workers, return_as="generator", batch_size=1) as parallel:
        # In waves, so that only this thread draws jobs from the database and only a wave's text is in memory.
        for wave in batches(jobs, 32 * workers):
            yield from parallel(joblib.delayed(work)(*job) for job in wave)
