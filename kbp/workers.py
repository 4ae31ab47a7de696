"""Spread any costly step over workers, here or on a cluster. The verb that is running says which, with `spreading`."""

import gc
import hashlib
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from kbp.errors import KbpError
from kbp.progress import listed, log

T = TypeVar("T")

_MOST_WORKERS = 8
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # rows are many and live long, so collecting often is wasted
_JOBS_A_WORKER = 3
_AFTER_A_FAILURE = "Run this again. A load starts afresh, and other work goes on from its last finished batch."
_MODEL_VARIABLES = "KBP_SPACY_MODEL", "KBP_READER", "KBP_EMBEDDER", "KBP_VOTERS"
# Or glibc hands the memory of each matrix back to the kernel, which then clears it again for the next.
_ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}


class _Choice(NamedTuple):
    workers: int | None = None
    cluster: str | None = None
    is_worker: bool = False  # which starts no processes of its own


_chosen: ContextVar[_Choice] = ContextVar("workers", default=_Choice())  # noqa: B039
_Pool = tuple[Executor, Callable[[], int]]  # and how many workers it has now


@contextmanager
def spreading(workers: int | None, cluster: str | None) -> Iterator[None]:
    """Within this, steps use so many workers, or the dask scheduler at this address. With neither, nothing changes."""
    if workers is not None and (not isinstance(workers, int) or workers < 0):
        raise KbpError(f"workers is a number of processes, such as 4, and not {workers!r}.")
    with _choosing(_Choice(workers, cluster) if workers or cluster else _chosen.get()):
        yield


def usable_cores() -> int:
    import loky

    return _chosen.get().workers or int(min(loky.cpu_count(), _MOST_WORKERS))


def stays_here(worth: float, jobs: int) -> bool:
    """Whether this process does by itself a step that would repay the start of `worth` workers."""
    return not _chosen.get().cluster and min(_processes(worth), jobs) <= 1


def in_workers(
    work: Callable[..., T], jobs: Iterable[tuple[Any, ...]], worth: float = 0, *, threads: bool = False
) -> Iterator[T]:
    """`work(*job)` for each job, in order: here, in local workers, or on a dask cluster.

    Unless the user gave a number, no more processes start than the step is `worth`. Work that releases the GIL can
    have `threads` for its local workers.
    """
    cluster, jobs = _chosen.get().cluster, iter(jobs)
    first = list(islice(jobs, usable_cores() if threads else _processes(worth)))
    workers, jobs = len(first), chain(first, jobs)
    if workers <= (0 if cluster else 1):
        yield from (work(*job) for job in jobs)
        return
    del first
    cores_each, setup = (1, _setup()) if cluster else (max(usable_cores() // workers, 1), None)
    pool = _on_cluster(cluster) if cluster else _in_threads(workers) if threads else _on_this_machine(workers)
    with pool as (executor, size):
        # Only a few jobs a worker are out at a time, so memory does not grow with the corpus.
        running: deque[Future[T]] = deque()
        for job in jobs:
            running.append(executor.submit(_do, _Job(work, job, cores_each, setup)))
            while len(running) > _JOBS_A_WORKER * size():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _processes(worth: float) -> int:
    chosen = _chosen.get()
    if chosen.is_worker or (worth < 2 and not chosen.workers):
        return 1
    return chosen.workers or min(usable_cores(), int(worth))


@contextmanager
def _choosing(choice: _Choice) -> Iterator[None]:
    token = _chosen.set(choice)
    try:
        yield
    finally:
        _chosen.reset(token)


@dataclass
class _Job(Generic[T]):
    """An object of its own, because dask looks through every list and tuple that it is handed."""

    work: Callable[..., T]
    arguments: tuple[Any, ...]
    cores: int
    setup: dict[str, str] | None  # the client's, where the worker's may differ


def _do(job: _Job[T]) -> T:
    if job.setup and (unlike := [name for name, own in _setup().items() if own != job.setup.get(name)]):
        raise KbpError(f"A worker of the cluster has another {listed(unlike)} than this machine. Give it the same.")
    with _choosing(_Choice(job.cores, is_worker=True)):
        return job.work(*job.arguments)


def _setup() -> dict[str, str]:
    """What must be the same on two machines for their rows to be."""
    return {"version of kbp": _code(), **{name: os.environ.get(name, "") for name in _MODEL_VARIABLES}}


@cache
def _code() -> str:
    files = sorted(file for file in Path(__file__).parent.rglob("*.py") if "_bundled" not in file.parts)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@contextmanager
def _in_threads(workers: int) -> Iterator[_Pool]:
    executor = ThreadPoolExecutor(workers)
    try:
        yield executor, lambda: workers
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _on_this_machine(workers: int) -> Iterator[_Pool]:
    import loky

    # loky, unlike multiprocessing, does not run the user's script again in each worker.
    executor = loky.ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(os.getpid(),), env=_ALLOCATOR)
    try:
        yield executor, lambda: workers
    except loky.BrokenProcessPool:
        raise KbpError(f"A worker was killed, perhaps for lack of memory. {_AFTER_A_FAILURE}") from None
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """As in a worker, for work that is done in the user's own process."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _on_cluster(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise KbpError('--cluster needs dask. In the kbp folder, run: pip install -e ".[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise KbpError(f"No dask scheduler answers at {address}.") from None
    with client:
        if not client.nthreads():
            log.info("Waiting for a worker to join the cluster")
        try:
            yield client.get_executor(pure=False), lambda: max(sum(client.nthreads().values()), 1)
        except (KilledWorker, CancelledError, OSError) as error:
            raise KbpError(f"The cluster failed ({type(error).__name__}). {_AFTER_A_FAILURE}") from None
