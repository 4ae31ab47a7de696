"""The sentence embedder, which gives texts that mean much the same thing vectors that point the same way."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kbp.batching import batches
from kbp.reader import files
from kbp.reader.publisher import EMBEDDER
from kbp.reader.runtime import Runtime

_UNKNOWN, _START, _SEPARATOR = 100, 101, 102
_MOST_WORDS, _MOST_IN_A_WORD = 120, 4  # the model has 512 positions
_MOST_PIECES = 96


def embed(texts: Sequence[str]) -> list[NDArray[np.float16]]:
    """A vector of length 1 for the start of each text."""
    runtime = _runtime(files.version(EMBEDDER))

    def vector_of(text: str) -> NDArray[np.float16]:
        [states] = runtime.run([_START, *runtime.pieces(text)[:_MOST_PIECES], _SEPARATOR])
        mean = states.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float16)

    return list(map(vector_of, texts))


def word_states(words: Sequence[str]) -> NDArray[np.float32]:
    """A vector for each word, which tells what it means among the others."""
    version = files.version(EMBEDDER)
    parts = []
    for window in batches((_pieces(version, word) for word in words), _MOST_WORDS):
        [states] = _runtime(version).run([_START, *chain.from_iterable(window), _SEPARATOR])
        lengths = np.array([len(pieces) for pieces in window])
        parts.append(np.add.reduceat(states[1:-1], lengths.cumsum() - lengths) / lengths[:, None].astype(np.float32))
    return np.vstack(parts)


@lru_cache(100_000)
def _pieces(version: str | None, word: str) -> list[int]:
    return _runtime(version).pieces(word)[:_MOST_IN_A_WORD] or [_UNKNOWN]


@cache
def _runtime(version: str | None) -> Runtime:
    return Runtime(files.prepared_folder(EMBEDDER))
