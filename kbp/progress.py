"""How library code speaks without printing: messages go to `log`, and long steps to whoever watches."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Advance = Callable[[int], None]
Watcher = Callable[[str, int | None], AbstractContextManager[Advance]]

log = logging.getLogger("kbp")


@contextmanager
def _unwatched(description: str, total: int | None) -> Iterator[Advance]:
    yield lambda amount: None


watcher: ContextVar[Watcher] = ContextVar("watcher", default=_unwatched)


def step(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Announce a long step. Call the result with the amount of work just done."""
    return watcher.get()(description, total)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    with step(description, total) as advance:
        for item in items:
            yield item
            advance(1)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[object], most: int = 5) -> str:
    names = list(names)
    shown = ", ".join(map(str, names[:most]))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
